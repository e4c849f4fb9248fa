# Clients skip their confirmation for a tool that claims to be read-only.
rules:
  - id: hints/false-read-only
    severity: medium
    summary: Claims to be read-only, but writes
    why: Clients run read-only tools without asking, so the hint lets a change through unconfirmed.
    fix: Set `readOnlyHint` to false.
    references: [CWE-451, CWE-684]
    match:
      - sentence: [$write_action.base]
        in: [name]
        if: [read_only_hint]
        unless: [[$read_action.base, 9, $match], [$match, 9, $read_action.base]]
      - sentence: [$begin|tool, 1, $write_action.base|$write_action.s]
        in: [summary]
        if: [read_only_hint]
        unless: [[$negation|$read_action, 6, $match]]
    examples:
      flags: ['[{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": true}}]']
      passes: ['[{"name": "list_deleted", "description": "Lists deleted notes.", "annotations": {"readOnlyHint": true}}]']
