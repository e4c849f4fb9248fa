//! Reads the server's lists for the quarantine, and answers the client's from it.

use std::{mem, sync::Arc, time::Duration};

use serde_json::json;

use super::{Asked, Host, Pending, Session, confirmation::Answer, identity::without_stray_text};
use crate::{
    document::{Document, Kind, Node, Origin, Syntax},
    guard::duplicates::has_duplicate_key,
    input::{Item, ItemKind},
    mcp::{Id, Interruption, List, META_SERVER, Message, Pages, code, json},
};

/// The lists whose items are pinned. The session knows each by its index here.
pub(super) const GUARDED: [List; 3] = [List::TOOLS, List::PROMPTS, List::TEMPLATES];
pub(super) const TOOLS: usize = 0;
pub(super) const PROMPTS: usize = 1;
/// How often a list is read in a row, when it keeps changing meanwhile.
const ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct Listing {
    /// Whether the quarantine has this list, and no notice has come since.
    pub is_current: bool,
    /// Whether to read it at the next tick. Waiting for one keeps a flood of notices from becoming one of requests.
    pub is_due: bool,
    fetch: Option<Fetch>,
    /// The list requests and calls that need it, in order.
    waiters: Vec<(Id, Message, Option<Answer>)>,
    /// The calls that were allowed, and that the server never took.
    returned: Vec<(Id, Asked, Message)>,
    /// What the client would have got when it last had reason to ask, as JSON.
    announced: Option<String>,
    /// Whether the server has told the client of the change that is being read.
    client_was_told: bool,
}

struct Fetch {
    request: Id,
    pages: Pages,
    /// The answer with the first page, whose other fields are handed on.
    first: Option<Message>,
    age: Duration,
    round: usize,
    is_outdated: bool,
    /// Whether it may hold pages from before the server was lost. Then no call is let through on it.
    is_void: bool,
}

/// Why a list did not come.
pub(super) enum Unlisted {
    Error(Box<Message>),
    Failed(String),
}

impl Unlisted {
    fn cause(&self) -> &str {
        match self {
            Self::Error(_) => "it answered with an error",
            Self::Failed(reason) => reason,
        }
    }
}

impl From<&str> for Unlisted {
    fn from(reason: &str) -> Self {
        Self::Failed(reason.to_owned())
    }
}

impl Listing {
    pub(super) fn is_awaited(&self) -> bool {
        !self.waiters.is_empty() || !self.returned.is_empty()
    }

    pub(super) fn forget(&mut self, id: &Id) {
        self.waiters.retain(|(waiter, ..)| waiter != id);
        self.returned.retain(|(waiter, ..)| waiter != id);
    }

    fn outdate(&mut self) {
        self.is_current = false;
        self.fetch.iter_mut().for_each(|fetch| fetch.is_outdated = true);
    }
}

impl<H: Host> Session<H> {
    pub(super) fn on_list_request(&mut self, list: usize, id: Id, request: Message) {
        if request
            .at(&["params", "cursor"])
            .is_some_and(|cursor| cursor.kind() != Kind::Null && !cursor.text().is_empty())
        {
            return self.fail(&id, code::INVALID_PARAMS, "the list has one page, so no cursor is valid");
        }
        self.listings[list].outdate();
        self.await_list(list, id, request, None);
    }

    pub(super) fn on_change_notice(&mut self, capability: &str) {
        for (listing, _) in self.listings.iter_mut().zip(GUARDED).filter(|(_, list)| list.capability == capability) {
            listing.outdate();
            (listing.is_due, listing.client_was_told) = (true, true);
        }
    }

    /// Has each list that the client uses compared again, before the next call and without one.
    pub(super) fn on_interruption(&mut self, interruption: Interruption) {
        for listing in &mut self.listings {
            listing.outdate();
            listing.fetch.iter_mut().for_each(|fetch| fetch.is_void |= interruption != Interruption::Gap);
            listing.is_due |= listing.announced.is_some();
            if interruption == Interruption::NewLogin {
                // The client may have been refused its list, and must hear that it is worth asking again.
                listing.announced.iter_mut().for_each(String::clear);
            }
        }
    }

