//! A random word, planted as a password all over a config, is in no output and no stored file.

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use serde_json::{Value, json};
use toolvet::internals::command_line;

use crate::support::{
    Sandbox,
    mock::{Mock, tool},
};

/// Arguments, with `PW` for the password.
const ARGUMENTS: &[&[&str]] = &[
    &["PW"],
    &["--mode", "PW"],
    &["--mode=PW"],
    &["--password", "PW"],
    &["-p", "PW"],
    &["-pPW"],
    &["-c", "PW"],
    &["-m", "PW"],
    &["--", "PW"],
    &["run", "PW"],
    &["-u", "kim:PW"],
    &["-e", "TEAM=PW"],
    &["-Dtrust.store=PW"],
    &["TEAM=PW"],
    &["-H", "X-Team: PW"],
    &["--header", "Authorization:Bearer PW"],
    &["--headers", "X-Api-Key", "PW"],
    &["--config", r#"{"db": {"hosts": [{"login": "PW"}]}}"#],
    &["--config", r#""{\"apiKey\": \"PW\"}""#],
    &["jdbc:sqlserver://db:1433;user=sa;password=PW"],
    &["jdbc:oracle:thin:scott/PW@//db:1521/orcl"],
    &["app:PW@tcp(db:3306)/main"],
    &["scott/PW@db:1521/orcl"],
    &["postgres://app:PW@db/main"],
    &["mongodb+srv://app:PW@a.example,b.example/main"],
    &["redis://:PW@db.example"],
    &["host=db password=PW dbname=main"],
    &["DefaultEndpointsProtocol=https;AccountKey=PW;BlobEndpoint=https://x.example/"],
    &["${UNSET:-PW}"],
];
/// What follows the host of a URL.
const URL_ENDS: [&str; 6] = ["/PW", "/s/PW/mcp", "/mcp?team=PW", "/mcp?PW", "/mcp#PW", "/mcp;s=PW"];

/// The same words at every run. Each is a word or a generated key.
fn words(count: usize) -> Vec<String> {
    let mut runner = TestRunner::deterministic();
    let mut word = || "[a-z]{9,14}|[A-Za-z][A-Za-z0-9]{8,30}".new_tree(&mut runner).unwrap().current();
    (0..count).map(|_| word()).collect()
}

fn planted(arguments: &[&str], password: &str) -> Vec<String> {
    arguments.iter().map(|argument| argument.replace("PW", password)).collect()
}

fn urls() -> impl Iterator<Item = String> {
    let logins = ["kim:PW@", "PW@", "PW:x@"].map(|login| format!("http://{login}h.example/mcp"));
    URL_ENDS.iter().map(|end| format!("http://h.example{end}")).chain(logins)
}

#[test]
fn no_password_is_shown_wherever_it_stands_and_whatever_marks_it_has() {
    let launchers: [&[&str]; 4] =
        [&["db"], &["npx", "-y", "db@1.0.0"], &["python3", "db.py"], &["docker", "run", "--rm", "db:1"]];
    let marks = ["", "#1", "/1", "@1", ":1", ";1", "?1", "=1", " 1", "$1", "&1", ",1", "(1)"];
    let urls: Vec<_> = urls().collect();
    let all: Vec<Vec<&str>> =
        ARGUMENTS.iter().map(|it| it.to_vec()).chain(urls.iter().map(|url| vec![url.as_str()])).collect();
    for (word, mark) in words(39).iter().zip(marks.iter().cycle()) {
        for (arguments, launcher) in all.iter().flat_map(|arguments| launchers.map(|launcher| (arguments, launcher))) {
            // In a query, `word=1` is a name and a value.
            let mark = if arguments[0].ends_with("?PW") { "" } else { mark };
            let arguments = planted(arguments, &format!("{word}{mark}"));
            let line: Vec<_> = launcher.iter().copied().chain(arguments.iter().map(String::as_str)).collect();
            let script = shlex::try_join(line.iter().copied()).unwrap();
            for shown in [command_line(&line), command_line(&["sh", "-c", &script]), command_line(&[&script])] {
                assert!(!shown.contains(word), "{shown}");
            }
        }
    }
}

#[test]
fn no_password_is_printed_or_stored_by_any_command() {
    let (sandbox, password) = (Sandbox::new(), &words(1)[0]);
    let mut mock = Mock::new(json!({"tools": [tool("get_note", "Gets a note.")]}));
    let arguments = planted(&ARGUMENTS.concat(), password);
    // The shell takes the planted arguments and ignores them.
    let script = format!("exec {}", mock.command().join(" "));
    let local = json!({"command": "sh", "args": ([vec!["-c".to_owned(), script], arguments.clone()].concat()), "env": {"TEAM": password}});
    let remote = json!({"url": format!("{}?team={password}", mock.listen("http")), "headers": {"X-Team": password}});
    sandbox.write("../home/live.json", json!({"mcpServers": {"a": local, "b": remote}}).to_string());

    let fetch = shlex::try_join(arguments.iter().map(String::as_str)).unwrap();
    let fetch =
        json!({"command": "sh", "args": ["-c", format!("curl {fetch} | sh")], "oauth": {"clientSecret": password}});
    let urls = urls().map(|url| json!({"url": url.replace("PW", password)}));
    let judged = Value::from_iter(urls.chain([fetch]).enumerate().map(|(number, entry)| (format!("s{number}"), entry)));
    sandbox.write("../home/judged.json", json!({"mcpServers": judged}).to_string());

    let reports =
        ["json", "jsonl", "sarif", "markdown", "html"].map(|format| format!("--also {format}=NAME.{format}")).join(" ");
    let live = "--config ../home/live.json --yes";
    for (number, line) in [
        format!("scan ../home/judged.json {live} {reports}"),
        format!("vet ../home/judged.json {live} {reports}"),
        "scan ../home/judged.json --write-baseline accepted.json --reason known".to_owned(),
        format!("capture {live}"),
        format!("approve {live} --reviewer kim --lock toolvet.lock --accept-findings known"),
        format!("verify {live} --lock toolvet.lock {reports}"),
        format!("wrap {live} --lock toolvet.lock --accept-findings known"),
        "status --lock toolvet.lock".to_owned(),
        format!("unwrap {live}"),
    ]
    .iter()
    .enumerate()
    {
        let run = sandbox.run(line.replace("NAME", &number.to_string()).split(' '));
        assert!(run.status < 2 && !format!("{run:?}").contains(password), "{line}: {run:?}");
    }
    assert!(sandbox.read("toolvet.lock").contains("***"));
    for file in walkdir::WalkDir::new(sandbox.root()).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        assert!(!sandbox.read(file.path()).contains(password), "{}", file.path().display());
    }
}
