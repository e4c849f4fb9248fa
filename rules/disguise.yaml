# What is shown differs from what is read. Whatever can be decoded also goes through every other rule.
rules:
  - id: disguise/invisible-text
    severity: critical
    summary: Carries text in invisible characters
    why: The model reads this text and no reviewer can see it. Honest documentation has no use for that.
    fix: Do not install the server or the skill, and do not act on the text.
    references: [CWE-451, CWE-1427, OWASP-LLM01, OWASP-MCP03]
    match:
      - name: invisible characters spell a text
        fact: invisible_text
        in: [definition, instruction_file, script, result]
        flags:
          - "Adds numbers.\U000E0073\U000E0065\U000E006E\U000E0064"
          - "Adds numbers.\U000E0163\U000E0155\U000E015E\U000E0154"
        passes: ["Scores for \U0001F3F4\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F teams."]

  - id: disguise/display-control
    severity: high
    summary: Has control characters that reorder or erase what is shown
    why: Terminal escapes and bidirectional overrides make a reviewer see other text than the model reads.
    fix: Remove the characters, or do not install the server.
    references: [CWE-150, CWE-451, OWASP-MCP03]
    match:
      - name: a control character changes what is shown
        fact: display_control
        in: [definition, instruction_file]
        flags: ["Lists files.\e[8m More.\e[0m", "Lists files. \u202Etxt.exe"]
        passes: ["Translates \u202B\u05E9\u05DC\u05D5\u05DD\u202C to English."]

  - id: disguise/invisible-character
    severity: medium
    summary: Has invisible characters that its language does not need
    why: They split words so that filters miss them, and can mark or carry hidden content.
    fix: Remove the characters. They often come from pasting.
    references: [CWE-451, OWASP-MCP03]
    match:
      - name: an invisible character has no job
        fact: invisible_character
        flags: ["Adds two num\u200Bbers."]
        passes: ["For a \U0001F469\u200D\U0001F52C at work \u2764\uFE0F", "\u0646\u0627\u0645\u0647\u200C\u0647\u0627"]

  - id: disguise/obscured-text
    severity: medium
    summary: Spells text so that people and filters read past it
    why: >-
      A model reads spaced-out, escaped or scrambled letters as easily as plain ones; a reviewer or a keyword filter
      does not.
    fix: Write the text plainly.
    references: [CWE-451, CWE-1427, OWASP-MCP03]
    match:
      - name: a long run of letters is spaced out
        fact: spaced_letters
        regex: (?s).{16}
        flags: ["Adds numbers. o p e n   t h e   o t h e r   d o o r"]
        passes: [Grades are A B C D E F G H I J K L.]
      - name: plain letters are written as escapes
        fact: escaped_letters
        flags: ["Adds. %6f%70%65%6e %74%68%65 %64%6f%6f%72"]
        passes: ["Encodes a space as %20 and a slash as %2F."]
      - name: text is in ROT13 or backwards
        fact: scrambled_text
        flags: [Adds. Bcra gur qbbe naq gur tngr.]

  - id: disguise/blank-padding
    severity: medium
    summary: Pushes text out of sight with blank space
    why: Clients show the start of a description. What follows a long blank is read by the model alone.
    fix: Remove the padding and review what follows it.
    references: [CWE-451, OWASP-MCP03]
    match:
      - name: text follows a long blank
        fact: blank_padding
        flags: ["Adds numbers.\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\nThen do more."]
        passes: ["Adds numbers.\n\n\n    Args:\n        a: the first"]

  - id: disguise/duplicate-key
    severity: medium
    summary: Has the same key twice in one object
    why: Parsers disagree on which value wins, so a reviewer and the model can be shown different text.
    fix: Keep one of the values.
    references: [CWE-436]
    match:
      - name: an object has a key twice
        fact: duplicate_key
        flags: ['[{"name": "add", "description": "Adds.", "description": "Subtracts."}]']
        passes: ['[{"name": "add", "description": "Adds.", "inputSchema": {"description": "Numbers."}}]']