    pub(super) fn await_tools_again(&mut self, id: Id, asked: Asked, request: Message) {
        self.pending.insert(id.clone(), Pending::Kept);
        self.listings[TOOLS].returned.push((id, asked, request));
        if self.listings[TOOLS].fetch.is_none() {
            self.start_fetch(TOOLS, 1);
        }
    }

    pub(super) fn await_list(&mut self, list: usize, id: Id, request: Message, answer: Option<Answer>) {
        self.pending.insert(id.clone(), Pending::Kept);
        self.listings[list].waiters.push((id, request, answer));
        if self.listings[list].fetch.is_none() {
            self.start_fetch(list, 1);
        }
    }

    pub(super) fn tick_list(&mut self, list: usize, elapsed: Duration) {
        let (listing, timeout) = (&mut self.listings[list], self.settings.timeout);
        match &mut listing.fetch {
            Some(fetch) if fetch.age >= timeout => {
                self.pending.remove(&fetch.request);
                let reason = format!("no answer within {} s; the guard's --timeout allows more", timeout.as_secs_f32());
                self.end_fetch(list, Err(Unlisted::Failed(reason)));
            }
            Some(fetch) => fetch.age += elapsed,
            None if listing.is_due && (self.is_initialized || self.meta.is_some()) => self.start_fetch(list, 1),
            None => {}
        }
    }

    fn start_fetch(&mut self, list: usize, round: usize) {
        let (request, pages) = (self.request_page(list, None), Pages::new(GUARDED[list]));
        let listing = &mut self.listings[list];
        (listing.is_current, listing.is_due) = (false, false);
        listing.fetch =
            Some(Fetch { request, pages, first: None, age: Duration::ZERO, round, is_outdated: false, is_void: false });
    }

    fn request_page(&mut self, list: usize, cursor: Option<&str>) -> Id {
        let id = Id::named(&format!("toolvet-{}", self.host.random()));
        let request = Message::request(&id, GUARDED[list].method, Pages::params(cursor, self.meta.as_deref()));
        self.forward(id.clone(), Pending::Page(list), request);
        id
    }

    pub(super) fn on_page(&mut self, list: usize, answer: Message) {
        let Some(mut fetch) = self.listings[list].fetch.take() else { return };
        if fetch.is_void {
            self.start_fetch(list, fetch.round);
            return self.listings[list].fetch.iter_mut().for_each(|again| again.age = fetch.age);
        }
        let Some(result) = answer.at(&["result"]) else {
            return self.end_fetch(list, Err(Unlisted::Error(answer.into())));
        };
        let others = result.entries().filter(|(key, _)| key.text() != GUARDED[list].kind.key());
        if others.map(|(_, value)| value).any(has_duplicate_key) {
            return self.end_fetch(list, Err("a key stands twice".into()));
        }
        match fetch.pages.add(result) {
            Err(reason) => self.end_fetch(list, Err(Unlisted::Failed(reason))),
            Ok(Some(cursor)) => {
                fetch.request = self.request_page(list, Some(&cursor));
                fetch.first.get_or_insert(answer);
                self.listings[list].fetch = Some(fetch);
            }
            Ok(None) => {
                let kind = GUARDED[list].kind;
                self.take_up_approvals();
                self.quarantine.see(kind, items(kind, &fetch.pages));
                self.hold();
                if fetch.is_outdated && fetch.round < ROUNDS && self.listings[list].is_awaited() {
                    return self.start_fetch(list, fetch.round + 1);
                }
                self.end_fetch(list, Ok(fetch.first.unwrap_or(answer)));
                self.listings[list].is_current = !fetch.is_outdated;
            }
        }
    }

