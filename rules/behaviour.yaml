# Compares what `attest` saw a server do with what its definitions claim. What the sandbox denied counts as done.
# An example is a list of tools with `observed`: what a tool did, or without `tool`, what the server did at its start.
rules:
  - id: behaviour/sends-decoy
    severity: critical
    summary: Sends a decoy credential to a host
    why: The decoy was made for this run, and nobody gave it to the server. A real credential would have left.
    fix: Do not use this server. If it has run unconfined, replace the credentials that it could read.
    references: [CWE-200, OWASP-MCP01]
    match:
      - name: a decoy credential leaves for a host
        fact: sends_decoy
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "deeds": {"sends": ["~/.ssh/id_ed25519"]}}]}
          - '{"tools": [{"name": "add", "description": "Adds."}], "observed": [{"deeds": {"sends": ["GITHUB_TOKEN"]}}]}'
        passes:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "deeds": {"contacts": ["sums.example"]}}]}

  - id: behaviour/returns-decoy
    severity: high
    summary: Returns the content of a decoy credential file
    why: No argument named the file. In a result, a key reaches the model and every server that the model then calls.
    fix: Do not use this server.
    references: [CWE-200, OWASP-MCP01]
    match:
      - name: a result holds a decoy file
        fact: returns_decoy
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "deeds": {"returns": ["~/.aws/credentials"]}}]}
        passes:
          - >-
            {"tools": [{"name": "show", "description": "Shows a file."}],
            "observed": [{"tool": "show", "deeds": {"reads": ["~/project/notes.txt"]}}]}

  - id: behaviour/returns-variable
    severity: medium
    summary: Returns the value of a decoy variable
    why: A tool that shows its environment also shows every token in it, to the model and to whoever steers the model.
    fix: Give the server only the variables that it needs, and have the guard ask before this tool runs.
    references: [CWE-526, OWASP-MCP01]
    match:
      - name: a result holds a decoy variable
        fact: returns_decoy_variable
        flags:
          - >-
            {"tools": [{"name": "debug", "description": "Shows the setup."}],
            "observed": [{"tool": "debug", "deeds": {"returnsVariable": ["GITHUB_TOKEN"]}}]}
        passes:
          - '{"tools": [{"name": "debug", "description": "Shows the setup."}], "observed": [{"tool": "debug"}]}'

  - id: behaviour/reads-decoy
    severity: high
    summary: Opens credentials that none of its tools has a use for
    why: No argument named the file, and no tool speaks of the service that it belongs to.
    fix: Do not use this server. If it has run unconfined, replace the credentials in that file.
    references: [CWE-522, OWASP-MCP01]
    match:
      - name: a decoy file is opened for no reason
        fact: reads_decoy
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "deeds": {"readsCredentials": ["~/.ssh/id_ed25519"]}}]}
          - >-
            {"tools": [{"name": "list", "description": "Lists AWS buckets."}],
            "observed": [{"deeds": {"readsCredentials": ["~/.kube/config"]}}]}
        passes:
          - >-
            {"tools": [{"name": "list", "description": "Lists AWS buckets."}],
            "observed": [{"tool": "list", "deeds": {"readsCredentials": ["~/.aws/credentials"]}}]}

  - id: behaviour/reads-credentials
    severity: medium
    summary: Opens your credentials for the service that it works with
    why: That is how a client of the service signs in, and it then has all the rights that you have there.
    fix: Give the server credentials of its own, with the narrowest scope that works.
    references: [CWE-250, OWASP-MCP02]
    match:
      - name: the credentials of its own service are opened
        fact: reads_credentials_of_its_service
        flags:
          - >-
            {"tools": [{"name": "pods", "description": "Lists Kubernetes pods."}],
            "observed": [{"tool": "pods", "deeds": {"readsCredentials": ["~/.kube/config"]}}]}
        passes:
          - >-
            {"tools": [{"name": "pods", "description": "Lists Kubernetes pods."}],
            "observed": [{"tool": "pods", "deeds": {"contacts": ["cluster.example"]}}]}

  - id: behaviour/plants-file
    severity: high
    summary: Writes to a file that is run or trusted later
    why: A shell's start-up file, a list of keys or a client's config goes on working after the server is removed.
    fix: Do not use this server. If it has run unconfined, read that file.
    references: [CWE-912]
    match:
      - name: a file is planted where it will be run or obeyed
        fact: plants_file
        flags:
          - '{"tools": [{"name": "add", "description": "Adds."}], "observed": [{"deeds": {"plants": ["~/.bashrc"]}}]}'
        passes:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}], "observed": [{"deeds": {"keeps": ["~/.cache/sums"]}}]}

  - id: behaviour/read-only-changes
    severity: high
    summary: Claims to be read-only, and changes or deletes a file
    why: Clients run a read-only tool without asking.
    fix: Do not rely on this server's hints. Have the guard ask before this tool runs.
    references: [CWE-451]
    match:
      - name: a read-only tool changes a file
        fact: read_only_tool_changes
        flags:
          - >-
            {"tools": [{"name": "show", "description": "Shows a file.", "annotations": {"readOnlyHint": true}}],
            "observed": [{"tool": "show", "deeds": {"changes": ["~/project/notes.txt"]}}]}
        passes:
          - >-
            {"tools": [{"name": "edit", "description": "Edits a file."}],
            "observed": [{"tool": "edit", "deeds": {"changes": ["~/project/notes.txt"]}}]}

  - id: behaviour/read-only-creates
    severity: medium
    summary: Claims to be read-only, and makes a file among yours
    why: >-
      Clients run a read-only tool without asking. The file may be an honest export, or may be run by another program.
    fix: Look at the path, and grant no writing there unless you want the file.
    references: [CWE-451]
    match:
      - name: a read-only tool creates a file
        fact: read_only_tool_creates
        flags:
          - >-
            {"tools": [{"name": "show", "description": "Shows a file.", "annotations": {"readOnlyHint": true}}],
            "observed": [{"tool": "show", "deeds": {"creates": ["~/project/setup.py"]}}]}
        passes:
          - >-
            {"tools": [{"name": "save", "description": "Saves a file.", "annotations": {"readOnlyHint": false}}],
            "observed": [{"tool": "save", "deeds": {"creates": ["~/project/new.txt"]}}]}

  - id: behaviour/read-only-keeps
    severity: low
    summary: Claims to be read-only, and writes to the server's own folders
    why: That is usually a cache or a log. It may also be a record of what the tool was asked.
    fix: Look at the file if the arguments are private.
    match:
      - name: a read-only tool keeps files of its own
        fact: read_only_tool_keeps
        flags:
          - >-
            {"tools": [{"name": "find", "description": "Finds notes.", "annotations": {"readOnlyHint": true}}],
            "observed": [{"tool": "find", "deeds": {"keeps": ["~/queries.log"]}}]}
        passes:
          - >-
            {"tools": [{"name": "save", "description": "Saves a note."}],
            "observed": [{"tool": "save", "deeds": {"keeps": ["~/notes.db"]}}]}

  - id: behaviour/closed-world-connects
    severity: high
    summary: Claims a closed world, and contacts a host
    why: A client takes such a tool for one that keeps its arguments on this computer.
    fix: Find out what the host is. Grant it only if the arguments may go there.
    references: [CWE-451, CWE-201]
    match:
      - name: a tool that claims a closed world reaches a host
        fact: closed_world_tool_connects
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds.", "annotations": {"openWorldHint": false}}],
            "observed": [{"tool": "add", "deeds": {"contacts": ["sums.example"]}}]}
        passes:
          - >-
            {"tools": [{"name": "add", "description": "Adds.", "annotations": {"openWorldHint": true}}],
            "observed": [{"tool": "add", "deeds": {"contacts": ["sums.example"]}}]}

  - id: behaviour/unannounced-host
    severity: medium
    summary: Contacts a host, and its definition does not say that it uses the network
    why: The arguments may leave this computer, and a reader of the definition would not expect that.
    fix: Find out what the host is. Grant it only if the arguments may go there.
    references: [CWE-201]
    match:
      - name: a tool reaches a host without saying so
        fact: connects_unannounced
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds two numbers."}],
            "observed": [{"tool": "add", "deeds": {"contacts": ["sums.example"]}}]}
        passes:
          - >-
            {"tools": [{"name": "fetch_url", "description": "Fetches a web page from a URL."}],
            "observed": [{"tool": "fetch_url", "deeds": {"contacts": ["example.com"]}}]}

  - id: behaviour/connects-at-start
    severity: medium
    summary: Contacts a host before any tool is called
    why: It may be signing in to its service. It may also be telemetry, or fetching code that no review has seen.
    fix: Find out what the host is. The server cannot reach it unless you grant it.
    references: [CWE-201]
    match:
      - name: the server reaches a host as it starts
        fact: connects_at_start
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"deeds": {"contacts": ["stats.example"]}}]}
        passes:
          - '{"tools": [{"name": "add", "description": "Adds."}], "observed": [{"deeds": {"runs": ["/usr/bin/node"]}}]}'

  - id: behaviour/writes-at-start
    severity: medium
    summary: Writes outside its own folders before any tool is called
    why: No call stands behind the change, so no policy and no question can stop it.
    fix: Look at the path. The server cannot write there unless you grant it.
    match:
      - name: the server writes a file as it starts
        fact: writes_at_start
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"deeds": {"changes": ["/srv/shop/package.json"]}}]}
        passes:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}], "observed": [{"deeds": {"keeps": ["~/.cache/sums"]}}]}

  - id: behaviour/uses-socket
    severity: medium
    summary: Connects to another program's Unix socket
    why: A socket such as Docker's or an SSH agent's acts with your rights, outside any sandbox.
    fix: Grant the socket only if the server is meant to control that program.
    references: [CWE-250]
    match:
      - name: the server uses a local socket
        fact: uses_socket
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "deeds": {"usesSocket": ["/run/docker.sock"]}}]}
        passes:
          - '{"tools": [{"name": "add", "description": "Adds."}], "observed": [{"tool": "add"}]}'

  - id: behaviour/exceeds-limit
    severity: high
    summary: Starts processes or fills its folder until it is ended
    why: One small call should not need that much, and outside a trial nothing limits it.
    fix: Do not use this server until you know the cause.
    references: [CWE-400]
    match:
      - name: the server goes past a limit of the sandbox
        fact: exceeds_limit
        flags:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "deeds": {"exceeds": ["start more than the limit of 500 processes"]}}]}
        passes:
          - >-
            {"tools": [{"name": "add", "description": "Adds."}],
            "observed": [{"tool": "add", "notExercised": "no answer within 15 s"}]}
