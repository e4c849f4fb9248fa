//! Facts about how a server is started or reached, read from its entry without starting it.

use super::command;
use crate::{
    clients::{Declared, Setting, Target},
    document::Node,
    input::Item,
    rules::language::Fact,
    secrets::{
        MASK, is_secret_name,
        launch::{self, Hidden},
    },
    shell,
};

/// A fact, and where it holds.
pub(super) struct LaunchFact<'d> {
    pub fact: Fact,
    /// The string that shows it. It may hold a secret, and is never quoted.
    pub node: Node<'d>,
    /// What to quote in its place.
    pub quote: String,
}

/// Every fact about an [`crate::input::ItemKind::Launch`].
pub(super) fn facts(item: &Item) -> Vec<LaunchFact<'_>> {
    let Some(declared) = Declared::of(item.node()) else { return Vec::new() };
    let mut found = of_arguments(&declared);
    let mut add = |fact, node, quote| found.push(LaunchFact { fact, node, quote });

    let mut settings = declared.settings.clone();
    add_named_secrets(item.node(), &mut settings);
    settings.sort_by_key(|setting| setting.value.id());
    settings.dedup_by_key(|setting| setting.value.id());
    for Setting { name, value } in settings {
        let names_folders = ["ALLOW", "ROOT"].iter().any(|part| name.contains(part));
        let facts = [
            (Fact::PlainSecret, launch::setting_holds_secret(name, value.text())),
            (Fact::WholeHome, names_folders && value.text().split([',', ';', ':']).any(command::is_home)),
            (Fact::LoadsCode, command::loads_code(name, value.text())),
        ];
        facts.into_iter().filter(|&(_, holds)| holds).for_each(|(fact, _)| add(fact, value, format!("{name}={MASK}")));
    }
    if let Target::Package { identifier, .. } = declared.target {
        let sources = ["registryBaseUrl", "registry_base_url"].into_iter().filter_map(|key| item.node().get(key));
        for source in sources.chain([identifier]).filter(|source| command::is_plain_http(source.text())) {
            add(Fact::PlainHttp, source, launch::command_line(&[source.text()]));
        }
    }
    if let Some(helper) = item.node().get("headersHelper") {
        let line = ["sh", "-c", helper.text()];
        for (fact, _) in command::facts(&shell::words(&line), &[]).into_iter().filter(|(fact, _)| is_flow(*fact)) {
            add(fact, helper, launch::shown(&line).remove(2));
        }
    }
    found.dedup_by(|one, other| is_flow(one.fact) && (one.fact, one.node.id()) == (other.fact, other.node.id()));
    found
}

/// Whether it takes a whole script to show the fact.
fn is_flow(fact: Fact) -> bool {
    matches!(fact, Fact::DownloadAndRun | Fact::UploadsSecret)
}

fn of_arguments<'d>(declared: &Declared<'d>) -> Vec<LaunchFact<'d>> {
    let words = declared.words();
    let packages = declared.packages(&words);
    let unpinned = packages.iter().filter(|package| !package.is_pinned()).map(|package| {
        let node = match declared.target {
            Target::Package { identifier, .. } => identifier,
            _ => declared.arguments()[words[package.word].argument],
        };
        LaunchFact { fact: Fact::UnpinnedPackage, node, quote: launch::package_name(package.name) }
    });
    let hidden = std::cell::LazyCell::new(|| Hidden::of(&words));
    let others = command::facts(&words, &packages).into_iter().map(|(fact, at)| {
        let word = &words[at];
        let node = declared.arguments()[word.argument];
        let span = if is_flow(fact) { 0..node.text().len() } else { word.span_inside_quotes() };
        LaunchFact { fact, node, quote: hidden.mask(word.argument, node.text(), span) }
    });
    unpinned.chain(others).collect()
}

/// Adds the strings under a secret's name anywhere in an entry, as in `oauth` or in a Zed extension's `settings`.
fn add_named_secrets<'d>(node: Node<'d>, settings: &mut Vec<Setting<'d>>) {
    // Codex's `env_http_headers` holds the names of variables.
    for (key, value) in node.entries().filter(|(key, _)| !key.is("env_http_headers")) {
        match value.as_str() {
            // `"auth": "oauth2"` names a method.
            Some(_) if is_secret_name(key.text()) && !key.is("auth") => {
                settings.push(Setting { name: key.text(), value })
            }
            _ => add_named_secrets(value, settings),
        }
    }
}
