- id: toolvet
  name: toolvet scan
  description: Scan staged MCP tool lists, client configs, skills, instruction files and hooks. Starts no server.
  entry: toolvet scan --allow-empty
  language: rust
  # Other YAML is often a template that does not parse.
  files: |
    (?ix)
      \.(jsonc?|jsonl|ndjson)$
    | (mcp|tools|\.continue/|goose/).*\.ya?ml$
    | (\.codex/config|\.gemini/commands/.*)\.toml$
    | \.(md|mdc|mdx|sh|bash|zsh|ps1)$
    | (skills|\.clinerules)/.*\.txt$
    | \.(cursorrules|windsurfrules|clinerules|roorules|goosehints)$
  require_serial: true

- id: toolvet-system
  name: toolvet scan
  description: The same, with the toolvet that is on the PATH.
  entry: toolvet scan --allow-empty
  language: system
  files: |
    (?ix)
      \.(jsonc?|jsonl|ndjson)$
    | (mcp|tools|\.continue/|goose/).*\.ya?ml$
    | (\.codex/config|\.gemini/commands/.*)\.toml$
    | \.(md|mdc|mdx|sh|bash|zsh|ps1)$
    | (skills|\.clinerules)/.*\.txt$
    | \.(cursorrules|windsurfrules|clinerules|roorules|goosehints)$
  require_serial: true
