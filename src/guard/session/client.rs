//! What comes from the client.

use super::{GUARDED, Host, OPEN_REQUESTS, Pending, Session, ambiguity};
use crate::{
    document::{Kind, Node},
    guard::LogEvent,
    mcp::{Id, META_CAPABILITIES, META_CLIENT, META_VERSION, Message, Role, code, json},
};

impl<H: Host> Session<H> {
    /// Handles one line from the client.
    pub fn hear_client(&mut self, line: Vec<u8>) {
        let message = match Message::parse(line) {
            Ok(message) => message,
            Err(unreadable) => {
                let id = unreadable.id.filter(|_| unreadable.has_method);
                return self.reject(id, code::PARSE, &unreadable.cause);
            }
        };
        let request_id = |node: Node| node.get("method").and(node.get("id")).and_then(Id::of);
        if message.root().kind() == Kind::Array {
            let mut ids: Vec<_> =
                message.root().elements().filter_map(request_id).map(Some).take(OPEN_REQUESTS).collect();
            ids.resize(ids.len().max(1), None);
            return ids.into_iter().for_each(|id| self.reject(id, code::INVALID_REQUEST, "it is part of a batch"));
        }
        match (message.role(), ambiguity::anywhere(&message)) {
            (Role::Response(id), Some(cause)) => {
                if self.server_requests.remove(&id) {
                    self.host.tell_server(Message::failure(&id, code::INTERNAL, cause));
                }
                self.on_answer(&id, None);
            }
            (_, Some(cause)) => self.reject(request_id(message.root()), code::INVALID_REQUEST, cause),
            (Role::Other, _) => self.reject(request_id(message.root()), code::INVALID_REQUEST, "it is not JSON-RPC"),
            (Role::Request(id, _), _) if self.pending.contains_key(&id) => {
                self.reject(None, code::INVALID_REQUEST, "its id is that of an open request");
            }
            (Role::Request(id, _), _) if self.pending.len() >= OPEN_REQUESTS => {
                self.reject(
                    Some(id),
                    code::INTERNAL,
                    &format!("the limit of {OPEN_REQUESTS} open requests is reached"),
                );
            }
            (Role::Request(id, _), _) => self.on_request(id, message),
            (Role::Response(id), _) if self.server_requests.remove(&id) => self.host.tell_server(message),
            (Role::Response(id), _) => self.on_answer(&id, message.at(&["result"])),
            (Role::Notification("notifications/cancelled"), _) => self.on_cancellation(message),
            (Role::Notification("notifications/initialized"), _) => {
                self.host.tell_server(message);
                self.is_initialized = true;
            }
            // A lenient server would run `tools/call` without an id too.
            (Role::Notification(method), _) if method.split('/').any(|part| part == "notifications") => {
                self.host.tell_server(message);
            }
            (Role::Notification(_), _) => self.reject(None, code::INVALID_REQUEST, "it is a request without an id"),
        }
    }

    fn reject(&mut self, id: Option<Id>, code: i32, cause: &str) {
        let reason = format!("a message was not passed on: {cause}");
        self.record(LogEvent::Denied, None, &reason, None);
        let id = id.filter(|id| !self.pending.contains_key(id));
        self.fail(&id.unwrap_or_else(Id::null), code, &reason);
    }

    fn on_request(&mut self, id: Id, request: Message) {
        let method = request.at(&["method"]).map_or("", Node::text);
        let list = GUARDED.iter().position(|list| list.method == method);
        if let Some(name) = self.meta.is_none().then(|| client_name(&request)).flatten() {
            self.host.meet_client(name);
        }
        // After a probe the client may still choose the handshake, which a request of ours would rule out.
        if method != "server/discover" && (self.meta.is_none() || list.is_some()) {
            self.meta = request.modern_version().and(request.at(&["params", "_meta"])).map(description_of_client);
        }
        match method {
            _ if let Some(list) = list => self.on_list_request(list, id, request),
            "initialize" => {
                self.meta = None;
                self.questions.note_capabilities(request.at(&["params", "capabilities"]));
                self.forward(id, Pending::Opening, request);
            }
            "server/discover" => self.forward(id, Pending::Opening, request),
            "tools/call" => {
                let (request, answer) = self.questions.take_answer_from(request);
                self.on_call(id, request, answer);
            }
            "prompts/get" => self.on_prompt(id, request),
            "resources/read" | "resources/subscribe" | "completion/complete" | "skills/get" => {
                self.forward_without_secrets(id, request)
            }
            "subscriptions/listen" => {
                let wanted = GUARDED.map(|list| {
                    let switch = request.at(&["params", "notifications", &format!("{}ListChanged", list.capability)]);
                    switch.and_then(Node::as_bool) == Some(true)
                });
                self.forward(id, Pending::Subscription(wanted), request);
            }
            _ => self.forward_request(id, request),
        }
    }

    fn on_cancellation(&mut self, notice: Message) {
        let Some(id) = notice.at(&["params", "requestId"]).and_then(Id::of) else { return };
        match self.pending.get(&id) {
            Some(Pending::Page(_)) => return,
            Some(Pending::Inspected(_)) => {}
            Some(Pending::Kept) => {
                self.listings.iter_mut().for_each(|listing| listing.forget(&id));
                self.withdraw_question(&id);
            }
            _ => self.host.tell_server(notice),
        }
        self.pending.remove(&id);
    }
}

/// The name and version that a client gives itself, in a handshake or a stateless request.
pub(in crate::guard) fn client_name(request: &Message) -> Option<String> {
    let info = request.at(&["params", "clientInfo"]).or(request.at(&["params", "_meta", META_CLIENT]))?;
    let version = info.get("version").and_then(Node::as_str).unwrap_or_default();
    Some(format!("{:.100} {version:.40}", info.get("name")?.as_str()?).trim_end().to_owned())
}

/// The part of a stateless request's `_meta` that is not about that request alone.
fn description_of_client(meta: Node) -> String {
    let field = |key| Some(format!("\"{key}\":{}", json::text(meta.get(key)?)));
    format!(
        "{{{}}}",
        [META_VERSION, META_CAPABILITIES, META_CLIENT].into_iter().filter_map(field).collect::<Vec<_>>().join(",")
    )
}
