//! Logging in and out, and what becomes of the tokens.

use std::fs;

use serde_json::json;

use super::{Hosted, call};
use crate::support::{
    Run,
    client::{Client, outcome},
};

#[test]
fn a_login_serves_every_command_until_logout_revokes_it() {
    for transport in ["session", "stateless", "sse"] {
        let hosted = Hosted::start(json!({"transport": transport}));
        hosted.run("scan").exits(2).says(&format!("`toolvet login --url {}`", hosted.url));
        hosted.run("login").exits(0).says(&format!("{}/authorize?", hosted.issuer)).says("Logged in");
        hosted.run("approve --name s --reviewer ada --yes --allow run").exits(0);
        hosted.run("verify --name s").exits(0);
        let mut client = hosted.guard();
        assert_eq!(call(&mut client).unwrap(), "done");

        hosted.run("logout").exits(0).says("revoked its tokens");
        assert_eq!(hosted.events("revoke")[0]["token"], hosted.events("token")[0]["refresh"]);
        assert_eq!(hosted.logins().len(), 0);
        assert!(call(&mut client).unwrap_err().contains("toolvet login"));
        hosted.run("logout").exits(0).says("no login");
    }
}

#[test]
fn a_token_goes_to_its_own_server_only_and_reaches_no_output() {
    let hosted = Hosted::start(json!({}));
    let login = hosted.run("login --header X-Key:for-the-server").exits(0);
    let token = hosted.events("token").remove(0);
    let secrets = ["access", "refresh"].map(|kind| token[kind].as_str().unwrap());
    let approval = hosted.run("approve --name s --reviewer ada --yes --allow run").exits(0);
    assert_eq!(hosted.guard().call("run", json!({"echo": true})).unwrap(), "Bearer ***");
    let files = walkdir::WalkDir::new(hosted.user.root()).into_iter();
    let written: String = files.filter_map(|file| fs::read_to_string(file.unwrap().path()).ok()).collect();
    assert!(written.contains("\"allowed\""));
    assert!(secrets.iter().all(|secret| !format!("{login:?}{approval:?}{written}").contains(secret)));
    assert!(hosted.events("provider").iter().all(|it| it["authorization"].is_null() && it["key"].is_null()));

    Run::of(hosted.command("scan --url").arg(format!("{}/other", hosted.url))).exits(2);
    let elsewhere: Vec<_> = hosted.events("request").into_iter().filter(|it| it["path"] == "/mcp/other").collect();
    assert!(!elsewhere.is_empty() && elsewhere.iter().all(|request| request["authorization"].is_null()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&hosted.logins()[0]).unwrap()) & 0o777, 0o600);
}

#[test]
fn a_guard_without_a_login_names_the_command_and_takes_up_the_login() {
    let hosted = Hosted::approved(json!({}));
    hosted.run("logout").exits(0);
    let (mut client, command) = (hosted.guard(), format!("`toolvet login --url {}`", hosted.url));
    assert!(client.opening["instructions"].as_str().unwrap().contains(&command));
    assert!(client.request("tools/list", json!({}))["error"]["message"].as_str().unwrap().contains(&command));
    assert!(call(&mut client).unwrap_err().contains(&command));

    hosted.run("login").exits(0);
    client.next("notifications/tools/list_changed");
    assert_eq!(client.tools(), ["run"]);
    assert_eq!(call(&mut client).unwrap(), "done");
}

#[test]
fn the_next_login_adds_the_scope_that_a_call_lacked() {
    let hosted = Hosted::approved(json!({"scope": "write", "resource": {"scopes_supported": ["read"]}}));
    let mut client = hosted.guard();
    assert!(call(&mut client).unwrap_err().contains("more access"));
    hosted.run("login").exits(0);
    let asked: Vec<_> = hosted.events("authorize").iter().map(|visit| visit["scope"].clone()).collect();
    assert_eq!(asked, ["read", "read write"]);
    assert_eq!(call(&mut client).unwrap(), "done");
}

#[test]
fn ten_guards_share_a_rotating_refresh_token_though_one_is_killed_while_it_renews() {
    let mut hosted = Hosted::approved(json!({}));
    let mut guards: Vec<_> = (0..10).map(|_| hosted.guard()).collect();
    let start = |guard: &mut Client| guard.send_request("tools/call", json!({"name": "run", "arguments": {}}));
    guards.iter_mut().for_each(|guard| assert_eq!(call(guard).unwrap(), "done"));
    for generation in 1..=3 {
        hosted.set("hold_refresh", true);
        hosted.set("generation", generation);
        let mut doomed = guards.pop().unwrap();
        start(&mut doomed);
        // The old refresh token is spent, and the new one has not arrived.
        hosted.await_events("token", generation + 1);
        let calls: Vec<_> = guards.iter_mut().map(start).collect();
        drop(doomed);
        hosted.set("hold_refresh", false);
        for (guard, id) in guards.iter_mut().zip(calls) {
            assert_eq!(outcome(&guard.response(id)).unwrap(), "done");
        }
    }
    assert_eq!((hosted.events("token").len(), hosted.events("reuse").len()), (4, 0));
}

