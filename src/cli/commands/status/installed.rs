//! `toolvet status --installed`

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;

use crate::cli::{filter::ServerFilter, pinning::LockArgs};
use crate::{
    clients::{self, Entry},
    managed::{Approvals, Installed},
    model::{Problem, wording::count},
    pin::Lockfile,
    report::text::aligned,
    text::visible,
};

#[derive(Serialize)]
pub struct Inventory {
    version: u32,
    /// The company's settings.
    managed: Option<String>,
    pub servers: Vec<Installed>,
    /// What could not be read.
    #[serde(serialize_with = "as_sentences")]
    pub problems: Vec<Problem>,
}

fn as_sentences<S: serde::Serializer>(problems: &[Problem], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(problems.iter().map(Problem::to_string))
}

impl Inventory {
    pub fn take(lock: &LockArgs, only: &ServerFilter) -> Result<Self, Problem> {
        let (managed, usual) = (lock.managed.read()?, lock.in_force()?);
        let mut configs = clients::read_each(&[], true);
        configs.problems.extend(only.unmet(configs.entries.iter().map(|entry| &entry.name)));
        // A guard does not start with a policy that it cannot read.
        configs.problems.extend(lock.managed.policy(None).err());
        configs.entries.retain(|entry| only.wants(&entry.name));

        let paths_for = |entry: &Entry| -> Vec<PathBuf> {
            entry.guard_lockfile().map_or_else(|| usual.iter().map(|it| it.own.clone()).collect(), |own| vec![own])
        };
        let mut lockfiles = BTreeMap::new();
        for own in configs.entries.iter().flat_map(paths_for).chain(usual.iter().map(|it| it.own.clone())) {
            lockfiles.entry(own.clone()).or_insert_with(|| {
                let read = Approvals { managed: managed.clone(), own }.read();
                read.map_err(|problem| configs.problems.push(problem)).unwrap_or_default()
            });
        }
        configs.problems.dedup();
        let installed = |entry: &Entry| {
            Installed::of(entry, &paths_for(entry).iter().map(|path| &lockfiles[path]).collect::<Vec<&Lockfile>>())
        };
        Ok(Self {
            version: 1,
            managed: managed.map(|managed| managed.file.display().to_string()),
            servers: configs.entries.iter().map(installed).collect(),
            problems: configs.problems,
        })
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let row = |it: &Installed| {
            let is_both = it.status == "unapproved" && !it.guarded;
            let status = if is_both { "unapproved, unguarded" } else { it.status };
            let [file, note] = [&it.file, &it.note].map(|text| text.as_deref().unwrap_or_default());
            [status, &it.server, it.client.unwrap_or_default(), file, note]
                .map(|cell| visible(cell).into_owned())
                .into()
        };
        for line in aligned(&self.servers.iter().map(row).collect::<Vec<Vec<_>>>()) {
            writeln!(out, "{}", line.trim_end())?;
        }
        let enabled = self.servers.iter().filter(|it| it.status != "disabled");
        let in_order = enabled.clone().filter(|it| it.is_in_order()).count();
        writeln!(out, "Guarded and approved: {in_order} of {}.", count(enabled.count(), "enabled server"))
    }
}
