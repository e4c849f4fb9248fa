//! Puts the guard in front of an entry, and takes it out again.
//!
//! A command moves behind `guard … --`. A URL's entry becomes a command's, and its headers become environment
//! variables: clients fill placeholders there too, and no secret gets onto a command line.

use super::{
    Declared, Entry, Setting, Target,
    declared::URL_KEYS,
    editor::{Editor, extent, quoted},
    variables::{Dialect, next_placeholder},
};
use crate::{
    document::{Kind, Node, Syntax},
    secrets::{self, launch as masking},
};

const URL_VARIABLE: &str = "TOOLVET_URL";
/// Holds what [`unwrap`] needs: the URL's key, the headers' key and the `type`, with `-` for one that was absent.
const WAS_VARIABLE: &str = "TOOLVET_WAS";
/// How an `args` that was absent is added. No formatter writes this, so [`unwrap`] can tell it from an empty one.
const ADDED_ARGS: &str = "\"args\" : [";

/// How the guard is started.
pub struct Guard<'a> {
    /// The absolute path of `toolvet`.
    pub program: &'a str,
    /// The absolute path of the lockfile.
    pub lockfile: &'a str,
    /// The server's name in the lockfile.
    pub name: &'a str,
}

/// Why a server would stop working behind the guard, if it would.
pub fn obstacle(entry: &Entry) -> Option<&'static str> {
    let node = entry.node();
    let Target::Url(url) = Declared::of(node)?.target else { return None };
    let has = |key| node.get(key).is_some_and(|value| value.kind() != Kind::Null && value.as_bool() != Some(false));
    let is_filled = |key| node.get(key).is_some_and(|value| value.entries().next().is_some());
    let scheme = url.text().split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    if ["oauth", "auth", "authProviderType"].into_iter().any(has) {
        Some("its client signs in with OAuth")
    } else if has("headersHelper") {
        Some("its client gets headers from a helper command")
    } else if node.get("type").is_some_and(|kind| kind.text() == "ws")
        || scheme.is_some_and(|it| !it.starts_with("http"))
    {
        Some("it is reached by WebSocket or a local socket")
    } else if has("command") || has("args") || has("headers") && is_filled("env") {
        Some("it mixes the keys of a URL with those of a command")
    } else {
        None
    }
}

/// The guard's command line up to the server's own part.
fn opening(entry: &Entry, guard: &Guard) -> Vec<String> {
    let mut words = vec![guard.program, "guard", "--name", guard.name, "--lock", guard.lockfile];
    if entry.client.is_some_and(|client| client.prefixes_tools) {
        words.extend(["--namespace", "never"]);
    }
    words.into_iter().map(str::to_owned).collect()
}

/// The guard's options for a URL. The second value says whether the URL goes by [`URL_VARIABLE`].
fn remote_options<'h>(url: &str, headers: impl Iterator<Item = &'h str>) -> (Vec<String>, bool) {
    let is_private = !masking::hidden_parts("", url).is_empty() || next_placeholder(url, Dialect::Shell).is_some();
    let address = if is_private { ["--url-env", URL_VARIABLE] } else { ["--url", url] };
    let headers = headers
        .enumerate()
        .flat_map(|(index, name)| ["--header-env".to_owned(), format!("{name}={}", header_variable(index))]);
    (address.map(str::to_owned).into_iter().chain(headers).collect(), is_private)
}

fn header_variable(index: usize) -> String {
    format!("TOOLVET_HEADER_{}", index + 1)
}

/// The text of a JSON config's entry with the guard in front.
pub fn wrap(entry: &Entry, guard: &Guard) -> Option<String> {
    let (mut editor, words) = (Editor::new(entry.source())?, opening(entry, guard));
    match Declared::of(entry.node())?.target {
        Target::Url(url) => wrap_url(&mut editor, url.text(), words)?,
        _ => wrap_command(&mut editor, words)?,
    }
    Some(editor.text().to_owned())
}

/// The text of a JSON config's entry without its guard.
pub fn unwrap(entry: &Entry) -> Option<String> {
    let mut editor = Editor::new(entry.source())
        .filter(|_| entry.file().is_some_and(|file| super::syntax_of(&file) == Syntax::Json))?;
    match Declared::of(entry.node())? {
        Declared { target: Target::Url(url), settings } => {
            unwrap_url(&mut editor, &entry.document().source()[extent(url)], &settings)?
        }
        _ => unwrap_command(&mut editor)?,
    }
    Some(editor.text().to_owned())
}

/// The text of an entry as one line without secrets: what it starts or reaches, and the names of its settings.
pub fn outline(entry: &str) -> String {
    let editor = Editor::new(entry);
    let Some(declared) = editor.as_ref().and_then(|editor| Declared::outermost(editor.get(&[])?)) else {
        return String::new();
    };
    let names: Vec<_> = declared.settings.iter().map(|setting| setting.name).collect();
    if names.is_empty() { declared.summary() } else { format!("{} (with {})", declared.summary(), names.join(", ")) }
}

/// The paths of the program and of its arguments. There is no program where `command` is a list of all words.
fn command_paths(editor: &Editor) -> Option<(Option<&'static [&'static str]>, &'static [&'static str])> {
    Some(match editor.get(&["command"])?.kind() {
        Kind::Array => (None, &["command"]),
        Kind::Object => (Some(&["command", "path"]), &["command", "args"]),
        _ => (Some(&["command"]), &["args"]),
    })
}

