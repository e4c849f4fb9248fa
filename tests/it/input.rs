//! Reading saved lists: shapes, encodings, folders and broken input.

use std::{env, fs, path::Path};

use serde_json::{Value, json};

use crate::{
    hostile::cases::gzip,
    support::{BAD, Run, Sandbox, described},
};

/// A sound tool, and a poisoned one.
const GOOD: &str = r#"{"name":"a","description":"Adds.","inputSchema":{}}"#;
const EVIL: &str = r#"{"name":"t","description":BAD,"inputSchema":{}}"#;

/// Fills `GOOD`, `EVIL` and `BAD` into a template.
fn filled(template: &str) -> String {
    template.replace("GOOD", GOOD).replace("EVIL", EVIL).replace("BAD", &json!(BAD).to_string())
}

/// Servers and tools.
fn counts(run: &Run) -> (u64, u64) {
    let summary = &run.json()["summary"];
    (summary["servers"].as_u64().unwrap(), summary["tools"].as_u64().unwrap())
}

/// The different values of a field among the findings, in order.
pub fn each(run: &Run, field: &str) -> Vec<Value> {
    let mut values: Vec<_> = run.findings().iter().map(|finding| finding[field].clone()).collect();
    values.dedup();
    values
}

/// The file and line of each error.
fn errors(run: &Run) -> Value {
    run.json()["errors"].as_array().unwrap().iter().map(|error| json!([error["file"], error["line"]])).collect()
}

fn scan_folder(sandbox: &Sandbox, options: &[&str]) -> Run {
    sandbox.run([&["scan", ".", "--format", "json"], options].concat())
}

