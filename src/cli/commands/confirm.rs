//! `toolvet confirm`

use std::io::{self, IsTerminal};

use anyhow::{Context, bail, ensure};

use crate::cli::{pinning::LockArgs, terminal};
use crate::{
    document::layout::indent,
    guard::{State, WaitingCall, WithheldResult},
    report::Status,
    text::visible,
};

const MINUTES: i64 = WaitingCall::LIFETIME.as_mins();

#[derive(clap::Args)]
#[command(after_help = "It needs a terminal and takes no --yes, since the point is that a person decides.

Examples:
  toolvet confirm
  toolvet confirm --lock ~/project/toolvet.lock")]
#[command(mut_arg("given", |lock| lock.help(LockArgs::EITHER)))]
pub struct Args {
    /// The id in the guard's refusal [default: each waiting call and withheld result in turn]
    id: Option<String>,
    #[command(flatten)]
    lock: LockArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    ensure!(
        io::stdin().is_terminal() && io::stderr().is_terminal(),
        "confirm needs a terminal: a person must read the call and answer"
    );
    let is_wanted = |id: &String| args.id.as_ref().is_none_or(|wanted| wanted == id);
    let mut answers = Vec::new();
    for state in args.lock.in_force()?.iter().map(|approvals| State::beside(approvals.path())) {
        for call in state.waiting()?.iter().filter(|call| is_wanted(&call.id)) {
            answers.push(confirm_call(&state, call));
        }
        for result in state.withheld_results()?.iter().filter(|result| is_wanted(&result.id)) {
            answers.push(confirm_result(&state, result));
        }
    }
    match (&args.id, answers.is_empty()) {
        (Some(id), true) => bail!("no call {id} is waiting: calls wait {MINUTES} minutes, beside the guard's --lock"),
        (None, true) => terminal::to_stderr("No call is waiting."),
        (_, false) => {}
    }
    let answers = answers.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    Ok(Status::of(false, answers.contains(&false)))
}

/// Asks about a call, and says whether it was allowed.
fn confirm_call(state: &State, call: &WaitingCall) -> anyhow::Result<bool> {
    let [id, server, tool, asked_by] =
        [&call.id, &call.question.server, &call.question.tool, &call.question.asked_by].map(|text| visible(text));
    let arguments = state.arguments(call).with_context(|| format!("have the agent repeat call {id}"))?;
    let arguments = set_off(&indent(&arguments));
    terminal::to_stderr(format_args!(
        "Call {id}, held by {asked_by}\nServer: {server}\nTool: {tool}\nArguments:{arguments}"
    ));
    let answer = match call.once_only {
        true => terminal::choose("Allow it? [y]es, once; [N]o", &["yes"]),
        false => terminal::choose("Allow it? [y]es, once; [a]lways for this tool; [N]o", &["yes", "always"]),
    };
    match answer {
        Some("always") => {
            state.allow_always(&call.question)?;
            state.confirm(call)?;
            terminal::to_stderr("Allowed, until the tool is approved anew or revoked. The agent can repeat the call.");
        }
        Some(_) => {
            state.confirm(call)?;
            terminal::to_stderr(format_args!("Allowed once. The agent can repeat the call within {MINUTES} minutes."));
        }
        None => {
            state.decline(call)?;
            terminal::to_stderr("Not allowed.");
        }
    }
    Ok(answer.is_some())
}

/// Asks about a withheld result, and says whether it was released. A long one is shown whole only on request.
fn confirm_result(state: &State, result: &WithheldResult) -> anyhow::Result<bool> {
    const SHOWN_AT_FIRST: usize = 4000;
    let [id, server, subject, reason] =
        [&result.id, &result.server, &result.subject, &result.reason].map(|it| visible(it));
    let (sentence, answer) = state.read_result(result).with_context(|| format!("result {id}"))?;
    let answer = indent(&answer);
    let mut shown = &answer[..answer.floor_char_boundary(SHOWN_AT_FIRST)];
    loop {
        let rest = answer.len() - shown.len();
        let more = if rest > 0 { format!("\n  … and {rest} more bytes") } else { String::new() };
        terminal::to_stderr(format_args!("Result {id} of {server}.{subject}:{}{more}", set_off(shown)));
        terminal::to_stderr(format_args!("Withheld because: {reason}\nFound in:{}", set_off(&sentence)));
        match terminal::choose("Give it to the model? [y]es; [s]how all of it; [N]o, discard it", &["yes", "show"]) {
            Some("show") => shown = &answer,
            Some(_) => {
                state.release_result(result)?;
                terminal::to_stderr(format_args!(
                    "Released. If the agent repeats its request within {MINUTES} minutes, it gets this result."
                ));
                return Ok(true);
            }
            None => {
                state.discard_result(result)?;
                terminal::to_stderr("Discarded.");
                return Ok(false);
            }
        }
    }
}

/// Hostile text on lines of its own, indented.
fn set_off(text: &str) -> String {
    text.lines().map(|line| format!("\n  {}", visible(line))).collect()
}
