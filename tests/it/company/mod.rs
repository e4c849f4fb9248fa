//! A company's list: `managed.toml`, its signature, and the commands and guards under it.
#![cfg(unix)]

mod fleet;
mod guarding;
mod policies;
mod settings;

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::support::{
    Run, Sandbox,
    client::{Client, words},
    mock::{Mock, tool},
};

const SIGNED: &str = "allowlist = 'company.lock'\nsigners = 'allowed_signers'\n";

fn notes() -> Mock {
    Mock::new(json!({"tools": [tool("add", "Adds."), tool("send", "Sends a note.")]}))
}

/// The company's files are in `etc`, and its signing key is `key`.
impl Sandbox {
    fn with_company(settings: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("etc/managed.toml", settings);
        sandbox.write("etc/allowed_signers", format!("security@example.com {}", sandbox.new_key("key", "ed25519")));
        sandbox
    }

    /// Makes a key, and gives its public half.
    fn new_key(&self, name: &str, kind: &str) -> String {
        self.shell(&format!("ssh-keygen -q -t {kind} -N '' -f {name}"));
        self.read(format!("{name}.pub"))
    }

    fn shell(&self, script: &str) {
        assert!(
            Command::new("sh").args(["-c", script]).current_dir(self.root()).status().unwrap().success(),
            "{script}"
        );
    }

    fn sign_with(&self, options: &str) {
        self.shell(&format!(
            "ssh-keygen -q -Y sign {options} < etc/company.lock > new.sig && mv new.sig etc/company.lock.sig"
        ));
    }

    /// Changes the list as its keeper does, and signs it.
    fn publish(&self, line: &str, source: &[String]) {
        self.run(words(&format!("{line} --lock etc/company.lock"), source)).exits(0);
        self.sign_with("-n toolvet -f key");
    }

    fn list(&self, name: &str, options: &str, source: &[String]) {
        self.publish(&format!("approve --name {name} --reviewer kim --yes {options}"), source);
    }

    fn managed(&self, line: &str, source: &[String]) -> Run {
        self.run(words(&format!("{line} --managed etc/managed.toml"), source))
    }

    fn managed_guard(&self, options: &str, source: &[String]) -> Client {
        self.guard(&format!("--managed {} {options}", self.root().join("etc/managed.toml").display()), source)
    }

    fn company_log(&self) -> Vec<Value> {
        let log = fs::read_to_string(self.root().join("etc/company.lock.state/audit.jsonl")).unwrap();
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// What a client hears from a guard that does not start its server.
#[track_caller]
fn refusal(mut guard: Client) -> String {
    let answer = guard.request("initialize", json!({"clientInfo": {"name": "editor", "version": "1.2"}}));
    assert_eq!(guard.exit(), Some(2));
    answer["error"]["message"].as_str().unwrap().to_owned()
}
