//! Hosted servers, on `tests/mock/hosted.py`, whose header lists the keys of a spec.

mod company;
mod configs;
mod login;
mod providers;
mod recovery;

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::{
    REPOSITORY, Run, Sandbox,
    client::Client,
    mock::{PYTHON, eventually},
};

/// A running mock, and a user with a home folder and a browser.
struct Hosted {
    user: Sandbox,
    spec: Value,
    child: Child,
    url: String,
    issuer: String,
}

fn script() -> String {
    format!("{REPOSITORY}/tests/mock/hosted.py")
}

/// A `BROWSER` that follows the redirects of a page.
pub fn browser() -> String {
    shlex::try_join([PYTHON.as_str(), "-S", &script()]).unwrap()
}

impl Hosted {
    fn start(spec: Value) -> Self {
        let (user, mut origins) = (Sandbox::new(), String::new());
        let file = user.write("../spec.json", spec.to_string());
        let mut child =
            Command::new(&*PYTHON).args(["-S", &script()]).arg(file).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut origins).unwrap();
        let (server, issuer) = origins.trim().split_once(' ').unwrap();
        Self { url: format!("{server}/mcp"), issuer: issuer.to_owned(), user, spec, child }
    }

    /// With the server approved as `s`, after a login unless it needs none.
    fn approved(spec: Value) -> Self {
        let hosted = Self::start(spec);
        if hosted.spec.get("open").is_none() {
            hosted.run("login").exits(0);
        }
        hosted.run("approve --name s --reviewer ada --yes --allow run").exits(0);
        hosted
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.spec[key] = value.into();
        let new = self.user.write("../spec.new", self.spec.to_string());
        fs::rename(&new, new.with_extension("json")).unwrap();
    }

    fn command(&self, line: &str) -> assert_cmd::Command {
        let mut command = self.user.command();
        command.args(line.split_whitespace()).env("BROWSER", browser()).env("APP_SECRET", "correct-horse");
        command
    }

    /// Runs a command on the server's URL.
    fn run(&self, line: &str) -> Run {
        Run::of(self.command(line).args(["--url", &self.url]))
    }

    fn guard(&self) -> Client {
        let era = if self.spec["transport"] == "stateless" { "modern" } else { "legacy" };
        self.user.guard("", &["--url".to_owned(), self.url.clone()]).open(era)
    }

    fn events(&self, name: &str) -> Vec<Value> {
        let text = fs::read_to_string(self.user.root().join("../spec.events")).unwrap_or_default();
        let lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        lines.map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(|it| it["event"] == name).collect()
    }

    fn await_events(&self, name: &str, count: usize) {
        eventually(name, || self.events(name).len() >= count);
    }

    /// The files of the stored logins.
    fn logins(&self) -> Vec<PathBuf> {
        let files = walkdir::WalkDir::new(self.user.home()).into_iter().map(|file| file.unwrap().into_path());
        let is_login = |file: &PathBuf| file.parent().unwrap().ends_with("logins");
        files.filter(|file| is_login(file) && file.extension().is_some_and(|it| it == "json")).collect()
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn call(client: &mut Client) -> Result<String, String> {
    client.call("run", json!({}))
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
