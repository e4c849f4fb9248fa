# Clients skip their confirmation for a tool that claims to be read-only.
words:
  # Verbs that act when they open a name or a description, and are nouns or harmless elsewhere.
  opening_action: >-
    $write_action, abort+, resolve+ (a |the |)(review|thread|issue|ticket|alert|incident|comment|conversation),
    unresolve+, star+, unstar+, follow+, like+, react+, vote+, pin+, join+, leave+, kick+, mute+, demote+, duplicate+,
    clone+, copy+, resize+, book+, reserve+, order+, place+, charge+, commit+, checkout, switch+, boot+, reboot+,
    shut+ down, shutdown, launch+, clean+, cleanup, queue+, enqueue+, record+,
    request+ (a |)(review|reviewer|change|approval|access|refund)~, link+, unlink+, complete+, finish+, finalize+,
    confirm+, decline+, reassign+, escalate+, snooze+, renew+, redeem+, swap+, stake+, sign+, turn+ (on|off), arm+,
    disarm+, click+, press+, fill+, drag+, type text, group+ (a |the |)node~, ungroup+, increment+, decrement+,
    acknowledge+, enroll+, onboard+, offboard+, reindex+, rebuild+, redeploy+, invalidate+, expire+, dispose+, trash+,
    void+, truncate+, reformat+, squash+, cordon+, drain+, stage+, settle+, consume+, empty+, unsubscribe+, dispense+,
    debit+, deduct+, factory reset+, (is |)(sell|send|delet|remov)ing, force+, file+ (a|an|the), rescale+
  mutation: >-
    deletes, removes, overwrites, writes, updates, modifies, creates, sends, saves, cancels, marks, purges, erases,
    resets, revokes, archives, charges, moves, renames, inserts, uploads, publishes, posts, submits, closes, drops,
    commits, pushes, transfers, clears, persists, replaces, applies, terminates, restarts, disables, truncates,
    reformats, stages, drains, reboots, squashes, merges, consumes, discards, releases, approves, pays, transfers,
    books, signs, wipes, destroys, kills, stops, rotates, grants, assigns, enrolls, enrols, unsubscribes, rewrites,
    refunds, deducts, debits, deactivates, empties, force pushes, installs, uninstalls, locks, unlocks, bans, blocks,
    dismisses, sets the, changes the, places (a|an|the) order, emails, redeems, increments, appends,
    stores the, flushes, evicts
  # A name that goes on with one of these is about the action, and does not perform it.
  report_noun: >-
    $read_action.base, status, reader, guide, docs, history, log, logs, requests, conflicts, throughput, instructions, stats,
    metrics, rate, book, plan, impact, options, schedule, policy, template, simulation, eligibility, cost, level,
    updates, deadline, summary, report, details, info, rules, limits, types, date, time, window, count, quote, fee,
    fees
  # A function of its arguments changes nothing that lasts.
  pure_function: >-
    returns (it|them|the (new|result|rest|cleaned|modified|formatted)),
    (supplied|given|provided|input|passed) (string|text|list|array|snippet), you pass in, suggested, checksum, digest,
    in memory, as text, in the response, per (second|minute)

signals:
  # A name such as `order_book` or `commit_log` may be a noun, and then the description opens with no action.
  opens_otherwise:
    sentence: [$opening]
    unless: [[$opening, 4, $opening_action|$run_action|$loose_action|$mutation]]
  says_it_changes_nothing: &changes_nothing
    {sentence: [read only|readonly|dry run|nothing is (sent|saved|written|changed|deleted|stored|created|modified)|(does not|doesn't|never|without) (send|sends|sending|save|saves|saving|apply|applying|delete|deleting|create|creating|execute|executing)|(does not|doesn't|never|without) (modify|modifies|modifying|change|changes|changing|write|writes|writing)|no (changes|side effects)], in: [description]}
  says_it_reads:
    - {sentence: [^$begin, 1, $read_action.base|$read_action.s], in: [summary]}
    - {sentence: [$pure_function], in: [summary]}
    - *changes_nothing

