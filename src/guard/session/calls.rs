//! Calls and other requests that carry data to the server.
//!
//! The model reads every refusal, so none quotes the server's text or names an unapproved tool.

use std::sync::Arc;

use serde_json::json;

use super::{
    Host, Pending, Session,
    confirmation::{Answer, Consent},
    lists::{PROMPTS, TOOLS},
};
use crate::{
    document::{Kind, Node},
    guard::{
        Action, Ground, LogEvent,
        arguments::{self, Masker, Purpose},
        catalog::Barred,
    },
    input::ItemKind,
    mcp::{Id, Message, code},
    pin::Pin,
};

const NO_LOG: &str = "the audit log cannot be written, and no call goes out unrecorded. Tell the user.";
const NO_WAY_ROUND: &str = "Nothing was sent. Do not try another way; tell the user.";

impl<H: Host> Session<H> {
    pub(super) fn on_call(&mut self, id: Id, request: Message, answer: Option<Answer>) {
        let arguments = request.at(&["params", "arguments"]).filter(|arguments| arguments.kind() != Kind::Null);
        let name = request.at(&["params", "name"]).and_then(Node::as_str);
        // Some servers would parse a string as the arguments, and the policy would not have seen them.
        let Some(name) = name.filter(|_| arguments.is_none_or(|arguments| arguments.kind() == Kind::Object)) else {
            let reason = "a call needs a name, and an object as its arguments";
            self.record(LogEvent::Denied, None, reason, None);
            return self.fail(&id, code::INVALID_PARAMS, reason);
        };
        if !self.listings[TOOLS].is_current {
            return self.await_list(TOOLS, id, request, answer);
        }
        let pin = match self.approval_of(ItemKind::Tool, name) {
            Ok(pin) => pin,
            Err(barred) => return self.refuse_barred(&id, &request, barred),
        };
        let verdict = self.settings.policy.decide(&self.settings.server, &pin.name, arguments, pin.decision_in_force());
        let purpose = Purpose::Log { checked: !matches!(verdict.ground, Ground::Secret(_)) };
        let logged = arguments.map(|arguments| Masker { hidden: &verdict.excused, purpose }.json(arguments));
        let record =
            |session: &mut Self, event, reason: &str| session.record(event, Some(&pin.name), reason, logged.as_deref());
        let ground = verdict.ground.to_string();
        let (reason, pending) = match verdict.action {
            Action::Allow => (ground, Pending::Forwarded),
            Action::Deny => {
                record(self, LogEvent::Denied, &ground);
                return self.refuse(&id, &request, &format!("{ground}. {NO_WAY_ROUND}"));
            }
            Action::Ask => match self.seek_consent(&request, &pin, &verdict, answer) {
                Consent::Given { reason, digest } => (reason.to_owned(), Pending::Confirmed(digest)),
                Consent::Refused => {
                    record(self, LogEvent::Denied, "the user declined");
                    return self.refuse(&id, &request, "the user did not allow it. Nothing was sent.");
                }
                Consent::Wanted(call) if record(self, LogEvent::Asked, &ground) => {
                    return self.ask(id, request, *call);
                }
                Consent::Wanted(_) => return self.refuse(&id, &request, NO_LOG),
            },
        };
        if !record(self, LogEvent::Allowed, &reason) {
            return self.refuse(&id, &request, NO_LOG);
        }
        let renamed =
            (pin.name != name).then(|| request.edited(&["params"], &[("name", Some(&json!(pin.name).to_string()))]));
        self.forward(id, pending, renamed.unwrap_or(request));
    }

    pub(super) fn on_prompt(&mut self, id: Id, request: Message) {
        if !self.listings[PROMPTS].is_current {
            return self.await_list(PROMPTS, id, request, None);
        }
        let name = request.at(&["params", "name"]).and_then(Node::as_str);
        match name.map_or(Err(Barred::Unapproved), |name| self.approval_of(ItemKind::Prompt, name)) {
            Ok(_) => self.forward_without_secrets(id, request),
            Err(barred) => self.refuse_barred(&id, &request, barred),
        }
    }

    fn approval_of(&mut self, kind: ItemKind, shown: &str) -> Result<Arc<Pin>, Barred> {
        self.take_up_approvals();
        self.catalog.find(kind, shown).or_else(|_| {
            // A review may just have ended the suspension, or let go of what this guard still sees.
            self.hold();
            self.announce_changes();
            self.catalog.find(kind, shown)
        })
    }

    /// Checks all parameters but those that the client or the server wrote for themselves.
    pub(super) fn forward_without_secrets(&mut self, id: Id, request: Message) {
        let own = ["_meta", "requestState"].into_iter().filter_map(|key| request.at(&["params", key]));
        let mut own: Vec<_> = own.map(Node::id).collect();
        own.sort_unstable();
        match request.at(&["params"]).and_then(|params| arguments::find_secret(params, &own)).map(Ground::Secret) {
            Some(ground) => self.deny(&id, &request, &ground.to_string(), NO_WAY_ROUND),
            None => self.forward(id, Pending::Forwarded, request),
        }
    }

    fn refuse_barred(&mut self, id: &Id, request: &Message, barred: Barred) {
        let review = format!(
            "Ask the user to review it in their own terminal with `toolvet approve --held {}`. Do not run that yourself.",
            self.settings.lock_option
        );
        let (reason, advice) = match barred {
            Barred::Unapproved => ("the server has no approved definition of this name", review.as_str()),
            Barred::Suspended => ("the server has changed a definition since its approval", review.as_str()),
            Barred::NoLockfile => ("the lockfile cannot be read", NO_WAY_ROUND),
        };
        self.deny(id, request, reason, advice);
    }

    pub(super) fn refuse_unlisted(&mut self, id: &Id, request: &Message, cause: &str) {
        let reason = format!("the server's list could not be read, and so not compared with the approved one: {cause}");
        self.deny(id, request, &reason, "Nothing was sent.");
    }

    /// Refuses and logs a request whose arguments the policy has not sorted, so they are not logged.
    fn deny(&mut self, id: &Id, request: &Message, reason: &str, advice: &str) {
        match request.at(&["method"]).map_or("", Node::text) {
            "tools/call" => {
                let shown = request.at(&["params", "name"]).map_or("", Node::text);
                let tool = self.catalog.original_name(shown).to_owned();
                self.record(LogEvent::Denied, Some(&tool), reason, None)
            }
            method => self.record(LogEvent::Denied, None, &format!("{method}: {reason}"), None),
        };
        self.refuse(id, request, &format!("{reason}. {advice}"));
    }

    /// A call gets a result that is marked as an error, since clients may keep a JSON-RPC error from the model.
    pub(super) fn refuse(&mut self, id: &Id, request: &Message, text: &str) {
        if request.at(&["method"]).map(Node::text) != Some("tools/call") {
            return self.fail(id, code::INVALID_PARAMS, &format!("refused: {text}"));
        }
        let text = format!("toolvet refused this call to the server \"{}\": {text}", self.settings.server);
        let mut result = json!({"content": [{"type": "text", "text": text}], "isError": true});
        if request.modern_version().is_some() {
            result["resultType"] = "complete".into();
        }
        self.host.tell_client(Message::success(id, result));
    }
}
