//! Tries the new text of an entry as its client would, before anything is written.

use std::time::Duration;

use crate::{
    clients::Entry,
    document::{Document, Origin, Syntax},
    mcp::{
        self, Launch,
        oauth::{self, Hosted},
    },
};

/// `text` is the new entry as JSON. The error says why it must not take the old one's place.
pub(super) fn run(old: &Entry, text: &str, has_tools: bool, timeout: Duration) -> Result<(), String> {
    let new = old.respelled(text).ok_or("the new entry would not be valid")?;
    let (before, behind) = (old.launch().map_err(|it| it.message)?, new.launch().map_err(|it| it.message)?);
    if !is_same_server(&before, &behind) {
        return Err("some of its arguments, variables or headers would be lost".to_owned());
    }
    let failed =
        |cause: String| format!("it does not work behind the guard: {}", old.problem(before.mask(&cause)).message);
    check_hosted(old, &before, timeout)?;
    let guard = new.outermost_launch().map_err(failed)?;
    let capture = mcp::capture(&old.name, &guard, None, timeout).map_err(|problem| failed(problem.message))?;
    if let Some(problem) = capture.incomplete.into_iter().next() {
        return Err(failed(problem.message));
    }
    let listed = Document::parse(capture.json, Syntax::StrictJson, Origin::default());
    let lists_tools =
        listed.is_ok_and(|it| it.root().get("tools").is_some_and(|tools| tools.elements().next().is_some()));
    if has_tools && !lists_tools {
        return Err(failed("it lists no tools there; they may differ at every start".to_owned()));
    }
    Ok(())
}

/// A hosted server can list its tools through the guard here, and still fail its client later.
fn check_hosted(entry: &Entry, launch: &Launch, timeout: Duration) -> Result<(), String> {
    if let Ok(server) = Hosted::of(launch)
        && entry.oauth() != false
        && oauth::wants_login(&server).unwrap_or(false)
    {
        let demand = oauth::demand_login(&server, "it takes a login, and its calls may fail without one");
        return Err(format!("{demand} and wrap again, or put \"oauth\": false in its entry to do without"));
    }
    if matches!(launch, Launch::Remote { .. }) && !mcp::takes_handshake(launch, timeout) {
        return Err("it refuses the handshake with which many clients open a started server such as the guard".into());
    }
    Ok(())
}

/// The guard finds out a URL's transport by itself.
fn is_same_server(old: &Launch, new: &Launch) -> bool {
    match (old, new) {
        (Launch::Remote { url, headers, .. }, Launch::Remote { url: new_url, headers: new_headers, .. }) => {
            (url, headers) == (new_url, new_headers)
        }
        _ => old == new,
    }
}
