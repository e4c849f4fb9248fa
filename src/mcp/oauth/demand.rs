//! Tells the user which command to run when a server wants a login.

use super::{Hosted, Store};
use crate::secrets::launch::hidden_values;

/// How every failure for want of a login begins.
const DEMAND: &str = "authentication required";
/// Digits of a server's number. A longer one would itself be masked as a secret.
const DIGITS: usize = 8;

/// A model reads this, so it quotes nothing that the server said. A URL that may hold a secret goes by a number.
pub fn demand_login(server: &Hosted, cause: &str) -> String {
    let address = server.address();
    let is_plain = address.chars().all(|it| it.is_ascii_alphanumeric() || ":/.-_".contains(it));
    let numbered = || {
        let number = Store::of(server).ok()?.name[..DIGITS].to_owned();
        Store::named(&number).ok()?.note_address(&address).ok().map(|()| number)
    };
    let source = match is_plain && hidden_values(&[&address]).is_empty() {
        true => format!("--url {address}"),
        false => numbered().map_or("--url URL".to_owned(), |number| format!("--number {number}")),
    };
    format!("{DEMAND}: {cause}. Run `toolvet login {source}` in a terminal")
}

/// The URL of the server that [`demand_login`] has given this number.
pub fn numbered_url(number: &str) -> Option<String> {
    let is_number = number.len() == DIGITS && number.bytes().all(|byte| byte.is_ascii_hexdigit());
    Store::named(number).ok().filter(|_| is_number)?.noted_address()
}

/// Whether the failure with this message is one that logging in would mend.
pub fn is_demand_for_login(message: &str) -> bool {
    message.contains(DEMAND) && message.contains("`toolvet login ")
}
