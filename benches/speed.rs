//! Times the release binary as a whole process, and prints ratios: `cargo bench --bench speed`.
//!
//! `TOOLVET_BENCH_DATA` is a JSON Lines file of `{"server", "tools"}` records, or a folder of such files; without it
//! the corpus is used. `TOOLVET_BENCH_PEERS` has one shell command a line that scans the file `$1` with another
//! scanner and prints `{"peer": NAME, "scan_seconds": N}`.

#[path = "support/median.rs"]
mod median;
#[path = "support/memory.rs"]
mod memory;

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use flate2::{Compression, write::GzEncoder};
use median::median;
use serde_json::{Value, json};
use walkdir::WalkDir;

const RUNS: usize = 9;
const ROUNDS: usize = 7;
const FEW_RUNS: usize = 3;

struct Bench(tempfile::TempDir);

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes JSON Lines, and returns their size.
    fn write(&self, name: &str, servers: impl Iterator<Item = Value>) -> f64 {
        let mut file = BufWriter::new(fs::File::create(self.path(name)).unwrap());
        servers.for_each(|server| writeln!(file, "{server}").unwrap());
        file.into_inner().unwrap().metadata().unwrap().len() as f64
    }

    /// `words` may end in `< FILE`.
    fn command(&self, words: &str) -> Command {
        let (words, input) = words.split_once(" < ").map_or((words, None), |(words, input)| (words, Some(input)));
        let mut command = Command::new(env!("CARGO_BIN_EXE_toolvet"));
        command.args(words.split(' ')).current_dir(self.0.path()).stdout(Stdio::null()).stderr(Stdio::null());
        command.stdin(input.map_or(Stdio::null(), |input| fs::File::open(self.path(input)).unwrap().into()));
        command
    }

    /// The median seconds of a command, from start to exit.
    fn time(&self, runs: usize, words: &str) -> f64 {
        median((0..runs).map(|_| {
            drop(fs::remove_file(self.path("fresh.lock")));
            let (mut command, start) = (self.command(words), Instant::now());
            let status = command.status().unwrap().code();
            assert!(matches!(status, Some(0 | 1)), "`toolvet {words}` ended with {status:?}");
            start.elapsed().as_secs_f64()
        }))
    }

    fn peak_megabytes(&self, words: &str) -> usize {
        let (mut child, mut peak) = (self.command(words).spawn().unwrap(), 0);
        while child.try_wait().unwrap().is_none() {
            peak = memory::peak_kilobytes(child.id()).unwrap_or(peak);
            thread::sleep(Duration::from_millis(2));
        }
        peak / 1000
    }
}

fn row(work: &str, seconds: f64, note: impl std::fmt::Display) {
    println!("{work:44} {:9.1} ms   {note}", seconds * 1000.0);
}

/// `count` servers under new names, taken from `servers` in turn.
fn repeated(servers: &[Value], count: usize) -> impl Iterator<Item = Value> {
    servers
        .iter()
        .cycle()
        .take(count)
        .enumerate()
        .map(|(number, server)| json!({"server": format!("s{number}"), "tools": server["tools"]}))
}

