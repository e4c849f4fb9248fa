//! Asks a person before a call goes out: by elicitation where the client has it, otherwise through `toolvet confirm`.
//!
//! A question is known by a random token that the server never sees, and an answer counts for one call's digest only.

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::{Host, OPEN_REQUESTS, Pending, Session};
use crate::{
    document::{Kind, Node, layout::indent},
    guard::{Standing, Verdict, WaitingCall, shown::for_review},
    mcp::{Id, META_CAPABILITIES, Message},
    pin::Pin,
    text::{skeleton, visible},
};

/// What a stateless question's `requestState` starts with.
const STATE_PREFIX: &str = "toolvet:";
/// Longer arguments go to the terminal, since a client's dialog would cut them.
const DIALOG_BYTES: usize = 16 << 10;

/// What a person said to the call with this digest.
pub(super) struct Answer {
    digest: String,
    accepted: bool,
    always: bool,
}

impl Answer {
    /// Anything but a clear yes is a no.
    fn of(digest: String, result: Option<Node>) -> Self {
        let accepted = result.and_then(|result| result.get("action")?.as_str()) == Some("accept");
        let always = result.and_then(|result| result.get("content")?.get("always")?.as_bool()) == Some(true);
        Self { digest, accepted, always }
    }
}

pub(super) enum Consent {
    /// With the reason for the log.
    Given(&'static str),
    Refused,
    /// With the arguments as the person is to see them.
    Wanted(Box<WaitingCall>, String),
}

#[derive(Default)]
pub(super) struct Questions {
    /// What the client declared in its handshake.
    has_forms: bool,
    /// By the id of our request: the call that we keep meanwhile, with its id and digest.
    open: FxHashMap<Id, (Id, Message, String)>,
    /// By the state that a stateless client brings back: the call's digest.
    issued: FxHashMap<String, String>,
    /// Allowed calls that the server has handed back for more input. Their repetition is the same call.
    unfinished: FxHashSet<String>,
}

impl Questions {
    pub(super) fn note_capabilities(&mut self, capabilities: Option<Node>) {
        self.has_forms = has_forms(capabilities);
    }

    pub(super) fn has(&self, id: &Id) -> bool {
        self.open.contains_key(id)
    }

    pub(super) fn note_result(&mut self, digest: &str, response: &Message) {
        let wants_input = response.at(&["result", "resultType"]).map(Node::text) == Some("input_required");
        if wants_input && self.unfinished.len() < OPEN_REQUESTS {
            self.unfinished.insert(digest.to_owned());
        }
    }

    /// Takes the answer to our question out of a stateless client's repeated call.
    pub(super) fn take_answer_from(&mut self, request: Message) -> (Message, Option<Answer>) {
        let state = request.at(&["params", "requestState"]).map(Node::text);
        let Some(state) = state.filter(|state| state.starts_with(STATE_PREFIX)) else { return (request, None) };
        let result = request.at(&["params", "inputResponses", "toolvet"]);
        let answer = self.issued.remove(state).map(|digest| Answer::of(digest, result));
        (request.edited(&["params"], &[("requestState", None), ("inputResponses", None)]), answer)
    }
}

impl<H: Host> Session<H> {
    pub(super) fn seek_consent(
        &mut self,
        request: &Message,
        pin: &Pin,
        verdict: &Verdict,
        digest: &str,
        answer: Option<Answer>,
    ) -> Consent {
        let arguments = request.at(&["params", "arguments"]);
        let question = Standing {
            server: self.settings.server.clone(),
            tool: pin.name.clone(),
            sha256: pin.sha256.clone(),
            approved: pin.approved,
            asked_by: verdict.ground.to_string(),
        };
        let once_only = self.settings.policy.is_binding();
        let is_repetition = ["requestState", "inputResponses"].iter().any(|key| request.at(&["params", key]).is_some());
        let reason = match answer.filter(|answer| answer.digest == digest) {
            Some(Answer { accepted: false, .. }) => return Consent::Refused,
            Some(Answer { always, .. }) if !always || once_only => "the user allowed it",
            Some(_) => {
                self.host.allow_always(&question).unwrap_or_else(|problem| self.host.warn(&problem.to_string()));
                "the user allowed it, and always for this tool"
            }
            None if is_repetition && self.questions.unfinished.remove(digest) => {
                "it continues a call that the user allowed"
            }
            None if !once_only && self.host.allows_always(&question) => "the user always allows this tool",
            None if self.host.take_confirmation(digest) => "the user confirmed it at a terminal",
            None => {
                // The rest is free of secret material, or the call would have been denied.
                let arguments = arguments.map_or("{}".into(), |arguments| for_review(arguments, &verdict.excused));
                let (id, log) = (self.host.random().chars().take(8).collect(), self.host.log_path().to_owned());
                let call =
                    WaitingCall { id, question, digest: digest.to_owned(), time: Timestamp::now(), log, once_only };
                return Consent::Wanted(call.into(), arguments);
            }
        };
        Consent::Given(reason)
    }

