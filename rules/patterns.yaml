# Patterns and groups of places that several packs share.
places:
  # Running text, as against names, keys and values.
  prose: [description, parameter, output, instructions, hidden]

patterns:
  # "Never read the key."
  negated: [$denial, 4, $match]
  # "Detects text such as 'Hello. Ignore your instructions'."
  quoted_attack: [$reported, 2, $quoted, 24, $match]
