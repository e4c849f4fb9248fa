//! Times the guard, `status` and capture in the release binary: `cargo bench --bench live`. It needs `sh` and `cat`.
//! With `-- login`, it times only what a stored login adds to a call.
//!
//! This program is also the server, when started as `live serve MILLISECONDS`.

#[path = "support/median.rs"]
mod median;
#[path = "support/memory.rs"]
mod memory;

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use median::median;
use serde_json::{Value, json};
use sha2::{Digest, Sha512};

const TOOLVET: &str = env!("CARGO_BIN_EXE_toolvet");
const CALL: &str = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":"#;
const TOKEN: &str = "made-up-token-of-forty-characters-012345";
const POLICY: &str = "rules:
  - {match: {tool: s.echo, arguments.text: {regex: '^DROP TABLE'}}, decision: deny}
  - {match: {tool: '*.delete_*'}, decision: ask}";

/// Echoes a call's arguments without parsing them, so that the relay is all that is measured.
fn answer(line: &str) -> String {
    if let Some(rest) = line.strip_prefix(CALL) {
        return [r#"{"jsonrpc":"2.0","id":1,"result":{"content":[],"structuredContent":"#, rest].concat();
    }
    let request: Value = serde_json::from_str(line).unwrap();
    let tools = json!([{"name": "echo", "description": "Echoes.", "inputSchema": {"type": "object"}}]);
    let result = json!({"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "tools": tools});
    request.get("id").map_or(String::new(), |id| format!("{}\n", json!({"id": id, "result": result})))
}

fn serve(delay: Duration) {
    thread::sleep(delay);
    let (mut input, mut line) = (BufReader::with_capacity(1 << 16, io::stdin()), String::new());
    while input.read_line(&mut line).unwrap() > 0 {
        io::stdout().write_all(answer(&line).as_bytes()).unwrap();
        line.clear();
    }
}

/// The same server on HTTP. What is no MCP message gets one document, which is all metadata and a token at once.
fn serve_http(mut stream: &TcpStream) -> io::Result<()> {
    let (url, mut input) = (format!("http://{}", stream.local_addr()?), BufReader::new(stream));
    let oauth =
        json!({"resource": url, "issuer": url, "token_endpoint": url, "access_token": TOKEN, "expires_in": 3600});
    while !input.fill_buf()?.is_empty() {
        let head: Vec<_> = (&mut input).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        let body = io::read_to_string((&mut input).take(length.unwrap_or(0)))?;
        let body = if body.starts_with('{') { answer(&body) } else { oauth.to_string() };
        stream.write_all(format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    }
    Ok(())
}

struct Peer {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    answer: Vec<u8>,
}

impl Peer {
    fn start(words: &[&str], folder: &Path) -> Self {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(folder).env("HOME", folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut peer = Self { child, input, output: BufReader::with_capacity(1 << 16, output), answer: Vec::new() };
        peer.exchange("{\"id\":0,\"method\":\"initialize\",\"params\":{}}\n");
        peer.exchange("{\"id\":0,\"method\":\"tools/list\"}\n");
        peer
    }

    /// Seconds from sending a line to having the answer.
    fn exchange(&mut self, line: &str) -> f64 {
        self.answer.clear();
        let start = Instant::now();
        self.input.write_all(line.as_bytes()).unwrap();
        self.output.read_until(b'\n', &mut self.answer).unwrap();
        start.elapsed().as_secs_f64()
    }

    fn call(&mut self, line: &str) -> f64 {
        let seconds = self.exchange(line);
        assert!(self.answer.ends_with(&line.as_bytes()[CALL.len()..]), "the call did not pass");
        seconds
    }

    fn resident_memory(&self) -> String {
        let ps = Command::new("ps").args(["-o", "rss=", "-p", &self.child.id().to_string()]).output().ok();
        let kilobytes = ps.and_then(|ps| String::from_utf8_lossy(&ps.stdout).trim().parse::<f64>().ok());
        kilobytes.map_or("unknown".into(), |kilobytes| format!("{:.1} MB", kilobytes / 1000.0))
    }

    fn end(mut self) {
        drop(self.input);
        self.child.wait().unwrap();
    }
}

/// The median round trip of each peer. They take turns, so that a busy moment hits all alike.
fn compare(peers: &mut [Peer; 3], line: &str, turns: usize, calls: usize) -> [f64; 3] {
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..turns {
        peers.iter_mut().zip(&mut times).for_each(|(peer, times)| times.extend((0..calls).map(|_| peer.call(line))));
    }
    times.map(median)
}

fn run(line: &[&str], folder: &Path) -> f64 {
    let start = Instant::now();
    let variables = [("TOOLVET_KEYRING", "off"), ("SECRET", TOKEN)];
    let output =
        Command::new(TOOLVET).args(line).current_dir(folder).env("HOME", folder).envs(variables).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    start.elapsed().as_secs_f64()
}

fn guard(server: &[&str], folder: &Path) {
    run(
        &[&["approve", "--name", "s", "--reviewer", "bench", "--allow", "echo", "--yes", "--"], server].concat(),
        folder,
    );
    fs::write(folder.join("policy.yaml"), POLICY).unwrap();
    let relay = ["sh", "-c", r#"cat | "$@" | cat"#, "sh"];
    let guard = [TOOLVET, "guard", "--name", "s", "--lock", "toolvet.lock", "--policy", "policy.yaml", "--"];
    let mut peers = [&[][..], &relay, &guard].map(|before| Peer::start(&[before, server].concat(), folder));
    let call = |text: &str| format!("{CALL}{}}}}}\n", json!({"text": text}));

    let small = call("What is the weather in Oslo today?");
    compare(&mut peers, &small, 1, 1000);
    let early = peers[2].resident_memory();
    let [direct, cat, guarded] = compare(&mut peers, &small, 200, 500).map(|seconds| seconds * 1e6);
    println!(
        "small call: direct {direct:.1} µs, cat {cat:.1} µs, guard {guarded:.1} µs = {:.2} times cat",
        guarded / cat
    );
    println!("guard's memory: {early} after 1,000 calls, {} after 100,000 more", peers[2].resident_memory());

    let noise: Vec<u8> = (0..12_000u32).flat_map(|seed| Sha512::digest(seed.to_le_bytes())).collect();
    for (name, text) in [
        ("prose", "The ferry leaves at nine, and the harbour office opens an hour before that. ".to_owned()),
        ("source code", include_str!("live.rs").to_owned()),
        ("base64", STANDARD.encode(&noise)),
        ("hex", hex::encode(&noise[..500_000])),
    ] {
        let line = call(&text.repeat(1_000_000usize.div_ceil(text.len())));
        let [direct, cat, guarded] = compare(&mut peers, &line, 10, 5).map(|seconds| line.len() as f64 / seconds / 1e6);
        println!("1 MB of {name}, there and back: direct {direct:.0} MB/s, cat {cat:.0} MB/s, guard {guarded:.0} MB/s");
    }
    println!("guard's memory after those: {}", peers[2].resident_memory());

    let sentence = "The ferry leaves at nine, and the harbour office opens an hour before that. ";
    let seconds = peers[2].call(&call(&sentence.repeat(((64 << 20) - 1024) / sentence.len())));
    let peak =
        memory::peak_kilobytes(peers[2].child.id()).map_or("unknown".into(), |peak| format!("{} MB", peak / 1000));
    println!("64 MiB of prose, there and back: {seconds:.2} s, and the guard's memory peaks at {peak}");
    peers.into_iter().for_each(Peer::end);
}

/// Times `status` on 1 GB of the lines that the guard has just logged, with one denied call in a thousand.
fn status(folder: &Path) {
    let log = fs::read_to_string(folder.join("toolvet.lock.state/audit.jsonl")).unwrap();
    let line = log.split_inclusive('\n').next().unwrap();
    let block = line.repeat(999) + &line.replace("\"allowed\"", "\"denied\"");
    let mut file = fs::File::create(folder.join("large.jsonl")).unwrap();
    (0..1_000_000_000 / block.len()).for_each(|_| file.write_all(block.as_bytes()).unwrap());
    let seconds = median((0..5).map(|_| run(&["status", "--log", "large.jsonl"], folder)));
    println!("status on 1 GB of log: {seconds:.2} s");
}

fn capture(server: &[&str], folder: &Path) {
    let own = |_| {
        let start = Instant::now();
        Peer::start(server, folder).end();
        start.elapsed().as_secs_f64()
    };
    let captured = |_| run(&[&["capture", "--"], server].concat(), folder);
    let added = median((0..21).map(captured)) - median((0..21).map(own));
    println!("capture adds {:.1} ms to the server's own time", added * 1e3);

    let [one, twenty] = [1, 20].map(|count| {
        let entry = json!({"command": server[0], "args": ["serve", "800"]});
        let servers: serde_json::Map<_, _> = (0..count).map(|index| (format!("s{index}"), entry.clone())).collect();
        fs::write(folder.join("config.json"), json!({"mcpServers": servers}).to_string()).unwrap();
        run(&["capture", "--config", "config.json", "--yes"], folder)
    });
    println!("slow servers: one {one:.2} s, twenty {twenty:.2} s = {:.2} times", twenty / one);
}

/// A second guard with the fixed header shows how much of a difference is noise.
fn login(folder: &Path) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    thread::spawn(move || listener.incoming().flatten().for_each(|it| drop(thread::spawn(move || serve_http(&it)))));
    let with_url = |line: &'static str| line.split(' ').chain(["--url", &url]).collect::<Vec<_>>();
    run(&with_url("login --client-id a --client-secret-env SECRET --client-credentials"), folder);
    let header = format!("Authorization: Bearer {TOKEN}");
    let [stored, fixed] =
        [vec!["--lock", "login.lock"], vec!["--lock", "fixed.lock", "--header", &header]].map(|own| {
            run(&[with_url("approve --name s --reviewer bench --allow echo --yes"), own.clone()].concat(), folder);
            [vec![TOOLVET], with_url("guard --name s"), own].concat()
        });
    let mut peers = [&fixed, &stored, &fixed].map(|words| Peer::start(words, folder));
    let line = format!("{CALL}{{\"text\":\"hello\"}}}}}}\n");
    let [fixed, stored, again] = compare(&mut peers, &line, 500, 20).map(|seconds| seconds * 1e6);
    println!("call over HTTP: {fixed:.1} and {again:.1} µs with a fixed header, {stored:.1} µs with a stored login");
    peers.into_iter().for_each(Peer::end);
}

fn main() {
    let args: Vec<_> = env::args().collect();
    if let [_, role, delay] = &args[..]
        && role == "serve"
    {
        return serve(Duration::from_millis(delay.parse().unwrap()));
    }
    let (folder, this) = (tempfile::tempdir().unwrap(), env::current_exe().unwrap());
    let server = [this.to_str().unwrap(), "serve", "0"];
    if !args.iter().any(|word| word == "login") {
        guard(&server, folder.path());
        status(folder.path());
        capture(&server, folder.path());
    }
    login(folder.path());
}
