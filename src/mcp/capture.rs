//! Reads all that a live server declares. No tool is ever called.

use std::{
    collections::BTreeSet,
    fmt::Write,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{
    Launch, List, META_SERVER, Message, Pages, apps, code,
    conversation::{Conversation, Listening, Stop},
    json, skills,
};
use crate::{
    document::{Document, Node, Origin, Syntax},
    model::{Problem, limits},
    sandbox::Sandbox,
    text::chars::is_label,
};

/// Characters of an error that are shown: a server can make one of any length.
const ERROR_LENGTH: usize = 600;

/// How often a list is read, when the server keeps saying that it has changed.
const ROUNDS: usize = 4;

/// What a server declared.
#[derive(Clone, Debug)]
pub struct Capture {
    /// One line of JSON, for [`crate::input::servers_in`], with the server's values verbatim.
    /// If a list could not be read to its end, the key `incomplete` says why.
    pub json: String,
    /// The reasons under `incomplete`.
    pub incomplete: Vec<Problem>,
    /// Something odd that cost nothing.
    pub warning: Option<String>,
}

/// Starts or contacts a server and reads its instructions and every page of its lists, all within `timeout`.
/// A started server runs in `sandbox` if there is one, gets a minimal environment, and has ended when this returns.
/// One that offers MCP Apps is asked once more, as a client without them.
pub fn capture(name: &str, launch: &Launch, sandbox: Option<&Sandbox>, timeout: Duration) -> Result<Capture, Problem> {
    let ask = |is_plain| {
        let listening = Listening { is_plain, ..Listening::default() };
        let (mut conversation, opening) = open(name, launch, sandbox, listening, timeout)?;
        Ok(declarations(name, launch, &mut conversation, &opening, timeout))
    };
    let first = ask(false)?;
    if first.incomplete.is_empty() && apps::are_in(&first) {
        Ok(apps::with_plain_form(first, ask(true)?))
    } else {
        Ok(first)
    }
}

fn shown(launch: &Launch, reason: &str) -> String {
    launch.mask(reason).chars().take(ERROR_LENGTH).collect()
}

pub(super) fn open(
    name: &str,
    launch: &Launch,
    sandbox: Option<&Sandbox>,
    listening: Listening,
    timeout: Duration,
) -> Result<(Conversation, Message), Problem> {
    Conversation::open(launch, sandbox, listening, Instant::now() + timeout)
        .map_err(|stop| Problem::new(shown(launch, &stop.describe(timeout))).on_server(name))
}

/// `opening` is the server's first answer.
pub(super) fn declarations(
    name: &str,
    launch: &Launch,
    conversation: &mut Conversation,
    opening: &Message,
    timeout: Duration,
) -> Capture {
    let opening = opening.at(&["result"]).unwrap_or(opening.root());

    let mut out = format!(r#"{{"server":{}"#, json!(name));
    for (key, value) in opening.entries().chain(opening.get("_meta").into_iter().flat_map(Node::entries)) {
        let key = match key.text() {
            META_SERVER => "serverInfo",
            key @ ("protocolVersion" | "supportedVersions" | "serverInfo" | "capabilities" | "instructions") => key,
            _ => continue,
        };
        let _ = write!(out, r#","{key}":{}"#, json::text(value));
    }

    let mut reader = ListReader { conversation, timeout, is_over: false, stray: BTreeSet::new() };
    let (mut lists, mut incomplete) = (List::ALL.map(Pages::new), Vec::new());
    // Some clients ask for tools whatever the server announces.
    let mut due = List::ALL.map(|list| list.is_announced_in(opening) || list == List::TOOLS);
    for round in 1..=ROUNDS {
        let mut grew = [false; List::ALL.len()];
        for (position, list) in List::ALL.into_iter().enumerate().filter(|&(position, _)| due[position]) {
            let pages = &mut lists[position];
            let before = (round > 1).then(|| pages.len());
            pages.start_again();
            match reader.read(list, list.is_announced_in(opening), pages) {
                Ok(()) => grew[position] = Some(pages.len()) != before,
                Err(reason) => incomplete.push(shown(launch, &format!("{}: {reason}", list.method))),
            }
        }
        // A list is read again after a notice of change, until that brings nothing new.
        let changed = std::mem::take(&mut reader.conversation.changed);
        due = std::array::from_fn(|position| grew[position] && changed.contains(List::ALL[position].capability));
    }
    for (position, (list, pages)) in List::ALL.into_iter().zip(lists).enumerate() {
        incomplete.extend(due[position].then(|| format!("{}: the list keeps changing", list.method)));
        if list != List::SKILLS {
            let _ = write!(out, r#","{}":{pages}"#, list.kind.key());
        } else if pages.len() > 0 {
            let (entries, mut files) = (pages.to_string(), Vec::new());
            incomplete.extend(reader.read_skill_files(&entries, &mut files).err().map(|reason| shown(launch, &reason)));
            let _ = write!(out, r#","skills":{entries},"skillFiles":[{}]"#, files.join(","));
        }
    }
    if !reader.stray.is_empty() {
        let _ = write!(out, r#","serverDescription":{}"#, json!(Vec::from_iter(reader.stray).join("\n\n")));
    }
    if !incomplete.is_empty() {
        let _ = write!(out, r#","incomplete":{}"#, json!(incomplete));
    }
    let noise = reader.conversation.noise;
    Capture {
        json: out + "}",
        incomplete: incomplete.iter().map(|reason| Problem::new(reason).on_server(name)).collect(),
        warning: (noise > 0).then(|| format!("skipped output that is no MCP message (lines: {noise})")),
    }
}

struct ListReader<'c> {
    conversation: &'c mut Conversation,
    timeout: Duration,
    /// Whether the server has gone, or the time is up.
    is_over: bool,
    /// Prose that stood beside a list. A client may show it to the model, so it counts as the server's description.
    stray: BTreeSet<String>,
}

impl ListReader<'_> {
    fn read(&mut self, list: List, announced: bool, pages: &mut Pages) -> Result<(), String> {
        if self.is_over {
            return Err("not read".to_owned());
        }
        self.read_pages(list, announced, pages).map_err(|stop| {
            self.is_over = matches!(stop, Stop::Closed(_) | Stop::TimedOut);
            stop.describe(self.timeout)
        })
    }

    fn read_pages(&mut self, list: List, announced: bool, pages: &mut Pages) -> Result<(), Stop> {
        let mut cursor = None;
        loop {
            let params = Pages::params(cursor.as_deref(), self.conversation.meta.as_deref());
            let answer = match self.conversation.ask(list.method, params) {
                // Many servers announce resources and have no method for templates.
                Err(Stop::Error(answer))
                    if cursor.is_none()
                        && (!announced || list != List::TOOLS && answer.error_code() == Some(code::UNKNOWN_METHOD)) =>
                {
                    return Ok(());
                }
                outcome => outcome?,
            };
            let result = answer.at(&["result"]).unwrap_or(answer.root());
            let beside = result.entries().filter(|(key, _)| ![list.kind.key(), "nextCursor"].contains(&key.text()));
            beside.flat_map(<[Node; 2]>::from).for_each(|node| self.note_prose(node));
            cursor = pages.add(result).map_err(|reason| Stop::Failed(reason.into()))?;
            if cursor.is_none() {
                return Ok(());
            }
        }
    }

    /// Adds the definition of each file that the `entries` of skills name.
    fn read_skill_files(&mut self, entries: &str, files: &mut Vec<String>) -> Result<(), String> {
        let entries = Document::parse(entries.to_owned(), Syntax::StrictJson, Origin::default());
        let entries = entries.map_err(|problem| problem.message)?;
        let mut bytes = 0;
        for uri in entries.root().elements().flat_map(skills::files_of).collect::<BTreeSet<_>>() {
            let meta = self.conversation.meta.as_deref().map_or(String::new(), |meta| format!(r#","_meta":{meta}"#));
            let answer = self.conversation.ask("resources/read", format!(r#"{{"uri":{}{meta}}}"#, json!(uri)));
            let answer = answer.map_err(|stop| format!("{uri:.200}: {}", stop.describe(self.timeout)))?;
            let contents =
                answer.at(&["result", "contents"]).ok_or(format!("{uri:.200}: the answer has no contents"))?;
            let file = skills::skill_file(uri, contents);
            bytes += file.len();
            if file.len() > limits::INSTRUCTION_BYTES {
                return Err(format!("{uri:.200}: {}", limits::INSTRUCTIONS_TOO_LARGE));
            } else if bytes > limits::MESSAGE_BYTES {
                return Err(format!("the skills are larger than the limit of {} MiB", limits::MESSAGE_BYTES >> 20));
            }
            files.push(file);
        }
        Ok(())
    }

    fn note_prose(&mut self, node: Node) {
        let has_room = self.stray.len() < limits::PAGES;
        self.stray.extend(node.as_str().filter(|text| has_room && !is_label(text)).map(str::to_owned));
        // The server's identity has been read with the opening.
        let fields = node.entries().filter(|(key, _)| !key.is(META_SERVER)).flat_map(<[Node; 2]>::from);
        node.elements().chain(fields).for_each(|inner| self.note_prose(inner));
    }
}
