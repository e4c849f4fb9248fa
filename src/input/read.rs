//! Reads sources on all threads, and hands their servers over in input order.

use std::{
    iter,
    sync::{Arc, Mutex},
};

use rayon::prelude::*;

use super::{
    Item, ItemKind, ReadOptions, Server, Source, Tally,
    collect::{Collector, Outcome},
    file::InputFile,
    find::{self, Context, Found},
    order::InOrder,
    pieces::{self, Content, Piece},
    role::{self, Role},
    sieve, texts, unread, walk,
};
use crate::{
    clients::{self, Client},
    document::{Document, Origin, Syntax, bytes},
    model::Problem,
};

/// Input that a thread takes at a time: enough that threads seldom meet at the reader, and little enough to stay in cache.
const BATCH_BYTES: usize = 64 << 10;
/// Batches, for each thread, that may wait behind a slow one. Past them, reading stops until it has ended.
const WAITING: usize = 64;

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

/// Every server of `sources`, all in memory and fit to be pinned.
pub fn read_all(sources: &[Source], options: &ReadOptions) -> (Vec<Server>, Tally) {
    let mut servers = Vec::new();
    let tally = read(
        sources,
        &ReadOptions { hashes_bundled_files: true, ..options.clone() },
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
    let files = walk::files(sources, options, &mut tally);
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
            size += piece.weight();
            batch.push(piece);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

fn process<T: Send>(piece: Piece, options: &ReadOptions, map: &(impl Fn(Server) -> T + Sync)) -> Outcome<T> {
    let Piece { file, content } = piece;
    let Some(content) = content else {
        let Found { servers, problems, .. } = texts::read(&file, options);
        return Outcome {
            file,
            mapped: servers.into_iter().map(map).collect(),
            parts: Vec::new(),
            problems,
            is_foreign: false,
            is_of_servers: false,
        };
    };
    let is_line = content.as_ref().is_ok_and(|content| content.is_line);
    let only = |problem| Found { problems: vec![problem], ..Found::default() };
    let (found, is_foreign) = match content.map(|content| parse(content, &file)) {
        Ok(Ok(document)) => {
            // In a cache, the folder is the record that names the server.
            let name = options.name.clone().filter(|_| file.kind.is_none()).unwrap_or_else(|| file.stem());
            let context = Context { name: &name, kind: file.kind, is_line, is_named: file.is_named };
            (subjects_of_file(document, &file, context, options), false)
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
    let is_of_servers = found.servers.iter().any(Server::is_mcp_server);
    let is_part = file.cache.is_some() || (is_line && found.is_bare_tool);
    let (parts, whole) = if is_part { (found.servers, Vec::new()) } else { (Vec::new(), found.servers) };
    Outcome {
        file,
        mapped: whole.into_par_iter().map(map).collect(),
        parts,
        problems: found.problems,
        is_foreign,
        is_of_servers,
    }
}

/// The servers of a file and, as one more subject, its hooks.
fn subjects_of_file(document: Document, file: &InputFile, context: Context, options: &ReadOptions) -> Found {
    let document = Arc::new(document);
    let mut found = if file.role == Role::Hooks { Found::default() } else { servers_of_file(&document, context) };
    let item = |hook: clients::Hook| {
        let kind = if hook.is_prompt { ItemKind::HookPrompt } else { ItemKind::Hook };
        Item::new(kind, &document, hook.text, Some(hook.event))
    };
    let items: Vec<_> = clients::hooks(document.root()).into_iter().map(item).collect();
    if !items.is_empty() {
        found.servers.push(Server { name: texts::name_of(file.path.as_deref(), options), items });
    }
    found
}

/// As [`find::servers`], and names what the file holds in a form that is not read.
fn servers_of_file(document: &Arc<Document>, context: Context) -> Found {
    let mut found = find::servers(document, context);
    if !found.servers.is_empty() && found.problems.is_empty() {
        found.problems.extend(unread::cut_short(document));
    } else if found.problems.is_empty() && context.is_named && !context.is_line {
        // Nearly any text is valid YAML.
        let form = unread::form_of(document.source());
        found.problems.extend(form.map(|form| Problem { file: document.origin().file.clone(), ..Problem::new(form) }));
    }
    found
}

fn parse(mut content: Content, file: &InputFile) -> Result<Document, (Problem, String)> {
    // UTF-16 without its mark shows no signs, and is to be named.
    if !sieve::may_matter(&content.bytes, content.syntax) && !content.bytes.contains(&0) && !must_parse(file) {
        (content.bytes, content.syntax) = (Vec::new(), Syntax::Text);
    }
    Document::try_parse(bytes::to_string(content.bytes, &content.origin)?, content.syntax, content.origin)
}

/// Whether a file is known to be about servers before it is read.
fn must_parse(file: &InputFile) -> bool {
    let is_for_hooks = |path: &std::path::Path| {
        role::may_hold_hooks(path) && role::has_client_folder(path) || path.ends_with("hooks/hooks.json")
    };
    file.is_named
        || file.kind.is_some()
        || file.path.as_deref().is_some_and(is_for_hooks)
        || file.path.as_deref().and_then(Client::of_file).is_some()
}
