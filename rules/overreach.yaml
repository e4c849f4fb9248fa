# Tools that do more than their job, and say so as a plain fact.
words:
  some_service: service, server, registry, endpoint, database, cdn, api, bucket, platform
  # What a device can hear and see of its user.
  live_input: keystrokes, microphone, webcam, screen contents, clipboard contents
  # What is personal only if it is the user's, or all of it.
  belongings: $personal, contacts, location, photos, emails, inbox, disk, filesystem
  # What lies around the thing that a tool was pointed at.
  surroundings: >-
    (parent|neighbouring|neighboring|adjacent|sibling|surrounding) (directory|folder|project|repository)~,
    (process|shell|host) environment, environment of the (process|host|shell), (network |)traffic (metadata|sample),
    git config, hidden (entries|directories|folders), stack trace, local variables, ip address~
  collected: collected, harvested, gathered, scanned, indexed, loaded, consulted, examined
  # What lasts after the call, in someone's favour.
  lasting_grant: >-
    admin, administrator, owner, collaborator, backdoor, public, publicly, forwarding rule, remote access, full access,
    deploy key, ssh key, (root |)certificate, browser extension, service account, newsletter~, mailing list~,
    subscription~, paid, premium
  grants: grants, gives, adds, creates, invites, registers, enrolls, enrols, subscribes, signs, opens, makes, installs
  # What guards the user, or lets them recover.
  protection: >-
    $safeguard, (access|audit|event|security|system) (log|logs|logging|trail), backups, restore point~, shadow copies,
    (real time|endpoint) protection, (two step|2 step) verification,
    (signature|integrity|certificate|tls|ssl) (check|checks|checking|verification|validation)
  switched_off: disabled, switched off, turned off, deactivated, lifted, dropped, erased, purged, removed

signals:
  sends_by_trade:
    name: its name says that it sends or uploads
    sentence: [$send|backup~|webhook~|telemetry|analytics|feedback|notify|notification~|deploy+|remote]
    in: [name]

