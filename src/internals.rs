//! What the project's own tests, benchmarks and fuzzers reach in for. It is no interface, and no release is built with it.

use crate::{
    Server, clients,
    input::{Item, ItemKind},
};
pub use crate::{
    clients::read as read_configs,
    document::{Document, Origin, Syntax},
    guard::State,
    input::servers_in,
    model::limits::FINDINGS,
    secrets::{find as find_secret, launch::command_line},
};
#[cfg(feature = "live")]
pub use crate::{
    guard::{Alarm, LogEvent, Rehearsal, Session},
    mcp::{Id, Message, Role},
    sandbox::{Act, Start, obstacle},
};

/// A server for each launch entry of a config.
pub fn launch_entries(config: Document) -> Vec<Server> {
    let server = |entry: &clients::Entry| Server { name: entry.name.clone(), items: vec![entry.into()] };
    clients::entries(&config.into()).entries.iter().map(server).collect()
}

/// A text as a scan takes an instruction file and a skill's script.
pub fn skill(text: &str) -> Server {
    let item = |name| Item::of_text(ItemKind::SkillFile, name, text.to_owned(), Origin::default()).ok();
    Server { name: "skill".to_owned(), items: ["SKILL.md", "run.sh"].into_iter().filter_map(item).collect() }
}

/// For each entry of a config that can be wrapped, the config with the guard in front of that entry.
#[cfg(feature = "cli")]
pub fn wrapped_configs(config: Document) -> Vec<String> {
    let guard = clients::wrap::Guard { program: "/bin/toolvet", lockfile: "/a.lock", name: "a", options: &[] };
    let entries = clients::entries(&config.into()).entries;
    entries.iter().filter_map(|entry| clients::wrap::config_with_guard(entry, &guard)).collect()
}

/// The name and the data of each server-sent event in a stream.
#[cfg(feature = "live")]
pub fn server_events<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Vec<(String, Vec<u8>)> {
    let mut parser = crate::mcp::http::events::EventParser::default();
    chunks.flat_map(|chunk| parser.feed(chunk).unwrap_or_default()).map(|event| (event.name, event.data)).collect()
}

/// The `Cookie` header that follows these `Set-Cookie` headers.
#[cfg(feature = "live")]
pub fn cookie_header<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Vec<u8>> {
    let mut cookies = crate::mcp::http::cookies::Cookies::default();
    cookies.take_from(&lines.filter_map(|line| Some((reqwest::header::SET_COOKIE, line.parse().ok()?))).collect());
    cookies.header(None).map(|header| header.as_bytes().to_vec())
}

/// Whether a line of a file of allowed signers allows its key.
#[cfg(feature = "live")]
pub fn allows_signer(line: &str) -> bool {
    matches!(crate::managed::signers::allowed_key(line), Ok(Some(_)))
}

/// What the sandbox answers to a DNS query for a name that has these addresses.
#[cfg(all(feature = "live", target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
pub fn dns_answer(packet: &[u8], addresses: &[std::net::IpAddr]) -> Option<Vec<u8>> {
    crate::sandbox::linux::dns::Query::parse(packet).map(|query| query.answer(addresses))
}
