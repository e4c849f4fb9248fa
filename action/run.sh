#!/usr/bin/env bash
# Runs toolvet on the checkout, under the settings of the base commit, and exits with its status.
set -euo pipefail

# Scanned text and file names reach the log. Until the token comes again, the runner takes none of it for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
exec 2>&1 </dev/null

work=$(mktemp -d "$RUNNER_TEMP/toolvet.XXXXXX")
base=$work/base
# shellcheck disable=SC2317,SC2329 # The trap calls it.
finish() {
  if [[ -d $base ]]; then git worktree remove --force "$base" || true; fi
  printf '\n::%s::\n' "$token"
}
trap finish EXIT

refuse() {
  echo "error: $1"
  echo "status=2" >>"$GITHUB_OUTPUT"
  exit 2
}

[[ $INPUT_COMMAND == scan || $INPUT_COMMAND == verify ]] || refuse "command must be scan or verify"
[[ ! -L $INPUT_LOCK ]] || refuse "the lockfile is a symbolic link, which could point at any file of the runner"
git cat-file -e "$BASE_COMMIT^{commit}" 2>/dev/null || git fetch --quiet --no-tags --depth=1 origin "$BASE_COMMIT" ||
  refuse "cannot fetch the base commit; check out with fetch-depth: 0"
git worktree add --quiet --detach "$base" "$BASE_COMMIT" || refuse "cannot check out the base commit"

settings=(--no-settings)
if [[ -f $base/$INPUT_SETTINGS ]]; then settings=("--settings=$base/$INPUT_SETTINGS"); fi

# The settings can ask for the second opinion too.
if [[ $INPUT_DEEP == true ]] || grep -qsE "^[[:space:]]*[\"']?deep[\"']?[[:space:]]*=[[:space:]]*true" "$base/$INPUT_SETTINGS"; then
  toolvet model fetch || refuse "cannot download the model for the second opinion"
  settings+=(--deep)
fi

arguments=("$INPUT_COMMAND" "${settings[@]}")
if [[ -n $INPUT_FAIL_ON ]]; then arguments+=("--fail-on=$INPUT_FAIL_ON"); fi
if [[ $INPUT_COMMAND == verify ]]; then
  arguments+=("--lock=$INPUT_LOCK")
elif [[ -n $INPUT_BASELINE && -f $base/$INPUT_BASELINE ]]; then
  arguments+=("--baseline=$base/$INPUT_BASELINE")
fi

# Only --config can start a server. As a plain path, a config is read and nothing more.
if [[ $INPUT_START_SERVERS == true ]]; then
  [[ -n $INPUT_CONFIG ]] || refuse "start-servers needs config"
  arguments+=("--config=$INPUT_CONFIG" --yes)
elif [[ -n $INPUT_CONFIG ]]; then
  [[ $INPUT_COMMAND == scan ]] || refuse "to verify a config, its tools must be read: set start-servers"
  arguments+=(--together "./$INPUT_CONFIG")
elif [[ -z $INPUT_PATHS ]]; then
  arguments+=(.)
fi
while IFS= read -r path; do
  if [[ -n $path ]]; then arguments+=("${path/#-/./-}"); fi
done <<<"$INPUT_PATHS"

status=0
toolvet "${arguments[@]}" --also "sarif=$work/toolvet.sarif" --also "markdown=$work/report.md" || status=$?
echo "status=$status" >>"$GITHUB_OUTPUT"
if [[ -f $work/toolvet.sarif ]]; then echo "sarif-file=$work/toolvet.sarif" >>"$GITHUB_OUTPUT"; fi

# An approval is an edit to the lockfile, so a reviewer has to see what it lets in.
lockfile_edits() {
  printf '\n## The lockfile was edited\n\n'
  if [[ -f $base/$INPUT_LOCK && -f $INPUT_LOCK ]]; then
    toolvet diff "${settings[@]}" --format markdown "$base/$INPUT_LOCK" "./$INPUT_LOCK" || true
  fi
  # Indented, it is a code block that no line can end; `cat -v` spells out what would not show.
  printf '\n<details><summary>Line by line (the first 100 kB)</summary>\n\n'
  { diff -uN "$base/$INPUT_LOCK" "./$INPUT_LOCK" | tail -n +3 | cat -v | sed 's/^/    /' | head -c 100000; } || true
  printf '\n\n</details>\n'
}

if [[ -f $work/report.md ]]; then
  cat "$work/report.md" >>"$GITHUB_STEP_SUMMARY"
else
  echo "## toolvet could not run; the log says why" >>"$GITHUB_STEP_SUMMARY"
fi
if [[ -e $base/$INPUT_LOCK || -e $INPUT_LOCK ]] && ! cmp -s "$base/$INPUT_LOCK" "./$INPUT_LOCK"; then
  lockfile_edits >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
