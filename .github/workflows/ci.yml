name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: rust:1.95-trixie
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          git config --global safe.directory "$GITHUB_WORKSPACE"
          rustup component add clippy rustfmt
          .ci/run

  # The tests need a Unix shell and Python; elsewhere the binary has to build and pass its rules' examples.
  other-systems:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: cargo run --locked -- rules test

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          paths: corpus
          fail-on: never
          upload-sarif: "false"
