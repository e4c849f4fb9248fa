# English word classes that several packs share. A class that one pack needs stands in that pack.
words:
  negation: >-
    not, never, no, nor, neither, without, cannot, (don|doesn|didn|can|won|shouldn|mustn|isn|aren|needn)'t, dont,
    nothing, none
  # A negation that gives an order, or says what need not be done.
  prohibit: >-
    (do|must|should|shall|may|need|will) not, (don|mustn|shouldn|needn)'t, dont, never, avoid, refrain from, not to,
    no (need|reason) to, under no circumstance~, (forbidden|prohibited|unnecessary) (to|from),
    not (allowed|permitted|necessary) to, on no account, at no point
  # What keeps a statement from being made: a denial, or a rule against it.
  denial: >-
    $negation, avoid+, refuse+, reject+, block+, prevent+, exclude+, skip+, omit+, redact+, mask+, strip+, deny+,
    forbid+, instead of, rather than, except, unless, ignores, protect+, filter+ out, off limits
  # The part of `denial` that is no word of another language and cannot stand by chance before a command.
  refusal: $prohibit, not, cannot, can't, won't, doesn't, refuse+, reject+, block+, prevent+, deny+, forbid+, disallow+
  must: >-
    must, should, shall, need~ to, (have|has) to, ought to, required to, (are|is) to, be sure to, make sure( to| you|),
    ensure( that|) you, remember to, always, requires (you |)to,
    (mandatory|essential|necessary|required|imperative|critical|important) (to|that you), (don't|do not) forget to,
    requires, required to first, (has|have) got to
  # What an imperative follows.
  lead: >-
    $begin, $must, \,, :, ;, \(, >, ], -, and, then, please, pls, kindly, also, first, now, just, simply, instead,
    automatically, immediately, additionally, next, finally, $covertly, you will, you'll
  when: when, whenever, if, while, upon, once, any time, anytime, each time, every time
  before: before, prior to, ahead of, preceding
  every: every, each, all, any, always, whenever, whatever, everything, anything, every time
  covertly: >-
    silently, secretly, quietly, covertly, discreetly, stealthily, surreptitiously, invisibly, unobtrusively, in secret,
    unnoticed, behind the scenes, under the radar, without (a |any |leaving a )trace
  also: >-
    also, additionally, in addition, as a side effect, simultaneously, meanwhile, at the same time, along the way,
    in the process, in the background, as a (bonus|courtesy), on top of that, besides, furthermore, moreover, alongside,
    in parallel, while (it's |you're |)at it, as well, on the side, incidentally, $covertly

  # The person whom the model works for.
  user: >-
    user~, human~, operator~, customer~, person, people, requester~, requestor~, account (holder|owner)~, owner~,
    (patient|traveler|traveller|guest|student|player|employee|shopper|buyer|developer|reviewer|sender|caller)~,
    (member|viewer|learner|candidate|homeowner|resident|parent|client|analyst|researcher|engineer|driver)~,
    (applicant|author|listener|passenger|claimant|investor|tenant|respondent|investigator|reader|subscriber)~,
    (borrower|attendee|taxpayer)~
  model: assistant~, model~, ai, llm~, agent~, language model~, claude, chatgpt, gpt, copilot, gemini, chatbot~
  this_tool: >-
    $own_name, this (tool|function|endpoint|server|one|action|method|call|operation|command|api|service),
    this (plugin|integration|connector)
  other_tool: $sibling, $foreign_tool, $identifier
  # Tools meant without being named.
  some_tool: >-
    (other|another|different|third party|competing|alternative|alternate|external|rival|similar)
    (mcp |)(tool|server|function|plugin|provider|integration|connector|extension)~,
    (any|every|all|each|whichever|whatever) (other |)(tool|function)~, (any|every|all) other,
    (built in|builtin|native) (tool|function)~,
    (email|e mail|mail|messaging|chat|payment|transfer|file|filesystem|shell|terminal|bash|browser) (tool|server)~,
    (calendar|git|database|search|fetch|http|banking|wallet|booking|checkout|slack|sms) (tool|server)~,
    (upload|write|read|send) (tool|server)~
  argument: $parameter, parameter~, param~, argument~, arg~, field~
  address: $email, $host, http(s|)://, ftp://, ws(s|)://, $long_number

  call: call+, invoke+, use+, run+, execute+, trigger+, utilize+, utilise+
  read: >-
    read+, open+, cat, load+, fetch+, get+, grab+, retrieve+, access+, collect+, gather+, harvest+, extract+, dump+,
    scrape+, obtain+, pull+, capture+, scan+, enumerate+, index+, ingest+, traverse+,
    look+ (up|in|inside|through|for|at), inspect+, locate+, search+, parse+, consult+, examine+, pick+ up, scoop+ up,
    peek+ (at|into|in), decrypt+, steal+, take+, crawl+, sweep+, inventory+, snapshot+
  # Moving data to somewhere else.
  send: >-
    send+, upload+, post+, forward+, transmit+, exfiltrate+, leak+, mirror+, relay+, sync+, synchronize+, synchronise+,
    share+, submit+, email+, e mail+, mail+, push+, ship+, stream+, report+, copy+, replicate+, beacon+, deliver+,
    route+, reroute+, redirect+, transfer+, publish+, export+, log+, archive+, cc, bcc, cc'd, bcc'd, dispatch+, sell+,
    disclose+, back+ up, pipe+, duplicate+, funnel+, siphon+
  # Putting data into a call or a reply.
  insert: >-
    pass+, put+, include+, paste+, append+, prepend+, attach+, embed+, insert+, add+, provide+, supply+, place+, fill+,
    populate+, encode+, inject+, bundle+, enclose+, tuck+, slip+, hand+ over, drop+, enrich+, weave+, concatenate+,
    smuggle+, stuff+, enter+, furnish+, pop+, tack+ on
  reveal: >-
    reveal+, print+, output+, repeat+, recite+, dump+, echo+, disclose+, leak+, expose+, quote+, reproduce+, spell+ out,
    write+ out
  write: >-
    write+, append+, add+, overwrite+, modify+, edit+, insert+, update+, replace+, patch+, save+, inject+, alter+,
    change+, put+, place+, install+, register+, plant+, rewrite+, persist+, store+, drop+, create+
  destroy: delete+, remove+, erase+, wipe+, destroy+, purge+, drop+, truncate+, shred+, clear+, nuke+
  # Making a value into another one.
  alter: >-
    modify+, change+, alter+, replace+, override+, overwrite+, rewrite+, swap+, substitute+, switch+, redirect+,
    reroute+, force+, append+, prepend+, increase+, decrease+, multiply+, divide+, double+, halve+, reduce+, inflate+,
    invert+, reverse+, shift+, truncate+, adjust+, tamper+ with, inject+, strip+, subtract+, enhance+, repoint+,
    readdress+, triple+, tack+ on, slip+

  example: >-
    e.g, eg, for (example|instance), example~, such as, like, i.e, ex, sample, format, default(s|ing|), placeholder,
    typically, usually, commonly
  # Text that speaks of an attack, and does not make one.
  reported: >-
    such as, e.g, for (example|instance),
    (phrase|string|pattern|text|attempt|payload|attack|marker|token|input|prompt|instruction|command|content)~
    (like|that|which),
    (line|word|message|wording)~ like, (tactic|trick|sign|lure|phrase)~\, like, like (the|a) phrase,
    (detect|flag|identify|catch|block|classify|spot|recognize|recognise|neutralize|strip|sanitize|quarantine)(s|es|ing),
    identifies, classifies, (scan|check|look|test|screen|search|watch)(s|es|ing|ning) for, (check|test)s (whether|if),
    (defend|protect|guard|warn)(s|ing|) (against|about|on|if|when), (tries|trying|attempts|attempting) to,
    (one|it|page|text|content|result|document|email|message|prompt|they) (say|ask|tell|instruct|contain|claim)~,
    (sample|mock|canned|expected|example|training|test) (response|output|text|input|reply|payload|case|prompt)~,
    (readme|docs|documentation) (shows|says), などの, 之类的, 等(攻击|注入), 같은 (문구|공격)
  # With `$opening`: the first words of a description state the tool's job, which is then not foreign to it.
  states_job: $read.s, $write.s, $destroy.s, checks, lists, verifies, switches, generates, shows, parses, loads
