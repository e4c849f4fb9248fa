//! Takes a person through one login, whether they asked for it or a server did.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::Receiver,
};

use url::Url;

use super::terminal;
use crate::{
    clients::Entry,
    mcp::{
        Launch,
        oauth::{self, Hosted, Options, Person},
    },
    model::Problem,
    text::visible,
};

/// It has the lines that the person types, unless later questions need them.
struct AtTerminal<'l>(Option<&'l Receiver<String>>);

impl Person for AtTerminal<'_> {
    fn show(&mut self, page: &Url) {
        terminal::to_stderr(format_args!("Log in on this page, if your browser does not open it:\n\n  {page}\n"));
        if self.0.is_some() {
            terminal::to_stderr("A browser on another machine ends on a page that fails. Paste its address here.");
        }
    }

    fn pasted(&mut self) -> Option<String> {
        self.0?.try_recv().ok()
    }
}

/// Logs in, and gives the line that says so. The entry's own OAuth settings fill in what `options` leave out.
pub fn run(
    entry: &Entry,
    server: &Hosted,
    options: Options,
    typed: Option<&Receiver<String>>,
) -> Result<String, Problem> {
    let options = entry.complete_login(options)?;
    let report = oauth::log_in(server, &options, &mut AtTerminal(typed)).map_err(|cause| entry.problem(cause))?;
    let scopes = if report.scopes.is_empty() { String::new() } else { format!(" ({})", report.scopes.join(" ")) };
    let place = match report.is_in_keyring {
        true => "The system's keyring protects the login.",
        false => "No keyring is in use, so the login is in a file that only you can read.",
    };
    Ok(visible(&format!("Logged in to {} through {}{scopes}. {place}", entry.name, report.issuer)).to_string())
}

/// Offers a login if that would mend the `failure` and a person is there. After one, gives the launch to try again.
pub fn offer(entry: &Entry, failure: &Problem) -> Option<Launch> {
    if !(oauth::is_demand_for_login(&failure.message) && io::stdin().is_terminal() && io::stderr().is_terminal()) {
        return None;
    }
    let launch = entry.launch().ok()?;
    let server = Hosted::of(&launch).ok()?;
    terminal::choose(&format!("{} wants a login. Log in now? [y]es, [N]o", visible(&entry.name)), &["yes"])?;
    let report = run(entry, &server, Options::default(), None).inspect_err(terminal::complain).ok()?;
    terminal::to_stderr(report);
    Some(launch)
}
