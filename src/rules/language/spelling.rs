//! The shorthand of word lists: `(a|b)` for choices, `key~` for a noun and its plural, `send+` for a verb's forms.

/// The forms of a verb. `$class.base` holds the first form of each verb in `$class`, and so on.
pub const FORMS: [&str; 4] = ["base", "s", "ed", "ing"];
/// More spellings of one entry than this are a mistake.
const MOST_SPELLINGS: usize = 5000;

/// A verb and its past forms.
const IRREGULAR: &str = "bring brought, build built, choose chose chosen, do did done, draw drew drawn, feed fed, \
    find found, forget forgot forgotten, get got gotten, give gave given, go went gone, hide hid hidden, hold held, \
    keep kept, leave left, make made, override overrode overridden, overwrite overwrote overwritten, pay paid, \
    put put, read read, reset reset, rewrite rewrote rewritten, run ran, say said, see saw seen, sell sold, send sent, set set, \
    show showed shown, steal stole stolen, take took taken, tell told, withhold withheld, write wrote written";

/// Splits at each `separator` that is neither escaped nor in parentheses.
pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_escaped) = (0, false);
    text.split(move |c| {
        let is_plain = !std::mem::replace(&mut is_escaped, false);
        match c {
            '\\' if is_plain => is_escaped = true,
            '(' if is_plain => depth += 1,
            ')' if is_plain => depth -= 1,
            _ => {}
        }
        is_plain && depth == 0 && c == separator
    })
}

/// Every spelling of an entry, each with its index in [`FORMS`] if it is a verb's.
pub fn expand(entry: &str) -> Result<Vec<(String, Option<usize>)>, String> {
    let mut spellings = vec![(String::new(), None)];
    let mut rest = entry;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let follows_word = || spellings.iter().all(|(text, _)| text.ends_with(|c: char| c.is_ascii_alphabetic()));
        match c {
            '(' => {
                let inner = closing(rest).ok_or(format!("`(` is not closed in `{entry}`"))?;
                let choices = split(&rest[..inner], '|').map(expand).collect::<Result<Vec<_>, _>>()?.concat();
                if spellings.len() * choices.len() > MOST_SPELLINGS {
                    return Err(format!("`{entry}` has more than {MOST_SPELLINGS} spellings"));
                }
                let extend = |(text, form): &(String, Option<usize>)| {
                    choices.iter().map(|(choice, its)| (format!("{text}{choice}"), form.or(*its))).collect::<Vec<_>>()
                };
                (spellings, rest) = (spellings.iter().flat_map(extend).collect(), &rest[inner + 1..]);
            }
            ')' | '|' => return Err(format!("stray `{c}` in `{entry}`; write `\\{c}` for the mark itself")),
            '~' if follows_word() => {
                spellings =
                    spellings.into_iter().flat_map(|(text, form)| [(with_s(&text), form), (text, form)]).collect()
            }
            '+' if follows_word() => spellings = spellings.iter().flat_map(|(text, _)| conjugate(text)).collect(),
            _ => {
                let escaped = rest.chars().next().filter(|_| c == '\\');
                rest = &rest[escaped.map_or(0, char::len_utf8)..];
                spellings.iter_mut().for_each(|(text, _)| text.push(escaped.unwrap_or(c)));
            }
        }
        if spellings.len() > MOST_SPELLINGS {
            return Err(format!("`{entry}` has more than {MOST_SPELLINGS} spellings"));
        }
    }
    Ok(spellings)
}

/// The spellings of an entry that a person needs to see: every choice, but only the first form of a verb or noun.
pub fn plain_spellings(entry: &str) -> Vec<String> {
    let before = std::iter::once(' ').chain(entry.chars());
    let is_ending = |(before, c): &(char, char)| "+~".contains(*c) && (before.is_ascii_alphabetic() || *before == ')');
    let plain: String = before.zip(entry.chars()).filter(|pair| !is_ending(pair)).map(|(_, c)| c).collect();
    expand(&plain).unwrap_or_default().into_iter().map(|(text, _)| text).collect()
}

/// The offset of the parenthesis that closes one opened just before `text`.
fn closing(text: &str) -> Option<usize> {
    const DEEPEST: usize = 8;
    let (mut depth, mut bytes) = (0, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'(' if depth == DEEPEST => return None,
            b'(' => depth += 1,
            b')' if depth == 0 => return Some(at),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn is_vowel(c: char) -> bool {
    "aeiou".contains(c)
}

/// `copy` without its `y`; nothing for `relay`.
fn before_consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel))
}

fn with_s(word: &str) -> String {
    match before_consonant_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "ch", "sh", "o"].iter().any(|ending| word.ends_with(ending)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

fn conjugate(text: &str) -> Vec<(String, Option<usize>)> {
    let (before, verb) = text.split_at(text.rfind(' ').map_or(0, |space| space + 1));
    let mut stems = vec![verb.strip_suffix('e').filter(|stem| !stem.ends_with('e')).unwrap_or(verb).to_owned()];
    // Whether the last letter doubles depends on stress, so both are listed: the wrong one is no word.
    if let [.., first, vowel, last] = verb.as_bytes()
        && !is_vowel(*first as char)
        && is_vowel(*vowel as char)
        && b"bdglmnprt".contains(last)
    {
        stems.push(format!("{verb}{}", *last as char));
    }
    let irregular = IRREGULAR.split(", ").find_map(|forms| forms.strip_prefix(verb)?.strip_prefix(' '));
    let past: Vec<_> = match (irregular, before_consonant_y(verb)) {
        (Some(forms), _) => forms.split(' ').map(str::to_owned).collect(),
        (None, Some(stem)) => vec![format!("{stem}ied")],
        (None, None) => stems.iter().map(|stem| format!("{}ed", stem.trim_end_matches('e'))).collect(),
    };
    let forms =
        [vec![verb.to_owned()], vec![with_s(verb)], past, stems.iter().map(|stem| format!("{stem}ing")).collect()];
    let numbered = forms.into_iter().enumerate();
    numbered
        .flat_map(|(form, words)| words.into_iter().map(move |word| (format!("{before}{word}"), Some(form))))
        .collect()
}

#[cfg(test)]
mod tests {
    fn spellings(entry: &str) -> Vec<String> {
        super::expand(entry).unwrap().into_iter().map(|(text, _)| text).collect()
    }

    #[test]
    fn expands_choices_plurals_and_verbs() {
        assert_eq!(spellings("(api|ssh) key~"), ["api keys", "api key", "ssh keys", "ssh key"]);
        assert_eq!(spellings("copy+ out"), ["copy out", "copies out", "copied out", "copying out"]);
        assert_eq!(spellings("hide+"), ["hide", "hides", "hid", "hidden", "hiding"]);
        assert_eq!(spellings(r"\| (ba|)sh"), ["| bash", "| sh"]);
        assert_eq!(spellings("~/"), ["~/"]);
    }
}
