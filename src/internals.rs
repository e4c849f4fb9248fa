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
