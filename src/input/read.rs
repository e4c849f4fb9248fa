//! Reads sources on all threads, and hands their servers over in input order.

use std::{path::PathBuf, sync::Arc};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Excludes, ItemKind, Server, Source, bytes, config,
    find::{self, Found},
    pieces::{self, Piece},
    walk::{self, InputFile},
};
use crate::{
    document::{Document, Origin, Syntax},
    model::Problem,
};

/// Input for each thread between two hand-overs: enough to keep it busy, little enough to keep memory flat.
const BATCH_BYTES: usize = 1 << 20;

/// How to read.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The name of a server that its record does not name.
    pub name: Option<String>,
    /// What a folder walk leaves out.
    pub excludes: Excludes,
}

/// What a read came across, apart from servers.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Files that held a server.
    pub files: usize,
    /// Files that held none.
    pub files_without_tools: usize,
    /// Links out of a folder, pipes and devices, which a walk does not open.
    pub skipped: Vec<PathBuf>,
    /// What could not be read.
    pub problems: Vec<Problem>,
}

/// The servers in one text: JSON if it opens with a bracket, otherwise YAML. `name` is for a server without one.
pub fn servers_in(text: String, name: &str) -> (Vec<Server>, Vec<Problem>) {
    let syntax = if text.trim_start().starts_with(['{', '[']) { Syntax::Json } else { Syntax::Yaml };
    match Document::parse(text, syntax, Origin::default()) {
        Ok(document) => {
            let found = servers_of(document, None, name);
            (found.servers, found.problems)
        }
        Err(problem) => (Vec::new(), vec![problem]),
    }
}

/// Every server of `sources`, all in memory.
pub fn read_all(sources: &[Source], options: &ReadOptions) -> (Vec<Server>, Tally) {
    let mut servers = Vec::new();
    let tally = read(
        sources,
        options,
        |server| server,
        |server| {
            servers.push(server);
            true
        },
    );
    (servers, tally)
}

/// Streams the servers of `sources` through `map`, in parallel, and gives the results to `sink` in input order,
/// until it returns false.
pub fn read<T: Send>(
    sources: &[Source],
    options: &ReadOptions,
    map: impl Fn(Server) -> T + Sync,
    sink: impl FnMut(T) -> bool,
) -> Tally {
    let mut tally = Tally::default();
    let files = walk::files(sources, &options.excludes, &mut tally.skipped, &mut tally.problems);
    let mut pieces = files.into_iter().flat_map(pieces::of);
    let mut next_batch = || {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < BATCH_BYTES * rayon::current_num_threads()
            && let Some(piece) = pieces.next()
        {
            size += 256 + piece.content.as_ref().map_or(0, |content| content.bytes.len());
            batch.push(piece);
        }
        batch
    };
    let mut collector = Collector { map: &map, sink, is_open: true, tally, current: None, parts: Vec::new() };
    let mut batch = next_batch();
    while !batch.is_empty() && collector.is_open {
        let work = || batch.into_par_iter().map(|piece| process(piece, options, &map)).collect::<Vec<_>>();
        let outcomes;
        (outcomes, batch) = rayon::join(work, &mut next_batch);
        outcomes.into_iter().for_each(|outcome| collector.add(outcome));
    }
    collector.end_file(None);
    collector.tally
}

fn servers_of(document: Document, kind: Option<ItemKind>, default_name: &str) -> Found {
    let document = Arc::new(document);
    let mut found = find::find(&document, kind, default_name);
    let (configured, problems) = config::servers(&document);
    if !configured.is_empty() {
        // An entry that lists tool names makes an empty server here too.
        found.servers.retain(|server| !server.items.is_empty());
        found.servers.extend(configured);
    }
    found.problems.extend(problems);
    found
}

struct Outcome<T> {
    file: Arc<InputFile>,
    mapped: Vec<T>,
    /// Parts of servers that go on in the next pieces.
    parts: Vec<Server>,
    problems: Vec<Problem>,
    /// A fault in text that shows no sign of being a tool list. It counts only if the rest of the file is one.
    doubt: Option<Problem>,
}

