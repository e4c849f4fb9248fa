//! Scanning saved lists: false alarms, missed attacks and options.

use crate::support::{BAD, Sandbox, described};

#[test]
fn s4_the_binary_alone_flags_an_attack() {
    Sandbox::new().scan("tools.json", described(BAD)).exits(1);
}
