//! `toolvet policy`

use std::{io, path::PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;

use crate::cli::{managed::ManagedArgs, terminal};
use crate::{
    document::{self, Document, Kind, Origin, Syntax},
    guard::{Action, Ground},
    managed::Approvals,
    pin::{self, Decision, Lockfile},
    report::Status,
    text::{visible, visible_json},
};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  toolvet policy test --policy policy.yaml files.write_file @arguments.json")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Try a call against a policy, and say what decided it
    Test(TestArgs),
}

#[derive(clap::Args)]
#[command(
    after_help = r#"Exit status: 0 for allow and ask, 1 for deny; with --expect, 0 for that decision and 1 for another.

Examples:
  toolvet policy test --policy policy.yaml github.create_issue '{"body": "hello"}'
  toolvet policy test --policy policy.yaml files.write_file @arguments.json --expect deny"#
)]
struct TestArgs {
    /// The tool, by its original name
    #[arg(value_name = "SERVER.TOOL")]
    tool: String,
    /// The call's arguments: a JSON object, @FILE, or - for standard input
    #[arg(default_value = "{}")]
    arguments: String,
    /// The policy [default: none, as for a guard without one]
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Where no rule matches, use the decision in this lockfile [default: ask]
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    #[command(flatten)]
    managed: ManagedArgs,
    /// The decision that makes the test pass
    #[arg(long, value_name = "DECISION", value_parser = ["allow", "ask", "deny"])]
    expect: Option<String>,
    /// The form of the answer
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    format: String,
}

pub fn run(Args { command: Command::Test(args) }: Args) -> anyhow::Result<Status> {
    let (managed, policy) = args.managed.policy(args.policy.as_deref())?;
    let text = match args.arguments.strip_prefix('@') {
        Some(file) => document::read_text(file.as_ref())?,
        None if args.arguments == "-" => io::read_to_string(io::stdin())?,
        None => args.arguments,
    };
    let arguments = Document::parse(text, Syntax::StrictJson, Origin::default()).context("the arguments")?;
    ensure!(arguments.root().kind() == Kind::Object, "the arguments must be a JSON object");

    // Either name may hold a dot itself.
    let mut names = args.tool.match_indices('.').map(|(at, _)| (&args.tool[..at], &args.tool[at + 1..])).peekable();
    let &(server, tool) = names.peek().context("name the tool as SERVER.TOOL")?;
    let lock = match managed {
        Some(_) => Some(Approvals { managed, own: args.lock.map_or_else(pin::default_lockfile, Ok)? }.read()?),
        None => args.lock.as_deref().map(Lockfile::read).transpose()?,
    };
    let usual_lock = lock.is_none().then(|| Lockfile::read("toolvet.lock".as_ref()).ok()).flatten();
    for warning in lock.iter().chain(&usual_lock).flat_map(|lock| policy.unknown_tools(lock)) {
        terminal::to_stderr(format_args!("warning: {}", visible(&warning)));
    }
    let recorded = match lock {
        Some(lock) => {
            let pin = names.find_map(|(server, tool)| lock.servers.get(server)?.tool(tool));
            pin.with_context(|| format!("{} is not approved, so the guard refuses every call to it", args.tool))?
                .decision
        }
        None => None,
    };
    let verdict = policy.decide(server, tool, Some(arguments.root()), recorded.unwrap_or(Decision::Ask));
    let decision = verdict.action;
    let (reason, rule) = match verdict.ground {
        Ground::Approval if recorded.is_some() => (format!("no rule matches; {}", verdict.ground), None),
        Ground::Approval => ("no rule matches, so the approval decides; --lock reads it".into(), None),
        Ground::Rule { number, .. } => (verdict.ground.to_string(), Some(number)),
        Ground::Secret(_) => (verdict.ground.to_string(), None),
    };
    let line = match args.format.as_str() {
        "json" => {
            let answer = json!({"version": 1, "decision": decision.as_str(), "rule": rule, "reason": reason});
            visible_json(&answer.to_string()).into_owned()
        }
        _ => format!("{}: {}", decision.as_str(), visible(&reason)),
    };
    terminal::to_stdout(line);
    let passed = args.expect.map_or(decision != Action::Deny, |expected| expected == decision.as_str());
    Ok(Status::of(false, !passed))
}
