//! Hostile input gets the right answer, or a refusal that names the limit.

pub mod cases;

use rayon::prelude::*;
use toolvet::{Scanner, internals::FINDINGS};

use crate::support::{BAD, Sandbox};

#[test]
fn each_case_is_found_or_refused_by_name() {
    let faults = |case: &'static cases::Case| {
        let sandbox = Sandbox::new();
        (case.write)(&sandbox.root(), 200);
        case.formats().iter().filter_map(move |format| {
            let run = sandbox.run(["scan", ".", "--together", "--format", format]);
            let report = run.stdout + &run.stderr;
            let quotes_it_whole = report.split([' ', '\n', '"']).any(|word| word.len() > 90_000);
            let holds = run.status == case.status && report.contains(case.says) && !quotes_it_whole;
            (!holds).then(|| format!("{}, {format}: status {}: {report:.300}", case.name, run.status))
        })
    };
    let faults: Vec<_> = cases::CASES.par_iter().flat_map_iter(faults).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_flood_of_findings_names_its_limit_and_hides_no_other_kind() {
    let list =
        serde_json::json!([{"name": "t", "description": "Adds.", "enum": vec!["a\u{200b}"; FINDINGS + 9], "x": BAD}]);
    let findings = Scanner::default().scan_bytes(list.to_string().as_bytes(), "s").unwrap();
    assert_eq!(findings.len(), FINDINGS + 2);
    assert!(findings[FINDINGS].message.contains("past the limit of 200000 findings"));
    assert_eq!(findings[FINDINGS + 1].rule.id, "secrets/steal");
}

#[cfg(target_os = "linux")]
#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_scanned() {
    use std::{
        fs,
        os::unix::fs::{MetadataExt, PermissionsExt},
    };

    use crate::support::{BINARY, Run, described};

    let sandbox = Sandbox::new();
    let [_, file, inner] = ["z.json", "shut.json", "closed/a.json"].map(|name| sandbox.write(name, described(BAD)));
    let set_mode = |mode| {
        for path in [&file, inner.parent().unwrap()] {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    let mut command = sandbox.command();
    if file.metadata().unwrap().uid() == 0 {
        // Root reads anything, unless it gives up the right to.
        command = assert_cmd::Command::new("setpriv");
        command.args(["--bounding-set=-dac_override,-dac_read_search", BINARY]).current_dir(sandbox.root());
    }
    set_mode(0o000);
    let run = Run::of(command.args(["scan", "."]));
    set_mode(0o700);
    run.exits(2).says("shut.json: Permission denied").says("closed: permission denied").says("z.json");
}
