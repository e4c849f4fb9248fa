use serde_json::{Value, json};

use super::*;
use crate::document::{Document, Origin, Syntax};

fn policy(text: &str) -> Policy {
    Policy::parse(text.to_owned(), Origin::default()).unwrap()
}

fn verdict(policy: &Policy, tool: &str, arguments: &Value) -> Verdict {
    let document = Document::parse(arguments.to_string(), Syntax::StrictJson, Origin::default()).unwrap();
    policy.decide("s", tool, Some(document.root()), Decision::Ask)
}

/// Whether `condition` holds of the argument `a`. `None` is doubt: it denies, and does not allow.
fn outcome(condition: &str, value: Value) -> Option<bool> {
    let fires = |decision| {
        let policy = policy(&format!("match:\n  arguments.a: {condition}\ndecision: {decision}"));
        verdict(&policy, "t", &json!({"a": value})).action != Action::Ask
    };
    (fires("allow") == fires("deny")).then(|| fires("allow"))
}

fn token() -> String {
    format!("ghp_{}", "a1".repeat(18))
}

#[test]
fn each_condition_and_its_negation() {
    for (condition, value, expected) in [
        ("{equals: main}", json!("main"), Some(true)),
        ("{equals: main}", json!("mainly"), Some(false)),
        ("{equals: main}", json!({"$ne": "main"}), None),
        ("{equals: 1}", json!(1.0), Some(true)),
        ("{equals: 9007199254740993}", json!(9007199254740992u64), Some(false)),
        ("{equals: true}", json!("true"), Some(true)),
        ("{one_of: [x, y]}", json!(["x", "y"]), Some(true)),
        ("{one_of: [x, y]}", json!(["x", "z"]), None),
        ("{glob: '*.md'}", json!("docs/a.md"), Some(true)),
        ("{glob: '*.env'}", json!(r#"["app/.env"]"#), None),
        ("{glob: 'rm *'}", json!("rm a\nb"), Some(true)),
        ("{regex: '(?i)drop\\s+table'}", json!("x; DROP  TABLE y"), Some(true)),
        ("{length: {max: 3}}", json!("äöü"), Some(true)),
        ("{length: {min: 1, max: 3}}", json!("four"), Some(false)),
        ("present", json!(false), Some(true)),
        ("present", json!(null), Some(false)),
        ("{host: [example.com, '*.example.org']}", json!("HTTPS://Example.com.:8443/a@b"), Some(true)),
        ("{host: '*.example.org'}", json!("https://a.b.example.org"), Some(true)),
        ("{host: example.com}", json!("https://example.com.example.net/example.com"), Some(false)),
        ("{host: example.com}", json!("https://example.com\\@example.net/"), None),
        ("{host: example.com}", json!("https://example.com\t.example.net/"), None),
        ("{host: example.com}", json!("example.net/?https://example.com"), None),
        ("{host: 127.0.0.1}", json!(["http://0x7f.1/", "http://[::ffff:127.0.0.1]/"]), Some(true)),
        ("{email_domain: example.com}", json!("Ada <ada@EXAMPLE.com>, bob@example.com"), Some(true)),
        ("{email_domain: example.com}", json!("ada@example.net"), Some(false)),
        ("{email_domain: example.com}", json!("ada@example.com <eve@example.net>"), None),
        ("{email_domain: example.com}", json!("eve%example.net@example.com"), None),
        ("{email_domain: example.com}", json!("ada@example.com, everyone"), None),
    ] {
        assert_eq!(outcome(condition, value.clone()), expected, "{condition} of {value}");
        assert_eq!(
            outcome(&format!("{{not: {condition}}}"), value.clone()),
            expected.map(|met| !met),
            "not {condition} of {value}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_path_is_judged_after_dots_and_links() {
    let root = tempfile::tempdir().unwrap();
    let at = |path: &str| format!("{}/{path}", root.path().display());
    ["work/a/b", "work2", "other/deep"].iter().for_each(|folder| std::fs::create_dir_all(at(folder)).unwrap());
    for (link, target) in [("out", "../other/deep"), ("dangling", "../new"), ("loop", "loop"), ("down", "a/b")] {
        std::os::unix::fs::symlink(target, at(&format!("work/{link}"))).unwrap();
    }
    for (path, expected) in [
        (at("work/a/../new/file"), Some(true)),
        (format!("file://{}", at("work/a%20b")), Some(true)),
        (at("work/../other"), Some(false)),
        (at("work2/file"), Some(false)),
        (at("work/out/file"), Some(false)),
        (at("work/missing/../out/file"), Some(false)),
        (at("work/dangling"), Some(false)),
        (at("work/out/../file"), None),
        (at("work/down/../../file"), None),
        (at("work/loop"), None),
        (at(&format!("work/{}", "long/".repeat(1000))), None),
        ("file".into(), None),
    ] {
        assert_eq!(outcome(&format!("{{inside: {}}}", at("work")), json!(path)), expected, "{path}");
    }
}

#[test]
fn paths_reach_through_lists_dotted_keys_and_any_case() {
    let denies = |path: &str, arguments| {
        let policy = policy(&format!("match:\n  {path}: {{host: example.net}}\ndecision: deny"));
        verdict(&policy, "t", &arguments).action == Action::Deny
    };
    let (bad, good) = ("https://example.net", "https://example.com");
    assert!(denies("arguments.a.url", json!({"a": [{"url": good}, {"URL": bad}]})));
    assert!(denies("arguments.a.*.url", json!({"a": [{"url": bad}]})));
    assert!(denies("arguments.a.url", json!({"a.url": bad})));
    assert!(denies("arguments.a.1", json!({"a": [good, bad]})));
    assert!(!denies("arguments.a.0", json!({"a": [good, bad]})));
    assert!(!denies("arguments.a", json!({"ab": bad})));
    assert!(denies("arguments", json!({"x": {"y": ["see [this](https://example.net)."]}})));
    assert!(!denies("arguments", json!({"x": "plain words", "y": good})));
}

#[test]
fn the_first_match_decides_and_then_the_approval() {
    let policy =
        policy("rules:\n- {match: {tool: s.get_key}, decision: deny}\n- {match: {tool: '*.get_*'}, decision: allow}");
    let decided = |tool| {
        let verdict = verdict(&policy, tool, &json!({}));
        format!("{} by {}", verdict.action.as_str(), verdict.ground)
    };
    assert_eq!(decided("get_key"), "deny by policy rule 1 (line 2)");
    assert_eq!(decided("get_time"), "allow by policy rule 2 (line 3)");
    assert_eq!(decided("send"), "ask by the decision recorded at approval");
}

#[test]
fn only_allow_secrets_lifts_the_check_for_secrets() {
    let policy =
        policy("rules:\n- {match: {tool: s.login}, allow_secrets: [auth.token]}\n- {match: {}, decision: allow}");
    let action = |tool, arguments| verdict(&policy, tool, &arguments).action;
    assert_eq!(action("login", json!({"auth": {"token": token()}})), Action::Allow);
    assert_eq!(action("login", json!({"auth": {"note": token()}})), Action::Deny);
    assert_eq!(action("other", json!({"auth": {"token": token()}})), Action::Deny);
    assert_eq!(action("other", json!({"env": {"DB_PASSWORD": "k3Jq8Lm2Xv9B"}})), Action::Deny);
    let in_key = verdict(&policy, "other", &json!({"deep": [{token(): 1}]}));
    assert_eq!(in_key.ground.to_string(), "secret material: the argument deep.0 holds a GitHub token (token/github)");
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, error) in [
        ("match: {tool: create_issue}\ndecision: deny", "line 1, column 15: expected server.tool"),
        ("match: {tol: a.b}\ndecision: deny", "line 1, column 9: expected `tool`"),
        ("match: {}\ndecision: block", "line 2, column 11: a decision is"),
        ("match: {}\ndecision: deny\ndecision: allow", "line 3, column 1: `decision` stands twice"),
        ("match: {}", "a rule needs a `decision`"),
        ("match: {arguments.a: secret}\ndecision: deny", "column 22: expected a condition"),
        ("match: {arguments.a: {regex: '('}}\ndecision: deny", "unclosed group"),
        ("match: {arguments.a: {host: 'https://a.b'}}\ndecision: deny", "expected a name"),
        ("match: {arguments.a: {inside: src}}\ndecision: deny", "expected an absolute path"),
        ("match: {tool: s.*}\nallow_secrets: [a]", "without a glob"),
        ("rules: []\n---\nrules: []", "one YAML document"),
        ("rule: []", "expected `rules`"),
        ("", "expected keys and values"),
    ] {
        let problem = Policy::parse(text.to_owned(), Origin::default()).unwrap_err().to_string();
        assert!(problem.contains(error), "{problem}");
    }
}

#[test]
fn an_object_that_comes_as_a_string_does_not_slip_past_a_rule() {
    let fires = |decision, options: Value| {
        let policy = policy(&format!("match:\n  arguments.options.force: {{equals: true}}\ndecision: {decision}"));
        verdict(&policy, "t", &json!({"options": options})).action != Action::Ask
    };
    assert!(fires("deny", json!(r#" {"force": true}"#)) && !fires("allow", json!(r#"{"force": true}"#)));
    assert!(!fires("deny", json!("none")) && !fires("deny", json!({"force": false})));
}

#[test]
fn a_deny_rule_on_all_arguments_takes_relative_paths_too() {
    let policy = policy("match: {arguments: {inside: ~/.ssh}}\ndecision: deny");
    let denies = |path: &str| verdict(&policy, "t", &json!({"path": path})).action == Action::Deny;
    let as_url = format!("FILE://{}/.ssh/id", std::env::home_dir().unwrap().display());
    for path in ["~/.ssh/id", ".ssh/id", "./.ssh/id", "kim/.ssh/id", ".ssh", &as_url] {
        assert!(denies(path), "{path}");
    }
    for other in ["~/notes.md", "plain words", "this and/or that", "https://example.com/a"] {
        assert!(!denies(other), "{other}");
    }
}

#[test]
fn a_windows_share_is_told_from_a_drive_by_its_spelling_alone() {
    for share in [r"\\host\share\a", "//host/share", r"\\?\UNC\host\share", r"\\.\pipe\a", r"\??\UNC\host\share"] {
        assert!(places::names_share(share), "{share}");
    }
    for local in [r"C:\work", r"\\?\C:\work", r"\\.\c:\work", r"\work", "/work"] {
        assert!(!places::names_share(local), "{local}");
    }
}

#[cfg(unix)]
#[test]
fn the_denial_of_a_relative_path_asks_for_an_absolute_one() {
    let policy = policy("match:\n  arguments.a: {not: {inside: /srv/notes}}\ndecision: deny\nreason: Only notes");
    let ground = |path: &str| verdict(&policy, "t", &json!({"a": path})).ground.to_string();
    assert!(ground("today.md").ends_with("needs an absolute path to tell where it leads: Only notes"));
    assert_eq!(ground("/etc/hosts"), "policy rule 1 (line 1): Only notes");
}
