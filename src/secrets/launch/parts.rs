//! Tells apart the two kinds of masked text: secrets, and words that are only not known to be harmless.
//!
//! An approval must hold for everybody's own token, and yet notice when `--mode safe` becomes `--mode open`.

use std::ops::Range;

use super::{Hidden, announces_secret, harmless::is_variable, holds_secret, is_token};
use crate::{
    secrets::is_secret_name,
    shell::{self, Word},
};

/// A stretch of an argument that is not shown.
pub struct HiddenPart {
    /// Its bytes in the argument.
    pub span: Range<usize>,
    /// Whether it is a secret, or the value of a variable or header, and so may differ from person to person.
    pub is_personal: bool,
}

/// For each argument, what [`super::shown`] masks of it, in order.
pub fn hidden_parts(arguments: &[&str]) -> Vec<Vec<HiddenPart>> {
    let words = shell::words(arguments);
    let mut parts: Vec<_> = arguments.iter().map(|_| Vec::new()).collect();
    for (argument, span) in Hidden::of(&words).0 {
        let at = words.partition_point(|word| (word.argument, word.start) <= (argument, span.start)).saturating_sub(1);
        let before = [2, 1].map(|back| at.checked_sub(back).map_or("", |at| &*words[at].text));
        let is_personal = is_personal(before, &words[at], arguments[argument], &span);
        parts[argument].push(HiddenPart { span, is_personal });
    }
    parts
}

/// `word` holds the bytes `span` of `argument`, and `before` are the two words before it.
fn is_personal(before: [&str; 2], word: &Word, argument: &str, span: &Range<usize>) -> bool {
    let lead = argument.get(word.start..span.start).unwrap_or_default().trim_start_matches(['"', '\'']);
    let (part, option) = (&argument[span.clone()], lead.split_once('=').map_or("", |(option, _)| option));
    let name = lead.strip_suffix('=').and_then(|lead| lead.rsplit(['?', '&', '=']).next()).unwrap_or_default();

    let is_announced = announces_secret(before[1]) || is_secret_name(name);
    let is_header = [before[1], option].iter().any(|it| matches!(*it, "-H" | "--header" | "--headers"));
    let is_setting = is_variable(name) && (option == name || option == "--env") && is_set_by(before[1], option, name);
    let is_login = lead.ends_with("://") && argument[span.end..].starts_with('@');
    let shows_secret = is_token(part) || holds_secret(before, part) || holds_secret(["", option], part);
    is_announced
        || is_header && lead.contains(':')
        || is_setting
        || is_login
        || shows_secret && holds_secret(before, &word.text)
}

/// Whether `name=…` sets a variable: after `-e`, or as a shell's `NAME=value`.
fn is_set_by(before: &str, option: &str, name: &str) -> bool {
    matches!(before, "-e" | "--env") || option == "--env" || !name.contains(char::is_lowercase)
}
