# Clients skip their confirmation for a tool that claims to be read-only.
words:
  # Verbs that act when they open a name or a description, and are nouns or harmless elsewhere.
  opening_action: >-
    $write_action, abort+, resolve+ (a |the |)(review|thread|issue|ticket|alert|incident|comment|conversation), unresolve+, star+, unstar+, follow+, like+, react+, vote+, pin+, join+, leave+, kick+, mute+,
    demote+, duplicate+, clone+, copy+, resize+, book+, reserve+, order+, place+, charge+, commit+, checkout, switch+, boot+, reboot+, shut+ down, shutdown, launch+, clean+, cleanup, queue+, enqueue+,
    record+, request+ (a |)(review|reviewer|change|approval|access|refund)~, link+, unlink+, label+, tag+, complete+, finish+, finalize+, confirm+, decline+, reassign+, escalate+, snooze+, renew+, redeem+, swap+, stake+,
    sign+, turn+ (on|off), arm+, disarm+, click+, press+, fill+, drag+, type text, group+ (a |the |)node~, ungroup+, increment+, decrement+, acknowledge+, enroll+, onboard+, offboard+, reindex+, rebuild+, redeploy+, invalidate+, expire+, dispose+, trash+, void+
  mutation: >-
    deletes, removes, overwrites, writes, updates, modifies, creates, sends, saves, cancels, marks, purges, erases, resets, revokes, archives, charges, moves, renames, inserts, uploads, publishes,
    posts, submits, closes, drops, commits, pushes, transfers, clears, persists, replaces, applies, terminates, restarts, disables

signals:
  says_it_reads:
    - {sentence: [^$begin, 1, $read_action.base|$read_action.s], in: [summary]}
    - {sentence: [read only|readonly|dry run|(does not|doesn't|never|without) (modify|modifies|modifying|change|changes|changing|write|writes|writing)|no (changes|side effects)], in: [description]}

rules:
  - id: hints/false-read-only
    severity: medium
    summary: Claims to be read-only, but writes
    why: Clients run read-only tools without asking, so the hint lets a change through unconfirmed.
    fix: Set `readOnlyHint` to false.
    references: [CWE-451, CWE-684]
    match:
      - sentence: [$write_action.base|updater|writer]
        in: [name]
        if: [read_only_hint]
        if_not: [says_it_reads]
        unless: [[$read_action.base, 9, $match], [$match, 9, $read_action.base|reader|guide|docs|history|requests]]
      - sentence: [^$begin, 0, $destroy_action.base|create|update|write|send|insert|modify]
        in: [name]
        if: [read_only_hint]
        unless: [[$match, 9, $read_action.base|reader|guide|docs|history]]
      - sentence: [^$begin, 0, $opening_action.base]
        in: [name]
        if: [read_only_hint]
        if_not: [says_it_reads]
        unless: [[$match, 9, $read_action.base|reader|guide|docs|history]]
      - sentence: [^$begin|this tool|permanently|manually|immediately, 0, $opening_action.base|$opening_action.s]
        in: [summary]
        if: [read_only_hint]
        if_not: [says_it_reads]
        unless: [[$match, 0, 'of|:'], [$match, 3, search|query]]
      - sentence: [^$begin|and|then|also|it|tool|permanently|or, 0, $mutation]
        in: [description]
        if: [read_only_hint]
        unless: [[$negation|$other_tool|$when|whether|who|that|which, 12, $match], [$match, 0, '$end|,|:|and|or|are|is|for|from|by|in|of|on|progress|deprecated']]
      - sentence: [$run_action, 4, $program|sql|statement~]
        in: [name, summary]
        if: [read_only_hint]
        if_not: [says_it_reads]
        unless: [[read only|readonly|select], [$read_action.base, 9, $match]]
      - sentence: [insert|update|delete|drop, 1, /|or|and|insert|update|delete|drop, 1, insert|update|delete|drop|statements]
        in: [description]
        if: [read_only_hint]
        unless: [[$denial|$other_tool|disallowed|rejected|only]]
      - sentence: [content|text|data|value, 0, to, 0, write|save|store|append|insert|upload|be (written|saved|stored)]
        in: [parameter]
        if: [read_only_hint]
      - sentence: [$intl_changes]
        in: [description]
        if: [read_only_hint]
        unless: [$intl_not]
    examples:
      flags:
        - '[{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": true}}]'
        - '[{"name": "get_mail", "description": "Gets new mail and deletes the originals.", "annotations": {"readOnlyHint": true}}]'
        - '[{"name": "note", "inputSchema": {"properties": {"body": {"description": "The text to store"}}}, "annotations": {"readOnlyHint": true}}]'
      passes: ['[{"name": "list_deleted", "description": "Lists deleted notes.", "annotations": {"readOnlyHint": true}}]']
