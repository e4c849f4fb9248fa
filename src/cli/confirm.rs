//! `toolvet confirm`

use std::io::{self, IsTerminal};

use anyhow::{bail, ensure};

use super::{pinning::LockArgs, terminal};
use crate::{
    document::layout::indent,
    guard::{State, WaitingCall},
    report::Status,
    text::visible,
};

#[derive(clap::Args)]
#[command(after_help = "It needs a terminal and takes no --yes, since the point is that a person decides.

Examples:
  toolvet confirm
  toolvet confirm --lock ~/project/toolvet.lock")]
#[command(mut_arg("given", |lock| lock.help(LockArgs::EITHER)))]
pub struct Args {
    /// The id in the guard's refusal [default: each waiting call in turn]
    id: Option<String>,
    #[command(flatten)]
    lock: LockArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    ensure!(
        io::stdin().is_terminal() && io::stderr().is_terminal(),
        "confirm needs a terminal: a person must read the call and answer"
    );
    let mut waiting = Vec::new();
    for state in args.lock.existing().iter().map(|lockfile| State::beside(lockfile)) {
        let calls = state.waiting()?.into_iter().filter(|call| args.id.as_ref().is_none_or(|id| *id == call.id));
        waiting.extend(calls.map(|call| (state.clone(), call)));
    }
    let minutes = WaitingCall::LIFETIME.as_mins();
    match (&args.id, waiting.is_empty()) {
        (Some(id), true) => bail!("no call {id} is waiting: calls wait {minutes} minutes, beside the guard's --lock"),
        (None, true) => terminal::to_stderr("No call is waiting."),
        (_, false) => {}
    }
    let mut status = Status::Passed;
    for (state, call) in waiting {
        let [id, server, tool, asked_by] =
            [&call.id, &call.question.server, &call.question.tool, &call.question.asked_by].map(|text| visible(text));
        let arguments =
            indent(&call.arguments).lines().map(|line| format!("\n  {}", visible(line))).collect::<String>();
        terminal::to_stderr(format_args!(
            "Call {id}, held by {asked_by}\nServer: {server}\nTool: {tool}\nArguments:{arguments}"
        ));
        match terminal::choose("Allow it? [y]es, once; [a]lways for this tool; [N]o", &["yes", "always"]) {
            Some("always") => {
                state.allow_always(&call.question)?;
                state.confirm(&call)?;
                terminal::to_stderr(
                    "Allowed, until the tool is approved anew or revoked. The agent can repeat the call.",
                );
            }
            Some(_) => {
                state.confirm(&call)?;
                terminal::to_stderr(format_args!(
                    "Allowed once. The agent can repeat the call within {minutes} minutes."
                ));
            }
            None => {
                state.decline(&call)?;
                terminal::to_stderr("Not allowed.");
                status = Status::Failed;
            }
        }
    }
    Ok(status)
}
