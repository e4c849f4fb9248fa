//! Opens a page in the user's browser. No shell ever sees the address.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
    thread,
};

use url::Url;

const OPENER: &[&str] = if cfg!(target_os = "macos") {
    &["open"]
} else if cfg!(windows) {
    &["rundll32", "url.dll,FileProtocolHandler"]
} else {
    &["xdg-open"]
};

/// Nothing happens on a machine without a browser, where the person uses the printed address.
pub(super) fn open(page: &Url) {
    let words = match env::var("BROWSER").ok().filter(|named| !named.trim().is_empty()) {
        Some(program) if Path::new(&program).is_file() => vec![program],
        Some(line) => shlex::split(&line).unwrap_or_default(),
        None => OPENER.iter().map(|word| (*word).to_owned()).collect(),
    };
    let Some((program, args)) = words.split_first() else { return };
    let mut command = Command::new(program);
    command.args(args.iter().filter(|word| *word != "%s")).arg(page.as_str());
    if let Ok(mut browser) = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
        thread::spawn(move || browser.wait());
    }
}