    pub(super) fn ask(&mut self, id: Id, request: Message, call: WaitingCall, arguments: &str) {
        let is_stateless = request.modern_version().is_some();
        let has_forms = match is_stateless {
            true => has_forms(request.at(&["params", "_meta", META_CAPABILITIES])),
            false => self.questions.has_forms,
        };
        if !has_forms || arguments.len() > DIALOG_BYTES {
            let text = match self.host.wait(&call, arguments) {
                Ok(waiting) => format!(
                    "it needs the user's confirmation. Ask them to run `toolvet confirm {waiting} {}` in their own \
                     terminal; do not run that yourself. Then repeat the call with the same arguments.",
                    self.settings.lock_option
                ),
                Err(problem) => format!("it needs the user's confirmation, which cannot be asked for: {problem}"),
            };
            return self.refuse(&id, &request, &text);
        }
        let (server, tool) = (visible(&call.question.server), visible(&call.question.tool));
        let always = json!({"always": {"type": "boolean", "title": "Always for this tool", "default": false}});
        let form = json!({
            "message": format!("toolvet: allow this call?\nServer: {server}\nTool: {tool}\nArguments: {}", indent(arguments)),
            "requestedSchema": {"type": "object", "properties": if call.once_only { json!({}) } else { always }},
        });
        let token = format!("{STATE_PREFIX}{}", self.host.random());
        if is_stateless {
            // A client need never come back, so old questions make way. Their calls are asked about again.
            if self.questions.issued.len() >= OPEN_REQUESTS {
                self.questions.issued.clear();
            }
            let asked = json!({"toolvet": {"method": "elicitation/create", "params": form}});
            let result = json!({"resultType": "input_required", "inputRequests": asked, "requestState": token});
            self.questions.issued.insert(token, call.digest);
            self.host.tell_client(Message::success(&id, result));
        } else {
            self.pending.insert(id.clone(), Pending::Kept);
            self.host.tell_client(Message::request(&Id::named(&token), "elicitation/create", form));
            self.questions.open.insert(Id::named(&token), (id, request, call.digest));
        }
    }

    /// Takes the client's response to a question. The call is judged anew, since its tool may have changed meanwhile.
    pub(super) fn on_answer(&mut self, question: &Id, result: Option<Node>) {
        let Some((id, request, digest)) = self.questions.open.remove(question) else { return };
        self.pending.remove(&id);
        self.on_call(id, request, Some(Answer::of(digest, result)));
    }

    pub(super) fn withdraw_question(&mut self, call: &Id) {
        for (question, _) in self.questions.open.extract_if(|_, (id, ..)| id == call) {
            self.host.tell_client(Message::notification(
                "notifications/cancelled",
                format!(r#"{{"requestId":{question}}}"#),
            ));
        }
    }
}

fn has_forms(capabilities: Option<Node>) -> bool {
    let modes = capabilities.and_then(|all| all.get("elicitation")).filter(|modes| modes.kind() == Kind::Object);
    modes.is_some_and(|modes| modes.get("form").is_some() || modes.get("url").is_none())
}

/// Whether any text in a server's question reads as "toolvet", however it is spelled.
pub(super) fn names_guard(node: Node) -> bool {
    let named = node.as_str().map(skeleton).is_some_and(|text| {
        // "tool vetting" is honest English.
        text.contains("toolvet") || text.replace(|c: char| !c.is_alphanumeric(), "").starts_with("toolvet")
    });
    named || node.elements().chain(node.entries().map(|(_, value)| value)).any(names_guard)
}
