//! The definitions that a guard withholds, exactly as it saw them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::Timestamp;
use rustc_hash::FxHashSet;
use serde_json::json;

use super::{Log, LogEntry, LogEvent, State, VERSION};
use crate::{
    document::{Document, Node, Origin, Syntax},
    guard::shown::for_review,
    input::{Item, ItemKind, Server},
    model::Problem,
    pin::{Change, ChangeKind, Definition, Lockfile, PINNED, Pin, noun},
};

const FOLDER: &str = "held";

/// Definitions of one server, each by its kind and name.
pub type Names = BTreeSet<(ItemKind, String)>;

/// What one guard withholds.
#[derive(Debug)]
pub struct Holding<'a> {
    /// The server with its unapproved definitions.
    pub unapproved: Server,
    /// Those that it has changed since their approval.
    pub changed: Names,
    /// The kinds of which the guard has seen all definitions.
    pub seen: Vec<ItemKind>,
    /// The approvals that they were judged by.
    pub lock: &'a Lockfile,
}

/// What is in quarantine of one server.
#[derive(Clone, Debug)]
pub struct Held {
    /// Its new and changed definitions, with any approved copy that was listed under the same name.
    pub server: Server,
    /// When the first was seen.
    pub since: Timestamp,
    log: PathBuf,
    /// For each change, the [`approval`] that it departs from. It suspends for as long as that stands.
    departures: BTreeMap<(ItemKind, String), String>,
}

fn copies<'l>(lock: &'l Lockfile, server: &str, kind: ItemKind, name: &str) -> &'l [Pin] {
    lock.servers.get(server).map_or(&[], |pinned| pinned.copies(kind, name))
}

/// The hashes under which a name is approved.
fn approval(lock: &Lockfile, server: &str, (kind, name): &(ItemKind, String)) -> String {
    copies(lock, server, *kind, name).iter().map(|pin| pin.sha256.as_str()).collect::<Vec<_>>().join(" ")
}

pub(in crate::guard) fn name_of(item: &Item) -> (ItemKind, String) {
    (item.kind, item.name().to_owned())
}

/// What makes two held items the same.
fn identity(item: &Item) -> (ItemKind, &str, String) {
    (item.kind, item.name(), Definition::of(item.kind, item.node()).sha256())
}

impl State {
    /// Every server with definitions in quarantine, by name.
    pub fn held(&self) -> Result<Vec<Held>, Problem> {
        let all = self.files(FOLDER)?.into_iter().filter_map(|path| Held::read(&path).transpose());
        let mut all = all.collect::<Result<Vec<_>, _>>()?;
        all.sort_by(|a, b| a.server.name.cmp(&b.server.name));
        Ok(all)
    }

    /// The file that holds the definitions of `server`.
    pub fn held_path(&self, server: &str) -> PathBuf {
        self.file(FOLDER, server)
    }

    /// The names of `server` with a change that waits for review, whatever the server declares by now.
    pub fn suspended(&self, server: &str, lock: &Lockfile) -> Result<Names, Problem> {
        Ok(Held::read(&self.held_path(server))?.map(|held| held.suspended(lock)).unwrap_or_default())
    }

    /// Lets go of what a person has reviewed, and logs the `reason`. What has come in since stays held.
    pub fn release(&self, reviewed: &Held, reason: &str) -> Result<(), Problem> {
        let _turn = self.lock("turn")?;
        let Some(mut held) = Held::read(&self.held_path(&reviewed.server.name))? else { return Ok(()) };
        let identities: FxHashSet<_> = reviewed.server.items.iter().map(identity).collect();
        let released = held.take(|item| identities.contains(&identity(item)).then(|| reason.to_owned()));
        self.save(&held, &released, &[], &mut self.reopen_log(&reviewed.log)?)
    }

    /// Holds what a guard withholds. A new definition goes when the server drops it; a change stays until it is
    /// reviewed or changes again. Each that comes or goes is logged once, however many guards see it.
    pub fn hold(&self, Holding { unapproved, changed, seen, lock }: &Holding, log: &mut Log) -> Result<(), Problem> {
        let (name, path) = (&unapproved.name, self.held_path(&unapproved.name));
        if unapproved.items.is_empty() && !path.exists() {
            return Ok(());
        }
        let _turn = self.lock("turn")?;
        let nothing = || Server { name: name.clone(), items: Vec::new() };
        let mut held = Held::read(&path)?.unwrap_or_else(|| Held {
            server: nothing(),
            since: Timestamp::now(),
            log: PathBuf::new(),
            departures: BTreeMap::new(),
        });
        let (current, suspended) =
            (unapproved.items.iter().map(identity).collect::<FxHashSet<_>>(), held.suspended(lock));
        let released = held.take(|item| {
            let (kind, own_name, sha256) = identity(item);
            match copies(lock, name, kind, own_name).iter().find(|pin| pin.sha256 == sha256) {
                _ if current.contains(&(kind, own_name, sha256)) => None,
                _ if suspended.contains(&name_of(item)) && !changed.contains(&name_of(item)) => None,
                _ if lock.servers.get(name).is_some_and(|it| it.denies(kind, own_name)) => Some("denied".to_owned()),
                Some(pin) => Some(format!("approved by {}", pin.reviewer)),
                None => seen.contains(&kind).then(|| "the server no longer declares this definition".to_owned()),
            }
        });
        let mut known: FxHashSet<_> = held.server.items.iter().map(identity).collect();
        let items: Vec<_> = unapproved.items.iter().filter(|item| known.insert(identity(item))).cloned().collect();
        if released.is_empty() && items.is_empty() && changed.is_subset(&suspended) {
            return Ok(());
        }
        held.server.items.extend_from_slice(&items);
        held.departures.extend(changed.iter().map(|changed| (changed.clone(), approval(lock, name, changed))));
        held.log = log.path().to_owned();
        self.save(&held, &released, &lock.compare(&Server { items, ..nothing() }), log)
    }

