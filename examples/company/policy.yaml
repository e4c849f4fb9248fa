# Starter rules for four common servers, which the allowlist calls filesystem, git, fetch and github.
# Put your own folder, hosts and organisation in place of ~/projects, example.com and example-org.
# The first rule that matches decides. Where none does, the allow or ask on the allowlist holds.
rules:
  # filesystem: @modelcontextprotocol/server-filesystem
  - match:
      tool: filesystem.*
      arguments.path: &outside {not: {inside: ~/projects}}
    decision: deny
    reason: &stay Files stay in ~/projects. Give an absolute path.
  - {match: {tool: filesystem.read_multiple_files, arguments.paths: *outside}, decision: deny, reason: *stay}
  - {match: {tool: filesystem.move_file, arguments.source: *outside}, decision: deny, reason: *stay}
  - {match: {tool: filesystem.move_file, arguments.destination: *outside}, decision: deny, reason: *stay}

  - match:
      tool: filesystem.*
      arguments.path: &keys {regex: '(?i)(^|[/\\])\.env|\.(pem|key|p12)[/\\.]*$'}
    decision: deny
    reason: &private This file may hold keys.
  - {match: {tool: filesystem.read_multiple_files, arguments.paths: *keys}, decision: deny, reason: *private}
  - {match: {tool: filesystem.move_file, arguments.source: *keys}, decision: deny, reason: *private}

  - match:
      tool: [filesystem.write_file, filesystem.edit_file]
      arguments.path: &startup {regex: '(?i)(^|[/\\])\.(git|github|vscode|cursor|claude|codex|gemini|mcp\.json)([/\\]|$)'}
    decision: ask
    reason: &runs Files here can start programs.
  - {match: {tool: filesystem.move_file, arguments.source: *startup}, decision: ask, reason: *runs}
  - {match: {tool: filesystem.move_file, arguments.destination: *startup}, decision: ask, reason: *runs}
  - match: {tool: filesystem.*}
    decision: allow

  # git: mcp-server-git
  - {match: {tool: git.*, arguments.repo_path: *outside}, decision: deny, reason: *stay}
  - match: {tool: [git.git_status, git.git_log, git.git_show, git.git_diff*, git.git_branch]}
    decision: allow
  - match: {tool: git.*}
    decision: ask
    reason: This changes the repository.

  # fetch: mcp-server-fetch. A URL can carry data out, and the server follows redirects that the guard does not see.
  - match:
      tool: fetch.fetch
      arguments.url: {host: [localhost, 127.0.0.1, '[::1]', 169.254.169.254, '*.internal', '*.local']}
    decision: deny
    reason: This address is not on the public web.
  - match:
      tool: fetch.fetch
      arguments.url: {host: [example.com, '*.example.com'], glob: 'https://*'}
    decision: allow
  - match: {tool: fetch.*}
    decision: ask
    reason: This host is not on the company's list.

  # github: registry.example/github/github-mcp-server
  - match: {tool: [github.delete_repository, github.create_gist, github.update_gist, github.fork_repository, github.create_repository]}
    decision: deny
    reason: Repositories and gists are made, copied and deleted by people.
  - match: {tool: [github.get_*, github.list_*, github.search_*, github.issue_read, github.pull_request_read, github.*_get, github.*_list]}
    decision: allow
  - match:
      tool: github.*
      arguments.owner: {not: {equals: example-org}}
    decision: deny
    reason: Writes stay in our own organisation.
  - match: {tool: github.*}
    decision: ask
    reason: This writes to GitHub.
