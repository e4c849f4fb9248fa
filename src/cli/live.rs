//! The live half of `SOURCE`: a command, a URL or client configs.

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Context, bail, ensure};

use super::{confinement::SandboxArgs, consent::Consent, filter::ServerFilter, sign_in, terminal};
use crate::{
    attest::Started,
    clients::{self, Entry},
    input::{self, Item, Server},
    mcp::{self, Capture, Launch, UrlTransport},
    model::Problem,
    sandbox::Access,
    secrets,
    text::visible,
    vet::Wish,
};

// One server, named on the command line.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Live server")]
pub struct ServerArgs {
    /// The URL of a server, on Streamable HTTP or HTTP+SSE
    #[arg(long, conflicts_with = "command")]
    pub url: Option<String>,
    /// As --url, with the URL in this environment variable
    #[arg(long, value_name = "VAR", conflicts_with_all = ["url", "command"])]
    pub url_env: Option<String>,
    /// Send this header to the URL
    #[arg(long, value_name = "K: V")]
    pub header: Vec<String>,
    /// Send the header K with the value of the environment variable VAR
    #[arg(long, value_name = "K=VAR")]
    pub header_env: Vec<String>,
    /// Send `Authorization: Bearer` with the token in this environment variable
    #[arg(long, value_name = "VAR")]
    pub bearer_env: Option<String>,
    /// Give the command this variable; without a value, the one that toolvet has
    #[arg(long, value_name = "K[=V]")]
    pub env: Vec<String>,
    /// The command that starts a server on stdio
    #[arg(last = true, value_name = "COMMAND")]
    pub command: Vec<String>,
}

impl ServerArgs {
    fn is_remote(&self) -> bool {
        self.url.is_some() || self.url_env.is_some()
    }

    /// How to reach the server; `None` if none is named. No error quotes a value.
    pub fn launch(&self) -> anyhow::Result<Option<Launch>> {
        if !(self.is_remote() || self.header.is_empty() && self.header_env.is_empty() && self.bearer_env.is_none()) {
            bail!("--header, --header-env and --bearer-env go with --url");
        }
        if self.command.is_empty() && !self.env.is_empty() {
            bail!("--env goes with a command after `--`");
        }
        if let Some((command, args)) = self.command.split_first() {
            let setting = |given: &String| match given.split_once('=') {
                Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
                None => variable("--env", given).map(|value| (given.clone(), value)),
            };
            let env = self.env.iter().map(setting).collect::<Result<_, _>>()?;
            return Ok(Some(Launch::Stdio { command: command.clone(), args: args.to_vec(), env, cwd: None }));
        }
        let from_variable = self.url_env.as_ref().map(|name| variable("--url-env", name)).transpose()?;
        let Some(url) = from_variable.or(self.url.clone()) else { return Ok(None) };
        let mut headers = Vec::new();
        for header in &self.header {
            let (name, value) = header.split_once(':').context("--header takes 'NAME: VALUE'")?;
            headers.push((name.trim().to_owned(), value.trim().to_owned()));
        }
        for header in &self.header_env {
            let (name, source) = header.split_once('=').context("--header-env takes NAME=VARIABLE")?;
            headers.push((name.to_owned(), variable("--header-env", source)?));
        }
        if let Some(source) = &self.bearer_env {
            headers.push(("Authorization".to_owned(), format!("Bearer {}", variable("--bearer-env", source)?)));
        }
        Ok(Some(Launch::Remote { url, headers, transport: UrlTransport::Auto }))
    }
}

pub fn variable(option: &str, name: &str) -> anyhow::Result<String> {
    // What is no usual name may be the secret itself, given by mistake.
    let is_name = name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    let shown = if is_name && !secrets::launch::is_token(name) { name } else { "that it names" };
    env::var(name).ok().with_context(|| format!("{option}: the environment variable {shown} is not set"))
}

/// Reads an option's positive number of seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    const YEAR: f64 = 365.0 * 86400.0;
    let seconds =
        text.parse().ok().filter(|&seconds: &f64| seconds > 0.0).ok_or("expected a number of seconds above 0")?;
    Ok(Duration::from_secs_f64(seconds.min(YEAR)))
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct TimeoutArgs {
    /// Time for each server, from its start to its last answer
    #[arg(long, value_name = "SECONDS", default_value = TimeoutArgs::DEFAULT, value_parser = seconds)]
    pub timeout: Duration,
}

impl TimeoutArgs {
    const DEFAULT: &str = "60";

    /// The option's value, unless it is the default.
    pub fn given(self) -> Option<String> {
        Some(self.timeout.as_secs_f64().to_string()).filter(|seconds| seconds != Self::DEFAULT)
    }
}

// Every way to name live servers.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Live server")]
pub struct LiveArgs {
    /// The server on the command line.
    #[command(flatten)]
    pub server: ServerArgs,
    /// Every server in this client config
    #[arg(long, value_name = "FILE")]
    pub config: Vec<PathBuf>,
    /// Every server in every client config on this computer, and the clients' skills, instructions and hooks
    #[arg(long)]
    pub installed: bool,
    #[command(flatten)]
    pub patience: TimeoutArgs,
    /// Answer prompts with yes: start or contact the servers that a config names
    #[arg(long, short)]
    pub yes: bool,
    #[command(flatten)]
    pub sandbox: SandboxArgs,
    /// Whether the servers' tools are called, in a trial.
    #[arg(skip)]
    pub attest: bool,
}

