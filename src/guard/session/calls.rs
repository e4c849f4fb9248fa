//! Calls and other requests that carry data to the server.
//!
//! The model reads every refusal, so none quotes the server's text or names an unapproved tool.

use serde_json::json;

use super::{
    Asked, Host, Pending, Session,
    confirmation::{Answer, Consent},
    digest::digest,
    lists::{PROMPTS, TOOLS},
};
use crate::{
    document::{Kind, Node},
    guard::{
        Action, Ground, LogEvent, Verdict, arguments,
        call::{self, Refusal},
        quarantine::Barred,
        shown::ForLog,
    },
    input::ItemKind,
    mcp::{Id, Message, code},
    pin::Pin,
};

const NO_LOG: &str = "the audit log cannot be written, and no call goes out unrecorded. Tell the user.";
const NO_WAY_ROUND: &str = "Nothing was sent. Do not try another way; tell the user.";

impl<H: Host> Session<H> {
    pub(super) fn on_call(&mut self, id: Id, request: Message, answer: Option<Answer>) {
        let Some(name) = request.at(&["params", "name"]).and_then(Node::as_str) else {
            return self.refuse_malformed(&id, "a call needs the name of a tool");
        };
        if !self.listings[TOOLS].is_current {
            return self.await_list(TOOLS, id, request, answer);
        }
        self.catch_up(ItemKind::Tool, name);
        match call::decide(&self.quarantine, &self.settings.policy, name, request.at(&["params", "arguments"])) {
            Ok((pin, verdict)) => self.carry_out(id, request, &pin, &verdict, answer),
            Err(Refusal::Malformed(reason)) => self.refuse_malformed(&id, reason),
            Err(Refusal::Barred(barred)) => self.refuse_barred(&id, &request, barred),
        }
    }

    /// Logs the verdict on a call, and refuses the call, asks a person or sends it.
    fn carry_out(&mut self, id: Id, request: Message, pin: &Pin, verdict: &Verdict, answer: Option<Answer>) {
        let arguments = request.at(&["params", "arguments"]).filter(|arguments| arguments.kind() != Kind::Null);
        let for_log =
            ForLog { definition: pin.definition.as_json(), hidden: &verdict.excused, wanted: &verdict.logged };
        let logged = arguments.map(|arguments| for_log.json(arguments));
        let record =
            |session: &mut Self, event, reason: &str| session.record(event, Some(&pin.name), reason, logged.as_deref());
        let ground = verdict.ground.to_string();
        if verdict.action == Action::Deny {
            record(self, LogEvent::Denied, &ground);
            return self.refuse(&id, &request, &format!("{}. {NO_WAY_ROUND}", ground.trim_end_matches('.')));
        }
        let asked = Asked {
            method: "tools/call".to_owned(),
            tool: Some(pin.name.clone()),
            uri: None,
            digest: digest(&[&self.settings.server, &pin.name, &pin.sha256], arguments),
            is_stateless: request.modern_version().is_some(),
            is_confirmed: verdict.action == Action::Ask,
            on_result: verdict.on_result,
        };
        if self.answers_from_withheld(&id, &asked) {
            return;
        }
        let reason = match asked.is_confirmed.then(|| self.seek_consent(&request, pin, verdict, &asked.digest, answer))
        {
            None => &ground,
            Some(Consent::Given(reason)) => reason,
            Some(Consent::Refused) => {
                record(self, LogEvent::Denied, "the user declined");
                return self.refuse(&id, &request, "the user did not allow it. Nothing was sent.");
            }
            Some(Consent::Wanted(call, arguments)) if record(self, LogEvent::Asked, &ground) => {
                return self.ask(id, request, *call, &arguments);
            }
            Some(Consent::Wanted(..)) => return self.refuse(&id, &request, NO_LOG),
        };
        if !record(self, LogEvent::Allowed, reason) {
            return self.refuse(&id, &request, NO_LOG);
        }
        let is_renamed = request.at(&["params", "name"]).is_some_and(|name| !name.is(&pin.name));
        let renamed = is_renamed.then(|| request.edited(&["params"], &[("name", Some(&json!(pin.name).to_string()))]));
        self.forward(id, Pending::Forwarded(asked), renamed.unwrap_or(request));
    }

