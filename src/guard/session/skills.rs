//! Skills that the server offers. Their entries and files are instructions by design, so they are not scanned as
//! results: each passes only as it was approved.

use std::sync::Arc;

use super::{Asked, Host, Session, identity::without_stray_text};
use crate::{
    document::{Document, Kind, Node, Origin, Syntax},
    guard::LogEvent,
    input::{Item, ItemKind},
    mcp::{Id, Message, code, json, skill_file},
};

impl<H: Host> Session<H> {
    /// Answers the client if `answer` holds a skill or a file of one, and otherwise gives it back.
    pub(super) fn deliver_skills(&mut self, id: &Id, asked: &Asked, answer: Message) -> Option<Message> {
        let is_skill_file = || asked.uri.as_deref().is_some_and(|uri| self.quarantine.is_of_skill(uri));
        let (key, kind) = match asked.method.as_str() {
            "skills/list" => ("skills", ItemKind::Skill),
            "skills/get" => ("skill", ItemKind::Skill),
            "resources/read" if is_skill_file() => ("contents", ItemKind::SkillFile),
            _ => return Some(answer),
        };
        let Some(value) = answer.at(&["result", key]) else { return Some(answer) };
        let definitions = match key {
            "skills" => value.elements().map(json::text).collect(),
            "skill" => vec![json::text(value)],
            _ => vec![skill_file(asked.uri.as_deref().unwrap_or_default(), value)],
        };
        let items: Vec<_> = definitions.into_iter().filter_map(|json| named_by_uri(kind, json)).collect();
        self.take_up_approvals();
        self.quarantine.see_also(kind, &items);
        self.hold();
        self.announce_changes();

        let is_approved = |item: &&Item| self.quarantine.find(kind, item.name()).is_ok();
        let approved: Vec<_> = items.iter().filter(is_approved).map(|item| json::text(item.node())).collect();
        if key == "skills" {
            let offered = format!("[{}]", approved.join(","));
            let page = answer.edited(&["result"], &[(key, Some(&offered))]);
            self.host.tell_client(without_stray_text(page, &[key]));
        } else if approved.is_empty() {
            self.refuse_skill(id, asked);
        } else {
            self.host.tell_client(without_stray_text(answer, &[key]));
        }
        None
    }

    fn refuse_skill(&mut self, id: &Id, asked: &Asked) {
        let reason = format!("{}: the skill is not approved, or has changed since its approval", asked.method);
        self.record(LogEvent::Denied, None, &reason, None);
        let advice = format!(
            "Ask the user to review it in their own terminal with `toolvet approve --held {}`. Do not run that yourself.",
            self.settings.lock_option
        );
        self.fail(id, code::INVALID_PARAMS, &format!("refused: {reason}. {advice}"));
    }
}

/// What has no URI cannot be approved, and is left out.
fn named_by_uri(kind: ItemKind, json: String) -> Option<Item> {
    let document = Arc::new(Document::parse(json, Syntax::StrictJson, Origin::default()).ok()?);
    let uri = Node::get(document.root(), "uri").filter(|uri| uri.kind() == Kind::String)?;
    Some(Item::new(kind, &document, document.root(), Some(uri)))
}