/// What live servers gave.
#[derive(Default)]
pub struct Live {
    /// Each entry in order, with its capture unless it is disabled or failed.
    pub entries: Vec<(Entry, Option<Capture>)>,
    /// What is known of each captured server beside its definitions, in order.
    pub started: Vec<Started>,
    /// The names of the enabled entries that were not wanted.
    pub left_out: Vec<String>,
    /// How many config files were read.
    pub files: usize,
    /// Why a config or a server could not be read at all. Those of a partial capture are in the capture.
    pub problems: Vec<Problem>,
}

impl LiveArgs {
    /// Whether any live source is named.
    pub fn is_given(&self) -> bool {
        self.has_configs() || self.server.is_remote() || !self.server.command.is_empty()
    }

    /// Whether the servers come from client configs, and so share an agent.
    pub fn has_configs(&self) -> bool {
        self.installed || !self.config.is_empty()
    }

    /// Captures the servers that `only` wants. `name` is for the one on the command line.
    pub fn capture(&self, name: Option<&str>, only: &ServerFilter) -> anyhow::Result<Live> {
        let given = self.server.launch()?.map(|launch| Entry::given(name.unwrap_or(&launch.summary()), launch));
        let mut all = clients::read_each(&self.config, self.installed);
        all.entries.splice(..0, given);
        let unwanted = all.entries.extract_if(.., |entry| !only.wants(&entry.name));
        let left_out = unwanted.filter(|entry| entry.enabled).map(|entry| entry.name).collect();
        all.problems.retain(|problem| problem.server.as_deref().is_none_or(|name| only.wants(name)));
        let live = capture_entries(all.entries, &self.sandbox, self.attest, self.yes, self.patience.timeout)?;
        Ok(Live { left_out, files: all.files, problems: [all.problems, live.problems].concat(), ..live })
    }
}

/// Asks for consent unless `yes`, then captures the enabled entries side by side.
pub fn capture_entries(
    entries: Vec<Entry>,
    sandbox: &SandboxArgs,
    attest: bool,
    yes: bool,
    timeout: Duration,
) -> anyhow::Result<Live> {
    sandbox.check()?;
    ensure!(!attest || sandbox.wish() != Wish::NoSandbox, "tools are called only in a sandbox: leave --no-sandbox out");
    if entries.is_empty() {
        return Ok(Live::default());
    }
    let consent = Consent::ask(entries.iter().filter(|entry| entry.enabled), yes);
    let prepare = |entry: &Entry| {
        let launch = consent.launch(entry)?;
        Ok((if attest { Some(sandbox.wish().access()) } else { sandbox.for_entry(entry, &launch)? }, launch))
    };
    let prepared: Vec<_> = entries.iter().map(|entry| (entry, entry.enabled.then(|| prepare(entry)))).collect();
    let start = |entry: &Entry, (access, launch): (Option<Access>, Launch)| {
        let outcome = match access {
            Some(access) if attest => Started::attest(&entry.name, launch, &access, timeout),
            _ => Started::capture(&entry.name, launch, access, timeout),
        };
        outcome.map_err(|problem| entry.problem(problem.message))
    };
    let outcomes = mcp::side_by_side(prepared, |(entry, prepared)| Some(prepared?.and_then(|it| start(entry, it))))?;
    let mut live = Live::default();
    for (entry, outcome) in entries.into_iter().zip(outcomes) {
        let failure = match &outcome {
            Some(Ok((capture, _))) => capture.incomplete.first(),
            outcome => outcome.as_ref().and_then(|outcome| outcome.as_ref().err()),
        };
        let logged_in = failure.and_then(|failure| sign_in::offer(&entry, failure));
        let outcome = logged_in.map(|launch| start(&entry, (None, launch))).or(outcome);
        let outcome = outcome.and_then(|outcome| outcome.map_err(|problem| live.problems.push(problem)).ok());
        let (capture, started) = outcome.unzip();
        if let Some(warning) = capture.as_ref().and_then(|capture| capture.warning.as_ref()) {
            terminal::to_stderr(format_args!("warning: server {}: {warning}", visible(&entry.name)));
        }
        live.started.extend(started);
        live.entries.push((entry, capture));
    }
    Ok(live)
}

impl Live {
    /// A server for each entry, with the entry itself among its items, and all that could not be read.
    /// One that was not captured has only that item.
    pub fn into_servers(self) -> (Vec<Server>, Vec<Problem>) {
        let (mut servers, mut problems) = (Vec::new(), self.problems);
        for (entry, capture) in self.entries {
            let mut items = Vec::new();
            if let Some(capture) = capture {
                let (found, unread) = input::servers_in(capture.json, &entry.name);
                items.extend(found.into_iter().flat_map(|server| server.items));
                problems.extend(unread.into_iter().map(|problem| entry.problem(problem.message)));
            }
            items.push(Item::from(&entry));
            servers.push(Server { name: entry.name, items });
        }
        (servers, problems)
    }
}