#[test]
fn a_login_outlasts_an_outage_of_its_provider() {
    let mut hosted = Hosted::approved(json!({}));
    hosted.set("provider_down", true);
    hosted.set("generation", 1);
    hosted.run("scan").exits(2).says("cannot be renewed just now");
    hosted.set("provider_down", false);
    hosted.run("scan").exits(0);
}

#[test]
fn a_token_is_renewed_before_it_expires() {
    let hosted = Hosted::start(json!({"token": {"expires_in": "1", "token_type": null, "scope": ["odd"]}}));
    hosted.run("login").exits(0);
    crate::support::mock::eventually("a renewal", || {
        hosted.run("scan").status == 0 && hosted.events("token").len() > 1
    });
}

#[test]
fn client_credentials_need_no_browser_and_are_used_again() {
    let mut hosted = Hosted::start(json!({"clients": {"ci": {"secret": "correct-horse"}}}));
    let line = "login --client-id ci --client-secret-env APP_SECRET --client-credentials";
    let refused = Run::of(hosted.command(line).args(["--url", &hosted.url]).env("APP_SECRET", "wrong-horse"));
    assert!(!format!("{:?}", refused.exits(2).says("asking for a token").says("invalid_client")).contains("horse"));
    hosted.run(line).exits(0);
    hosted.set("generation", 1);
    hosted.run("scan").exits(0);
    let grants: Vec<_> = hosted.events("token").iter().map(|token| token["grant"].clone()).collect();
    assert_eq!(grants, ["client_credentials"; 2]);
}

#[test]
fn a_damaged_login_is_named_and_replaced() {
    let hosted = Hosted::approved(json!({}));
    fs::write(&hosted.logins()[0], "{").unwrap();
    hosted.run("scan").exits(2).says("is damaged").says("toolvet login");
    hosted.run("login").exits(0);
    hosted.run("scan").exits(0);
}

#[test]
fn a_server_that_can_have_no_login_is_told_so() {
    let hosted = Hosted::start(json!({"open": "all"}));
    hosted.run("login").exits(2).says("asks for no token");
    hosted.run("login --header Authorization:x").exits(2).says("credentials of its own");
    Run::of(&mut hosted.command("login -- true")).exits(2).says("started by a command");
}

/// It starts a session bus and a keyring of its own.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs dbus-daemon, gnome-keyring and libsecret-tools"]
fn a_real_keyring_holds_the_key_of_a_login() {
    let mut hosted = Hosted::start(json!({}));
    let in_session = |hosted: &Hosted, line: &str| {
        let script = r#"echo -n password | gnome-keyring-daemon --unlock --components secrets >/dev/null && "$@""#;
        let mut command = hosted.user.program("dbus-run-session");
        command
            .args(["--", "sh", "-c", script, "sh"])
            .args(line.replace("toolvet ", &format!("{} ", crate::support::BINARY)).split(' '));
        command
            .env_remove("TOOLVET_KEYRING")
            .env("XDG_RUNTIME_DIR", hosted.user.home())
            .env("BROWSER", super::browser());
        Run::of(&mut command)
    };
    let (url, keys) = (hosted.url.clone(), "secret-tool search service toolvet");
    in_session(&hosted, &format!("toolvet login --url {url}")).exits(0).says("keyring protects");
    in_session(&hosted, keys).says("secret = ");
    hosted.set("generation", 1);
    in_session(&hosted, &format!("toolvet scan --url {url}")).exits(0);
    let stored = fs::read_to_string(&hosted.logins()[0]).unwrap();
    assert!(stored.contains("sealed") && !stored.contains(hosted.events("token")[1]["access"].as_str().unwrap()));
    let mut elsewhere = hosted.command(&format!("scan --url {url}"));
    Run::of(elsewhere.env("DBUS_SESSION_BUS_ADDRESS", "unix:path=absent"))
        .exits(2)
        .says("keyring is locked or out of reach");
    in_session(&hosted, &format!("toolvet logout --url {url}")).exits(0).says("revoked its tokens");
    assert_eq!(in_session(&hosted, keys).stdout, "");
}

#[test]
fn the_command_to_run_works_without_showing_a_secret_in_the_url() {
    let mut hosted = Hosted::start(json!({"resource": {"resource": "$SERVER"}}));
    hosted.url += "/Zk3J9xQ2mV7pL0aB4cD8eF1g";
    let said = hosted.run("capture").exits(2).says("--number").stderr;
    assert!(!said.contains("Zk3J9x"));
    Run::of(&mut hosted.command(said.split('`').nth(1).unwrap().trim_start_matches("toolvet"))).exits(0);
    hosted.run("capture").exits(0);
    Run::of(&mut hosted.command("login --number ../12345")).exits(2).says("no server has this");
}