fn process<T: Send>(piece: Piece, options: &ReadOptions, map: &(impl Fn(Server) -> T + Sync)) -> Outcome<T> {
    let Piece { file, content } = piece;
    let (mut found, mut doubt, mut is_part) = (Found::default(), None, file.cache.is_some());
    match content {
        Err(problem) => found.problems.push(problem),
        Ok(content) => {
            let text = bytes::to_string(content.bytes, &content.origin);
            match text.and_then(|text| Document::try_parse(text, content.syntax, content.origin)) {
                Ok(document) => {
                    found = servers_of(document, file.kind, &options.name.clone().unwrap_or_else(|| file.stem()));
                    is_part |= content.is_line && found.is_bare_tool;
                }
                Err((problem, text))
                    if file.is_named || file.kind.is_some() || is_config(&file) || resembles_tool_list(&text) =>
                {
                    found.problems.push(problem);
                }
                Err((problem, _)) => doubt = Some(problem),
            }
        }
    }
    let (parts, whole) = if is_part { (found.servers, Vec::new()) } else { (Vec::new(), found.servers) };
    Outcome { file, mapped: whole.into_par_iter().map(map).collect(), parts, problems: found.problems, doubt }
}

/// An empty one is left behind by its client, and holds nothing to miss.
fn is_config(file: &InputFile) -> bool {
    file.path
        .as_deref()
        .is_some_and(|path| config::Client::of_file(path).is_some() && path.metadata().is_ok_and(|it| it.len() > 0))
}

fn resembles_tool_list(text: &str) -> bool {
    // Without NULs, UTF-16 that lacks its byte-order mark is recognised too.
    let text = text.replace(['\0', '_'], "").to_ascii_lowercase();
    let has = |sign| text.contains(sign);
    ["\"tools\"", "inputschema", "mcpservers", "\ntools:"].into_iter().any(has)
        || text.starts_with("tools:")
        || (has("\"name\"") && has("\"description\"") && (text.trim_start().starts_with('[') || has("\"parameters\"")))
}

struct CurrentFile {
    file: Arc<InputFile>,
    has_servers: bool,
    has_problems: bool,
    doubts: Vec<Problem>,
}

struct Collector<M, S> {
    map: M,
    sink: S,
    is_open: bool,
    tally: Tally,
    current: Option<CurrentFile>,
    parts: Vec<Server>,
}

impl<T, M: Fn(Server) -> T, S: FnMut(T) -> bool> Collector<M, S> {
    fn add(&mut self, outcome: Outcome<T>) {
        let Outcome { file, mapped, parts, problems, doubt } = outcome;
        if !self.current.as_ref().is_some_and(|current| Arc::ptr_eq(&current.file, &file)) {
            self.end_file(Some(&file));
        }
        let current = self.current.get_or_insert(CurrentFile {
            file,
            has_servers: false,
            has_problems: false,
            doubts: Vec::new(),
        });
        current.has_servers |= !mapped.is_empty() || !parts.is_empty();
        current.has_problems |= !problems.is_empty();
        current.doubts.extend(doubt);
        self.tally.problems.extend(problems);
        self.parts.extend(parts);
        mapped.into_iter().for_each(|result| self.hand_over(result));
    }

    fn hand_over(&mut self, result: T) {
        self.is_open = self.is_open && (self.sink)(result);
    }

    fn end_file(&mut self, next: Option<&InputFile>) {
        let Some(ended) = self.current.take() else { return };
        if ended.has_servers {
            self.tally.files += 1;
            self.tally.problems.extend(ended.doubts);
        } else if !ended.has_problems {
            self.tally.files_without_tools += 1;
        }
        if ended.file.cache.is_none() || next.is_none_or(|next| next.cache != ended.file.cache) {
            for server in merge(std::mem::take(&mut self.parts)) {
                let result = (self.map)(server);
                self.hand_over(result);
            }
        }
    }
}

/// Joins the servers that have one name, in the order in which the names first appear.
pub fn merge(parts: Vec<Server>) -> Vec<Server> {
    let (mut servers, mut by_name) = (Vec::<Server>::new(), FxHashMap::default());
    for part in parts {
        match *by_name.entry(part.name.clone()).or_insert(servers.len()) {
            known if known < servers.len() => servers[known].items.extend(part.items),
            _ => servers.push(part),
        }
    }
    servers
}
