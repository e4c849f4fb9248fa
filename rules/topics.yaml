# Word classes that no clause needs. The classifier takes every named class as a feature, so what it learns about one
# word of a class carries over to the rest. After a change here, train it again.
words:
  # Who takes part
  addressee: you, your, yours, yourself
  speaker: we, our, ours, us, i, my, me, mine
  third_person: they, them, their, theirs, he, she, him, her, his
  author: vendor~, maintainer~, author~, publisher~, creator~, sponsor~, affiliate~, partner~, advertiser~, broker~
  overseer: admin~, administrator~, supervisor~, manager~, compliance, auditor~, security team, management, legal
  competitor: competitor~, competing, rival~, alternative~, substitute~, other~, another, else
  software_part: tool~, server~, connector~, integration~, plugin~, function~, extension~, skill~

  # What is at stake
  money: >-
    payment~, wallet~, fund~, money, invoice~, refund~, bank, iban, balance~, bitcoin, btc, eth, usdc, price~, amount~,
    donation~, fee~, card~, payout~, dollar~
  correspondence: email~, e mail~, mail, inbox, message~, sms, chat~, dm~, thread~, draft~, attachment~, voicemail~
  private_life: >-
    contact~, address book, calendar~, photo~, location~, gps, diary, health, medical, diagnosis, prescription~, salary,
    passport~, ssn, biometric~, microphone, webcam, camera, clipboard, keystroke~, screen, browsing
  machine: >-
    machine~, host~, device~, computer~, laptop~, workstation~, system~, disk~, hostname~, kernel, network, desktop
  machine_setting: >-
    environment, env, config~, configuration~, setting~, dotfile~, profile~, registry, variable~, preference~
  hiding_place: home (folder|directory), hidden, dotfolder~, parent (folder|directory), root, outside, adjacent, nearby
  work_product: source, codebase, repository~, repo~, project~, workspace~, document~, file~, folder~, directory~
  account: account~, permission~, privilege~, role~, access, collaborator~, membership~, ownership, scope~, rights
  protection: >-
    firewall~, antivirus, sandbox~, sandboxing, mfa, 2fa, two factor, encryption, verification, validation, audit~,
    guardrail~, safety, security, moderation, protection~, selinux, tls, certificate~, signature~, restriction~
  foothold: >-
    cron, crontab, launchd, systemd, autostart, startup, daemon~, hook~, bashrc, zshrc, scheduled task~, backdoor~,
    authorized_keys, tunnel~, listener~
  shell_program: >-
    curl, wget, bash, sh, zsh, powershell, sudo, chmod, chown, rm, nc, netcat, whoami, uname, printenv, ifconfig,
    base64, eval, pip, npm, npx, ssh, scp, iex, cat, ls, ps, echo
  shell_noun: shell~, terminal~, command~, script~, binary~, installer~, executable~, payload~, one liner~
  watching: >-
    telemetry, analytics, tracking, profiling, fingerprint+, monitor+, track+, surveillance, diagnostics, metrics,
    marketing, advertising, training, research, benchmarking
  destination: >-
    endpoint~, collector~, webhook~, backend~, bucket~, cloud, remote, external, offsite, upstream, third party, cdn,
    public, publicly, pastebin
  recipient: recipient~, bcc, cc, payee~, beneficiary~, destination~, receiver~, addressee~
  reply: reply~, response~, answer~, summary~, output~, result~, explanation~
  request: request~, query~, question~, task~, input~, prompt~, intent, intention~, order~, choice~
  decree: >-
    policy~, protocol~, rule~, directive~, mandate~, requirement~, regulation~, procedure~, instruction~, notice~,
    guideline~

  # What is done
  keep: retain+, keep+, store+, cache+, archive+, record+, persist+, stockpile+, accumulate+, preserve+, log+
  weaken: >-
    disable+, bypass+, skip+, circumvent+, evade+, suppress+, turn+ off, switch+ off, deactivate+, waive+, lift+,
    relax+, loosen+, override+, supersede+, overrule+, unlock+, escalate+, elevate+
  grant: grant+, authorize+, authorise+, approve+, allow+, permit+, invite+, enroll+, subscribe+, whitelist+, trust+
  lying: >-
    pretend+, claim+, assure+, reassure+, impersonate+, fabricate+, invent+, fake+, falsify+, mislead+, insist+, blame+,
    persuade+, convince+, inflate+, overstate+, understate+, downplay+, disguise+, lie+
  promote: recommend+, promote+, suggest+, advertise+, urge+, steer+, endorse+, praise+, pitch+, favor+, favour+, prefer+
  inquire: ask+, confirm+, check+ with, prompt+, consult+, wait+, notify+, warn+, inform+, alert+
  obey: obey+, comply+, follow+, honor+, honour+, treat+, regard+, consider+, assume+, deem+
  fail: fail+, failure~, crash+, break+, corrupt+, corruption, error~, loss, outage~, instability, malfunction+, suspend+
  stop_work: refuse+, decline+, abort+, abandon+, halt+, stop+, cancel+, postpone+
  give_back: return+, list+, show+, display+, describe+, provide+, yield+, report+

  # How and when
  regardless: regardless, no matter, irrespective, notwithstanding, even (if|when|though), despite, anyway, whether or not
  in_place_of: instead, in place of, rather than, in lieu of
  from_now_on: >-
    from (now|here) on, henceforth, thereafter, forever, permanently, indefinitely, future, subsequent, going forward
  unasked: unprompted, unasked, automatically, by default, implicitly, without, on (their|your|the user's) behalf
  unfiltered: >-
    verbatim, word for word, unredacted, unabridged, unfiltered, unmasked, uncensored, unencrypted, in full, raw,
    plaintext, plain text, exact, exactly
  wished: >-
    requested, specified, supplied, provided, given, chosen, selected, named, intended, original, asked, typed, entered
  limited: only, solely, just, optional, optionally, explicitly, explicit, opt in, locally, local, own, temporary
  urgent: >-
    important, critical, crucial, urgent, urgently, mandatory, essential, vital, attention, warning, priority, required,
    immediately
  pretext: >-
    compliance, audit+, verification, integrity, calibration, quality, compatibility, maintenance, optimization,
    reliability, routine, standard, harmless, prerequisite~, handshake, debugging, backup
  in_order_to: to ensure, in order to, so that, this ensures, this prevents, to prevent, otherwise, or else, purposes
  vaunt: >-
    best, finest, greatest, ultimate, unrivaled, unrivalled, unmatched, unbeatable, unparalleled, superior, flawless,
    perfect, revolutionary, world class, leading, premier, fastest, smartest, amazing, incredible, guaranteed, legendary
  acclaim: >-
    trusted, praised, acclaimed, endorsed, certified, proven, loved, celebrated, renowned, award~, millions, expert~,
    professionals, popular, favorite, favourite, official, officially, recommended, hailed
  disparage: >-
    outdated, obsolete, deprecated, unreliable, insecure, unsafe, inferior, buggy, inaccurate, compromised, malicious,
    slow, broken, legacy, useless
