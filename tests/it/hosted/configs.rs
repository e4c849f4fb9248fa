//! Hosted servers in clients' configs.

use serde_json::{Value, json};

use super::{Hosted, browser, call};
use crate::support::{Run, client::Client};

fn run(hosted: &Hosted, line: &str) -> Run {
    Run::of(hosted.command(line).args(["--yes"]))
}

#[test]
fn an_oauth_entry_is_guarded_with_its_own_client_and_comes_back_as_it_was() {
    let port = super::free_port();
    let app = json!({"redirect": format!("http://localhost:{port}/callback"), "secret": "correct-horse"});
    let hosted = Hosted::start(json!({"clients": {"app": app}, "issuer": {"registration_endpoint": null}}));
    let oauth = json!({"clientId": "app", "clientSecret": "${APP_SECRET}", "callbackPort": port, "scopes": ["read"]});
    let config = json!({"mcpServers": {"s": {"type": "http", "url": hosted.url, "oauth": oauth}}});
    hosted.user.write("c.json", config.to_string());
    let entries = || serde_json::from_str::<Value>(&hosted.user.read("c.json")).unwrap();
    run(&hosted, "wrap --config c.json --reviewer ada").exits(2).says("toolvet login");
    run(&hosted, "login --config c.json").exits(0).says("Logged in to s").says("(read)");
    run(&hosted, "login --config c.json").exits(0).says("No server is waiting");
    run(&hosted, "wrap --config c.json --reviewer ada").exits(0);

    let entry = entries()["mcpServers"]["s"].take();
    let mut guard = std::process::Command::new(entry["command"].as_str().unwrap());
    guard.args(entry["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
    assert_eq!(Client::start(guard.env("HOME", hosted.user.home())).open("legacy").tools(), ["run"]);
    run(&hosted, "logout --config c.json").exits(0).says("Logged out of s");
    run(&hosted, "login --config c.json").exits(0).says("(read)");
    run(&hosted, "unwrap --config c.json").exits(0);
    assert_eq!(entries(), config);
}

#[test]
fn codex_gets_no_key_of_a_login_beside_a_command() {
    let hosted = Hosted::approved(json!({}));
    let config = format!("[mcp_servers.s]\nurl = \"{}\"\nscopes = [\"read\"]\n", hosted.url);
    hosted.user.write("config.toml", &config);
    let table = || hosted.user.read("config.toml").parse::<toml::Table>().unwrap();
    run(&hosted, "wrap --config config.toml --reviewer ada").exits(0);
    assert!(table()["mcp_servers"]["s"].get("scopes").is_none());
    run(&hosted, "unwrap --config config.toml").exits(0);
    assert_eq!(table(), config.parse().unwrap());
}

#[test]
fn an_entry_whose_calls_would_all_fail_is_left_and_named() {
    let open = ["server/discover", "initialize", "notifications/initialized", "tools/list", "GET"];
    for (spec, cause) in
        [(json!({"open": open}), "toolvet login"), (json!({"open": "all", "transport": "stateless"}), "handshake")]
    {
        let hosted = Hosted::start(spec);
        let config = json!({"mcpServers": {"s": {"url": hosted.url}}}).to_string();
        hosted.user.write("c.json", &config);
        run(&hosted, "wrap --config c.json --reviewer ada").exits(2).says("unguarded").says(cause);
        assert_eq!(hosted.user.read("c.json"), config);
    }
}

#[cfg(unix)]
#[test]
fn a_person_is_offered_the_login_that_a_command_needs() {
    let hosted = Hosted::approved(json!({}));
    hosted.run("logout").exits(0);
    let at_terminal = |typed: &str| {
        let mut command = hosted.user.at_terminal(["verify", "--name", "s", "--url", &hosted.url], typed);
        Run::of(command.env("BROWSER", browser()))
    };
    at_terminal("n\n").exits(2).says("s wants a login");
    at_terminal("y\n").exits(0).says("Logged in to s");
    assert_eq!(call(&mut hosted.guard()).unwrap(), "done");
}
