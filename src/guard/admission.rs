//! Whether a guard starts its server at all, and what the client hears if it does not.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc,
    thread,
    time::Duration,
};

use super::{LogEntry, LogEvent, State, session::client_name};
use crate::{
    clients::Launched,
    managed::{Approvals, Refusal},
    mcp::{Message, Role, code, lines},
    model::Problem,
    pin::Lockfile,
    text::visible,
};

/// How long a guard that will not start waits for a request to answer. A client sends its first at once.
const PATIENCE: Duration = Duration::from_secs(2);

/// One server and its launch, beside the approvals that must cover them.
pub(super) struct Admission {
    pub approvals: Approvals,
    pub server: String,
    pub launched: Launched,
}

impl Admission {
    /// The approvals, if they let the server start. `lock_option` is how a command finds them.
    pub(super) fn at_start(&self, lock_option: &str) -> Result<Lockfile, Problem> {
        let lockfile = self.approvals.read_server(&self.server)?;
        let Some(refusal) = Refusal::of(&lockfile, &self.server, &self.launched) else { return Ok(lockfile) };
        let name = shlex::try_quote(&self.server).unwrap_or_default();
        let is_listed = self.approvals.allowlist_names(&self.server)?;
        let advice = match &self.approvals.managed {
            Some(managed) if is_listed || !managed.personal_approvals => format!(
                "`toolvet status --server {name} {lock_option}` shows what your company has approved; for anything else, \
                 ask whoever keeps {}",
                managed.allowlist.display()
            ),
            _ => format!(
                "To review it, run `toolvet approve --name {name} --reviewer YOUR_NAME {lock_option}` in your own terminal, \
                 followed by its `-- COMMAND` or `--url URL`, or by `--config FILE --server {name}`"
            ),
        };
        Err(Problem::new(format_args!("not started: {refusal}. {advice}")).on_server(&self.server))
    }

    /// The approvals as they are now. A launch that they no longer cover counts as revoked.
    pub(super) fn again(&mut self) -> Result<Lockfile, Problem> {
        self.approvals = self.approvals.refreshed()?;
        let lockfile = self.approvals.read_server(&self.server)?;
        Ok(if Refusal::of(&lockfile, &self.server, &self.launched).is_some() { Lockfile::default() } else { lockfile })
    }

    /// Tells the client of a problem that keeps the server from starting, and logs it where that is possible.
    pub(super) fn refuse(&self, problem: &Problem, log: Option<&std::path::Path>) {
        let client = turn_away(problem);
        let path = self.approvals.path();
        if let Some(mut log) = path.exists().then(|| State::beside(path).open_log(log).ok()).flatten() {
            log.meet_client(client);
            let _ = log.record(&LogEntry::new(LogEvent::Denied, &self.server, &problem.message));
        }
    }
}

/// Answers the client's opening with the problem, since many clients hide a server's error output. Gives the client's name.
pub fn turn_away(problem: &Problem) -> Option<String> {
    if io::stdin().is_terminal() {
        return None;
    }
    let (sender, messages) = mpsc::sync_channel(1);
    thread::spawn(move || lines::for_each(io::stdin(), |line| drop(sender.send(Message::parse(line)))));
    let (text, mut client) = (format!("toolvet: {}", visible(&problem.to_string())), None);
    while let Ok(Ok(message)) = messages.recv_timeout(PATIENCE) {
        let Role::Request(id, method) = message.role() else { continue };
        client = client_name(&message).or(client);
        let answer = Message::failure(&id, code::INTERNAL, &text);
        let is_told = io::stdout().write_all(answer.line().as_bytes()).and_then(|()| io::stdout().flush()).is_ok();
        // After a failed probe, a client tries the handshake.
        if !is_told || method != "server/discover" {
            break;
        }
    }
    client
}
