//! Reads sources on all threads, and hands their servers over in input order.

use std::{
    iter,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use rayon::prelude::*;

use super::{
    Excludes, Server, Source,
    collect::{Collector, Outcome},
    find::{self, Context, Found},
    order::InOrder,
    pieces::{self, Content, Piece},
    unread,
    walk::{self, InputFile},
};
use crate::{
    clients::Client,
    document::{Document, Origin, Syntax, bytes},
    model::Problem,
};

/// Input that a thread takes at a time: enough that threads seldom meet at the reader, and little enough to stay in cache.
const BATCH_BYTES: usize = 64 << 10;
/// Batches, for each thread, that may wait behind a slow one. Past them, reading stops until it has ended.
const WAITING: usize = 64;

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
    /// Those of them that the user named.
    pub named_without_tools: Vec<Arc<Path>>,
    /// Links out of a folder, pipes and devices, which a walk does not open.
    pub skipped: Vec<PathBuf>,
    /// What could not be read.
    pub problems: Vec<Problem>,
}

impl Tally {
    /// The refusal of a file in [`Self::named_without_tools`].
    pub const NOTHING_IN_FILE: &str =
        "nothing to check: it holds no tool list or client config; --allow-empty passes such files";
}

/// The servers in one text: JSON if it opens with a bracket, otherwise YAML. `name` is for a server without one.
pub fn servers_in(text: String, name: &str) -> (Vec<Server>, Vec<Problem>) {
    let syntax = if text.trim_start().starts_with(['{', '[']) { Syntax::Json } else { Syntax::Yaml };
    match Document::parse(text, syntax, Origin::default()) {
        Ok(document) => {
            let found = find::servers(&Arc::new(document), Context { name, ..Context::default() });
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
    sink: impl FnMut(T) -> bool + Send,
) -> Tally {
    let mut tally = Tally::default();
    let files = walk::files(sources, &options.excludes, &mut tally.skipped, &mut tally.problems);
    let mut batches = batches(files.into_iter().flat_map(pieces::of)).enumerate();
    let mut in_order = InOrder::new(Collector::new(&map, sink, tally));
    let mut has_more = true;
    while has_more && in_order.is_open() {
        let shared = Mutex::new(&mut in_order);
        let has_room =
            || shared.lock().is_ok_and(|in_order| in_order.waiting() < WAITING * rayon::current_num_threads());
        let round = iter::from_fn(|| {
            let batch = has_room().then(|| batches.next())?;
            has_more = batch.is_some();
            batch
        });
        round.par_bridge().try_for_each(|(number, batch)| {
            let outcomes = batch.into_iter().map(|piece| process(piece, options, &map)).collect();
            let mut in_order = shared.lock().ok()?;
            in_order.add(number, outcomes);
            in_order.is_open().then_some(())
        });
        in_order.flush();
    }
    in_order.finish()
}

fn batches(mut pieces: impl Iterator<Item = Piece>) -> impl Iterator<Item = Vec<Piece>> {
    iter::from_fn(move || {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < BATCH_BYTES
            && let Some(piece) = pieces.next()
        {
            size += 256 + piece.content.as_ref().map_or(0, |content| content.bytes.len());
            batch.push(piece);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

fn process<T: Send>(piece: Piece, options: &ReadOptions, map: &(impl Fn(Server) -> T + Sync)) -> Outcome<T> {
    let Piece { file, content } = piece;
    let is_line = content.as_ref().is_ok_and(|content| content.is_line);
    let only = |problem| Found { problems: vec![problem], ..Found::default() };
    let (found, is_foreign) = match content.map(parse) {
        Ok(Ok(document)) => {
            // In a cache, the folder is the record that names the server.
            let name = options.name.clone().filter(|_| file.kind.is_none()).unwrap_or_else(|| file.stem());
            let context = Context { name: &name, kind: file.kind, is_line, is_named: file.is_named };
            (servers_of_file(document, context), false)
        }
        Ok(Err((problem, text))) => {
            let is_foreign = !must_parse(&file)
                && !unread::resembles_tool_list(&text)
                && !unread::starts_a_tool_list(text.as_bytes());
            let message = unread::form_of(&text).map_or(problem.message, str::to_owned);
            (only(Problem { message, ..problem }), is_foreign)
        }
        Err(problem) => (only(problem), false),
    };
    let is_part = file.cache.is_some() || (is_line && found.is_bare_tool);
    let (parts, whole) = if is_part { (found.servers, Vec::new()) } else { (Vec::new(), found.servers) };
    Outcome { file, mapped: whole.into_par_iter().map(map).collect(), parts, problems: found.problems, is_foreign }
}

/// As [`find::servers`], and names what the file holds in a form that is not read.
fn servers_of_file(document: Document, context: Context) -> Found {
    let document = Arc::new(document);
    let mut found = find::servers(&document, context);
    if !found.servers.is_empty() && found.problems.is_empty() {
        found.problems.extend(unread::cut_short(&document));
    } else if found.problems.is_empty() && context.is_named && !context.is_line {
        // Nearly any text is valid YAML.
        let form = unread::form_of(document.source());
        found.problems.extend(form.map(|form| Problem { file: document.origin().file.clone(), ..Problem::new(form) }));
    }
    found
}

fn parse(content: Content) -> Result<Document, (Problem, String)> {
    Document::try_parse(bytes::to_string(content.bytes, &content.origin)?, content.syntax, content.origin)
}

/// Whether a file is known to be about servers before it is read.
fn must_parse(file: &InputFile) -> bool {
    file.is_named || file.kind.is_some() || file.path.as_deref().and_then(Client::of_file).is_some()
}
