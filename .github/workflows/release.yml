# A version tag builds an archive and a wheel for each system, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out dist
      # The archive holds the wheel's own binary, so every way of installing gives the same program.
      - name: Try the binary and pack it
        run: |
          python -m zipfile -e dist/*.whl wheel
          mkdir -p stage/completions archives
          cp wheel/*.data/scripts/toolvet* LICENSE README.md stage/
          chmod +x stage/toolvet*
          test "$(stage/toolvet --version)" = "toolvet ${GITHUB_REF_NAME#v}"
          stage/toolvet rules test
          stage/toolvet man stage/man
          for shell in bash zsh fish powershell; do
            stage/toolvet completions "$shell" > "stage/completions/toolvet.$shell"
          done
          tar -czf "archives/toolvet-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C stage .
          cp dist/*.whl archives/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: |
          sha256sum toolvet-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes toolvet-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
