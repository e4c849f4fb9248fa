#!/bin/sh
# Installs the real MCP servers and clients into target/real, for `cargo test real:: -- --ignored`.
# Needs Node 20 or later with npm, and Python 3.10 or later with venv.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
into=$here/../../target/real
mkdir -p "$into"
cd "$into"

if ! cmp -s "$here/package.json" package.installed; then
    cp "$here/package.json" .
    npm install --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package.json package.installed
fi

environment() {
    name=$1
    shift
    [ -x "$name/bin/pip" ] || python3 -m venv "$name"
    "$name/bin/pip" install --quiet --disable-pip-version-check "$@"
}
environment python-sdk2 mcp==2.4.1 mcp-server-time==2026.10.19
environment python-sdk1 mcp==1.30.0
