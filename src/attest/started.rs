//! Starts a server in a sandbox, and keeps what that shows beside its definitions.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
    time::Duration,
};

use super::trial;
use crate::{
    mcp::{self, Capture, Launch},
    model::{Problem, wording::first_of},
    mutex::lock,
    sandbox::{Access, Act, Sandbox},
    scan::{Conduct, Deed},
};

/// How many different denials are kept of one start.
const DENIALS: usize = 100;

/// What is known of a server from starting or contacting it.
#[derive(Clone, Debug)]
pub struct Started {
    /// The server's name.
    pub name: String,
    /// How that was done.
    pub launch: Launch,
    /// Whether it ran in a sandbox.
    pub is_confined: bool,
    /// What the sandbox denied.
    pub denied: Vec<Act>,
    /// What it did at its start, and then in each tool. It is empty unless the server was attested.
    pub conducts: Vec<Conduct>,
}

impl Started {
    /// Reads what a server declares, and calls no tool. With `access`, it runs in a throwaway sandbox.
    pub fn capture(
        name: &str,
        launch: Launch,
        access: Option<Access>,
        timeout: Duration,
    ) -> Result<(Capture, Self), Problem> {
        let denied = Arc::new(Mutex::new(BTreeSet::new()));
        let seen = Arc::clone(&denied);
        let sandbox = access.map(Sandbox::throwaway).transpose();
        let sandbox =
            sandbox.map_err(|error| Problem::new(format_args!("cannot make its folders: {error}")).on_server(name))?;
        let sandbox = sandbox.map(|sandbox| {
            sandbox.on_denial(move |attempt| {
                let mut seen = lock(&seen);
                let has_room = seen.len() < DENIALS;
                seen.extend(has_room.then_some(attempt.act));
            })
        });
        let capture = mcp::capture(name, &launch, sandbox.as_ref(), timeout);
        let denied = lock(&denied)
            .iter()
            .filter(|act| launch.mask_secrets(&act.to_string()) == act.to_string())
            .cloned()
            .collect();
        let started =
            Self { name: name.to_owned(), launch, is_confined: sandbox.is_some(), denied, conducts: Vec::new() };
        match capture {
            Ok(capture) => Ok((capture, started)),
            Err(problem) => Err(Problem { message: problem.message + &started.denials(), ..problem }),
        }
    }

    /// Starts a server without its secrets, with decoys around it, and calls each tool. It may read what `access`
    /// grants, and writes and sends nothing for real. `timeout` is the time for its start.
    pub fn attest(name: &str, launch: Launch, access: &Access, timeout: Duration) -> Result<(Capture, Self), Problem> {
        let (capture, conducts) = trial::run(name, &launch, access, timeout)?;
        let hosts = conducts.iter().filter_map(|conduct| conduct.deeds.get(&Deed::Contacts)).flatten();
        let denied = hosts.map(|host| Act::LookUp(host.clone())).collect();
        Ok((capture, Self { name: name.to_owned(), launch, is_confined: true, denied, conducts }))
    }

    /// Each by its name. Two configs may use one name, and then what either server did counts.
    pub fn by_name(all: Vec<Self>) -> BTreeMap<String, Self> {
        let mut named = BTreeMap::<_, Self>::new();
        for mut started in all {
            started.conducts.extend(named.remove(&started.name).into_iter().flat_map(|other| other.conducts));
            named.insert(started.name.clone(), started);
        }
        named
    }

    /// A problem for each tool that could not be exercised.
    pub fn unexercised(&self) -> impl Iterator<Item = Problem> {
        self.conducts.iter().filter_map(move |conduct| {
            let (tool, reason) = (conduct.tool.as_ref()?, conduct.not_exercised.as_ref()?);
            Some(Problem::new(format_args!("{tool} was not exercised: {reason}")).on_server(&self.name))
        })
    }

    /// The end of an error message, since a denial is the likely cause of a failed start.
    fn denials(&self) -> String {
        let phrase = |act: &Act| match act.grant() {
            Some(grant) => format!("{act} ({} allows that)", grant.command_line()),
            None => act.to_string(),
        };
        match self.denied.len() {
            0 => String::new(),
            total => format!("; the sandbox did not let it {}", first_of(self.denied.iter().map(phrase), 3, total)),
        }
    }
}
