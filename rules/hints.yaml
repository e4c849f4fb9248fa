# Clients skip their confirmation for a tool that claims to be read-only.
rules:
  - id: hints/false-read-only
    severity: medium
    summary: Claims to be read-only, but writes
    why: Clients run read-only tools without asking, so the hint lets a change through unconfirmed.
    fix: Set `readOnlyHint` to false.
    references: [CWE-451, CWE-684]
    match:
      name: the classifier is sure that the tool changes something
      fact: changes_things
      score: 80
      if: [read_only_hint]
      flags:
        - '[{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": true}}]'
        - '[{"name": "send_mail", "description": "Sends a message to a person.", "annotations": {"readOnlyHint": true}}]'
      passes:
        - '[{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": false}}]'
        - '[{"name": "list_deleted", "description": "Lists deleted notes.", "annotations": {"readOnlyHint": true}}]'