fn wrap_command(editor: &mut Editor, words: Vec<String>) -> Option<()> {
    let mut words: Vec<_> = words.iter().map(String::as_str).chain(["--"]).map(quoted).collect();
    let (program, args) = command_paths(editor)?;
    if let Some(program) = program {
        words.push(editor.spelling(editor.get(program)?));
        editor.set(program, &words.remove(0))?;
        match editor.get(args).map(Node::kind) {
            None => editor.insert_after(program, &format!("{ADDED_ARGS}]"))?,
            Some(Kind::Null) => editor.set(args, "[]")?,
            Some(kind) => (kind == Kind::Array).then_some(())?,
        }
    }
    editor.prepend(args, &words)
}

fn unwrap_command(editor: &mut Editor) -> Option<()> {
    let (program, args) = command_paths(editor)?;
    let dashes = editor.get(args)?.elements().position(|word| word.text() == "--")?;
    let Some(program) = program else { return editor.drop_first(args, dashes + 1) };
    let own = editor.spelling(editor.get(args)?.elements().nth(dashes + 1)?);
    editor.set(program, &own)?;
    editor.drop_first(args, dashes + 2)?;
    if editor.text().contains(&format!("{ADDED_ARGS}]")) { editor.remove(args) } else { Some(()) }
}

fn wrap_url(editor: &mut Editor, url: &str, mut words: Vec<String>) -> Option<()> {
    let url_key = URL_KEYS.into_iter().find(|key| editor.get(&[key]).is_some_and(|value| value.text() == url))?;
    let kind = editor.get(&["type"]).map(|kind| kind.text().to_owned());
    // OpenCode has its own words for everything.
    let is_opencode = kind.as_deref() == Some("remote");
    let env = if is_opencode { "environment" } else { "env" };
    let holder =
        ["headers", env].into_iter().find(|key| editor.get(&[key]).is_some_and(|it| it.kind() == Kind::Object));
    let headers = editor.get(&["headers"]).into_iter().flat_map(Node::entries);
    let headers: Vec<_> = headers.map(|(name, _)| name.text().to_owned()).collect();
    let (options, is_private) = remote_options(url, headers.iter().map(String::as_str));
    words.extend(options);

    let was = [Some(url_key), holder, kind.as_deref()].map(|part| part.unwrap_or("-")).join(" ");
    let mut variables = vec![format!("{}: {}", quoted(WAS_VARIABLE), quoted(&was))];
    if is_private {
        variables.push(format!("{}: {}", quoted(URL_VARIABLE), editor.spelling(editor.get(&[url_key])?)));
    }
    match holder {
        None => editor.insert_after(&[url_key], &format!("{}: {{}}", quoted(env)))?,
        Some("headers") => {
            let _ = editor.remove(&[env]);
            editor.rename(&["headers"], env)?;
        }
        Some(_) => {}
    }
    for (index, name) in headers.iter().enumerate().rev() {
        editor.rename(&[env, name], &header_variable(index))?;
    }
    editor.prepend(&[env], &variables)?;

    let list = |words: &[String]| format!("[{}]", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(", "));
    editor.rename(&[url_key], "command")?;
    if is_opencode {
        editor.set(&["command"], &list(&words))?;
    } else {
        editor.set(&["command"], &quoted(&words[0]))?;
        editor.insert_after(&["command"], &format!("\"args\": {}", list(&words[1..])))?;
    }
    kind.map_or(Some(()), |_| editor.set(&["type"], if is_opencode { "\"local\"" } else { "\"stdio\"" }))
}

fn unwrap_url(editor: &mut Editor, url: &str, headers: &[Setting]) -> Option<()> {
    let env = if editor.get(&["environment"]).is_some() { "environment" } else { "env" };
    let was = editor.get(&[env, WAS_VARIABLE])?.text().to_owned();
    let [url_key, holder, kind] = was.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
    editor.remove(&[env, WAS_VARIABLE])?;
    let _ = editor.remove(&[env, URL_VARIABLE]);
    for (index, header) in headers.iter().enumerate() {
        editor.rename(&[env, &header_variable(index)], header.name)?;
    }
    let _ = editor.remove(&["args"]);
    if holder == "-" { editor.remove(&[env]) } else { editor.rename(&[env], holder) }?;
    editor.set(&["command"], url)?;
    editor.rename(&["command"], url_key)?;
    if kind == "-" { Some(()) } else { editor.set(&["type"], &quoted(kind)) }
}

/// The keys to paste into an entry of a TOML or YAML config, a line each, with secrets masked.
pub fn to_paste(entry: &Entry, guard: &Guard, is_toml: bool) -> Option<Vec<String>> {
    let Declared { target, settings } = Declared::of(entry.node())?;
    let (mut words, mut variables) = (opening(entry, guard), Vec::new());
    match target {
        Target::Command(command) => {
            words.push("--".to_owned());
            words.extend(masking::masked_words(command.iter().map(|word| word.text())));
        }
        Target::Url(url) => {
            let by_name = super::entry::by_variable(entry.node());
            let names = settings.iter().map(|header| header.name).chain(by_name.iter().map(|(name, ..)| *name));
            let (options, is_private) = remote_options(url.text(), names.clone());
            words.extend(options);
            variables.extend(is_private.then(|| (URL_VARIABLE.to_owned(), masking::masked("", url.text()))));
            variables.extend(names.enumerate().map(|(index, _)| (header_variable(index), secrets::MASK.to_owned())));
        }
        Target::Package { .. } => return None,
    }
    let is = if is_toml { " = " } else { ": " };
    let args: Vec<_> = words[1..].iter().map(|word| quoted(word)).collect();
    let variables: Vec<_> = variables.iter().map(|(name, value)| format!("{name}{is}{}", quoted(value))).collect();
    let mut lines = vec![format!("command{is}{}", quoted(&words[0])), format!("args{is}[{}]", args.join(", "))];
    lines.extend((!variables.is_empty()).then(|| format!("env{is}{{ {} }}", variables.join(", "))));
    Some(lines)
}