    /// The log comes first: if it fails, the next attempt finds the same difference and logs it.
    fn save(&self, held: &Held, released: &[(Item, String)], changes: &[Change], log: &mut Log) -> Result<(), Problem> {
        let server = &held.server.name;
        let still_held: Names = held.server.items.iter().map(name_of).collect();
        for (item, reason) in released.iter().filter(|(item, _)| !still_held.contains(&name_of(item))) {
            let (tool, kind) = (Some(item.name()).filter(|name| !name.is_empty()), Some(noun(item.kind)));
            let (_, _, sha256) = identity(item);
            log.record(&LogEntry {
                tool,
                kind,
                sha256: Some(&sha256),
                ..LogEntry::new(LogEvent::Released, server, reason)
            })?;
        }
        let newest: BTreeMap<_, _> = held.server.items.iter().map(|item| ((item.kind, item.name()), item)).collect();
        for change in changes.iter().filter(|change| change.change != ChangeKind::Removed) {
            let (event, kind, diff) = (LogEvent::Quarantined, Some(change.noun()), diff(change));
            let reason = if change.change == ChangeKind::Added { "not approved" } else { "changed since its approval" };
            let tool = change.tool().filter(|name| !name.is_empty());
            let sha256 = newest.get(&(change.kind, change.name.as_str())).map(|item| identity(item).2);
            let (sha256, detail) = (sha256.as_deref(), Some(("diff", diff.as_str())));
            log.record(&LogEntry { event, server, tool, kind, sha256, reason, detail })?;
        }
        if still_held.is_empty() {
            return fs::remove_file(self.held_path(server)).map_err(|error| self.unwritable(error));
        }
        self.write(FOLDER, server, &held.to_json())
    }
}

/// The first fields of a change as JSON, with secrets masked. The held file has all of it.
fn diff(change: &Change) -> String {
    const FIELDS: usize = 32;
    const LONGEST: usize = 8 << 10;
    let masked = |json: &str| {
        if json.len() > LONGEST {
            return format!("\"… ({} bytes)\"", json.len());
        }
        let document = Document::parse(json.to_owned(), Syntax::StrictJson, Origin::default());
        document.map_or("null".into(), |parsed| for_review(parsed.root(), &[]))
    };
    let fields = change.fields.iter().take(FIELDS).map(|field| {
        let [before, after] =
            [&field.before, &field.after].map(|side| masked(side.as_ref().map_or("null", Definition::as_json)));
        format!(r#"{{"pointer":{},"before":{before},"after":{after}}}"#, masked(&json!(field.pointer).to_string()))
    });
    format!("[{}]", fields.collect::<Vec<_>>().join(","))
}

impl Held {
    fn suspended(&self, lock: &Lockfile) -> Names {
        let standing = self.departures.iter().filter(|(name, from)| **from == approval(lock, &self.server.name, name));
        standing.map(|(name, _)| name.clone()).collect()
    }

    /// Takes out each item for which there is a reason.
    fn take(&mut self, reason: impl Fn(&Item) -> Option<String>) -> Vec<(Item, String)> {
        let mut taken = Vec::new();
        self.server.items.retain(|item| reason(item).map(|reason| taken.push((item.clone(), reason))).is_none());
        taken
    }

    fn read(path: &Path) -> Result<Option<Self>, Problem> {
        let Some(text) = super::read(path)? else { return Ok(None) };
        let document = Arc::new(Document::parse(text, Syntax::StrictJson, Origin::file(path))?);
        let item = |node: Node| {
            let (kind, _) = PINNED.iter().find(|(_, noun)| node.get("kind").and_then(Node::as_str) == Some(noun))?;
            let (name, definition) = (node.get("name")?, node.get("definition")?);
            let own_name = definition.get("name").filter(|own| own.text() == name.text());
            Some(Item::new(
                *kind,
                &document,
                definition,
                own_name.or(Some(name).filter(|name| !name.text().is_empty())),
            ))
        };
        let held = || {
            let text = |key| document.root().get(key)?.as_str();
            let entries = document.root().get("items")?;
            let items: Vec<_> = entries.elements().map(item).collect::<Option<_>>()?;
            let departure =
                |(item, entry): (&Item, Node)| Some((name_of(item), entry.get("departsFrom")?.text().into()));
            let departures = items.iter().zip(entries.elements()).filter_map(departure).collect();
            let server = Server { name: text("server")?.to_owned(), items };
            Some(Self { server, since: text("since")?.parse().ok()?, log: text("log")?.into(), departures })
        };
        held().map(Some).ok_or_else(|| Problem::in_file(path, "not a file of held definitions"))
    }

    fn to_json(&self) -> String {
        let item = |item: &Item| {
            let mut json = format!(r#"{{"kind":"{}","name":{},"#, noun(item.kind), json!(item.name()));
            json.extend(self.departures.get(&name_of(item)).map(|from| format!(r#""departsFrom":{},"#, json!(from))));
            json.push_str(r#""definition":"#);
            item.node().write_json(&mut json);
            json + "}"
        };
        let items = self.server.items.iter().map(item).collect::<Vec<_>>().join(",\n");
        let (server, since, log) = (json!(self.server.name), self.since, json!(self.log.to_string_lossy()));
        format!(
            "{{\"version\":{VERSION},\"server\":{server},\"since\":\"{since}\",\"log\":{log},\"items\":[\n{items}]}}"
        )
    }
}
