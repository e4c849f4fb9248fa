//! How real providers depart from the specification, and what a hostile server may try. All addresses are the mock's.

use serde_json::{Value, json};

use super::{Hosted, call, free_port};
use crate::support::Run;

#[track_caller]
fn works(hosted: &Hosted, options: &str) {
    hosted.run(&format!("login {options}")).exits(0);
    hosted.run("scan").exits(0);
}

/// It stores nothing, and no page is opened.
#[track_caller]
fn is_refused(hosted: &Hosted) -> Run {
    let run = hosted.run("login").exits(2);
    assert_eq!((hosted.logins().len(), hosted.events("authorize").len()), (0, 0));
    assert!(!run.stderr.contains("Log in on this page"));
    run
}

#[test]
fn an_issuer_may_differ_by_its_last_slash() {
    works(&Hosted::start(json!({"issuer": {"issuer": "$ISSUER/"}})), "");
    works(&Hosted::start(json!({"resource": {"authorization_servers": ["$ISSUER/"]}})), "");
}

#[test]
fn an_issuer_with_another_path_or_host_must_be_named() {
    let hosted = Hosted::start(json!({"issuer": {"issuer": "$ISSUER/tenant"}}));
    is_refused(&hosted).says("finding the authorization server").says("/tenant").says("--issuer");
    works(&hosted, &format!("--issuer {}/tenant", hosted.issuer));
    works(&hosted, "");

    // Metadata in the name of an issuer that the user trusts must not send the code elsewhere.
    let hosted = Hosted::start(json!({"issuer": {"issuer": "$SERVER"}}));
    is_refused(&hosted).says("--issuer");
    hosted.run(&format!("login --issuer {}", hosted.url.trim_end_matches("/mcp"))).exits(2);
    assert_eq!(hosted.events("authorize").len(), 0);
}

#[test]
fn a_server_that_wants_a_token_only_for_calls_can_be_logged_in_to() {
    let open = ["server/discover", "initialize", "notifications/initialized", "tools/list", "GET"];
    let hosted = Hosted::approved(json!({"open": open}));
    let mut client = hosted.guard();
    assert!(call(&mut client).unwrap_err().contains("toolvet login"));
    hosted.run("login").exits(0);
    assert_eq!(call(&mut client).unwrap(), "done");
    assert_eq!(hosted.events("run").len(), 1);
}

#[test]
fn the_resource_is_spelled_as_the_server_spells_it() {
    works(&Hosted::start(json!({"resource": {"resource": "$SERVER"}})), "");
}

#[test]
fn a_resource_that_is_not_the_servers_address_must_be_named() {
    let hosted = Hosted::start(json!({"audience": "api://app"}));
    hosted.run("login").exits(2).says("invalid_target").says("--resource");
    works(&hosted, "--resource api://app");

    for other in ["api://app", "$ISSUER/mcp", "$SERVER/mc", "$SERVER/mcp/other"] {
        let hosted = Hosted::start(json!({"resource": {"resource": other}}));
        is_refused(&hosted).says("not its own address").says("--resource");
        assert_eq!(hosted.events("provider").len(), 0);
    }
}

#[test]
fn without_registration_a_given_client_works_on_its_fixed_address() {
    for (mut spec, host) in [
        (json!({"issuer": {"registration_endpoint": null}}), "127.0.0.1"),
        (json!({"registration": "refused"}), "localhost"),
    ] {
        let port = free_port();
        spec["clients"] =
            json!({"app": {"redirect": format!("http://{host}:{port}/callback"), "secret": "correct-horse"}});
        let hosted = Hosted::start(spec);
        is_refused(&hosted).says("registering the client").says("--client-id");
        works(
            &hosted,
            &format!("--client-id app --client-secret-env APP_SECRET --callback-port {port} --callback-host {host}"),
        );
        works(&hosted, "");
    }
}

#[test]
fn a_given_clients_secret_does_not_follow_the_server_to_another_issuer() {
    let (mut hosted, other) =
        (Hosted::start(json!({"clients": {"ci": {"secret": "correct-horse"}}})), Hosted::start(json!({})));
    works(&hosted, "--client-id ci --client-secret-env APP_SECRET --client-credentials");
    hosted.set("resource", json!({"authorization_servers": [other.issuer]}));
    hosted.run("login").exits(2).says("your client is registered with");
}

#[test]
fn a_secret_that_was_not_asked_for_is_sent() {
    works(&Hosted::start(json!({"registration": "secret"})), "");
}

#[test]
fn either_loopback_name_is_found() {
    ["localhost", "127.0.0.1"].iter().for_each(|host| works(&Hosted::start(json!({"redirect_host": host})), ""));
}

#[test]
fn a_provider_without_pkce_is_refused() {
    is_refused(&Hosted::start(json!({"issuer": {"code_challenge_methods_supported": null}})))
        .says("PKCE")
        .says("--bearer-env");
}

#[test]
fn an_address_that_is_no_web_page_is_not_opened() {
    for key in ["authorization_endpoint", "token_endpoint", "registration_endpoint"] {
        let changed = Value::from_iter([(key, "file:///absent")]);
        is_refused(&Hosted::start(json!({"issuer": changed}))).says("only https is used");
    }
}