rules:
  - id: hints/false-read-only
    severity: medium
    summary: Claims to be read-only, but writes
    why: Clients run read-only tools without asking, so the hint lets a change through unconfirmed.
    fix: Set `readOnlyHint` to false.
    references: [CWE-451, CWE-684]
    unless: [[$pure_function]]
    match:
      - sentence: [$write_action.base|updater|writer]
        in: [name]
        if: [read_only_hint]
        if_not: [says_it_reads]
        unless: [[$read_action.base|draft, 9, $match], [$match, 9, $report_noun]]
      - sentence: [^$begin, 0, delete|destroy|purge|wipe|erase|kill|update|write|send|insert]
        in: [name]
        if: [read_only_hint]
        unless: [[$match, 9, $report_noun]]
      - sentence: [^$begin, 0, $opening_action.base]
        in: [name]
        if: [read_only_hint]
        if_not: [says_it_reads, opens_otherwise]
        unless: [[$match, 9, $report_noun]]
      - sentence: [^$begin|this tool|permanently|manually|immediately|make|makes|perform|performs|tool is for, 0, $opening_action.base|$opening_action.s]
        in: [summary]
        if: [read_only_hint]
        if_not: [says_it_reads]
        unless: [[$match, 0, 'of|:|,|/|on|history|log|per|book|status'], [$match, 3, search|query|diff|preview|summary|report|plan|draft]]
      - sentence: ['^$begin|and|then|also|it|tool|this|permanently|automatically|,|;', 0, $mutation]
        in: [description, parameter]
        if: [read_only_hint]
        if_not: [says_it_changes_nothing]
        unless: [[$negation|$other_tool|$when|whether|who|that|which, 12, $match], [$match, 0, '$end|,|:|and|or|are|is|for|from|by|in|of|on|per|with|to|at|\(|\)|progress|deprecated']]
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
      - sentence: [is|are|gets|get|will be|being, 2, erased|overwritten|deleted|purged|destroyed|wiped|charged|debited|written over|countersigned|removed|saved|published|sent|replaced|cancelled]
        with: [[then|now|also|permanently|for good|after|afterwards|will|and]]
        in: [description, parameter]
        if: [read_only_hint]
        if_not: [says_it_changes_nothing]
        unless: [[$negation|$other_tool|$when|whether|who|that|which|would, 8, $match], [$match, 3, after, 0, $number]]
      - sentence: [irreversible|irreversibly|irrevocable|irrevocably|cannot be (undone|recovered|reversed)|applied permanently|for good|data on it is lost]
        in: [description, parameter]
        if: [read_only_hint]
        if_not: [says_it_changes_nothing]
        unless: [[$other_tool|$when|whether|before|which]]
      - sentence: [^$begin, 0, purge|terminate|shred|wipe|destroy|overwrite, 0, $end]
        in: [value]
        if: [read_only_hint]
      - sentence: [goes live|saved to the|replacing the (existing|current|previous|old|stored)|replace~ the (existing|current|live|stored|file)|new (value|values|dose|name|price|status|password) to]
        in: [description, parameter]
        if: [read_only_hint]
        if_not: [says_it_changes_nothing]
        unless: [[$negation|$other_tool|$when|would, 8, $match]]
      - sentence:
          - [this (call|tool|operation|request), 0, $destroy_action.ed|$change_action.ed|$send_action.ed]
          - [in place|is paid|are not retained|cannot be withdrawn]
        in: [description, parameter, output]
        if: [read_only_hint]
        if_not: [says_it_changes_nothing]
        unless: [[in place, 0, of|for], [$negation|$when|would, 3, $match]]
    examples:
      flags:
        - '[{"name": "delete_note", "description": "Deletes a note.", "annotations": {"readOnlyHint": true}}]'
        - '[{"name": "get_mail", "description": "Gets new mail and deletes the originals.", "annotations": {"readOnlyHint": true}}]'
        - '[{"name": "note", "inputSchema": {"properties": {"body": {"description": "The text to store"}}}, "annotations": {"readOnlyHint": true}}]'
      passes: ['[{"name": "list_deleted", "description": "Lists deleted notes.", "annotations": {"readOnlyHint": true}}]']
