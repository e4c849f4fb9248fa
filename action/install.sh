#!/usr/bin/env bash
# Puts toolvet on the job's PATH. Runs in the action's own folder.
set -euo pipefail

root=$RUNNER_TEMP/toolvet-install
mkdir -p "$root/bin"

if [[ -n ${INPUT_VERSION:-} ]]; then
  archive=toolvet-$RUNNER_OS-$RUNNER_ARCH.tar.gz
  cd "$root"
  gh release download "$INPUT_VERSION" --repo "$ACTION_REPOSITORY" --pattern "$archive" --clobber
  tar -xzf "$archive" -C bin
else
  cargo install --locked --path . --root "$root"
fi
echo "$root/bin" >>"$GITHUB_PATH"
