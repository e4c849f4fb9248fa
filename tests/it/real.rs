//! The official servers and clients. `tests/real/install.sh` installs them, and `-- --ignored` runs these tests.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    sync::LazyLock,
    time::Duration,
};

use serde_json::{Value, json};

use crate::support::{
    BINARY, REPOSITORY, Run, Sandbox,
    client::{LOCK, words},
    mock::eventually,
};

/// Where the programs are, with our scripts copied beside them: Node looks for packages next to a script.
static REAL: LazyLock<String> = LazyLock::new(|| {
    let folder = format!("{REPOSITORY}/target/real");
    for script in ["client.mjs", "server.mjs", "loopback.cjs", "client.py", "server.py"] {
        let copied = fs::copy(format!("{REPOSITORY}/tests/real/{script}"), format!("{folder}/{script}"));
        copied.expect("run tests/real/install.sh first");
    }
    folder
});

const PYTHON_CLIENT: &str = "@/python-sdk2/bin/python @/client.py";
const TYPESCRIPT_CLIENT: &str = "node @/client.mjs";
const EVERYTHING: &str = "node -r @/loopback.cjs @/node_modules/.bin/mcp-server-everything";
const BOTH: &[&str] = &["legacy", "modern"];

fn command(line: &str) -> Vec<String> {
    line.split(' ').map(|word| word.replace('@', &REAL)).collect()
}

struct Listening(Child);

