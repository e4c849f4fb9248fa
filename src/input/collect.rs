//! Puts the pieces of files together again, in input order: counts files, and joins servers that came in parts.

use std::{mem, sync::Arc};

use rustc_hash::FxHashMap;

use super::{Server, Tally, file::InputFile};
use crate::model::Problem;

/// Problems of one file that are named; the rest are counted.
const NAMED_PROBLEMS: usize = 100;

/// What one piece of a file gave.
pub(super) struct Outcome<T> {
    pub file: Arc<InputFile>,
    pub mapped: Vec<T>,
    /// Parts of servers that go on in the next pieces.
    pub parts: Vec<Server>,
    pub problems: Vec<Problem>,
    /// The problems are in text that shows no sign of being a tool list. They count only if the file is one.
    pub is_foreign: bool,
    /// It holds MCP servers, and not only instructions or hooks.
    pub is_of_servers: bool,
}

struct CurrentFile {
    file: Arc<InputFile>,
    has_subjects: bool,
    has_servers: bool,
    is_broken_list: bool,
    problems: Vec<Problem>,
    problem_count: usize,
}

pub(super) struct Collector<M, S> {
    map: M,
    sink: S,
    /// The sink takes more.
    pub is_open: bool,
    tally: Tally,
    current: Option<CurrentFile>,
    parts: Vec<Server>,
}

impl<T, M: Fn(Server) -> T, S: FnMut(T) -> bool> Collector<M, S> {
    pub(super) fn new(map: M, sink: S, tally: Tally) -> Self {
        Self { map, sink, is_open: true, tally, current: None, parts: Vec::new() }
    }

    pub(super) fn add(&mut self, Outcome { file, mapped, parts, problems, is_foreign, is_of_servers }: Outcome<T>) {
        if !self.current.as_ref().is_some_and(|current| Arc::ptr_eq(&current.file, &file)) {
            self.end_file(Some(&file));
        }
        let current = self.current.get_or_insert(CurrentFile {
            file,
            has_subjects: false,
            has_servers: false,
            is_broken_list: false,
            problems: Vec::new(),
            problem_count: 0,
        });
        current.has_subjects |= !mapped.is_empty() || !parts.is_empty();
        current.has_servers |= is_of_servers;
        current.is_broken_list |= !problems.is_empty() && !is_foreign;
        current.problem_count += problems.len();
        current.problems.extend(problems.into_iter().take(NAMED_PROBLEMS - current.problems.len()));
        self.parts.extend(parts);
        mapped.into_iter().for_each(|result| self.hand_over(result));
    }

    /// Whether a server that came in parts has yet to be mapped.
    pub(super) fn has_parts(&self) -> bool {
        !self.parts.is_empty()
    }

    pub(super) fn finish(mut self) -> Tally {
        self.end_file(None);
        self.tally
    }

    fn hand_over(&mut self, result: T) {
        self.is_open = self.is_open && (self.sink)(result);
    }

    fn end_file(&mut self, next: Option<&InputFile>) {
        let Some(ended) = self.current.take() else { return };
        self.tally.files += usize::from(ended.has_servers);
        if ended.has_subjects || ended.is_broken_list {
            let unnamed = ended.problem_count - ended.problems.len();
            let rest =
                Problem { file: ended.file.path.clone(), ..Problem::new(format!("and {unnamed} more problems")) };
            self.tally.problems.extend(ended.problems.into_iter().chain((unnamed > 0).then_some(rest)));
        } else {
            self.tally.files_without_tools += 1;
            self.tally.named_without_tools.extend(ended.file.path.clone().filter(|_| ended.file.is_named));
        }
        if ended.file.cache.is_none() || next.is_none_or(|next| next.cache != ended.file.cache) {
            for server in merge(mem::take(&mut self.parts)) {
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
