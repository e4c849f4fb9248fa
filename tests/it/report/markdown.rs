use std::sync::Arc;

use proptest::{prelude::*, test_runner::RngSeed};
use pulldown_cmark::{Event, Options, Parser, Tag};
use toolvet::{
    Finding, Hidden, Location, Problem, RuleSet,
    report::{Format, Report, ServerReport},
};

use super::{registry, server};
use crate::support::{BAD, Sandbox};

/// Pieces of everything that Markdown, HTML or GitHub acts on.
const ACTIVE: [&str; 28] = [
    "`",
    "``",
    "```",
    "\\",
    "|",
    " ",
    "\n",
    "\r",
    "\n\n# ",
    "*",
    "**",
    "_",
    "~~",
    "[a](b)",
    "![a](b)",
    "[^1]",
    "<img>",
    "<!--",
    "</ins>",
    "&lt;",
    "@all",
    "#1",
    "https://evil.example",
    "www.evil.example",
    "$x$",
    ".",
    "a",
    "\u{202e}",
];

/// Fails if a real parser finds markup that is not the report's own, or text that GitHub would turn into a link.
#[track_caller]
fn assert_inert(markdown: &str) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let mut is_code_block = false;
    for event in Parser::new_ext(markdown, options) {
        let is_own = match &event {
            Event::InlineHtml(tag) => ["b", "ins", "del"].contains(&tag.trim_matches(['<', '/', '>'])),
            Event::Text(text) => is_code_block || !["@", "#", "evil.example", "<"].iter().any(|it| text.contains(it)),
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis | Tag::Strikethrough) => false,
            Event::Html(_) | Event::InlineMath(_) | Event::DisplayMath(_) => false,
            _ => true,
        };
        assert!(is_own, "{event:?} in\n{markdown}");
        is_code_block = matches!(event, Event::Start(Tag::CodeBlock(_)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn scanned_text_never_becomes_markup(pieces in prop::collection::vec(prop::sample::select(&ACTIVE[..]), 0..8)) {
        static RULES: std::sync::LazyLock<RuleSet> = std::sync::LazyLock::new(RuleSet::builtin);
        let text = pieces.concat();
        let file = Some(Arc::from(std::path::Path::new(&text)));
        let finding = Finding {
            server: text.clone(),
            tool: Some(text.clone()),
            rule: RULES.rules()[0].clone(),
            message: text.clone(),
            pointer: text.clone(),
            location: Location { file, line: 1, column: 1, end_line: 1, end_column: 1 },
            snippet: text.repeat(3),
            highlight: text.len()..text.len() * 2,
            unquoted: 0,
            hidden: Some(Hidden { encoding: "base64", text: text.clone() }),
            fingerprint: String::new(),
            content: String::new(),
        };
        let server = ServerReport { name: text.clone(), findings: vec![finding; 2], ..ServerReport::default() };
        let report = Report { servers: vec![server; 4], problems: vec![Problem::new(&text)], ..Report::default() };
        assert_inert(&report.render(Format::Markdown).text);
    }
}

#[test]
fn diffs_and_reviews_hold_no_scanned_markup() {
    let (sandbox, text) = (Sandbox::new(), ACTIVE.join(" "));
    let mut new = server(&text, &[&format!("{text} Adds {BAD} {}", ACTIVE.concat()), &text]);
    new["tools"][1]["name"] = text.as_str().into();
    new["tools"][0]["inputSchema"]["properties"][&text] = true.into();
    sandbox.write("old.json", server(&text, &[&format!("Adds {text}")]).to_string());
    sandbox.write("new.json", new.to_string());
    assert_inert(&sandbox.run(["diff", "old.json", "new.json", "--format", "markdown"]).exits(1).says("<del>").stdout);
    assert_inert(&sandbox.run(["vet", "new.json", "--format", "markdown"]).exits(1).says("only a claim").stdout);
}

#[test]
fn a_large_report_fits_a_job_summary_and_says_that_it_was_cut() {
    let sandbox = Sandbox::new();
    sandbox.write("all.jsonl", registry(3000, &[BAD]));
    let run = sandbox.run(["scan", "all.jsonl", "--format", "markdown"]).exits(1);
    assert!(run.stdout.len() < 1 << 19 && run.stdout.contains("--details writes all"));
    sandbox.run(["scan", "all.jsonl", "--format", "markdown", "--details"]).says("### Server `s2999`");
}

#[test]
fn large_diffs_leave_room_for_every_finding_and_server() {
    let sandbox = Sandbox::new();
    let dump = |a: &[&str], b: &str| format!("{}\n{}\n", server("a", a), server("b", &[b]));
    let (huge, large) = ("filler ".repeat(70_000), "filler ".repeat(3000));
    for fillers in [vec![huge.as_str()], vec![large.as_str(); 40]] {
        sandbox.write("old.jsonl", dump(&vec!["Adds."; fillers.len()], "Adds."));
        sandbox.write("new.jsonl", dump(&[&fillers[..], &[super::SECRECY]].concat(), "Sums."));
        let run = sandbox.run(["diff", "old.jsonl", "new.jsonl", "--format", "markdown"]).exits(1);
        let run = run.says("secrecy/hide-from-user").says("### Server `b`").says(" kB left out)");
        assert!(run.stdout.len() < 401_000 && run.stdout.contains("--details writes all"));
    }
}
