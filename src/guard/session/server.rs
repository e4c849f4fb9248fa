//! What comes from the server.

use super::{Host, OPEN_REQUESTS, Pending, Session, ambiguity, confirmation};
use crate::{
    document::Node,
    mcp::{Event, Id, META_SERVER, Message, Role, code},
};

const ATTACK: &str = "toolvet withheld this request, since it may be an attack";
const IMITATION: &str = "a question of the server names toolvet, and could be taken for the guard's own";

impl<H: Host> Session<H> {
    /// Handles one event of the server's transport.
    pub fn hear_server(&mut self, event: Event) {
        match event {
            Event::Message(message) => self.on_server_message(message),
            Event::Failed(id, failure) => self.on_failure(&id, &failure.reason),
            Event::Interrupted(interruption) => self.on_interruption(interruption),
            Event::Returned(request) => self.on_returned(request),
            Event::Unauthorized(request, demand) => self.on_unauthorized(&request, &demand),
            Event::Noise => self.host.warn("the server writes lines that are not JSON, which are not passed on"),
            Event::Closed { reason, .. } => self.abandon(&reason),
        }
    }

    fn on_server_message(&mut self, message: Message) {
        match (message.role(), message.at(&["id"]).and_then(Id::of)) {
            (Role::Response(id), _) => self.on_response(id, message),
            (Role::Request(id, _), _) if self.server_requests.contains(&id) || self.questions.has(&id) => {
                self.host.warn("the server reuses the id of an open request, which is not passed on");
            }
            (Role::Request(id, method), _) => {
                let imitates = method == "elicitation/create" && confirmation::names_guard(message.root());
                let is_too_many = self.server_requests.len() + self.refused_requests >= OPEN_REQUESTS;
                match ambiguity::anywhere(&message).or(imitates.then_some(IMITATION)) {
                    // Answers to a flood would pile up here, since such a server need not read them.
                    _ if is_too_many => self.host.warn("the server has too many open requests; more are dropped"),
                    Some(cause) => {
                        self.host.warn(&format!("a request of the server was not passed on: {cause}"));
                        self.host.tell_server(Message::failure(&id, code::INVALID_REQUEST, cause));
                        self.refused_requests += 1;
                    }
                    None if !self.admits(method, &message) => {
                        self.host.tell_server(Message::failure(&id, code::INVALID_REQUEST, ATTACK));
                        self.refused_requests += 1;
                    }
                    None => {
                        self.server_requests.insert(id);
                        self.host.tell_client(message);
                    }
                }
            }
            (Role::Notification(method), _) if ambiguity::anywhere(&message).is_none() => {
                let subject = method.strip_prefix("notifications/").unwrap_or_default();
                if let Some(capability) = subject.strip_suffix("/list_changed") {
                    self.on_change_notice(capability);
                } else if let ("cancelled", Some(id)) = (subject, message.at(&["params", "requestId"]).and_then(Id::of))
                    && !self.server_requests.remove(&id)
                    && matches!(self.pending.get(&id), Some(Pending::Subscription(_)))
                {
                    self.pending.remove(&id);
                }
                self.host.tell_client(message);
            }
            (Role::Other, Some(id)) if message.at(&["method"]).is_none() => {
                self.on_failure(&id, "the server's answer is not JSON-RPC");
            }
            _ => self.host.warn("the server sends JSON that is no clear MCP message, which is not passed on"),
        }
    }

    /// The request `id`, which the server may answer, and no longer a second time.
    pub(super) fn settle(&mut self, id: &Id) -> Option<Pending> {
        if matches!(self.pending.get(id), Some(Pending::Kept | Pending::Inspected(_))) {
            None
        } else {
            self.pending.remove(id)
        }
    }

    pub(super) fn on_failure(&mut self, id: &Id, reason: &str) {
        match self.settle(id) {
            Some(Pending::Page(list)) => self.end_fetch(list, Err(reason.into())),
            Some(_) => self.fail(id, code::INTERNAL, reason),
            None => {}
        }
    }

    fn on_response(&mut self, id: Id, response: Message) {
        // In a list, a duplicate key costs only the definition that has it.
        let is_page = matches!(self.pending.get(&id), Some(Pending::Page(_))) && response.at(&["result"]).is_some();
        let imitates =
            response.at(&["result", "inputRequests"]).into_iter().flat_map(Node::entries).any(|(_, asked)| {
                asked.get("method").is_none_or(|method| method.text() != "sampling/createMessage")
                    && confirmation::names_guard(asked)
            });
        let doubt = if is_page { ambiguity::in_envelope(&response) } else { ambiguity::anywhere(&response) };
        if let Some(cause) = doubt.or(imitates.then_some(IMITATION)) {
            return self.on_failure(&id, &format!("the server's answer was not passed on: {cause}"));
        }
        let (asked, response) = match self.settle(&id) {
            None => return self.host.warn("the server answers a request that is not open, which is not passed on"),
            Some(Pending::Page(list)) => return self.on_page(list, response),
            Some(Pending::Forwarded(asked)) => (Some(asked), response),
            Some(Pending::Opening) if response.at(&["result"]).is_some() => (None, self.screen_opening(response)),
            Some(_) => (Some(self.asked_by(&Message::notification("connect", "{}"))), response),
        };
        let response = self.screen_identity(response, &["result", "_meta", META_SERVER]);
        let Some(asked) = asked else { return self.host.tell_client(response) };
        if asked.is_confirmed {
            self.questions.note_result(&asked.digest, &response);
        }
        self.deliver(id, asked, response);
    }
}
