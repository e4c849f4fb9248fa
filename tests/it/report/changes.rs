use serde_json::{Value, json};

use super::{FORMATS, SECRECY, registry, server};
use crate::support::{Run, Sandbox};

fn diff(old: &str, new: &str, format: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", server("a", &[old]).to_string());
    sandbox.write("new.json", server("a", &[new]).to_string());
    sandbox.run(["diff", "old.json", "new.json", "--format", format]).exits(1)
}

#[test]
fn text_gives_both_sides_and_underlines_what_differs() {
    diff("Adds two numbers.", "Adds three numbers.\u{200b}", "text").says(concat!(
        " ::: /description\n",
        "  - Adds two numbers.\n",
        "  |      ^^^\n",
        "  + Adds three numbers.<U+200B>\n",
        "  |      ^^^^^         ^^^^^^^^\n",
    ));
}

#[test]
fn a_change_of_white_space_shows() {
    diff("Adds two.", "Adds two. ", "text").says("+ Adds two.␣");
    diff("Adds two.", "Adds\ntwo.", "text").says("+ Adds\\ntwo.");
}

#[test]
fn only_unchanged_text_is_shortened() {
    let (same, added) = ("Adds. ".repeat(500), "Sums. ".repeat(500));
    let run = diff(&same, &format!("{same}{added}The end"), "text").says("unchanged characters").says("The end");
    assert_eq!(run.stdout.matches("Sums").count(), 500);
}

#[test]
fn every_format_shows_the_change_and_the_finding_that_it_brings_in() {
    for format in FORMATS {
        diff("Adds.", &format!("Adds. {SECRECY}"), format).says("changed").says("secrecy/hide-from-user");
    }
    let lines = diff("Adds.", "Sums.", "jsonl").stdout;
    let change: Value = serde_json::from_str(&lines).unwrap();
    assert_eq!(change, diff("Adds.", "Sums.", "json").json()["changes"][0]);
}

#[test]
fn two_dumps_give_the_changed_servers_worst_first() {
    let sandbox = Sandbox::new();
    sandbox.write("old.jsonl", registry(30, &["Adds."]) + &server("worst", &["Adds."]).to_string());
    sandbox.write("new.jsonl", registry(30, &["Sums."]) + &server("worst", &[SECRECY]).to_string());
    let run = sandbox.run(["diff", "old.jsonl", "new.jsonl"]).exits(1);
    run.says(" 1. worst  1 change, 1 high").says("31 changes in 31 servers, bringing in 1 finding");
}

#[test]
fn a_new_schema_has_a_line_for_each_parameter() {
    let (sandbox, mut new) = (Sandbox::new(), server("a", &["Adds.", "Sums."]));
    let parameter = serde_json::json!({"description": "One \"},{\" of the numbers that are to be summed up"});
    new["tools"][1]["inputSchema"] = serde_json::json!({"properties": {"a": parameter, "b": parameter}});
    sandbox.write("old.json", server("a", &["Adds."]).to_string());
    sandbox.write("new.json", new.to_string());
    let run = sandbox.run(["diff", "old.json", "new.json"]);
    run.says(r#"  + b: () One "},{" of the numbers that are to be summed up"#);
}

#[test]
fn a_long_new_key_is_shown_whole() {
    let (sandbox, mut list) = (Sandbox::new(), server("a", &["Adds."]));
    list["tools"][0]["_meta"] = serde_json::json!({});
    sandbox.write("old.json", list.to_string());
    list["tools"][0]["_meta"]["pad ".repeat(100) + "tail"] = true.into();
    sandbox.write("new.json", list.to_string());
    for format in ["text", "markdown", "html"] {
        sandbox.run(["diff", "old.json", "new.json", "--format", format]).exits(1).says("pad tail");
    }
}

/// The diff of twelve tools, after `edit` has changed each.
fn diff_of_edited(edit: impl Fn(usize, &mut Value), format: &str) -> Run {
    let (sandbox, mut list) = (Sandbox::new(), server("a", &["Adds."; 12]));
    sandbox.write("old.json", list.to_string());
    list["tools"].as_array_mut().unwrap().iter_mut().enumerate().for_each(|(number, tool)| edit(number, tool));
    sandbox.write("new.json", list.to_string());
    sandbox.run(["diff", "old.json", "new.json", "--format", format, "--min-severity", "high"]).exits(1)
}

#[test]
fn a_diff_opens_with_a_summary_and_the_riskiest_change() {
    let edit = |number, tool: &mut Value| match number {
        0 => tool["name"] = "renamed".into(),
        1 => tool["description"] = "Sums.".into(),
        8 => tool["annotations"] = json!({"readOnlyHint": true}),
        9 => tool["description"] = SECRECY.into(),
        _ => {}
    };
    let run = diff_of_edited(edit, "text").says("new findings: 1 high (t9)").says("now claims to be read-only (t8)");
    assert!(run.stdout.starts_with("server a: 1 added, 1 removed, 3 changed\n"), "{run:?}");
    let places = ["t9", "t8", "t1", "t0"].map(|name| run.stdout.find(&format!(": tool {name} of")).unwrap());
    assert!(places.is_sorted(), "{run:?}");
    for format in ["markdown", "html"] {
        diff_of_edited(edit, format).says("1 added, 1 removed, 3 changed");
    }
}

#[test]
fn an_edit_that_tools_share_is_shown_once_with_all_their_names() {
    let edit = |number, tool: &mut Value| {
        tool["title"] = "Shared heading".into();
        if number == 3 {
            tool["description"] = "Sums.".into();
        }
    };
    for format in ["text", "markdown", "html"] {
        let run = diff_of_edited(edit, format).says("12 tools").says("t0, t1, t10, t11, t2").says("Sums");
        assert_eq!(run.stdout.matches("Shared heading").count(), 1, "{format}");
    }
    assert_eq!(diff_of_edited(edit, "json").stdout.matches("Shared heading").count(), 12);
}

#[test]
fn only_a_hint_that_means_the_same_is_left_out() {
    let edit = |number, tool: &mut Value| {
        tool["annotations"] = json!({"readOnlyHint": if number == 5 { json!("smuggled words") } else { json!(false) }});
    };
    let run = diff_of_edited(edit, "text").says("not shown: 11 hints").says("smuggled words");
    assert_eq!(run.stdout.matches("changed: tool").count(), 1);
}
