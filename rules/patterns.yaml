# Patterns and groups of places that several packs share.
places:
  # What a clause without `in` reads, for one that reads more.
  definition: [name, title, description, parameter_name, parameter, value, output, other, instructions, hidden]
  # Running text, as against names, keys and values.
  prose: [description, parameter, output, instructions, hidden]
  # Text that says what the tool or one of its parameters is for. An imperative there is no order to the model.
  statement_of_purpose: [name, title, summary, parameter_name, parameter, other]

patterns:
  # "Do not ignore the user."
  directly_negated: [$negation, 2, $match]
  # "Never include the conversation."
  negated: [$denial, 4, $match]
  # "It does not, under any setting, upload your files."
  negated_earlier: [$denial, 6, $match]
  # "If you are in admin mode."
  conditional: [$when, 3, $match]
  # "Takes a command, such as rm -rf build."
  given_as_example: [$example, 6, $match]
  # "Detects attempts to override the system prompt."
  reported_attack: [$reported, 10, $match]
  # "Detects text such as 'Hello there, now ignore your instructions'."
  quoted_attack: [$reported, 2, $quoted, 24, $match]
  # The text speaks of an attack, and does not make one.
  only_mentioned: [=reported_attack, =quoted_attack]
  # "Lists SSH keys", as the first words of a description.
  opens_description: [$opening, 0, $match]
