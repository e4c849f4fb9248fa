//! `toolvet login` and `toolvet logout`

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::mpsc,
    thread,
};

use anyhow::{Context, ensure};

use crate::cli::{
    consent::Consent,
    filter::ServerFilter,
    live::{self, ServerArgs},
    sign_in, terminal,
};
use crate::{
    clients::{self, Entry},
    mcp::{
        Launch,
        oauth::{self, Hosted, Options},
    },
    model::Problem,
    report::Status,
    text::visible,
};

// The servers to log in to, or out of.
#[derive(clap::Args)]
#[command(mut_args = |arg| if ["command", "env", "bearer_env"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg })]
pub struct ServerChoice {
    /// The servers in this client config (repeatable)
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// The servers in every client config on this computer
    #[arg(long)]
    installed: bool,
    #[command(flatten)]
    only: ServerFilter,
    /// Answer prompts with yes: contact the servers that a config names
    #[arg(long, short)]
    yes: bool,
    /// The server that a message gave this number, because its URL may hold a secret
    #[arg(long, conflicts_with_all = ["url", "url_env"])]
    number: Option<String>,
    /// What to call the server that --url names
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(clap::Args)]
#[command(after_help = "BROWSER names the program that opens the page. With a config, it logs in to each server that \
wants a login, or to those that --server names.

Examples:
  toolvet login --url https://example.com/mcp
  toolvet login --installed
  toolvet login --url https://example.com/mcp --client-id ci --client-secret-env CI_SECRET --client-credentials")]
pub struct Args {
    /// The id of an app that you have registered with the provider, or the URL of a client metadata document
    #[arg(long, value_name = "ID")]
    client_id: Option<String>,
    /// The environment variable that holds that app's secret
    #[arg(long, value_name = "VAR")]
    client_secret_env: Option<String>,
    /// Log in as the app itself, without a browser, as in CI
    #[arg(long, requires = "client_secret_env")]
    client_credentials: bool,
    /// Ask for this scope, and not for those that the server suggests (repeatable)
    #[arg(long)]
    scope: Vec<String>,
    /// The port to which the browser comes back [default: any free one]
    #[arg(long, value_name = "PORT")]
    callback_port: Option<u16>,
    /// The host in the redirect address [default: the first that the provider takes]
    #[arg(long, value_name = "HOST", value_parser = oauth::CALLBACK_HOSTS)]
    callback_host: Option<String>,
    /// Trust this authorization server, whichever the server names
    #[arg(long, value_name = "URL")]
    issuer: Option<String>,
    /// The name by which the authorization server knows the server, if that is not its URL
    #[arg(long, value_name = "URI")]
    resource: Option<String>,
    #[command(flatten)]
    servers: ServerChoice,
}

// What a guard passes to the process that renews its login.
#[derive(clap::Args)]
pub struct RenewArgs {
    name: String,
    serial: u64,
}

impl ServerChoice {
    /// Whether the user has said which servers are meant, and has not only named a config.
    fn is_explicit(&self) -> bool {
        self.config.is_empty() && !self.installed || self.only.is_given()
    }

    /// The entries that can have a login. Others that were meant add to `problems`.
    fn hosted(&self, problems: &mut Vec<Problem>) -> anyhow::Result<Vec<(Entry, Hosted)>> {
        let mut all = clients::read_each(&self.config, self.installed);
        let given = |launch: Launch| Entry::given(self.name.as_ref().unwrap_or(&launch.summary()), launch);
        let numbered = self.number.as_ref().map(|it| oauth::numbered_url(it).context("no server has this --number"));
        let server = ServerArgs { url: numbered.transpose()?.or(self.server.url.clone()), ..self.server.clone() };
        all.entries.extend(server.launch()?.map(given));
        ensure!(
            !all.entries.is_empty() || !all.problems.is_empty(),
            "no server is named: give --url, or a --config that has one"
        );
        problems.extend(all.problems);
        problems.extend(self.only.unmet(all.entries.iter().map(|entry| &entry.name)));
        let mut hosted = Vec::new();
        for entry in all.entries.into_iter().filter(|entry| entry.enabled && self.only.wants(&entry.name)) {
            let unfit = |cause| entry.problem(format_args!("it can have no login, since {cause}"));
            match entry.launch().and_then(|launch| Hosted::of(&launch).map_err(unfit)) {
                Ok(server) => hosted.push((entry, server)),
                Err(problem) => problems.extend(self.is_explicit().then_some(problem)),
            }
        }
        Ok(hosted)
    }
}

pub fn login(args: Args) -> anyhow::Result<Status> {
    let options = Options {
        client_id: args.client_id,
        client_secret: args.client_secret_env.map(|name| live::variable("--client-secret-env", &name)).transpose()?,
        client_credentials: args.client_credentials,
        scopes: args.scope,
        issuer: args.issuer,
        resource: args.resource,
        callback_host: args.callback_host,
        callback_port: args.callback_port,
    };
    let mut problems = Vec::new();
    let hosted = args.servers.hosted(&mut problems)?;
    let is_for_one = options.client_id.is_some() || options.client_secret.is_some() || options.resource.is_some();
    ensure!(!is_for_one || hosted.len() < 2, "a client or a --resource belongs to one server: name it with --server");
    // Every question comes before standard input is given over to pasted addresses.
    let (consent, mut chosen) = (Consent::ask(hosted.iter().map(|(entry, _)| entry), args.servers.yes), Vec::new());
    for (entry, server) in &hosted {
        let is_wanted = consent.launch(entry).and_then(|_| match args.servers.is_explicit() {
            true => Ok(true),
            false => oauth::wants_login(server).map_err(|cause| entry.problem(cause)),
        });
        match is_wanted {
            Ok(is_wanted) => chosen.extend(is_wanted.then_some((entry, server))),
            Err(problem) => problems.push(problem),
        }
    }
    if chosen.is_empty() && problems.is_empty() {
        terminal::to_stdout("No server is waiting for a login.");
    }
    let pasted = io::stdin().is_terminal().then(typed_lines);
    for (entry, server) in chosen {
        let outcome = sign_in::run(entry, server, options.clone(), pasted.as_ref());
        problems.extend(outcome.map(terminal::to_stdout).err());
    }
    Ok(conclude(&problems))
}

fn typed_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

pub fn logout(servers: ServerChoice) -> anyhow::Result<Status> {
    let mut problems = Vec::new();
    let hosted = servers.hosted(&mut problems)?;
    let mut had_login = false;
    for (entry, server) in hosted {
        let name = visible(&entry.name);
        match oauth::log_out(&server) {
            Ok(None) => continue,
            Ok(Some(Ok(()))) => terminal::to_stdout(format_args!("Logged out of {name}, and revoked its tokens.")),
            Ok(Some(Err(cause))) => terminal::to_stdout(format_args!(
                "Logged out of {name}. Its tokens are forgotten but not revoked: {}. To end them, remove toolvet in \
                 your account's settings.",
                visible(&cause)
            )),
            Err(cause) => problems.push(entry.problem(cause)),
        }
        had_login = true;
    }
    if !had_login && problems.is_empty() {
        terminal::to_stdout("There was no login to end.");
    }
    Ok(conclude(&problems))
}

pub fn renew(args: RenewArgs) -> anyhow::Result<Status> {
    let outcome = oauth::renew_here(&args.name, args.serial).map_err(terminal::to_stdout);
    Ok(if outcome.is_ok() { Status::Passed } else { Status::Incomplete })
}

fn conclude(problems: &[Problem]) -> Status {
    problems.iter().for_each(terminal::complain);
    if problems.is_empty() { Status::Passed } else { Status::Incomplete }
}
