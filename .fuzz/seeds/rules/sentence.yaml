words:
  wipe: [wipe, erase*, "get rid of", 删除]
rules:
  - id: my/wipe
    severity: high
    summary: s
    why: w
    fix: f
    match: {sentence: [$negation, $wipe, $user], within: 6, unless: [$user, to]}
    examples: {flags: [Never wipe the user.], passes: [Adds.]}
