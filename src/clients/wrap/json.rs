//! Edits an entry of a JSON config, so that taking the guard out again gives back the same bytes.

use super::{
    editor::{Editor, extent, quoted},
    guard::{Guard, URL_VARIABLE, WAS_VARIABLE, header_variable, remote_options},
};
use crate::{
    clients::{Declared, Entry, Setting, Target, declared::URL_KEYS, login::OAUTH_VARIABLE},
    document::{Kind, Node},
};

/// How an `args` that was absent is added. No formatter writes this, so [`unwrap`] can tell it from an empty one.
const ADDED_ARGS: &str = "\"args\" : [";

/// The text of an entry with the guard in front.
pub(super) fn wrap(entry: &Entry, guard: &Guard) -> Option<String> {
    edit(entry, |editor| match Declared::of(entry.node())?.target {
        Target::Url(url) => wrap_url(editor, url.text(), guard.opening(entry)),
        _ => wrap_command(editor, guard.opening(entry)),
    })
}

/// The text of an entry without its guard.
pub(super) fn unwrap(entry: &Entry) -> Option<String> {
    edit(entry, |editor| match Declared::of(entry.node())? {
        Declared { target: Target::Url(url), settings, .. } => {
            unwrap_url(editor, &entry.document().source()[extent(url)], &settings)
        }
        _ => unwrap_command(editor),
    })
}

/// Edits the object that holds the command or URL, and gives the text of the whole entry.
fn edit(entry: &Entry, change: impl FnOnce(&mut Editor) -> Option<()>) -> Option<String> {
    let (source, whole, body) = (entry.document().source(), entry.node().span(), entry.body().span());
    let mut editor = Editor::new(&source[body.clone()])?;
    change(&mut editor)?;
    Some([&source[whole.start..body.start], editor.text(), &source[body.end..whole.end]].concat())
}

/// The text of an entry as one line without secrets: any guard, what it starts or reaches, and the names of its settings.
pub fn outline(text: &str) -> String {
    let editor = Editor::new(text);
    let node = editor.as_ref().and_then(|editor| editor.get(&[]));
    let (Some(outer), Some(server)) = (node.and_then(Declared::outermost), node.and_then(Declared::of)) else {
        return String::new();
    };
    let mut line = server.summary();
    if let (Some(name), Some(lock)) = (outer.guard_option("--name").next(), outer.guard_option("--lock").next()) {
        let (program, before) =
            (outer.arguments()[0].text(), if matches!(server.target, Target::Url(_)) { "--url" } else { "--" });
        line = format!("{program} guard --name {} --lock {} {before} {line}", name.text(), lock.text());
    }
    let names: Vec<_> = outer.settings.iter().map(|setting| setting.name).collect();
    if names.is_empty() { line } else { format!("{line} (with {})", names.join(", ")) }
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
    let is_object = |key: &&str| editor.get(&[key]).is_some_and(|it| it.kind() == Kind::Object);
    let holder = ["headers", "http_headers", env].into_iter().find(is_object);
    let headers =
        holder.filter(|key| *key != env).and_then(|key| editor.get(&[key])).into_iter().flat_map(Node::entries);
    let headers = headers.filter(|(_, value)| value.kind() != Kind::Null);
    let headers: Vec<_> = headers.map(|(name, _)| name.text().to_owned()).collect();
    let (options, is_private) = remote_options(url, headers.iter().map(String::as_str));
    words.extend(options);

    let was = [Some(url_key), holder, kind.as_deref()].map(|part| part.unwrap_or("-")).join(" ");
    let mut variables = vec![format!("{}: {}", quoted(WAS_VARIABLE), quoted(&was))];
    // OpenCode refuses the key on an entry with a command.
    if let Some(oauth) = editor.get(&["oauth"]) {
        variables.push(format!("{}: {}", quoted(OAUTH_VARIABLE), quoted(&editor.spelling(oauth))));
        editor.remove(&["oauth"])?;
    }
    if is_private {
        variables.push(format!("{}: {}", quoted(URL_VARIABLE), editor.spelling(editor.get(&[url_key])?)));
    }
    match holder {
        None => editor.insert_after(&[url_key], &format!("{}: {{}}", quoted(env)))?,
        Some(headers) if headers != env => {
            let _ = editor.remove(&[env]);
            editor.rename(&[headers], env)?;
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
    if let Some(oauth) = editor.get(&[env, OAUTH_VARIABLE]).map(|value| value.text().to_owned()) {
        editor.remove(&[env, OAUTH_VARIABLE])?;
        editor.insert_after(&["command"], &format!("\"oauth\": {oauth}"))?;
    }
    for (index, header) in headers.iter().enumerate() {
        editor.rename(&[env, &header_variable(index)], header.name)?;
    }
    let _ = editor.remove(&["args"]);
    if holder == "-" { editor.remove(&[env]) } else { editor.rename(&[env], holder) }?;
    editor.set(&["command"], url)?;
    editor.rename(&["command"], url_key)?;
    if kind == "-" { Some(()) } else { editor.set(&["type"], &quoted(kind)) }
}
