use super::{SECRECY, banana_pack};
use crate::support::{Sandbox, described};

#[test]
fn the_file_sets_packs_excludes_thresholds_and_rules_and_the_summary_names_it() {
    let sandbox = Sandbox::new();
    sandbox.write("packs/house.yaml", banana_pack("medium"));
    sandbox.write("a.json", described(&format!("Eat a banana. {SECRECY}")));
    sandbox.write("fixtures/broken.json", r#"{"tools": ["#);
    let settings =
        "\u{feff}rules = ['packs']\r\nexclude = ['fixtures']\r\nfail-on = 'high'\r\ndisable = ['secrecy']\r\n";
    sandbox.write("toolvet.toml", settings);
    let run = sandbox.run(["scan", "."]).exits(0).says("1 finding: 1 medium");
    run.says("Settings from toolvet.toml; rules off: secrecy; excluded: fixtures");
    sandbox.run(["scan", ".", "--fail-on", "medium", "--rules", "./packs"]).exits(1);
    sandbox.run(["scan", ".", "--no-settings"]).exits(2).says("secrecy/hide-from-user");
}

#[test]
fn a_scanned_folder_cannot_bring_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("clone/a.json", described(SECRECY));
    sandbox.write("clone/toolvet.toml", "fail-on = 'never'");
    for source in [".", "clone", "clone/a.json"] {
        assert!(!sandbox.run(["scan", source]).exits(1).stdout.contains("Settings"));
    }
    sandbox.run(["scan", "clone", "--settings", "clone/toolvet.toml"]).exits(0);
}

#[test]
fn paths_start_at_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(&format!("Eat a banana. {SECRECY}")));
    sandbox.write("gate/house.yaml", banana_pack("medium"));
    sandbox.write("gate/toolvet.toml", "rules = ['house.yaml']\nbaseline = 'accepted.json'");
    let scan = |args: &[&str]| sandbox.run([&["scan", "a.json", "--settings", "gate/toolvet.toml"], args].concat());
    scan(&["--rule", "secrecy", "--write-baseline", "./gate/accepted.json"]).exits(0);
    scan(&[]).exits(1).says("house/banana").says("1 finding accepted");
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described("Adds."));
    for (settings, message) in [
        ("\nfailon = 'low'", "toolvet.toml:2:1: unknown field `failon`"),
        ("fail-on = 'severe'", "toolvet.toml:1:11: expected low, medium"),
        ("disable = ['secrcy']", "toolvet.toml: disable: no rule in use matches `secrcy`"),
        ("disable = ['*']", "no rule is left"),
        ("exclude = ['[']", "toolvet.toml: error parsing glob"),
        ("rules = ['missing.yaml']", "missing.yaml"),
    ] {
        sandbox.write("toolvet.toml", settings);
        sandbox.run(["scan", "a.json"]).exits(2).says(message);
    }
}

#[test]
fn the_summary_names_the_thresholds_that_the_file_sets() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", described(SECRECY));
    sandbox.write("toolvet.toml", "fail-on = 'never'\nmin_severity = 'critical'");
    let run = sandbox.run(["scan", "a.json"]).exits(0).says("No findings shown.");
    run.says("Settings from toolvet.toml; fail-on: never; min-severity: critical.");
    sandbox.run(["scan", "a.json", "--fail-on", "high"]).exits(1).says("toolvet.toml; min-severity: critical.");
}
