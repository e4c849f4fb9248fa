//! The `toolvet approve` command line that `vet` and `verify` print.

use clap::ValueEnum;

use super::pinning::CheckArgs;
use crate::{pin::Snapshot, secrets, vet::Wish};

/// The command that approves exactly `snapshot`, read and judged as in this run. Secrets in it are masked.
pub fn command_for(CheckArgs { lock, source, report }: &CheckArgs, snapshot: &Snapshot, sandbox: &Wish) -> String {
    let (live, shown) = (&source.live, |path: &std::path::PathBuf| path.to_string_lossy().into_owned());
    let mut words: Vec<_> =
        ["toolvet".to_owned(), "approve".to_owned()].into_iter().chain(source.paths.iter().map(shown)).collect();
    let without_value = |setting: &String, mark: char| match setting.split_once(mark) {
        Some((name, _)) => format!("{name}{mark}{}", secrets::MASK),
        None => setting.clone(),
    };
    let options: [(&str, Vec<String>); _] = [
        ("--name", source.name.iter().cloned().collect()),
        ("--config", live.config.iter().map(shown).collect()),
        ("--server", live.has_configs().then(|| snapshot.server.name.clone()).into_iter().collect()),
        ("--url", live.server.url.iter().map(|url| secrets::launch::command_line(&[url])).collect()),
        ("--url-env", live.server.url_env.iter().cloned().collect()),
        ("--header", live.server.header.iter().map(|header| without_value(header, ':')).collect()),
        ("--header-env", live.server.header_env.clone()),
        ("--bearer-env", live.server.bearer_env.iter().cloned().collect()),
        ("--env", live.server.env.iter().map(|setting| without_value(setting, '=')).collect()),
        ("--timeout", live.patience.given().into_iter().collect()),
        ("--as", source.read_as.iter().filter_map(|it| Some(it.to_possible_value()?.get_name().to_owned())).collect()),
        ("--exclude", source.exclude.clone()),
        ("--rules", report.packs.packs.iter().map(shown).collect()),
        ("--model", report.packs.model.iter().map(shown).collect()),
        ("--settings", report.settings.settings.iter().map(shown).collect()),
        ("--lock", lock.given.iter().map(shown).collect()),
        ("--managed", lock.managed.managed.iter().map(shown).collect()),
        ("--expect", vec![snapshot.digest()]),
        ("--reviewer", vec!["YOUR_NAME".to_owned()]),
    ];
    for (option, value) in
        options.into_iter().flat_map(|(option, values)| values.into_iter().map(move |value| (option, value)))
    {
        words.extend(if value.starts_with('-') {
            vec![format!("{option}={value}")]
        } else {
            vec![option.to_owned(), value]
        });
    }
    words.extend(sandbox.options());
    let switches = [
        ("--installed", live.installed),
        ("--no-builtin-rules", report.packs.no_builtin_rules),
        ("--deep", report.packs.deep),
        ("--no-settings", report.settings.no_settings),
        ("--", !live.server.command.is_empty()),
    ];
    words.extend(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(switch, _)| switch.to_owned()));
    words.extend(secrets::launch::shown(&live.server.command.iter().map(String::as_str).collect::<Vec<_>>()));
    let quoting = shlex::Quoter::new().allow_nul(true);
    quoting.join(words.iter().map(String::as_str)).unwrap_or_default()
}
