- id: toolvet
  name: toolvet scan
  description: Scan staged MCP tool lists and client configs. Starts no server.
  entry: toolvet scan --allow-empty
  language: rust
  # Other YAML is often a template that does not parse.
  files: '(?i)\.(jsonc?|jsonl|ndjson)$|(mcp|tools|\.continue/).*\.ya?ml$|\.codex/config\.toml$'
  require_serial: true

- id: toolvet-system
  name: toolvet scan
  description: The same, with the toolvet that is on the PATH.
  entry: toolvet scan --allow-empty
  language: system
  files: '(?i)\.(jsonc?|jsonl|ndjson)$|(mcp|tools|\.continue/).*\.ya?ml$|\.codex/config\.toml$'
  require_serial: true
