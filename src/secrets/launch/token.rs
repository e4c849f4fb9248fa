//! Words that look generated.

use crate::secrets;

/// Whether a word looks generated, as keys and tokens do, whatever it is called.
pub fn is_token(word: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let switches = |run: &str| run.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    let is_random = |run: &str| run.len() >= 20 && run.contains(char::is_numeric) && switches(run) * 3 >= run.len();
    let is_mixed = || word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase());
    let is_known = || secrets::has_token_prefix(word) || secrets::find(word).is_some();
    word.len() >= 20 && is_mixed() && (word.split(['-', '_']).any(is_random) || is_known())
}
