//! Which approvals are in force, and what `wrap` and `status` make of them.

use serde_json::{Value, json};

use super::{SIGNED, notes, refusal};
use crate::support::{
    Sandbox,
    client::words,
    mock::{FOLDERS, Mock, tool},
};

#[test]
fn a_broken_settings_file_stops_the_guard_with_its_line_and_cause() {
    let mut mock = notes();
    for (settings, cause) in [
        ("allowlist = 'a'\nsigner = 'b'", "managed.toml:2:1: unknown field `signer`"),
        ("allowlist = 'a'\n\npersonal-approvals = 'no'", "managed.toml:3:22: invalid type"),
        ("allowlist = 'a", "managed.toml:1:"),
        ("", "missing field `allowlist`"),
        ("\u{feff}allowlist = 'absent.lock'\r\n", "absent.lock"),
        ("allowlist = 'a'\npolicy = 'absent.yaml'", "absent.yaml"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("etc/managed.toml", settings);
        let told = refusal(sandbox.managed_guard("", &mock.source("stdio")));
        assert!(told.contains(cause), "{told}");
    }
    assert!(mock.starts().is_empty());
}

#[test]
fn a_list_that_is_unsigned_altered_or_older_approves_nothing() {
    let (sandbox, mut mock) = (Sandbox::with_company(SIGNED), notes());
    let source = mock.source("stdio");
    let is_refused = |cause: &str| {
        sandbox.managed("status", &[]).exits(2).says(cause);
        assert!(refusal(sandbox.managed_guard("", &source)).contains(cause));
    };
    sandbox.list("s", "", &source);
    sandbox.shell("cp etc/company.lock old.lock; cp etc/company.lock.sig old.sig; rm etc/company.lock.sig");
    is_refused("it is not signed");
    sandbox.sign_with("-n git -f key");
    is_refused("-n toolvet");
    sandbox.new_key("stranger", "ed25519");
    sandbox.sign_with("-n toolvet -f stranger");
    is_refused("is not allowed by");
    sandbox.sign_with("-n toolvet -f key");
    sandbox.write("etc/company.lock", sandbox.read("etc/company.lock") + " ");
    is_refused("altered");

    sandbox.publish("revoke s --tool send", &[]);
    sandbox.managed("status", &[]).exits(0);
    sandbox.shell("cp old.lock etc/company.lock; cp old.sig etc/company.lock.sig");
    is_refused("it is older than");
    assert_eq!(mock.starts().len(), 1);
}

#[test]
fn allowed_signers_are_read_as_ssh_keygen_reads_them() {
    let (sandbox, mut mock) = (Sandbox::with_company(SIGNED), notes());
    sandbox.list("s", "", &mock.source("stdio"));
    let key = sandbox.read("key.pub");
    for (options, status) in [
        (r#"namespaces="git,tool*""#, 0),
        (r#"valid-after="20200101",valid-before="299901011200Z""#, 0),
        (r#"namespaces="git""#, 2),
        (r#"namespaces="*,!toolvet""#, 2),
        (r#"valid-before="20200101""#, 2),
        ("cert-authority", 2),
    ] {
        sandbox.write("etc/allowed_signers", format!("# keys\r\n\r\n\"a b\",c {options} {key}"));
        sandbox.managed("status", &[]).exits(status);
    }
    for (kind, hash) in [("ecdsa", "sha512"), ("rsa", "sha256")] {
        sandbox.write("etc/allowed_signers", format!("a {key}b {}", sandbox.new_key(kind, kind)));
        sandbox.sign_with(&format!("-n toolvet -f {kind} -O hashalg={hash}"));
        sandbox.managed("status", &[]).exits(0);
    }
}

#[test]
fn the_list_is_in_force_whatever_lock_says_and_no_command_writes_it() {
    let (sandbox, mut listed, mut own) = (Sandbox::with_company(SIGNED), notes(), notes());
    let (listed, own) = (listed.source("stdio"), own.source("stdio"));
    sandbox.list("s", "", &listed);
    let list = sandbox.read("etc/company.lock");
    sandbox.run(words("approve --name s --reviewer eve --yes", &own)).exits(0);
    assert!(refusal(sandbox.managed_guard("", &own)).contains("ask whoever keeps"));
    sandbox.managed("verify --name s --lock toolvet.lock", &own).exits(1);
    sandbox
        .run(words(&format!("--managed etc/managed.toml verify --name s --write {}", FOLDERS.display()), &listed))
        .exits(0);
    for lock in ["toolvet.lock", "etc/company.lock"] {
        sandbox.managed(&format!("approve --name t --reviewer eve --yes --lock {lock}"), &own).exits(2).says("are off");
        sandbox.managed(&format!("revoke s --lock {lock}"), &[]).exits(2);
    }
    assert_eq!(sandbox.read("etc/company.lock"), list);
}

#[test]
fn personal_approvals_can_only_add_other_servers() {
    let (sandbox, mut listed, mut own) =
        (Sandbox::with_company(&format!("{SIGNED}personal-approvals = true")), notes(), notes());
    let (listed, own) = (listed.source("stdio"), own.source("stdio"));
    sandbox.list("s", "--deny send", &listed);
    let approve = |name: &str| format!("approve --name {name} --reviewer eve --yes --lock toolvet.lock");
    sandbox.managed(&approve("s"), &own).exits(1).says("only the company changes");
    sandbox.managed(&approve("alias"), &listed).exits(1).says("under another name");
    sandbox.managed(&approve("mine"), &own).exits(0);
    assert_eq!(sandbox.managed_guard("--name mine", &own).open("legacy").tools(), ["mine__add", "send"]);

    // A lockfile that was written elsewhere gains nothing.
    sandbox.run(words(&approve("s"), &listed)).exits(0);
    sandbox.run(words(&approve("alias"), &listed)).exits(0);
    sandbox.approve("any", &json!({"tools": [tool("send", "Sends a note.")]}), &["--accept-findings", "a"]).exits(0);
    assert_eq!(sandbox.managed_guard("", &listed).open("legacy").tools(), ["add"]);
    for name in ["alias", "any"] {
        refusal(sandbox.managed_guard(&format!("--name {name}"), &listed));
    }
}

#[test]
fn wrap_guards_listed_servers_unasked_and_status_shows_the_rest() {
    let (sandbox, mut listed, rogue) = (Sandbox::with_company(SIGNED), notes(), Mock::new(json!({"tools": []})));
    sandbox.list("s", "", &listed.source("stdio"));
    let (entry, off) = (listed.entry(), json!({"command": "absent", "disabled": true}));
    let write = |servers: Value| {
        sandbox.write(sandbox.home().join(".cursor/mcp.json"), json!({"mcpServers": servers}).to_string())
    };
    write(json!({"mine": entry, "off": off, "rogue": rogue.entry()}));
    let codex = sandbox.home().join(".codex/config.toml");
    sandbox
        .write(&codex, format!("[mcp_servers.s] # kept\ncommand = {}\nargs = {}\n", entry["command"], entry["args"]));
    let standing = |status: i32| {
        let report = sandbox.managed("status --installed --format json", &[]).exits(status).json();
        let line = |it: &Value| format!("{} {}", it["server"].as_str().unwrap(), it["status"].as_str().unwrap());
        let mut lines: Vec<_> = report["servers"].as_array().unwrap().iter().map(line).collect();
        lines.sort();
        lines
    };
    assert_eq!(standing(1), ["mine unguarded", "off disabled", "rogue unapproved", "s unguarded"]);
    sandbox.managed("wrap --installed", &[]).exits(1).says("rogue in").says("not approved");
    assert_eq!(standing(1), ["off disabled", "rogue unapproved", "s guarded", "s guarded"]);
    sandbox.managed("status --installed", &[]).exits(1).says("unapproved, unguarded").says("2 of 3 enabled servers");
    assert!(sandbox.read(&codex).contains("# kept") && sandbox.read(&codex).contains("--managed"));

    sandbox.managed("wrap --installed --block", &[]).exits(0).says("it will not start");
    assert!(!sandbox.managed("status --installed", &[]).exits(1).stdout.contains("unguarded"));
    write(json!({}));
    assert_eq!(standing(0), ["s guarded"]);
    sandbox.publish("revoke s", &[]);
    assert_eq!(standing(1), ["s unapproved"]);
    assert_eq!((listed.starts().len(), rogue.starts().len()), (1, 0));
}
