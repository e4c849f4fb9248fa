//! What a server says of itself, beside its lists. Text passes only if it was approved, or is too short to say much.

use std::sync::Arc;

use serde_json::json;

use super::{GUARDED, Host, Session};
use crate::{
    document::{Document, Kind, Node, Origin, Syntax},
    guard::inspection::inspect,
    input::{Item, ItemKind},
    mcp::{META_SERVER, Message, json},
    text::chars::is_label,
};

/// The keys that the protocol gives a meaning in the answer that opens a connection.
const OPENING_KEYS: [&str; 5] = ["protocolVersion", "supportedVersions", "capabilities", "serverInfo", "instructions"];

impl<H: Host> Session<H> {
    /// Withholds unapproved instructions, and notes which lists to compare on this connection.
    pub(super) fn screen_opening(&mut self, mut response: Message) -> Message {
        let Some(result) = response.at(&["result"]).filter(|result| result.kind() == Kind::Object) else {
            return response;
        };
        for (listing, list) in self.listings.iter_mut().zip(GUARDED) {
            listing.is_due = list.is_announced_in(result);
        }
        self.see_text(result, ItemKind::Instructions);
        if self.withholds(result, ItemKind::Instructions) {
            response = response.edited(&["result"], &[("instructions", None)]);
        }
        // An approval changes the list even if the server never would, and the client must heed our notice.
        let tools = ["result", "capabilities", "tools"];
        if response.at(&["result", "protocolVersion"]).is_some()
            && response.at(&tools).is_some_and(|tools| tools.get("listChanged").and_then(Node::as_bool) != Some(true))
        {
            response = response.edited(&tools, &[("listChanged", Some("true"))]);
        }
        self.screen_identity(without_stray_text(response, &OPENING_KEYS), &["result", "serverInfo"])
    }

    /// Screens the `serverInfo` under `keys`. Its title and description need approval, and any other text is left out.
    pub(super) fn screen_identity(&mut self, response: Message, keys: &[&str]) -> Message {
        let Some(info) = response.at(keys) else { return response };
        let (kinds, identity) = ([ItemKind::Title, ItemKind::Description], json::text(info));
        if identity != self.identity {
            self.identity = identity;
            kinds.into_iter().for_each(|kind| self.see_text(info, kind));
        }
        let name = json!(self.settings.server).to_string();
        let change = |(key, value): (Node<'_>, Node)| match kinds.iter().find(|kind| key.is(kind.key())) {
            Some(&kind) => self.withholds(info, kind).then_some((kind.key().to_owned(), None)),
            None if !says_something(key) && !says_something(value) => None,
            // Clients need these two.
            None if key.is("name") => Some(("name".to_owned(), Some(name.as_str()))),
            None if key.is("version") => Some(("version".to_owned(), Some("\"0\""))),
            None => Some((key.text().to_owned(), None)),
        };
        let changes: Vec<_> = info.entries().filter_map(change).collect();
        let changes: Vec<_> = changes.iter().map(|(key, json)| (key.as_str(), *json)).collect();
        if changes.is_empty() { response } else { response.edited(keys, &changes) }
    }

    fn see_text(&mut self, holder: Node, kind: ItemKind) {
        let text = holder.get(kind.key()).filter(|text| text.as_str().is_some_and(|text| !text.is_empty()));
        let item = text.map(parsed).map(|document| Item::new(kind, &document, document.root(), None));
        self.quarantine.see(kind, item.into_iter().collect());
        self.hold();
        self.announce_changes();
    }

    fn withholds(&self, holder: Node, kind: ItemKind) -> bool {
        let is_given = |value: Node| value.kind() != Kind::Null && value.as_str() != Some("");
        holder.get(kind.key()).is_some_and(is_given) && self.quarantine.offered(kind).next().is_none()
    }
}

/// The response without those fields of its result, and of that result's `_meta`, that hold text which nobody approved.
/// The fields under `screened` keys are somebody else's to judge.
pub(super) fn without_stray_text(mut response: Message, screened: &[&str]) -> Message {
    for (path, kept) in [(&["result"][..], [screened, &["_meta"]].concat()), (&["result", "_meta"], vec![META_SERVER])]
    {
        let entries = response.at(path).into_iter().flat_map(Node::entries);
        let stray = entries
            .filter(|&(key, value)| !kept.contains(&key.text()) && (says_something(key) || says_something(value)));
        let stray: Vec<_> = stray.map(|(key, _)| (key.text(), None)).collect();
        if !stray.is_empty() {
            response = response.edited(path, &stray);
        }
    }
    response
}

/// Whether a value holds more than labels, addresses and numbers, or a label that reads like an attack.
fn says_something(node: Node) -> bool {
    match node.kind() {
        Kind::String => !is_label(node.text()) || inspect(node).is_some(),
        _ => node.elements().chain(node.entries().flat_map(<[Node; 2]>::from)).any(says_something),
    }
}

fn parsed(node: Node) -> Arc<Document> {
    Arc::new(Document::parse(json::text(node), Syntax::StrictJson, Origin::default()).expect("it was parsed before"))
}