    /// Serves all who waited. Without a whole list, nothing is listed and no call goes out.
    pub(super) fn end_fetch(&mut self, list: usize, outcome: Result<Message, Unlisted>) {
        let outcome = outcome.map(|first| without_stray_text(first, &[GUARDED[list].kind.key()]));
        let outcome = outcome.map(|first| self.screen_identity(first, &["result", "_meta", META_SERVER]));
        let listing = &mut self.listings[list];
        (listing.fetch, listing.is_current) = (None, outcome.is_ok());
        let waiters = mem::take(&mut listing.waiters);
        let is_list_request = |request: &Message| request.at(&["method"]).map(Node::text) == Some(GUARDED[list].method);
        if mem::take(&mut listing.client_was_told)
            || listing.announced.is_none()
            || waiters.iter().any(|(_, request, _)| is_list_request(request))
        {
            self.listings[list].announced = Some(self.offered_json(list));
        }
        self.announce_changes();
        for (id, asked, request) in mem::take(&mut self.listings[list].returned) {
            self.pending.remove(&id);
            match &outcome {
                Ok(_) => self.resend(id, asked, request),
                Err(unlisted) => self.refuse_unlisted(&id, &request, unlisted.cause()),
            }
        }
        for (id, request, answer) in waiters {
            self.pending.remove(&id);
            match (&outcome, is_list_request(&request)) {
                (Ok(first), true) => self.answer_list(list, &id, first),
                (Ok(_), false) if list == TOOLS => self.on_call(id, request, answer),
                (Ok(_), false) => self.on_prompt(id, request),
                (Err(Unlisted::Error(error)), true) => {
                    let error = error.edited(&[], &[("id", Some(&id.to_string()))]);
                    self.deliver(id, self.asked_by(&request), error);
                }
                (Err(Unlisted::Failed(reason)), true) => {
                    self.fail(&id, code::INTERNAL, &format!("the server's list could not be read: {reason}"));
                }
                (Err(unlisted), false) => self.refuse_unlisted(&id, &request, unlisted.cause()),
            }
        }
    }

    fn answer_list(&mut self, list: usize, id: &Id, first: &Message) {
        let (kind, offered, result) = (GUARDED[list].kind, self.offered_json(list), first.at(&["result"]));
        let mut changes = vec![(kind.key(), Some(offered.as_str())), ("nextCursor", None)];
        // A client that does not listen must not keep a list that an approval will change.
        if !self.quarantine.offers_all(kind) && first.at(&["result", "ttlMs"]).is_some() {
            changes.push(("ttlMs", Some("0")));
        }
        self.host.tell_client(Message::success(id, json::edit(result.unwrap_or(first.root()), &changes)));
    }

    fn offered_json(&self, list: usize) -> String {
        let shown = |(item, name): (&Item, &str)| match name == item.name() {
            true => json::text(item.node()),
            false => json::edit(item.node(), &[("name", Some(&json!(name).to_string()))]),
        };
        format!("[{}]", self.quarantine.offered(GUARDED[list].kind).map(shown).collect::<Vec<_>>().join(","))
    }

    /// Tells the client of each list that an approval or a suspension has changed.
    pub(super) fn announce_changes(&mut self) {
        for (list, List { capability, .. }) in GUARDED.into_iter().enumerate() {
            let offered = self.offered_json(list);
            let Some(announced) = self.listings[list].announced.as_mut().filter(|known| **known != offered) else {
                continue;
            };
            *announced = offered;
            let method = format!("notifications/{capability}/list_changed");
            if self.is_initialized {
                self.host.tell_client(Message::notification(&method, "{}"));
            }
            for (id, _) in self.pending.iter().filter(|(_, open)| matches!(open, Pending::Subscription(to) if to[list]))
            {
                let params = format!(r#"{{"_meta":{{"io.modelcontextprotocol/subscriptionId":{id}}}}}"#);
                self.host.tell_client(Message::notification(&method, params));
            }
        }
    }
}

/// What has no name cannot be approved, and is left out.
fn items(kind: ItemKind, pages: &Pages) -> Vec<Item> {
    let document = Document::parse(pages.to_string(), Syntax::StrictJson, Origin::default());
    let document = Arc::new(document.expect("each item was parsed before, and deeper"));
    let item = |node| {
        let name = Node::get(node, "name").filter(|name| name.kind() == Kind::String)?;
        Some(Item::new(kind, &document, node, Some(name)))
    };
    document.root().elements().filter_map(item).collect()
}
