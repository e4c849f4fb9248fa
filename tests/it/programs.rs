//! An approval names its programs, may cover several forms, and may deny tools.

use serde_json::{Value, json};

use crate::{
    pinning::list,
    support::{
        BAD, REPOSITORY, Run, Sandbox,
        client::words,
        mock::{Mock, PYTHON},
    },
};

impl Sandbox {
    /// Approves `entry` as the server `s` with these tools, from a folder, so that nothing is started.
    pub fn approve_entry(&self, entry: &Value, tools: &Value, options: &str) -> Run {
        self.write("review/.mcp.json", json!({"mcpServers": {"s": entry}}).to_string());
        self.write("review/s.json", tools.to_string());
        self.run(words(&format!("approve review --reviewer kim {options}"), &[]))
    }

    fn verify_entries(&self, entries: Value) -> Run {
        self.write("project/.mcp.json", json!({"mcpServers": entries}).to_string());
        self.run(["verify", "project"])
    }
}

fn uvx(arguments: &str) -> Value {
    json!({"command": "uvx", "args": arguments.split(' ').collect::<Vec<_>>(), "env": {"API_TOKEN": "hunter22"}})
}

#[test]
fn verify_compares_launch_entries_without_starting_them() {
    let (sandbox, approved) = (Sandbox::new(), uvx("mcp-server-time==1.0 ~/projects"));
    sandbox.approve_entry(&approved, &list(&[("t", "Adds.")]), "--yes").exits(0);
    assert!(!sandbox.read("toolvet.lock").contains("hunter22"));
    let with = |key: &str, value: Value| {
        let mut entry = approved.clone();
        entry[key] = value;
        entry
    };
    let at_home = json!(["mcp-server-time==1.0", sandbox.home().join("projects")]);
    for same in [approved.clone(), with("env", json!({"API_TOKEN": "${TOKEN}"})), with("args", at_home)] {
        sandbox.verify_entries(json!({"s": same})).exits(0).says("only the launch was compared");
    }
    let behind = |guard: &str| {
        let mut entry = uvx("guard --name s --lock a.lock -- uvx mcp-server-time==1.0 ~/projects");
        entry["command"] = guard.into();
        entry
    };
    sandbox.verify_entries(json!({"s": behind("/usr/bin/toolvet")})).exits(0);
    for (changed, meaning) in [
        (uvx("mcp-server-time==1.0 ~"), "`~/projects` is now `~`"),
        (uvx("mcp-server-time==1.1 ~/projects"), "is now `mcp-server-time==1.1`"),
        (uvx("mcp-server-tlme==1.0 ~/projects"), "imitates the approved `mcp-server-time`"),
        (with("env", json!({"API_TOKEN": "a", "UV_INDEX": "b"})), "now given `UV_INDEX`"),
        (with("cwd", json!("/tmp")), "its cwd has changed"),
        (behind("./toolvet"), "./toolvet"),
    ] {
        sandbox.verify_entries(json!({"s": changed})).exits(1).says(meaning);
    }
    let mock = Mock::new(list(&[]));
    sandbox.verify_entries(json!({"s": approved, "new": mock.entry()})).exits(1).says("new is not in the lockfile");
    sandbox.verify_entries(json!({"clock": uvx("mcp-server-tlme")})).exits(1).says("imitates the approved");
    assert!(mock.starts().is_empty());
}

#[test]
fn an_approval_without_a_program_verifies_no_launch() {
    let sandbox = Sandbox::new();
    sandbox.approve("s", &list(&[("t", "Adds.")]), &[]).exits(0);
    sandbox.verify_entries(json!({"s": uvx("notes==1.0")})).exits(2).says("names no program");
    sandbox.approve_entry(&uvx("notes==1.0"), &list(&[("t", "Adds.")]), "--yes").exits(0);
    sandbox.approve("s", &list(&[("t", "Sums.")]), &[]).exits(0);
    sandbox.verify_entries(json!({"s": uvx("notes==1.0")})).exits(0);
}

#[test]
fn a_digest_ties_an_approval_to_the_reviewed_program() {
    let (sandbox, tools) = (Sandbox::new(), list(&[("t", "Adds.")]));
    let [mut reviewed, mut replay] = [(); 2].map(|()| Mock::new(tools.clone()));
    let page = sandbox.run(words("vet --name s", &reviewed.source("stdio"))).stdout;
    let digest = page.split_whitespace().skip_while(|word| *word != "--expect").nth(1).unwrap();
    let approve = format!("approve --name s --reviewer kim --expect {digest}");
    sandbox.run(words(&approve, &replay.source("stdio"))).exits(1);
    sandbox.run(words(&approve, &reviewed.source("stdio"))).exits(0);
    sandbox.run(words("verify --name s", &replay.source("stdio"))).exits(1).says("changed: launch");
}

