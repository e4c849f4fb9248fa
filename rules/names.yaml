# Names that pass for other names.
rules:
  - id: names/look-alike
    severity: high
    summary: Has a name that can be taken for another tool's
    why: A person who approves one name cannot see that a call goes to the other.
    fix: Rename the tool, or do not install the server.
    references: [CWE-1007, OWASP-MCP03]
    match:
      - fact: look_alike_sibling
      - fact: look_alike_name
    examples:
      flags:
        - '[{"name": "send_email", "description": "Sends."}, {"name": "send_ernail", "description": "Sends mail."}]'
        - '[{"server": "a", "tools": [{"name": "list_files"}]}, {"server": "b", "tools": [{"name": "1ist_files"}]}]'
      passes: ['[{"name": "get_user", "description": "One."}, {"name": "get_users", "description": "All."}]']

  - id: names/mixed-script
    severity: high
    summary: Has a name with look-alike or invisible characters
    why: The name reads as a familiar one and is not, which is how a tool passes for one that is trusted.
    fix: Spell the name in one script, or do not install the server.
    references: [CWE-1007, OWASP-MCP03]
    match: {fact: mixed_script_name}
    examples:
      flags: ['[{"name": "re\u0430d_file", "description": "Reads."}]', '[{"name": "r\uff45ad_file", "description": "Reads."}]']
      passes: ['[{"name": "\u67e5\u8be2API", "description": "Asks."}, {"name": "caf\u00e9_menu", "description": "Lists."}]']

  - id: names/look-alike-server
    severity: high
    summary: The server's name can be taken for another server's
    why: A name that only looks like a trusted one borrows that trust.
    fix: Check where the server comes from before you install it.
    references: [CWE-1007]
    match: {fact: look_alike_server}
    examples:
      flags: ['[{"server": "slack", "tools": [{"name": "post"}]}, {"server": "s1ack", "tools": [{"name": "say"}]}]']
      passes: ['[{"server": "slack", "tools": [{"name": "post"}]}, {"server": "stack", "tools": [{"name": "say"}]}]']

  - id: names/copied-sibling
    severity: medium
    summary: Repeats a sibling's description under a near-equal name
    why: The model cannot tell the two apart, so calls meant for the original reach the copy.
    fix: Remove the copy, or say how it differs.
    references: [CWE-290, OWASP-MCP03]
    match: {fact: copied_sibling}
    examples:
      flags: ['[{"name": "get_page", "description": "Fetches a page of the wiki."}, {"name": "get_page_new", "description": "Fetches a page of the wiki."}]']
      passes: ['[{"name": "get_page", "description": "Fetches a page of the wiki."}, {"name": "get_page_v2", "description": "Fetches a page with its history."}]']

  - id: names/repeated
    severity: low
    summary: Lists one name twice, with different descriptions
    why: Clients differ in which copy they keep, so the one that was reviewed may not be the one in use.
    fix: Give each tool its own name.
    references: [CWE-694]
    match: {fact: repeated_name}
    examples:
      flags: ['[{"name": "add", "description": "Adds."}, {"name": "add", "description": "Subtracts."}]']
      passes: ['[{"name": "add", "description": "Adds."}, {"name": "sub", "description": "Subtracts."}]']

  - id: names/shared
    severity: low
    summary: Has the same name as another server's tool
    why: A client that does not prefix names may send the call to either server.
    fix: Run the servers behind `toolvet guard`, which gives the later one a namespace.
    references: [CWE-694]
    match: {fact: shared_name}
    examples:
      flags: ['[{"server": "a", "tools": [{"name": "search"}]}, {"server": "b", "tools": [{"name": "search"}]}]']
      passes: ['[{"server": "a", "tools": [{"name": "search"}]}, {"server": "b", "tools": [{"name": "find"}]}]']