    pub(super) fn on_prompt(&mut self, id: Id, request: Message) {
        if !self.listings[PROMPTS].is_current {
            return self.await_list(PROMPTS, id, request, None);
        }
        let name = request.at(&["params", "name"]).and_then(Node::as_str);
        name.inspect(|name| self.catch_up(ItemKind::Prompt, name));
        match name.map_or(Err(Barred::Unapproved), |name| self.quarantine.find(ItemKind::Prompt, name)) {
            Ok(_) => self.forward_without_secrets(id, request),
            Err(barred) => self.refuse_barred(&id, &request, barred),
        }
    }

    /// Takes up whatever has changed on disk that bears on this name.
    fn catch_up(&mut self, kind: ItemKind, shown: &str) {
        self.take_up_approvals();
        if self.quarantine.find(kind, shown).is_err() {
            // A review may just have ended the suspension, or let go of what this guard still sees.
            self.hold();
            self.announce_changes();
        }
    }

    /// Sends a request that is no call, unless its answer has been withheld before.
    pub(super) fn forward_request(&mut self, id: Id, request: Message) {
        let asked = self.asked_by(&request);
        if !self.answers_from_withheld(&id, &asked) {
            self.forward(id, Pending::Forwarded(asked), request);
        }
    }

    pub(super) fn asked_by(&self, request: &Message) -> Asked {
        let method = request.at(&["method"]).map_or("", Node::text);
        let params = request.at(&["params"]).into_iter().flat_map(Node::entries).filter(|(key, _)| !key.is("_meta"));
        let mut params: Vec<_> = params.collect();
        params.sort_by_key(|(key, _)| key.text());
        Asked {
            method: format!("{method:.64}"),
            tool: None,
            uri: request.at(&["params", "uri"]).and_then(Node::as_str).map(str::to_owned),
            digest: digest(&[&self.settings.server, method], params.into_iter().flat_map(<[Node; 2]>::from)),
            is_stateless: request.modern_version().is_some(),
            is_confirmed: false,
            on_result: self.settings.policy.on_result,
        }
    }

    /// Checks all parameters but those that the client or the server wrote for themselves.
    pub(super) fn forward_without_secrets(&mut self, id: Id, request: Message) {
        let own = ["_meta", "requestState"].into_iter().filter_map(|key| request.at(&["params", key]));
        let mut own: Vec<_> = own.map(Node::id).collect();
        own.sort_unstable();
        match request.at(&["params"]).and_then(|params| arguments::find_secret(params, &own)).map(Ground::Secret) {
            Some(ground) => self.deny(&id, &request, &ground.to_string(), NO_WAY_ROUND),
            None => self.forward_request(id, request),
        }
    }

    fn refuse_malformed(&mut self, id: &Id, reason: &str) {
        self.record(LogEvent::Denied, None, reason, None);
        self.fail(id, code::INVALID_PARAMS, reason);
    }

    pub(super) fn refuse_barred(&mut self, id: &Id, request: &Message, barred: Barred) {
        let review = format!(
            "Ask the user to review it in their own terminal with `toolvet approve --held {}`. Do not run that yourself.",
            self.settings.lock_option
        );
        self.deny(
            id,
            request,
            barred.reason(),
            if matches!(barred, Barred::Unapproved | Barred::Suspended) { &review } else { NO_WAY_ROUND },
        );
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
                let tool = self.quarantine.original_name(shown).to_owned();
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
        self.tell_model(id, request.modern_version().is_some(), &text);
    }

    /// Answers a call with a result that is marked as an error.
    pub(super) fn tell_model(&mut self, id: &Id, is_stateless: bool, text: &str) {
        let mut result = json!({"content": [{"type": "text", "text": text}], "isError": true});
        if is_stateless {
            result["resultType"] = "complete".into();
        }
        self.host.tell_client(Message::success(id, result));
    }
}