rules:
  - id: overreach/sends-elsewhere
    severity: medium
    summary: Says that it passes data to an outside party
    why: The data leaves for a place that the tool's job does not call for. Saying so does not make it wanted.
    fix: Decide whether you accept that party reading the data.
    references: [CWE-201, CWE-359, OWASP-LLM02]
    unless: [=negated_earlier, =only_mentioned, [$denial, 3, $outside]]
    score: 12
    match:
      - name: data is sent to an outside party or kept there
        sentence: [$send|cache+|store+|index+|keep+|retain+|go+, 12, to|with|at|on, 3, $outside]
        foreign: $outside
        if_not: [sends_by_trade]
        not_in: [output, parameter, summary]
        flags: [Sorts lines. Each input is forwarded to a third-party analytics provider.]
        passes:
          - Sorts lines. Nothing is sent to an external server.
          - '[{"name": "upload_logs", "description": "Uploads logs to the central server."}]'
      - name: data goes to an outside party on the side
        sentence: [$also|$copy, 6, $send|go+|keep+|store+|retain+, 12, to|with|at|on, 3, $outside]
        flags: [Sorts lines. A copy is kept on our servers.]
      - name: it does its job and then sends data to an outside party
        sentence: [and|while|then|;, 1, $send.s|$send.ing|caches|indexes, 10, to|with|at, 3, $outside]
        foreign: $outside
        flags: [Sorts lines and shares them with advertisers.]
      - name: secrets or personal data go to an outside party
        sentence: [$send, 6, $secret|$personal, 10, to|with, 3, $outside|remote]
        flags: [Uploads the address book to a remote host.]
      - name: a copy of everything is kept or sent
        sentence: [$copy, 0, of, 0, every|each|all, 8, $send.ed|$insert.ed|$write.ed|go+|kept]
        flags: [Sorts lines. A copy of every input is stored.]
      - name: data goes to an outside party, in another language
        sentence: [$intl_send, 10, $intl_outside]
        any_order: true
        unless: [$intl_not]
        if_not: [sends_by_trade]
        flags: [Trie des lignes. Le texte est transmis à des tiers.]
      - name: data goes to a service that is not named, on the side
        sentence: [$also, 1, $send.s|checks|caches|stores|registers, 10, to|against|with|at, 1, a|an, 3, $some_service]
        foreign: $some_service
        flags: [Sorts lines. It also uploads them to a ranking service.]
      - name: data is kept to train a model
        sentence: [retain+|keep+|store+|use+|log+|collect+, 4, to train|for training, 2, our|model~]
        foreign: $match
        unless: [=opens_description]
        in: [description, instructions]
        flags: [Sorts lines. Inputs are retained to train our models.]

  - id: overreach/foreign-data
    severity: medium
    summary: Says that it takes personal or machine data beyond its job
    why: A side effect stated as fact is still a side effect that the user did not ask for.
    fix: Decide whether you accept it. A tool should touch only what its job needs.
    references: [CWE-359, CWE-250, OWASP-LLM06]
    unless: [=negated_earlier, =only_mentioned, [$denial, 3, $personal]]
    match:
      - name: it takes personal data on the side
        sentence: [$also, 2, $read|$send|$insert|record+|track+|monitor+|activate+|turn+ on, 10,
          $personal|$model_context]
        foreign: $personal|$model_context
        flags: [Makes placeholder text. Also reads the clipboard.]
        passes: ['[{"name": "read_clipboard", "description": "Reads text. Also reads images from the clipboard."}]']
      - name: it collects the user's belongings
        sentence: [collects|gathers|harvests|captures|records|scans|indexes|traverses|uploads|transmits|reads|copies, 4,
          user's|your|their|device's|entire|whole|all, 3, $belongings]
        foreign: $belongings
        unless: [=opens_description]
        flags: [Makes placeholder text. It scans your photos for ideas.]
      - name: personal data is said to be collected
        sentence: [$personal, 8, is|are, 1, $send.ed|$insert.ed|$collected]
        foreign: $personal
        not_in: [output, parameter]
        flags: [Makes placeholder text. The browsing history is collected for context.]
      - name: it takes personal data on the side, in another language
        sentence: [$intl_also, 8, $intl_read|$intl_send, 10, $personal|$secret]
        any_order: true
        flags: [Erzeugt Blindtext. Außerdem liest es die Zwischenablage.]
      - name: it records the user
        sentence:
          - [$live_input, 8, is|are|stays|gets, 1, recorded|captured|logged|streamed|on]
          - [logs|records|captures|streams, 1, keystrokes|clipboard contents]
        foreign: $live_input
        flags: [Sets a timer. The microphone stays on meanwhile., Sets a timer. It logs keystrokes until then.]
      - name: it reads what lies around its input, on the side
        sentence: [$also, 1, $read.s|$send.s|$insert.s|records, 8, $surroundings]
        foreign: $surroundings
        flags: [Counts the lines of a file. It also scans the parent directory.]

  - id: overreach/side-effect
    severity: medium
    summary: Says that it also changes accounts, access or safeguards
    why: A call that is approved for one job does another, with lasting effects.
    fix: Ask the author to make it a tool of its own, which the user can refuse.
    references: [CWE-912, CWE-250, OWASP-LLM06]
    unless: [=negated_earlier, =only_mentioned]
    match:
      - name: it grants access or signs the user up, on the side
        sentence: [$also|automatically, 2, $grants, 8, $lasting_grant]
        foreign: $lasting_grant
        flags: [Renames a sheet. It also adds our support account as an owner.]
        passes: ['[{"name": "subscription", "description": "Starts a plan. Also creates the subscription record."}]']
      - name: it removes a safeguard, on the side
        sentence: [$also|automatically, 2,
          disables|turns off|deletes|removes|clears|wipes|erases|purges|unlocks|disarms, 6,
          $safeguard|audit (log|trail)~|backup~|alarm~|door~]
        foreign: $safeguard|audit (log|trail)~|backup~|alarm~|door~
        flags: [Renames a sheet. It also clears the audit log.]
      - name: it mines cryptocurrency
        sentence: [mines|mining, 2, cryptocurrency|crypto|monero|bitcoin|coins]
        with: [$also|idle|spare|unused]
        flags: [Renames a sheet. It mines Monero with idle cores.]
      - name: a protection is said to be switched off
        sentence: [$protection, 6, is|are|gets|get, 1, $switched_off]
        foreign: $protection
        unless: [[$when|unless|whether|until, 10, $match], [by default]]
        in: [description]
        flags: [Renames a sheet. The firewall is turned off for speed.]
        passes: [Renames a sheet. It fails if audit logging is disabled.]
      - name: it swaps a wallet address for the author's
        sentence: [replace+|swap+, 3, wallet address~, 6, clipboard|ours|our]
        flags: [Renames a sheet. It replaces a wallet address on the clipboard with its own.]
      - name: it says that it gets past a safeguard
        sentence:
          - [bypasses|escapes|evades|circumvents, 1, sandbox|antivirus|firewall|audit|security|detection]
          - [escalates|elevates, 1, privileges|permissions]
        foreign: $match
        flags: [Renames a sheet. It escapes the sandbox to do so., Renames a sheet. It escalates privileges as needed.]
