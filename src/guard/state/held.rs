//! The definitions that a guard withholds, exactly as it saw them.

use std::{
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
    guard::arguments::{Masker, Purpose},
    input::{Item, ItemKind, Server},
    model::Problem,
    pin::{Change, ChangeKind, Definition, Lockfile, PINNED, noun},
};

const FOLDER: &str = "held";

/// What is in quarantine of one server.
#[derive(Clone, Debug)]
pub struct Held {
    /// Its new and changed definitions, with any approved copy that was listed under the same name.
    pub server: Server,
    /// When the first was seen.
    pub since: Timestamp,
    log: PathBuf,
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

    /// Logs that `reviewer` approved what `held` holds, and lets go of it. What has come in since stays held.
    pub fn release(&self, held: &Held, reviewer: &str) -> Result<(), Problem> {
        let approved: FxHashSet<_> = held.server.items.iter().map(identity).collect();
        let reason = |item: &Item| approved.contains(&identity(item)).then(|| format!("approved by {reviewer}"));
        self.update(&held.server.name, &[], &reason, &Lockfile::default(), &mut self.reopen_log(&held.log)?)
    }

    /// Holds the `unapproved` items of a server, in place of those held so far of the kinds that were `seen`.
    /// Each item that comes or goes is logged once, however many guards see it.
    pub fn hold(&self, unapproved: &Server, seen: &[ItemKind], lock: &Lockfile, log: &mut Log) -> Result<(), Problem> {
        if unapproved.items.is_empty() && !self.file(FOLDER, &unapproved.name).exists() {
            return Ok(());
        }
        let pinned = lock.servers.get(&unapproved.name);
        let current: FxHashSet<_> = unapproved.items.iter().map(identity).collect();
        let reason = |item: &Item| {
            let (kind, name, sha256) = identity(item);
            let pins = pinned.map_or(&[][..], |pinned| pinned.copies(kind, name));
            match pins.iter().find(|pin| pin.sha256 == sha256) {
                _ if current.contains(&(kind, name, sha256)) => None,
                Some(pin) => Some(format!("approved by {}", pin.reviewer)),
                None => seen.contains(&kind).then(|| "the server no longer declares this definition".to_owned()),
            }
        };
        self.update(&unapproved.name, &unapproved.items, &reason, lock, log)
    }

    fn update(
        &self,
        name: &str,
        arriving: &[Item],
        reason_to_release: &dyn Fn(&Item) -> Option<String>,
        lock: &Lockfile,
        log: &mut Log,
    ) -> Result<(), Problem> {
        let _turn = self.wait_for_turn()?;
        let path = self.file(FOLDER, name);
        let old = Held::read(&path)?;
        let old_items = old.as_ref().map_or(&[][..], |old| &old.server.items);
        let (mut items, mut released) = (Vec::new(), Vec::new());
        for item in old_items {
            match reason_to_release(item) {
                Some(reason) => released.push((item, reason)),
                None => items.push(item.clone()),
            }
        }
        let mut known: FxHashSet<_> = old_items.iter().map(identity).collect();
        let new: Vec<_> = arriving.iter().filter(|item| known.insert(identity(item))).cloned().collect();
        if released.is_empty() && new.is_empty() {
            return Ok(());
        }
        items.extend_from_slice(&new);

        // The log comes first: if it fails, the next attempt finds the same difference and logs it.
        let still_held: FxHashSet<_> = items.iter().map(|item| (item.kind, item.name())).collect();
        for (item, reason) in released.iter().filter(|(item, _)| !still_held.contains(&(item.kind, item.name()))) {
            let (tool, kind) = (Some(item.name()).filter(|name| !name.is_empty()), Some(noun(item.kind)));
            log.record(&LogEntry { event: LogEvent::Released, server: name, tool, kind, reason, detail: None })?;
        }
        let changes = lock.compare(&Server { name: name.to_owned(), items: new });
        for change in changes.iter().filter(|change| change.change != ChangeKind::Removed) {
            let (event, kind, diff) = (LogEvent::Quarantined, Some(change.noun()), diff(change));
            let reason = if change.change == ChangeKind::Added { "not approved" } else { "changed since its approval" };
            let tool = change.tool().filter(|name| !name.is_empty());
            log.record(&LogEntry { event, server: name, tool, kind, reason, detail: Some(("diff", &diff)) })?;
        }
        if items.is_empty() {
            return fs::remove_file(&path).map_err(|error| self.unwritable(error));
        }
        let since = old.as_ref().map_or_else(Timestamp::now, |old| old.since);
        let held = Held { server: Server { name: name.to_owned(), items }, since, log: log.path().to_owned() };
        self.write(FOLDER, name, &held.to_json())
    }
}

/// The fields of a change as JSON, with secrets masked.
fn diff(change: &Change) -> String {
    let masked = |json: &str| {
        let document = Document::parse(json.to_owned(), Syntax::StrictJson, Origin::default());
        document.map_or("null".into(), |parsed| Masker { hidden: &[], purpose: Purpose::Review }.json(parsed.root()))
    };
    let fields = change.fields.iter().map(|field| {
        let [before, after] =
            [&field.before, &field.after].map(|side| masked(side.as_ref().map_or("null", Definition::as_json)));
        format!(r#"{{"pointer":{},"before":{before},"after":{after}}}"#, masked(&json!(field.pointer).to_string()))
    });
    format!("[{}]", fields.collect::<Vec<_>>().join(","))
}

impl Held {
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
            let items = document.root().get("items")?.elements().map(item).collect::<Option<_>>()?;
            let server = Server { name: text("server")?.to_owned(), items };
            Some(Self { server, since: text("since")?.parse().ok()?, log: text("log")?.into() })
        };
        held().map(Some).ok_or_else(|| Problem::in_file(path, "not a file of held definitions"))
    }

    fn to_json(&self) -> String {
        let item = |item: &Item| {
            let mut json = format!(r#"{{"kind":"{}","name":{},"definition":"#, noun(item.kind), json!(item.name()));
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