fn main() {
    let data = env::var_os("TOOLVET_BENCH_DATA")
        .map_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/train/tools"), PathBuf::from);
    let files = WalkDir::new(data).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let text: String = files
        .filter(|path| path.extension().is_some_and(|it| it == "jsonl"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let servers: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let bench = Bench(tempfile::tempdir().unwrap());
    fs::write(bench.path("all.jsonl"), &text).unwrap();
    let tools: usize = servers.iter().map(|server| server["tools"].as_array().unwrap().len()).sum();
    println!("{tools} tools of {} servers, {:.1} MB\n", servers.len(), text.len() as f64 / 1e6);
    let plain = beside_peers(&bench, tools);
    other_commands(&bench, &servers, plain);
    other_inputs(&bench, &servers);
}

/// The machine's speed drifts, so every round times toolvet and each peer in turn.
fn beside_peers(bench: &Bench, tools: usize) -> f64 {
    let peers = env::var("TOOLVET_BENCH_PEERS").unwrap_or_default();
    let (mut one, mut two, mut by_peer) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for _ in 0..ROUNDS {
        one.push(bench.time(FEW_RUNS, "scan all.jsonl --format jsonl -j1"));
        two.push(bench.time(FEW_RUNS, "scan all.jsonl --format jsonl -j2"));
        for peer in peers.lines() {
            let output = Command::new("sh").args(["-c", peer, "peer"]).arg(bench.path("all.jsonl")).output().unwrap();
            let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{peer}: {output:?}"));
            by_peer.entry(report["peer"].to_string()).or_default().push(report["scan_seconds"].as_f64().unwrap());
        }
    }
    let (plain, two) = (median(one), median(two));
    row("scan, one thread", plain, format_args!("{:.0} tools a second", tools as f64 / plain));
    for (name, seconds) in by_peer.into_iter().map(|(name, seconds)| (name, median(seconds))) {
        let ratio = format_args!("toolvet is {:.1} times as fast", seconds / plain);
        row(&format!("peer {name}, without its start-up"), seconds, ratio);
    }
    row("scan, two threads", two, format_args!("{:.2} times as fast as one", plain / two));
    let small = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/lists/notes.json");
    fs::copy(small, bench.path("small.json")).unwrap();
    row("one small server with findings", bench.time(10 * RUNS, "scan small.json"), "");
    plain
}

fn other_commands(bench: &Bench, servers: &[Value], plain: f64) {
    let beside = |work: &str, words: &str, plain: f64| {
        let seconds = bench.time(RUNS, &format!("{words} -j1"));
        row(work, seconds, format_args!("{:.2} times the plain scan", seconds / plain));
    };
    for format in ["text", "json", "sarif", "markdown", "html"] {
        beside(&format!("--format {format}"), &format!("scan all.jsonl --format {format}"), plain);
    }
    fs::write(bench.path("pack.yaml"), user_pack(servers)).unwrap();
    beside("1,000 more rules", "scan all.jsonl --format jsonl --rules pack.yaml", plain);
    fs::write(bench.path("one.yaml"), include_str!("../examples/lists/house-rules.yaml")).unwrap();
    beside("one rule in all", "scan all.jsonl --format jsonl --no-builtin-rules --rules one.yaml", plain);

    bench.write("old.jsonl", repeated(servers, 2000));
    let edit = |(number, mut server): (usize, Value)| {
        if number % 20 == 0
            && let Some(tool) = server["tools"].get_mut(0)
        {
            tool["description"] = json!("Does something else now.");
        }
        server
    };
    bench.write("new.jsonl", repeated(servers, 2000).enumerate().map(edit));
    let reword = |mut server: Value| {
        for tool in server["tools"].as_array_mut().unwrap() {
            tool["description"] = json!(format!("{} Version two.", tool["description"].as_str().unwrap_or_default()));
        }
        server
    };
    bench.write("reworded.jsonl", repeated(servers, 2000).map(reword));
    let plain = bench.time(RUNS, "scan new.jsonl --format jsonl -j1");
    let approve = "approve old.jsonl --reviewer bench --accept-findings benchmark --yes";
    bench.time(1, approve);
    beside("2,000 servers: --together", "scan new.jsonl --format jsonl --together", plain);
    beside("2,000 servers: --reference", "scan new.jsonl --format jsonl --reference old.jsonl", plain);
    beside("2,000 servers: verify, 5% changed", "verify new.jsonl", plain);
    beside("2,000 servers: diff, 5% changed", "diff old.jsonl new.jsonl", plain);
    beside("2,000 servers: verify, every tool changed", "verify reworded.jsonl", plain);
    beside("2,000 servers: the same as JSON", "verify reworded.jsonl --format json", plain);
    beside("2,000 servers: diff, every tool changed", "diff old.jsonl reworded.jsonl", plain);
    beside("2,000 servers: approve", &format!("{approve} --lock fresh.lock"), plain);
}

/// Rules on words that the data really has, so that they are looked at and some fire.
fn user_pack(servers: &[Value]) -> String {
    let tools = servers.iter().flat_map(|server| server["tools"].as_array().unwrap());
    let words = tools.filter_map(|tool| tool["description"].as_str()).flat_map(str::split_whitespace);
    let words: BTreeSet<_> =
        words.filter(|word| word.len() > 5 && word.bytes().all(|byte| byte.is_ascii_lowercase())).collect();
    let words = Vec::from_iter(words);
    let rule = |number: usize| {
        let [a, b, c] = [7, 13, 29].map(|step| words[(number * step + step) % words.len()]);
        format!(
            "  - id: bench/r{number}\n    severity: medium\n    summary: A rule\n    why: A reason.\n    fix: A remedy.\n    \
             match: {{sentence: [$must|{a}, 4, {b}, 4, {c}]}}\n    examples: {{flags: [must {b} {c}], passes: [{c}]}}\n"
        )
    };
    format!("rules:\n{}", (0..1000).map(rule).collect::<String>())
}

fn other_inputs(bench: &Bench, servers: &[Value]) {
    // Cut to three tools each, 200,000 servers still fit a temporary folder.
    let cut = |server: &Value| json!({"tools": server["tools"].as_array().unwrap().iter().take(3).collect::<Vec<_>>()});
    let small: Vec<_> = servers.iter().map(cut).collect();
    let scan = |input: &str| format!("scan --format jsonl -j1 {input}");
    let bytes = bench.write("20k.jsonl", repeated(&small, 20_000));
    let lines = bench.time(FEW_RUNS, &scan("20k.jsonl"));
    row(
        "20,000 servers, JSON Lines",
        lines,
        format_args!("{:.0} MB, peak {} MB", bytes / 1e6, bench.peak_megabytes(&scan("20k.jsonl"))),
    );
    bench.write("200k.jsonl", repeated(&small, 200_000));
    let many = bench.time(FEW_RUNS, &scan("200k.jsonl"));
    row(
        "200,000 servers",
        many,
        format_args!("{:.1} times as long, peak {} MB", many / lines, bench.peak_megabytes(&scan("200k.jsonl"))),
    );

    let per_byte = |work: &str, input: &str, its_bytes: f64| {
        let seconds = bench.time(FEW_RUNS, &scan(input));
        row(work, seconds, format_args!("{:.2} times JSON Lines, per byte", seconds / its_bytes / (lines / bytes)));
    };
    per_byte(
        "20,000 servers, one document",
        "20k.json",
        bench.write("20k.json", [repeated(&small, 20_000).collect()].into_iter()),
    );
    fs::create_dir(bench.path("files")).unwrap();
    let files = repeated(&small, 20_000)
        .enumerate()
        .map(|(number, server)| bench.write(&format!("files/{number}.json"), [server].into_iter()));
    per_byte("20,000 files", "files", files.sum());
    let mut gzip = GzEncoder::new(fs::File::create(bench.path("20k.jsonl.gz")).unwrap(), Compression::default());
    gzip.write_all(&fs::read(bench.path("20k.jsonl")).unwrap()).and_then(|()| gzip.try_finish()).unwrap();
    per_byte("gzip", "20k.jsonl.gz", bytes);
    per_byte("standard input", "- < 20k.jsonl", bytes);
    let is_chinese =
        |server: &&Value| server["tools"][0]["description"].as_str().is_some_and(|text| text.contains('的'));
    let chinese: Vec<_> = small.iter().filter(is_chinese).cloned().collect();
    if !chinese.is_empty() {
        per_byte("Chinese text", "chinese.jsonl", bench.write("chinese.jsonl", repeated(&chinese, 20_000)));
    }
}
