//! Calls the tools of a server that was started in a sandbox for that purpose.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{
    Capture, Launch,
    capture::{declarations, open},
    conversation::{Conversation, Listening, Stop},
};
use crate::{document::Node, model::Problem, sandbox::Sandbox};

/// A running server. Dropping it ends the server.
pub(crate) struct Exercise(Conversation);

/// How a call ended. The texts are the server's own.
pub(crate) enum Ending {
    Result,
    Error(String),
    /// The server has ended or does not answer, and is of no more use.
    Lost(String),
}

impl Exercise {
    /// Starts the server, and reads what it declares within `timeout`.
    pub(crate) fn start(
        name: &str,
        launch: &Launch,
        sandbox: &Sandbox,
        listening: Listening,
        timeout: Duration,
    ) -> Result<(Self, Capture), Problem> {
        let (mut conversation, opening) = open(name, launch, Some(sandbox), listening, timeout)?;
        let capture = declarations(name, launch, &mut conversation, &opening, timeout);
        Ok((Self(conversation), capture))
    }

    pub(crate) fn call(&mut self, tool: &str, arguments: &Value, timeout: Duration) -> Ending {
        let meta = self.0.meta.iter().map(|meta| format!(r#","_meta":{meta}"#)).collect::<String>();
        self.0.deadline = Instant::now() + timeout;
        match self.0.ask("tools/call", format_args!(r#"{{"name":{},"arguments":{arguments}{meta}}}"#, json!(tool))) {
            Ok(answer) if answer.at(&["result", "isError"]).and_then(Node::as_bool) == Some(true) => {
                let first = answer.at(&["result", "content"]).and_then(|content| content.elements().next());
                Ending::Error(first.and_then(|part| part.get("text")).map_or("", Node::text).to_owned())
            }
            Ok(answer) if answer.at(&["result", "resultType"]).is_some_and(|kind| !kind.is("complete")) => {
                Ending::Error("it asks for more than its arguments".to_owned())
            }
            Ok(_) => Ending::Result,
            Err(Stop::TimedOut) => Ending::Lost(format!("no answer within {} s", timeout.as_secs_f32())),
            Err(Stop::Closed(reason)) => Ending::Lost(reason),
            Err(stop) => Ending::Error(stop.describe(timeout)),
        }
    }

    /// Hears what the server says, and answers what it asks, for this long.
    pub(crate) fn idle(&mut self, time: Duration) {
        let _ = self.0.answer(&[], Instant::now() + time);
    }
}