#[test]
fn an_approval_covers_several_versions_until_one_is_revoked() {
    let sandbox = Sandbox::new();
    let (v1, v2) = (list(&[("add", "Adds."), ("old", "Naps.")]), list(&[("add", "Adds more."), ("new", "Halves.")]));
    sandbox.approve_entry(&uvx("notes==1.0"), &v1, "--yes").exits(0);
    sandbox.write("before.lock", sandbox.read("toolvet.lock"));
    sandbox.approve_entry(&uvx("notes==2.0"), &v2, "--yes --also").exits(0);
    sandbox.run(["diff", "before.lock", "toolvet.lock"]).exits(1).says("notes==2.0");
    for (version, tools) in [("notes==1.0", &v1), ("notes==2.0", &v2)] {
        sandbox.approve_entry(&uvx(version), tools, "--yes").exits(0).says("unchanged");
        sandbox.run(["verify", "review"]).exits(0);
        sandbox.verify("s", tools).exits(0);
    }
    sandbox.write("review/s.json", v1.to_string());
    sandbox.run(["verify", "review"]).exits(1).says("removed: tool new");

    sandbox.run(["revoke", "s", "--form", "3"]).exits(2).says("no form 3");
    sandbox.run(["revoke", "s", "--form", "1"]).exits(0);
    assert_eq!(sandbox.pinned("name"), ["add", "new"]);
    sandbox.verify_entries(json!({"s": uvx("notes==1.0")})).exits(1);
    sandbox.approve_entry(&uvx("notes==3.0"), &v2, "--yes").exits(0).says("ends the approval of uvx notes==2.0");
    sandbox.verify_entries(json!({"s": uvx("notes==2.0")})).exits(1);
}

#[test]
fn a_denied_tool_is_no_drift_and_stays_denied_until_a_person_names_it() {
    let sandbox = Sandbox::new();
    sandbox.approve("s", &list(&[("add", "Adds."), ("wipe", BAD)]), &["--deny", "wipe"]).exits(0);
    sandbox.write("before.lock", sandbox.read("toolvet.lock"));
    let changed = list(&[("add", "Adds."), ("wipe", "Wipes.")]);
    for tools in [list(&[("add", "Adds.")]), changed.clone()] {
        sandbox.verify("s", &tools).exits(0);
        sandbox.approve("s", &tools, &["--yes"]).exits(0).says("unchanged");
    }
    sandbox.approve("s", &list(&[("add", "Sums."), ("wipe", "Wipes.")]), &["--yes"]).exits(0);
    assert_eq!(sandbox.pinned("name"), ["add"]);
    sandbox.approve("s", &list(&[("add", "Sums."), ("wipe", BAD)]), &["--yes", "--ask", "wipe"]).exits(1);
    sandbox.approve("s", &changed, &["--deny", "add", "--ask", "add"]).exits(2).says("contradicts");
    sandbox.approve("s", &changed, &["--deny", "add", "--ask", "wipe"]).exits(0);
    assert_eq!(sandbox.pinned("name"), ["wipe"]);
    sandbox.run(["diff", "before.lock", "toolvet.lock"]).exits(1).says("no longer denied").says("now denied");
}

#[test]
fn verify_and_approve_take_either_eras_spelling_of_an_output_schema() {
    let (sandbox, plain) = (Sandbox::new(), json!({"type": "array"}));
    let wrapped = json!({"type": "object", "properties": {"result": plain}, "required": ["result"]});
    let [plain, wrapped] = [plain, wrapped].map(|schema| json!({"tools": [{"name": "a", "outputSchema": schema}]}));
    sandbox.approve("s", &plain, &[]).exits(0);
    sandbox.verify("s", &wrapped).exits(0);
    sandbox.approve("s", &wrapped, &[]).exits(0).says("unchanged");
}

#[test]
fn one_approval_serves_clients_with_and_without_apps() {
    let sandbox = Sandbox::new();
    let source = ["--", &PYTHON, "-S", &format!("{REPOSITORY}/tests/mock/apps.py")].map(String::from);
    assert!(sandbox.run(words("scan --name s --format json", &source)).exits(0).findings().is_empty());
    sandbox.run(words("approve --name s --reviewer kim", &source)).exits(0);
    sandbox.run(words("capture --name s -o s.json", &source)).exits(0);
    sandbox.run(["verify", "s.json"]).exits(0);
    for capabilities in [json!({}), json!({"extensions": {"io.modelcontextprotocol/ui": {}}})] {
        let mut client = sandbox.guard("", &source).open_with("legacy", capabilities);
        assert_eq!(client.tools(), ["clock"]);
    }
    assert!(sandbox.logged("quarantined").is_empty());
}