impl Drop for Listening {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Starts an HTTP server with a bare environment, since server-everything has a tool that returns it.
fn listen(line: &str, path: &str) -> (Listening, String) {
    let [port, provider] =
        [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|it| it.local_addr().unwrap().port());
    let words = command(line);
    let mut server = Command::new(&words[0]);
    server.args(&words[1..]).env_clear().env("PATH", std::env::var("PATH").unwrap());
    server.envs(
        [("PORT", port), ("MCP_PORT", port), ("MCP_AUTH_PORT", provider)].map(|(name, it)| (name, it.to_string())),
    );
    let server = Listening(server.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    eventually("the server listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    (server, format!("http://127.0.0.1:{port}{path}"))
}

/// Captures and approves a server, and has both clients make `calls` with and without the guard, in each of `eras`.
fn check(line: &str, path: &str, eras: &[&str], tools: usize, calls: Value) {
    let listening = (!path.is_empty()).then(|| listen(line, path));
    let direct = listening.as_ref().map_or_else(|| command(line), |(_, url)| vec![url.clone()]);
    let source = [vec![if path.is_empty() { "--" } else { "--url" }.to_owned()], direct.clone()].concat();
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run(words("capture --name s", &source)).exits(0).json()["tools"].as_array().unwrap().len(),
        tools
    );
    let asked = calls[0][0].as_str().unwrap();
    sandbox
        .run(words(&format!("approve --name s --reviewer ada --yes --accept-findings test --ask {asked}"), &source))
        .exits(0);
    sandbox.run(words("verify --name s", &source)).exits(0);

    let guarded = [BINARY, "guard", "--name", "s", "--lock", LOCK].map(String::from);
    for (client, era) in
        [PYTHON_CLIENT, TYPESCRIPT_CLIENT].into_iter().flat_map(|client| eras.iter().map(move |era| (client, era)))
    {
        let see = |target: &[String]| {
            let words = command(client);
            let mut client = assert_cmd::Command::new(&words[0]);
            client.args(&words[1..]).args([era, &*calls.to_string()]).args(target).current_dir(sandbox.root());
            Run::of(client.env("HOME", sandbox.home()).timeout(Duration::from_secs(120))).exits(0).json()
        };
        let (expected, mut seen) = (see(&direct), see(&[&guarded[..], &source].concat()));
        let questions = seen["questions"].as_array_mut().unwrap();
        assert!(questions[0].as_str().unwrap().contains(asked));
        questions.retain(|question| !question.as_str().unwrap().starts_with("toolvet:"));
        assert_eq!(seen, expected, "{client} {era}");
        assert_eq!(seen["version"] == "2026-07-28", *era == "modern");
    }
    assert_eq!(sandbox.logged("quarantined"), [] as [Value; 0]);
}

/// One test for each row: the command, the URL's path unless it is on stdio, its eras and tools, and the calls.
macro_rules! servers {
    ($($name:ident: $line:expr, $path:expr, $eras:expr, $tools:expr, $calls:expr;)*) => {$(
        #[test]
        #[ignore = "needs tests/real/install.sh"]
        fn $name() {
            check(&$line, $path, $eras, $tools, $calls);
        }
    )*};
}

fn sums() -> Value {
    json!([["add", {"a": 1, "b": 2}]])
}

fn everything() -> Value {
    json!([
        ["get-sum", {"a": 1, "b": 2}],
        ["get-tiny-image", {}],
        ["trigger-long-running-operation", {"duration": 0.2, "steps": 2}],
        ["trigger-elicitation-request", {}],
    ])
}

servers! {
    everything_on_stdio: EVERYTHING, "", &["legacy"], 17, everything();
    everything_on_http: format!("{EVERYTHING} streamableHttp"), "/mcp", &["legacy"], 17, everything();
    everything_on_sse: format!("{EVERYTHING} sse"), "/sse", &["legacy"], 17, everything();
    filesystem: "@/node_modules/.bin/mcp-server-filesystem .", "", &["legacy"], 14, json!([["read_text_file", {"path": LOCK}]]);
    memory: "@/node_modules/.bin/mcp-server-memory", "", &["legacy"], 9, json!([["read_graph", {}]]);
    time: "@/python-sdk2/bin/mcp-server-time", "", BOTH, 2,
        json!([["convert_time", {"source_timezone": "UTC", "time": "12:00", "target_timezone": "Asia/Tokyo"}]]);
    python_2_on_stdio: "@/python-sdk2/bin/python @/server.py stdio", "", BOTH, 2, sums();
    python_2_on_http: "@/python-sdk2/bin/python @/server.py streamable-http", "/mcp", BOTH, 2, sums();
    python_1_on_http: "@/python-sdk1/bin/python @/server.py streamable-http", "/mcp", &["legacy"], 2, sums();
    python_1_on_sse: "@/python-sdk1/bin/python @/server.py sse", "/sse", &["legacy"], 2, sums();
    typescript_2_on_stdio: "node @/server.mjs", "", BOTH, 2, sums();
}

#[test]
#[ignore = "needs tests/real/install.sh"]
fn the_typescript_oauth_example_is_vetted_wrapped_and_called() {
    let example = format!("{}/node_modules/@modelcontextprotocol/sdk/dist/esm/examples/server", *REAL);
    let sandbox = Sandbox::new();
    sandbox.write("example.mjs", format!("await import({});", json!(format!("{example}/simpleStreamableHttp.js"))));
    let line = format!("node -r @/loopback.cjs {}/example.mjs --oauth --oauth-strict", sandbox.root().display());
    let (_server, url) = listen(&line, "/mcp");
    let url = url.replace("127.0.0.1", "localhost");
    let run = |line: &str| Run::of(sandbox.command().args(line.split(' ')).env("BROWSER", crate::hosted::browser()));
    sandbox.write("c.json", json!({"mcpServers": {"s": {"url": url}}}).to_string());

    run(&format!("vet --name s --url {url}")).exits(2).says("toolvet login");
    run(&format!("login --url {url}")).exits(0);
    run(&format!("vet --name s --url {url}")).exits(0).says("greet");
    run(&format!("approve --name s --reviewer ada --yes --allow greet --url {url}")).exits(0);
    run(&format!("wrap --config c.json --lock {LOCK} --reviewer ada --yes")).exits(0);
    let entry = serde_json::from_str::<Value>(&sandbox.read("c.json")).unwrap()["mcpServers"]["s"].take();
    let guard = [&entry["command"]].into_iter().chain(entry["args"].as_array().unwrap());
    let (words, calls) = (command(TYPESCRIPT_CLIENT), json!([["greet", {"name": "Ada"}]]).to_string());
    let mut client = assert_cmd::Command::new(&words[0]);
    client.args([&words[1], "legacy", &calls]).args(guard.map(|word| word.as_str().unwrap()));
    let seen = Run::of(client.env("HOME", sandbox.home()).timeout(Duration::from_secs(120))).exits(0).json();
    assert_eq!(seen["tools"]["tools"].as_array().unwrap().len(), 7);
    assert_eq!(seen["results"][0]["content"][0]["text"], "Hello, Ada!");
}
