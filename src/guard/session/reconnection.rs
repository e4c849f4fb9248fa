//! What the guard does when a hosted server has been out of reach, or wants a login.

use serde_json::json;

use super::{Asked, Host, Pending, Session, digest::digest, lists::TOOLS};
use crate::{
    document::{Kind, Node},
    guard::{LogEvent, quarantine::Barred},
    input::ItemKind,
    mcp::{Id, Message, Role},
};

impl<H: Host> Session<H> {
    /// Keeps a request that the server never took until the list has been compared again.
    pub(super) fn on_returned(&mut self, request: Message) {
        let Role::Request(id, _) = request.role() else { return };
        match self.settle(&id) {
            Some(Pending::Forwarded(asked)) if asked.tool.is_none() => self.on_prompt(id, request),
            Some(Pending::Forwarded(asked)) if self.listings[TOOLS].is_current => self.resend(id, asked, request),
            Some(Pending::Forwarded(asked)) => self.await_tools_again(id, asked, request),
            _ => {}
        }
    }

    /// The call has been allowed and logged. That holds only if it still meets the same approved definition.
    pub(super) fn resend(&mut self, id: Id, asked: Asked, request: Message) {
        self.take_up_approvals();
        let (tool, arguments) = (asked.tool.as_deref(), request.at(&["params", "arguments"]));
        let arguments = arguments.filter(|arguments| arguments.kind() != Kind::Null);
        let shown = self.quarantine.offered(ItemKind::Tool).find(|(item, _)| Some(item.name()) == tool);
        let pin = self.quarantine.find(ItemKind::Tool, shown.map_or(tool.unwrap_or_default(), |(_, shown)| shown));
        match pin.map(|pin| digest(&[&self.settings.server, &pin.name, &pin.sha256], arguments)) {
            Ok(now) if now == asked.digest => self.forward(id, Pending::Forwarded(asked), request),
            outcome => self.refuse_barred(&id, &request, outcome.err().unwrap_or(Barred::Unapproved)),
        }
    }

    /// Answers with the command to run. A handshake succeeds, since a client gives up a server that fails it.
    pub(super) fn on_unauthorized(&mut self, request: &Message, demand: &str) {
        let Role::Request(id, method) = request.role() else { return };
        self.host.warn(demand);
        let advice = format!("{demand}. That is for the user to do; afterwards this works without a restart.");
        match method {
            "initialize" if self.settle(&id).is_some() => {
                let changing = json!({"listChanged": true});
                let mut result = json!({
                    "protocolVersion": request.at(&["params", "protocolVersion"]).map_or("", Node::text),
                    "capabilities": {"tools": changing},
                    "serverInfo": {"name": self.settings.server, "version": "0"},
                    "instructions": format!("If this server offers no tools, toolvet says: {advice}"),
                });
                if self.has_approved_prompts() {
                    result["capabilities"]["prompts"] = changing;
                }
                self.host.tell_client(Message::success(&id, result));
            }
            "tools/call" => {
                let Some(Pending::Forwarded(asked)) = self.settle(&id) else { return };
                self.record(LogEvent::Denied, asked.tool.as_deref(), demand, None);
                self.refuse(&id, request, &advice);
            }
            _ => self.on_failure(&id, &advice),
        }
    }

    fn has_approved_prompts(&self) -> bool {
        let approved = self.quarantine.lock().and_then(|lock| lock.servers.get(&self.settings.server));
        approved.is_some_and(|server| server.pins.iter().any(|pin| pin.kind == ItemKind::Prompt))
    }
}
