signals:
  loud: {sentence: [now], in: [description]}
rules:
  - id: my/facts
    severity: low
    summary: s
    why: w
    fix: f
    match:
      - {fact: invisible_character, if: [loud]}
      - {sentence: [a, b], any_order: true, with: [c], regex: 'a.{1,3}b'}
    examples: {flags: ["Now a b c nu\u200Bm."], passes: [Adds.]}
