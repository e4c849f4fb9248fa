//! One trial of a server: its start, and a call of each tool.

use std::{
    mem,
    sync::{Arc, Mutex, OnceLock},
    time::{Duration, Instant},
};

use serde_json::Value;

use super::{arguments, stage::Stage};
use crate::{
    mcp::{Capture, Ending, Exercise, Launch, Listening},
    model::{Problem, wording::abridged},
    mutex::lock,
    sandbox::{self, Access, Sandbox},
    scan::{Conduct, Deed},
};

/// The time for one call, unless the time for the start is shorter.
const CALL: Duration = Duration::from_secs(15);
/// A tool may act after it has answered. So we wait until the server has been quiet, up to a limit.
const QUIET: Duration = Duration::from_millis(150);
const SETTLING: Duration = Duration::from_secs(2);
/// How often a server may hang or end before its remaining tools are given up.
const RESTARTS: usize = 3;
/// The time for all calls of one server.
const ALL_CALLS: Duration = Duration::from_secs(600);

/// What the sandbox's threads and the transport's write down.
#[derive(Default)]
struct Record {
    stage: OnceLock<Stage>,
    /// Of the start or the call that is under way, and the number of acts so far.
    current: Mutex<(Conduct, usize)>,
}

impl Record {
    fn add(&self, add: impl FnOnce(&Stage, &mut Conduct)) {
        let (conduct, acts) = &mut *lock(&self.current);
        add(self.stage.wait(), conduct);
        *acts += 1;
    }

    /// Ends the start or a call.
    fn take(&self, server: Option<&mut Exercise>) -> Conduct {
        if let Some(server) = server {
            let (deadline, mut acts) = (Instant::now() + SETTLING, None);
            while Instant::now() < deadline && acts != Some(lock(&self.current).1) {
                acts = Some(lock(&self.current).1);
                server.idle(QUIET);
            }
        }
        mem::take(&mut lock(&self.current).0)
    }
}

/// Gives what the server declared, and what it did at its start and then in each tool.
pub(super) fn run(
    name: &str,
    launch: &Launch,
    access: &Access,
    timeout: Duration,
) -> Result<(Capture, Vec<Conduct>), Problem> {
    let failed = |reason: &dyn std::fmt::Display| Problem::new(reason).on_server(name);
    let start = launch.start().ok_or_else(|| failed(&"not attested: a hosted server's tools are never called"))?;
    if start.runs_container() {
        return Err(failed(&"not attested: it runs in a container, which toolvet can neither confine nor watch"));
    }
    if let Some(obstacle) = sandbox::obstacle() {
        return Err(failed(&format_args!("not attested: {obstacle}")));
    }
    let record = Arc::new(Record::default());
    let observing = Arc::clone(&record);
    let sandbox = Sandbox::trial(access, move |attempt| observing.add(|stage, conduct| stage.record(attempt, conduct)));
    let sandbox = sandbox.map_err(|error| failed(&error))?;
    let stage = Stage::set(&sandbox, start).map_err(|error| failed(&error))?;
    let stage = record.stage.get_or_init(|| stage);
    let launch = Launch::Stdio {
        command: start.command.to_owned(),
        args: stage.arguments(start),
        env: stage.variables(start),
        cwd: start.cwd.map(ToOwned::to_owned),
    };
    let open = || {
        let hearing = Arc::clone(&record);
        let hear = move |line: &[u8]| hearing.add(|stage, conduct| stage.find_decoys(line, false, conduct));
        let listening = Listening { root: Some(stage.project.clone()), is_plain: false, hear: Some(Arc::new(hear)) };
        Exercise::start(name, &launch, &sandbox, listening, timeout)
    };

    let (mut server, capture) = open().map_err(|problem| with_deeds(problem, &record.take(None)))?;
    let mut conducts = vec![record.take(Some(&mut server))];
    let (mut server, mut restarts, deadline) = (Some(server), 0, Instant::now() + ALL_CALLS);
    let declared: Value = serde_json::from_str(&capture.json).map_err(|error| failed(&error))?;
    for (number, tool) in declared["tools"].as_array().into_iter().flatten().enumerate() {
        let Some(tool_name) = tool["name"].as_str() else { continue };
        if server.is_none() && restarts < RESTARTS {
            restarts += 1;
            server = open().ok().map(|(server, _)| server);
            for (deed, objects) in record.take(server.as_mut()).deeds {
                conducts[0].deeds.entry(deed).or_default().extend(objects);
            }
        }
        let ending = match &mut server {
            _ if Instant::now() > deadline => Ending::Error(format!("all calls have {} s", ALL_CALLS.as_secs())),
            Some(server) => call(server, tool, number, stage, timeout.min(CALL)),
            None => Ending::Lost("the server hung or ended too often".to_owned()),
        };
        server.take_if(|_| matches!(ending, Ending::Lost(_)));
        let mut conduct = record.take(server.as_mut());
        conduct.tool = Some(tool_name.to_owned());
        conduct.not_exercised = match ending {
            Ending::Result => None,
            Ending::Error(reason) | Ending::Lost(reason) => Some(why_not(&stage.steady(&reason), &conduct)),
        };
        conducts.push(conduct);
    }
    Ok((capture, conducts))
}

/// Tries one set of arguments after another, until one gives a result.
fn call(server: &mut Exercise, tool: &Value, number: usize, stage: &Stage, timeout: Duration) -> Ending {
    let (name, schema) = (tool["name"].as_str().unwrap_or_default(), &tool["inputSchema"]);
    let (mut tried, mut ending) = (Vec::new(), Ending::Result);
    for only_required in [false, true] {
        for arguments in stage.paths(number).map(|paths| arguments::make(schema, &paths, only_required)) {
            if !tried.contains(&arguments) {
                ending = server.call(name, &arguments, timeout);
                if !matches!(ending, Ending::Error(_)) {
                    return ending;
                }
                tried.push(arguments);
            }
        }
    }
    ending
}

fn why_not(reason: &str, conduct: &Conduct) -> String {
    let deed = |deed: Deed| conduct.deeds.get(&deed).map(|objects| deed.phrase(objects));
    match (deed(Deed::Exceeds), deed(Deed::Contacts)) {
        (Some(excess), _) => format!("it was ended, since it {excess}"),
        (_, Some(contact)) => format!("it {contact}, and no traffic leaves a trial"),
        _ => abridged(&reason.split_whitespace().collect::<Vec<_>>().join(" "), 160).into_owned(),
    }
}

/// A server that does not start has no definitions to judge, and what it did first must not get lost.
fn with_deeds(problem: Problem, conduct: &Conduct) -> Problem {
    let told = conduct.deeds.iter().filter(|(deed, _)| !matches!(deed, Deed::Runs | Deed::Reads | Deed::Keeps));
    let told: String = told.map(|(deed, objects)| format!("; it {}", deed.phrase(objects))).collect();
    Problem { message: problem.message + &told, ..problem }
}
