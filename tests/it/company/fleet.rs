//! A roll-out from end to end: the official client and filesystem server, a root-owned list and an unprivileged user.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::PathBuf,
    process::Command,
};

use serde_json::{Value, json};

use crate::support::{BINARY, REPOSITORY, Run, Sandbox, client::words};

const NOBODY: u32 = 65534;

struct Laptop {
    keeper: Sandbox,
    home: PathBuf,
}

impl Laptop {
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.uid(NOBODY).gid(NOBODY).current_dir(&self.home).env_clear();
        command.env("HOME", &self.home).env("PATH", "/usr/local/bin:/usr/bin:/bin");
        command
    }

    fn toolvet(&self, line: &str) -> Run {
        let mut command = self.command(self.keeper.root().join("opt/toolvet").to_str().unwrap());
        command.args(line.split(' ')).arg("--managed").arg(self.keeper.root().join("etc/managed.toml"));
        Run::of(&mut command.into())
    }

    /// Writes the user's config for one version of the server, and wraps it.
    fn install(&self, launch: &[String]) -> Run {
        let config = json!({"mcpServers": {"filesystem": {"command": launch[0], "args": launch[1..]}}});
        fs::write(self.home.join(".cursor/mcp.json"), config.to_string()).unwrap();
        self.keeper.shell("chown -R 65534:65534 user");
        self.toolvet("wrap --installed --block").exits(0)
    }

    /// Has the official client start the entry in the config, and make these calls.
    fn work(&self, calls: Value) -> Run {
        let config: Value = serde_json::from_str(&self.keeper.read("user/.cursor/mcp.json")).unwrap();
        let entry = &config["mcpServers"]["filesystem"];
        let words = [&entry["command"]].into_iter().chain(entry["args"].as_array().unwrap());
        let mut client = self.command("node");
        client.arg(self.keeper.root().join("opt/client.mjs")).args(["legacy", &calls.to_string()]);
        client.args(words.map(|word| word.as_str().unwrap()));
        Run::of(&mut client.into())
    }
}

#[test]
#[ignore = "needs tests/real/install.sh, and root"]
fn a_company_rolls_out_upgrades_revokes_and_notices_tampering() {
    let example = |file| fs::read_to_string(format!("{REPOSITORY}/examples/company/{file}")).unwrap();
    let keeper = Sandbox::with_company(&example("managed.toml"));
    assert_eq!(keeper.root().metadata().unwrap().uid(), 0, "this test changes user, and so needs root");
    keeper.write("etc/policy.yaml", example("policy.yaml"));
    keeper.write("user/projects/note.txt", "hello");
    keeper.shell(&format!(
        "mkdir -p opt user/.cursor ../home/projects && cp '{BINARY}' '{REPOSITORY}/tests/real/client.mjs' opt && \
         cp -a '{REPOSITORY}/target/real/node_modules' opt && cd opt/node_modules/@modelcontextprotocol && \
         cp -a server-filesystem server-filesystem-next && chmod 755 ../../../.."
    ));
    let laptop = Laptop { home: keeper.root().join("user"), keeper };
    let keeper = &laptop.keeper;
    let launch = |package: &str, home: &PathBuf, folder: &str| {
        let script = keeper.root().join(format!("opt/node_modules/@modelcontextprotocol/{package}/dist/index.js"));
        ["node".to_owned(), script.display().to_string(), format!("{}{folder}", home.display())]
    };
    let list = |package: &str, options: &str| {
        let source = [&["--".to_owned()][..], &launch(package, &keeper.home(), "/projects")].concat();
        keeper.list("filesystem", &format!("--accept-findings reviewed --write ~/projects {options}"), &source);
        keeper.shell("chmod -R a+rX etc opt");
    };
    let read = || json!([["read_text_file", {"path": laptop.home.join("projects/note.txt")}]]);

    list("server-filesystem", "--deny move_file");
    laptop.install(&launch("server-filesystem", &laptop.home, "/projects"));
    laptop.toolvet("status --installed").exits(0).says("1 of 1");
    assert!(!laptop.work(read()).exits(0).says("hello").stdout.contains("\"move_file\""));
    let hook = json!([["write_file", {"path": laptop.home.join("projects/.mcp.json"), "content": "{}"}]]);
    laptop.work(hook).exits(0).says("allow this call?").says("Successfully wrote");
    laptop.work(json!([["read_text_file", {"path": "/etc/passwd"}]])).exits(0).says("Files stay in");
    laptop.install(&launch("server-filesystem", &laptop.home, ""));
    laptop.work(read()).exits(1).says("`~/projects` is now `~`");

    keeper.shell("cp -a etc first");
    list("server-filesystem-next", "--also");
    for package in ["server-filesystem", "server-filesystem-next"] {
        laptop.install(&launch(package, &laptop.home, "/projects"));
        laptop.work(read()).exits(0).says("hello");
    }

    keeper.publish("revoke filesystem --form 2", &[]);
    laptop.work(read()).exits(1).says("not launched as approved");
    laptop.toolvet("status --installed").exits(1).says("unapproved");
    laptop.install(&launch("server-filesystem", &laptop.home, "/projects"));
    laptop.work(read()).exits(0).says("hello");

    laptop.toolvet("revoke filesystem").exits(2).says("personal approvals are off");
    keeper.run(words("revoke filesystem --tool write_file --lock etc/company.lock", &[])).exits(0);
    laptop.work(read()).exits(1).says("altered after it was signed");
    keeper.shell("cp first/company.lock first/company.lock.sig etc");
    laptop.work(read()).exits(1).says("it is older than");

    let state = fs::read_dir(laptop.home.join(".local/state/toolvet/guards")).unwrap().next().unwrap().unwrap();
    let log = fs::read_to_string(state.path().join("audit.jsonl")).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.len() >= 10 && lines.iter().all(|line| line["user"] == "nobody" && line["client"].is_string()),
        "{log}"
    );
}