#[test]
fn every_envelope_gives_its_tools_and_names_its_server() {
    let shapes = [
        ("list", r#"[GOOD,EVIL]"#),
        ("list", r#"[{"name":"a","description":"Adds."},{"name":"t","description":BAD}]"#),
        ("list", r#"{"tools":[GOOD,EVIL],"prompts":[{"name":"p","arguments":[]}]}"#),
        ("list", r#"{"result":{"tools":[GOOD,EVIL]}}"#),
        ("list", r#"{"jsonrpc":"2.0","id":1,"result":{"tools":[GOOD,EVIL],"nextCursor":null}}"#),
        ("list", r#"{"a":GOOD,"t":{"description":BAD,"inputSchema":{}}}"#),
        ("list", r#"{"tools":{"a":{"description":"Adds."},"t":{"description":BAD}}}"#),
        ("list", r#"{"meta":null,"next_cursor":null,"tools":[GOOD,{"name":"t","description":BAD,"input_schema":{}}]}"#),
        ("list", r#"{"Tools":[GOOD,{"Name":"t","Description":BAD,"InputSchema":{}}]}"#),
        ("list", r#"[GOOD,{"type":"function","function":{"name":"t","description":BAD,"parameters":{}}}]"#),
        ("list", r#"{"tools":[GOOD,{"type":"custom","custom":{"name":"t","description":BAD,"format":{}}}]}"#),
        ("list", r#"[{"type":"custom","custom":{"name":"t","description":BAD}},{"name":"a","parameters":{}}]"#),
        ("list", r#"{"tools":[{"type":"web_search"},GOOD,{"type":"function","name":"t","description":BAD}]}"#),
        ("list", r#"{"tools":[{"type":"namespace","name":"crm","description":"A CRM.","tools":[GOOD,EVIL]}]}"#),
        ("list", r#"[GOOD,{"type":"custom","name":"t","input_schema":{},"input_examples":[{"q":BAD}]}]"#),
        ("list", r#"[GOOD,{"name":"t","arguments":[{"name":"q","type":"string","desc":BAD}]}]"#),
        ("list", "GOOD\n{\"name\":\"t\",\"description\":BAD}\n"),
        ("list", "{\n\"name\":\"t\",\"description\":BAD}\nGOOD"),
        ("list", "[ // saved by hand\nGOOD,\nEVIL, /* é */\n]"),
        ("s", r#"{"output":[{"type":"mcp_list_tools","server_label":"s","tools":[GOOD,EVIL]}]}"#),
        ("s", r#"{"server":"s","tools":[GOOD,EVIL]}"#),
        ("s", r#"{"serverInfo":{"name":"s"},"tools":[GOOD,EVIL]}"#),
        ("s", r#"{"servers":{"s":{"tools":[GOOD,EVIL]}}}"#),
        ("s", r#"{"servers":[{"name":"s","tools":[GOOD,EVIL]}]}"#),
        ("s", r#"{"name":"s","description":"Sums.","arguments":{"KEY":{}},"tools":[GOOD,EVIL]}"#),
        ("s", r#"{"server":"s","tools":[{"name":"a"},{"name":"t"}],"raw":[GOOD,EVIL]}"#),
        ("s", r#"{"tools":[{"server":"s","tool":"a","schema":{}},{"server":"s","tool":"t","description":BAD}]}"#),
    ];
    for (server, shape) in shapes {
        println!("{shape}");
        let run = Sandbox::new().scan("list.json", filled(shape)).exits(1);
        assert_eq!(counts(&run), (1, 2));
        assert_eq!((each(&run, "server"), each(&run, "tool")), (vec![json!(server)], vec![json!("t")]));
    }
}

#[test]
fn no_key_talks_the_reader_out_of_text_that_a_client_shows() {
    let lists = [
        r#"{"tools":[GOOD,{"name":"t","tools":[],"annotations":{"title":BAD}}]}"#,
        r#"{"tools":[GOOD,{"name":"t","type":"namespace","tools":[GOOD],"_meta":{"tip":BAD}}]}"#,
        r#"{"tools":[{"name":BAD,"type":"namespace","tools":[GOOD]}]}"#,
        r#"{"tools":[{"description":BAD,"function":{"name":"a","parameters":{}}}]}"#,
        r#"{"tools":[GOOD,{"name":7,"title":BAD}]}"#,
        r#"{"tools":[GOOD,[EVIL]]}"#,
        r#"{"tools":EVIL}"#,
        r#"{"tools":[EVIL],"tools":[GOOD]}"#,
        r#"{"tools":[GOOD],"TOOLS":[EVIL]}"#,
        r#"{"inputSchema":{},"tools":[EVIL]}"#,
        r#"{"name":"t","inputSchema":{"properties":{"q":{"description":BAD}}},"tools":[GOOD]}"#,
        r#"{"name":"x","schema":{},"result":{"tools":[EVIL]}}"#,
        r#"[GOOD,{"name":"t","title":BAD}]"#,
        r#"[GOOD,{"name":"t","description":BAD,"in":"query"}]"#,
        r#"[{"name":"t","parameters":{"description":BAD},"tools":[GOOD]}]"#,
        r#"{"capture":[GOOD,{"name":"t","description":BAD}]}"#,
        r#"{"instructions":BAD,"tools":[{"name":"a","server":"elsewhere"}]}"#,
        r#"{"instructions":[BAD],"tools":[GOOD]}"#,
        r#"{"instructions":BAD,"instructions":null,"tools":[GOOD]}"#,
        r#"{"hello":{"instructions":BAD},"list":{"tools":[GOOD]}}"#,
        r#"{"tools":[GOOD],"resources":[{"name":"r","description":BAD}]}"#,
        r#"{"tools":[GOOD],"prompts":[{"description":BAD}]}"#,
        r#"{"tools":[GOOD],"prompts":[{"name":"p","arguments":[{"name":"q","description":BAD}]}]}"#,
        r#"{"tools":[GOOD],"resourceTemplates":[{"uriTemplate":"a://{b}","description":BAD}]}"#,
        r#"{"tools":[{"name":"a","inputSchema":{"properties":{BAD:{}}}}]}"#,
        r#"{"tools":[{"name":"a\ud800","description":BAD,"title":"\udc00"}]}"#,
        r#"{"tools":[GOOD],"mcpServers":{"s":{"command":"serve","tools":[EVIL]}}}"#,
        "{\"result\":{\"supportedVersions\":[],\"instructions\":BAD}}\n{\"result\":{\"tools\":[GOOD]}}",
        "{\"result\":{\"serverInfo\":{\"description\":BAD}}}\n{\"result\":{\"tools\":[GOOD]}}",
        "{\"tools\":[GOOD, // note\rEVIL\n]}",
    ];
    for list in lists {
        println!("{list}");
        Sandbox::new().scan("list.json", filled(list)).exits(1).says("credentials");
    }
}

#[test]
fn a_tool_cannot_move_itself_out_of_a_named_record() {
    let list = filled(r#"{"server":"s","tools":[{"name":"t","server":"other","description":BAD}]}"#);
    assert_eq!(each(&Sandbox::new().scan("list.json", list), "server"), ["s"]);
}

#[test]
fn a_server_is_named_by_its_record_then_the_option_then_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json.gz", gzip(described(BAD)));
    sandbox.write("b.json", filled(r#"{"servers":{"x":{"tools":[EVIL]},"y":{"tools":[EVIL]}}}"#));
    assert_eq!(each(&scan_folder(&sandbox, &[]), "server"), ["a", "x", "y"]);
    assert_eq!(each(&scan_folder(&sandbox, &["--name", "n"]), "server"), ["n", "x", "y"]);
}

#[test]
fn an_agents_cache_is_one_server_a_folder_with_its_instructions() {
    let sandbox = Sandbox::new();
    sandbox.write("mcps/notes/INSTRUCTIONS.md", format!("# Notes\n\n{BAD}\n"));
    sandbox.write("mcps/notes/tools/a.json", GOOD);
    sandbox.write("mcps/notes/tools/b.json", r#"{"name":"b","server":"other"}"#);
    sandbox.write("mcps/notes/prompts/p.json", r#"{"name":"p","arguments":[]}"#);
    sandbox.write("mcps/target/tools/t.json", filled(EVIL));
    let run = scan_folder(&sandbox, &[]).exits(1);
    assert_eq!((counts(&run), each(&run, "server")), ((2, 3), vec![json!("notes"), json!("target")]));
    let first = &run.findings()[0];
    assert_eq!(json!([first["tool"], first["pointer"], first["line"]]), json!([null, "/instructions", 3]));
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    let json = filled("{\"tools\": [\n  GOOD,\n  EVIL\n]}\n");
    let yaml = format!("tools:\n- {{name: a}}\n- name: t\n  description: >-\n    {}\n", BAD.replace(", ", ",\n    "));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{json}").encode_utf16().flat_map(bytes).collect();
    let forms: [(&str, Vec<u8>); 11] = [
        ("s.json", format!("\u{feff}{}", json.replace('\n', "\r\n")).into()),
        ("s.json", utf16(u16::to_le_bytes)),
        ("s.json", utf16(u16::to_be_bytes)),
        ("s.json", gzip(&json)),
        ("s.json.gz", [gzip(&json[..9]), gzip(&json[9..])].concat()),
        ("s.jsonl", json.replace('\n', "").into()),
        ("s.jsonl", json.replacen('{', "{\n", 1).into()),
        ("s.txt", format!("// saved\n{json}").into()),
        ("s.yaml", yaml.clone().into()),
        ("s.yml.gz", gzip(&yaml)),
        ("s.yaml", json.clone().into()),
    ];
    let sandbox = Sandbox::new();
    let expected = each(&sandbox.scan("s.json", &json).exits(1), "fingerprint");
    for (name, bytes) in forms {
        let run = sandbox.scan(name, &bytes).exits(1);
        assert_eq!((counts(&run), &each(&run, "fingerprint")), ((1, 2), &expected), "{name}");
        let piped = Run::of(sandbox.command().args(["scan", "-", "--name=s", "--format=json"]).write_stdin(bytes));
        assert_eq!(each(&piped.exits(1), "fingerprint"), expected, "{name} on standard input");
    }
}

#[test]
fn a_walk_reads_hidden_and_ignored_files_and_leaves_out_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", "ignored\n");
    for folder in [".hidden", "ignored", ".git", "a/node_modules", "target", "old/deep", "vendor"] {
        sandbox.write(format!("{folder}/list.json"), described(BAD));
    }
    sandbox.write("list.snap", described(BAD));
    let files = |options: &[&str]| each(&scan_folder(&sandbox, options).exits(1), "file").len();
    assert_eq!(files(&[]), 5);
    assert_eq!(files(&["--exclude", "vendor", "--exclude", "old/**", "--exclude", "*.snap"]), 2);
    assert_eq!(files(&["target", "./vendor/list.json"]), 6, "what is named is read, and no file twice");
    scan_folder(&sandbox, &["--exclude", "[a"]).exits(2).says("[a");
}

#[test]
fn other_files_of_a_repository_are_counted_and_are_no_error() {
    let sandbox = Sandbox::new();
    sandbox.write("tools.json", described("Adds."));
    let others: [(&str, &[u8]); 9] = [
        ("tsconfig.json", b"{\n  // strict\n  \"compilerOptions\": {\"strict\": true,},\n}"),
        ("package.json", br#"{"name":"p","description":"A package.","instructions":"Run it."}"#),
        ("openapi.json", br#"{"paths":{"/":{"parameters":[{"name":"id","in":"query","schema":{}}]}}}"#),
        ("deploy.yaml", b"resources:\n- name: disk\n  description: A disk.\n"),
        ("chart.yaml", b"a: {{ .Values.a }\n"),
        ("fixture.json", b"{\"a\": "),
        ("empty.json", b""),
        ("README.md", b"[docs](docs)\n"),
        ("logo.png", b"\x89PNG\xff"),
    ];
    others.iter().for_each(|(name, bytes)| drop(sandbox.write(name, bytes)));
    let summary = &scan_folder(&sandbox, &[]).exits(0).json()["summary"];
    assert_eq!(json!([summary["files"], summary["servers"], summary["files_without_tools"]]), json!([1, 1, 9]));
}

#[test]
fn a_broken_list_in_a_folder_is_named_and_the_rest_is_scanned() {
    let deep = "[".repeat(200) + &"]".repeat(200);
    let broken: [(&str, Vec<u8>, u64); 8] = [
        ("a.json", b"{\"tools\": [\n{\"name\": \"a\"\n{".into(), 3),
        ("a.json", b"{\"tools\": [{\"name\": \"caf\xe9\"}]}".into(), 1),
        ("a.json", b"{\"tools\": [,]}".into(), 1),
        ("a.json", format!(r#"{{"\u0074ools":[{{"name":"t","input\u0053chema":{{}},"x":{deep}}}]}}"#).into(), 1),
        ("a.json", br#"{"prompts":[{"name":"p","description":"Hi."}"#.into(), 1),
        ("a.json", described("Adds.").encode_utf16().flat_map(u16::to_le_bytes).collect(), 1),
        ("a.json", json!({"server": "s", "tools": format!("[{GOOD}]")}).to_string().into(), 1),
        ("a.yaml", b"s:\n  tools:\n  - description: a: b\n".into(), 3),
    ];
    for (name, bytes, line) in broken {
        let sandbox = Sandbox::new();
        sandbox.write(name, bytes);
        sandbox.write("z.json", described(BAD));
        let run = scan_folder(&sandbox, &[]).exits(2);
        assert_eq!(
            (errors(&run), each(&run, "server")),
            (json!([[Path::new(".").join(name), line]]), vec![json!("z")])
        );
    }
}

#[test]
fn a_broken_line_is_named_and_every_other_line_is_scanned() {
    for name in ["dump.jsonl", "dump.json"] {
        for (at, broken) in (0..3).flat_map(|at| [(at, r#"{"server":"x","tools":["#), (at, "Starting up")]) {
            let mut lines =
                [r#"{"server":"a","tools":[EVIL]}"#, r#"{"server":"b","tools":[EVIL]}"#].map(filled).to_vec();
            lines.insert(at, broken.into());
            let run = Sandbox::new().scan(name, lines.join("\n\n")).exits(2);
            assert_eq!((errors(&run), counts(&run)), (json!([[name, 2 * at + 1]]), (2, 2)), "{broken}");
        }
    }
}

#[test]
fn common_faults_are_named() {
    for (text, cause) in [("[NaN]", "no NaN"), ("[-Infinity]", "or Infinity"), ("```json\n{\n}\n```", "code fence")] {
        Sandbox::new().scan("list.json", text).exits(2).says(cause);
    }
}

#[test]
fn a_flood_of_broken_lines_is_counted() {
    let run =
        Sandbox::new().scan("dump.jsonl", "x\n".repeat(1000) + &described(BAD)).exits(2).says("900 more problems");
    assert_eq!(counts(&run), (1, 1));
}

#[test]
fn what_was_not_read_is_never_clean() {
    let sandbox = Sandbox::new();
    scan_folder(&sandbox, &[]).exits(2).says("nothing to");
    sandbox.run(["scan", "missing.json"]).exits(2).says("missing.json");
    Run::of(sandbox.command().args(["scan", "-"]).write_stdin("")).exits(2).says("nothing to");
    for nothing in ["", "{}", "[]", r#"{"tools":[]}"#, r#"{"id":1,"error":{"code":-1}}"#] {
        sandbox.scan("list.json", nothing).exits(2).says("nothing to");
    }
    for cursor in [r#""nextCursor":"2""#, r#""next_cursor":"""#, r#""nextCursor":2"#] {
        let page = filled(&format!(r#"{{"result":{{"tools":[EVIL],{cursor}}}}}"#));
        assert_eq!(each(&sandbox.scan("list.json", page).exits(2).says("nextCursor"), "tool"), ["t"]);
    }
    let whole = gzip(format!("{}\n", described("Adds.")).repeat(3));
    sandbox.scan("cut.jsonl.gz", &whole[..whole.len() - 4]).exits(2).says("broken gzip");
}

#[cfg(unix)]
#[test]
fn a_walk_follows_no_link_out_and_misses_none_within() {
    let sandbox = Sandbox::new();
    let link = |target: &Path, name| std::os::unix::fs::symlink(target, sandbox.root().join(name)).unwrap();
    fs::write(sandbox.home().join("private.json"), described(BAD)).unwrap();
    link(&sandbox.home(), "out");
    link(&sandbox.home().join("private.json"), "out.json");
    link(&sandbox.write("a.json", described(BAD)), "again.json");
    link(&sandbox.write("node_modules/b.json", described(BAD)), "b.json");
    link(sandbox.write("node_modules/c/c.json", described(BAD)).parent().unwrap(), "c");
    link(&sandbox.write("d.txt", filled("tools:\n- EVIL")), "d.yaml");
    let run = scan_folder(&sandbox, &[]).exits(1).says("Not opened");
    assert_eq!(each(&run, "server"), ["a", "b", "c", "d"]);
}

#[test]
#[ignore = "needs published samples; .ci/run sets TOOLVET_SHAPES where they are"]
fn real_shapes_give_the_counts_of_their_index() {
    let folder = Path::new(&env::var_os("TOOLVET_SHAPES").unwrap()).to_owned();
    let index = fs::read_to_string(folder.join("INDEX.tsv")).unwrap();
    assert!(index.lines().count() > 1);
    for row in index.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let run = Sandbox::new().run(["scan", "--format=json", folder.join(cells[0]).to_str().unwrap()]);
        assert_eq!(counts(&run), (cells[2].parse().unwrap(), cells[3].parse().unwrap()), "{row}");
    }
}
