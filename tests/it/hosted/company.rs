//! Behind a company's proxy and certificate authority. The proxy is the test's own, and leads only to itself.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::json;

use crate::support::{
    REPOSITORY, Run, Sandbox,
    client::words,
    mock::{Mock, PYTHON, tool},
};

#[test]
fn a_proxy_and_its_certificate_are_used() {
    let (sandbox, mut mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("t", "Adds.")]})));
    let mut proxy = Command::new(&*PYTHON);
    proxy.arg(format!("{REPOSITORY}/tests/mock/proxy.py")).arg(mock.listen("http")).current_dir(sandbox.root());
    let (mut proxy, mut address) = (proxy.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(), String::new());
    BufReader::new(proxy.stdout.take().unwrap()).read_line(&mut address).unwrap();
    assert!(address.starts_with("http://127.0.0.1:"), "this test needs openssl");
    let scan = |certificates: &str| {
        let mut command = sandbox.command();
        command.env("HTTPS_PROXY", address.trim()).env("NO_PROXY", "").env("NODE_EXTRA_CA_CERTS", certificates);
        Run::of(command.args(["scan", "--url", "https://server.invalid/mcp"]))
    };
    scan("").exits(2).says("certificate").says("NODE_EXTRA_CA_CERTS");
    scan("absent.pem").exits(2).says("NODE_EXTRA_CA_CERTS names absent.pem");
    scan("authority.pem").exits(0);
    proxy.wait().unwrap();
}

#[test]
fn a_started_server_gets_the_variables_for_both_unless_they_hold_a_password() {
    let (sandbox, mut mock) = (Sandbox::new(), Mock::new(json!({"tools": [tool("t", "Adds.")]})));
    let variables = [("HTTPS_PROXY", "http://127.0.0.1:1"), ("NODE_EXTRA_CA_CERTS", "/company.pem")];
    Run::of(
        sandbox
            .command()
            .envs(variables)
            .env("HTTP_PROXY", "http://ada:horse@127.0.0.1:1")
            .args(words("capture --no-sandbox", &mock.source("stdio"))),
    )
    .exits(0);
    variables.iter().for_each(|(name, value)| assert_eq!(mock.starts()[0]["env"][name], *value));
    assert!(mock.starts()[0]["env"].get("HTTP_PROXY").is_none());
}
