//! Any text as Markdown, as a shell script, as a tool's result and as a launch line.

#![no_main]

use toolvet::internals::{command_line, skill};
use toolvet_fuzz::{SCANNER, check, scan};

libfuzzer_sys::fuzz_target!(|text: &str| {
    scan(&SCANNER, &[skill(text)]);
    SCANNER.scan_result("s", text.to_owned()).expect("a short text was refused").iter().for_each(check);
    command_line(&text.split(' ').collect::<Vec<_>>());
});
