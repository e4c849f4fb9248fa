//! A plain MCP client for the guard, and the set-up that its tests share.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use super::{BINARY, Sandbox, mock::Mock};

pub const LOCK: &str = "toolvet.lock";
pub const PRIVATE_KEY: &str =
    "-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5IGF0IGFsbCwgbm90IGF0IGFsbA==\n-----END OPENSSH PRIVATE KEY-----";

pub fn words<'a>(line: &'a str, source: &'a [String]) -> Vec<&'a str> {
    line.split_whitespace().chain(source.iter().map(String::as_str)).collect()
}

impl Sandbox {
    /// Approves a mock with this spec as the server `s`.
    pub fn approved(spec: Value, transport: &str, options: &str) -> (Self, Mock, Vec<String>) {
        let (sandbox, mut mock) = (Self::new(), Mock::new(spec));
        let source = mock.source(transport);
        sandbox.run(words(&format!("approve --name s --reviewer ada --yes {options}"), &source)).exits(0);
        (sandbox, mock, source)
    }

    /// The lines of the audit log with this `event`.
    pub fn logged(&self, event: &str) -> Vec<Value> {
        let log = self.read("toolvet.lock.state/audit.jsonl");
        let lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        lines.map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(|line| line["event"] == event).collect()
    }

    /// The text of every file in the guard's state.
    pub fn stored(&self) -> String {
        let entries = walkdir::WalkDir::new(self.root().join("toolvet.lock.state")).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).map(|file| self.read(file.path())).collect()
    }

    /// Writes a policy, and gives the option that names it.
    pub fn policy(&self, text: &str) -> String {
        format!("--policy {}", self.write("policy.yaml", text).display())
    }

    /// Starts a guard for the server `s`, in another folder than the lockfile's.
    pub fn guard(&self, options: &str, source: &[String]) -> Client {
        let mut command = Command::new(BINARY);
        command.args(["guard", "--lock"]).arg(self.root().join(LOCK)).current_dir(self.home()).env("HOME", self.home());
        command.env_remove("XDG_STATE_HOME").env("TMPDIR", self.0.path());
        let name = if options.contains("--name ") { "" } else { "--name s" };
        Client::start(command.args(words(&format!("{name} {options}"), source)))
    }
}

pub struct Client {
    pub child: Child,
    input: Option<ChildStdin>,
    lines: mpsc::Receiver<String>,
    /// What came while something else was awaited.
    pub unread: Vec<Value>,
    meta: Option<Value>,
    requests: u64,
    /// The result of `initialize` or `server/discover`.
    pub opening: Value,
}

impl Client {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (input, output) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, input, lines, unread: Vec::new(), meta: None, requests: 0, opening: Value::Null }
    }

    /// Opens the connection in the era `legacy` or `modern`.
    pub fn open_with(mut self, era: &str, capabilities: Value) -> Self {
        if era == "modern" {
            self.meta = Some(json!({
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": capabilities,
            }));
            self.opening = self.request("server/discover", json!({}))["result"].take();
            self.send_request("subscriptions/listen", json!({"notifications": {"toolsListChanged": true}}));
            self.next("notifications/subscriptions/acknowledged");
        } else {
            let params = json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": {}});
            self.opening = self.request("initialize", params)["result"].take();
            self.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        }
        self
    }

    pub fn open(self, era: &str) -> Self {
        self.open_with(era, json!({}))
    }

    pub fn send(&mut self, line: impl std::fmt::Display) {
        self.input.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn send_request(&mut self, method: &str, mut params: Value) -> u64 {
        self.meta.iter().for_each(|meta| params["_meta"] = meta.clone());
        self.requests += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}));
        self.requests
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(Duration::from_secs(60)).expect("the guard said nothing more")
    }

    #[track_caller]
    fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unread.iter().position(&wanted) {
                return self.unread.remove(index);
            }
            let line = self.line();
            self.unread.push(serde_json::from_str(&line).unwrap());
        }
    }

    /// The next request or notification with this method.
    #[track_caller]
    pub fn next(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)
    }

    #[track_caller]
    pub fn response(&mut self, id: impl Into<Value>) -> Value {
        let id = id.into();
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send_request(method, params);
        self.response(id)
    }

    #[track_caller]
    pub fn tools(&mut self) -> Vec<String> {
        let list = self.request("tools/list", json!({}));
        let tools = list["result"]["tools"].as_array().unwrap_or_else(|| panic!("{list}"));
        tools.iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect()
    }

    /// The text of the result, or of the refusal.
    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        outcome(&self.request("tools/call", json!({"name": tool, "arguments": arguments})))
    }

    /// Closes the guard's input, and gives its exit status.
    pub fn finish(&mut self) -> Option<i32> {
        self.input.take();
        self.exit()
    }

    pub fn exit(&mut self) -> Option<i32> {
        super::mock::eventually("the guard ends", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub fn outcome(response: &Value) -> Result<String, String> {
    let text = response["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{response}")).to_owned();
    if response["result"]["isError"] == true { Err(text) } else { Ok(text) }
}

/// The id that a refusal tells the user to confirm.
#[track_caller]
pub fn id_to_confirm(refusal: &str) -> &str {
    refusal.split_once("toolvet confirm ").unwrap_or_else(|| panic!("{refusal}")).1.split(' ').next().unwrap()
}

/// Whether a process that a mock reported is still running. A zombie is not.
#[cfg(target_os = "linux")]
pub fn is_running(start: &Value) -> bool {
    std::fs::read_to_string(format!("/proc/{}/stat", start["pid"])).is_ok_and(|stat| !stat.contains(") Z "))
}
