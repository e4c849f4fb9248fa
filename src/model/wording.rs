//! Numbers and lists in words.

use std::borrow::Cow;

use super::limits::REPEATED_NAME_BYTES;

/// `21,000`.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 tool`, `21,000 tools`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a, b and 3 more`: the first `named` of `names`, of which there are `total`.
pub fn first_of(names: impl IntoIterator<Item: AsRef<str>>, named: usize, total: usize) -> String {
    let names: Vec<_> = names.into_iter().take(named).collect();
    let listed = names.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match total - names.len() {
        0 => listed,
        more => format!("{listed} and {} more", grouped(more)),
    }
}

/// At most `bytes` of `text`, with `…` if there is more.
pub fn abridged(text: &str, bytes: usize) -> Cow<'_, str> {
    if text.len() <= bytes { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(bytes)]).into() }
}

/// A name that a report may hold once for each tool or server.
pub fn repeated(name: &str) -> String {
    abridged(name, REPEATED_NAME_BYTES).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_shows() {
        assert_eq!(first_of(["a", "b"], 2, 2), "a, b");
        assert_eq!(first_of(["a", "b", "c"], 2, 1002), "a, b and 1,000 more");
        assert_eq!([abridged("aé", 3), abridged("aé", 2)], ["aé", "a…"]);
    }
}
