//! Reads all that a live server declares. No tool is ever called.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use serde_json::json;

use super::{
    Launch, List, META_SERVER, Pages, code,
    conversation::{Conversation, Stop},
    json,
};
use crate::{document::Node, model::Problem};

/// Characters of an error that are shown: a server can make one of any length.
const ERROR_LENGTH: usize = 600;

/// What a server declared.
#[derive(Clone, Debug)]
pub struct Capture {
    /// One line of JSON, for [`crate::input::servers_in`], with the server's values verbatim.
    /// If a list could not be read to its end, the key `incomplete` says why.
    pub json: String,
    /// The reasons under `incomplete`.
    pub incomplete: Vec<Problem>,
    /// Something odd that cost nothing.
    pub warning: Option<String>,
}

/// Starts or contacts a server and reads its instructions and every page of its lists, all within `timeout`.
/// A started server gets a minimal environment, and has ended when this returns.
pub fn capture(name: &str, launch: &Launch, timeout: Duration) -> Result<Capture, Problem> {
    let shown = |reason: String| launch.mask(&reason).chars().take(ERROR_LENGTH).collect::<String>();
    let (mut conversation, opening) = Conversation::open(launch, Instant::now() + timeout)
        .map_err(|stop| Problem::new(shown(stop.describe(timeout))).on_server(name))?;
    let opening = opening.at(&["result"]).unwrap_or(opening.root());

    let mut out = format!(r#"{{"server":{}"#, json!(name));
    for (key, value) in opening.entries().chain(opening.get("_meta").into_iter().flat_map(Node::entries)) {
        let key = match key.text() {
            META_SERVER => "serverInfo",
            key @ ("protocolVersion" | "supportedVersions" | "serverInfo" | "capabilities" | "instructions") => key,
            _ => continue,
        };
        let _ = write!(out, r#","{key}":{}"#, json::text(value));
    }

    let (mut incomplete, mut is_over) = (Vec::new(), false);
    for list in [List::TOOLS, List::PROMPTS, List::RESOURCES, List::TEMPLATES] {
        let mut pages = Pages::new(list);
        let announced = list.is_announced_in(opening);
        // Some clients ask for tools whatever the server announces.
        if announced || list == List::TOOLS {
            let outcome = match is_over {
                true => Err("not read".to_owned()),
                false => read(&mut conversation, list, announced, &mut pages).map_err(|stop| {
                    is_over = matches!(stop, Stop::Closed(_) | Stop::TimedOut);
                    stop.describe(timeout)
                }),
            };
            incomplete.extend(outcome.err().map(|reason| shown(format!("{}: {reason}", list.method))));
        }
        let _ = write!(out, r#","{}":{pages}"#, list.kind.key());
    }
    if !incomplete.is_empty() {
        let _ = write!(out, r#","incomplete":{}"#, json!(incomplete));
    }
    let noise = conversation.noise;
    Ok(Capture {
        json: out + "}",
        incomplete: incomplete.iter().map(|reason| Problem::new(reason).on_server(name)).collect(),
        warning: (noise > 0).then(|| format!("skipped output that is no MCP message (lines: {noise})")),
    })
}

fn read(conversation: &mut Conversation, list: List, announced: bool, pages: &mut Pages) -> Result<(), Stop> {
    let mut cursor = None;
    loop {
        let answer = match conversation.ask(list.method, Pages::params(cursor.as_deref(), conversation.meta.as_deref()))
        {
            // Many servers announce resources and have no method for templates.
            Err(Stop::Error(answer))
                if cursor.is_none()
                    && (!announced || list != List::TOOLS && answer.error_code() == Some(code::UNKNOWN_METHOD)) =>
            {
                return Ok(());
            }
            outcome => outcome?,
        };
        let result = answer.at(&["result"]).unwrap_or(answer.root());
        cursor = pages.add(result).map_err(|reason| Stop::Failed(reason.into()))?;
        if cursor.is_none() {
            return Ok(());
        }
    }
}
