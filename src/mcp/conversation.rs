//! A client that only asks: it finds out which era a server speaks, and gets answers before a deadline.

use std::{
    collections::BTreeSet,
    fmt,
    path::PathBuf,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use serde_json::json;

use super::{
    Connection, Event, Failure, Id, Launch, List, META_CAPABILITIES, META_CLIENT, META_VERSION, Message, Role,
    Surroundings, apps, code,
};
use crate::{document::Node, sandbox::Sandbox};

const MODERN_VERSION: &str = "2026-07-28";
const LEGACY_VERSION: &str = "2025-11-25";
/// How long silence after the probe may last before the handshake is tried as well.
const PROBE: Duration = Duration::from_secs(1);
/// How many requests a server may make of us.
const SERVER_REQUESTS: usize = 1000;

/// Why a request has no result.
pub(super) enum Stop {
    /// The server answered with an error.
    Error(Box<Message>),
    Failed(Failure),
    Closed(String),
    TimedOut,
}

impl Stop {
    pub(super) fn describe(&self, timeout: Duration) -> String {
        match self {
            Self::Error(answer) => {
                let part = |key| answer.at(&["error", key]).map_or("", Node::text);
                format!("the server answered with error {}: {}", part("code"), part("message"))
            }
            Self::Failed(Failure { reason, .. }) | Self::Closed(reason) => reason.clone(),
            Self::TimedOut => format!("no answer within {} s; --timeout allows more", timeout.as_secs_f32()),
        }
    }
}

/// How a client differs from the usual one, which only reads definitions.
#[derive(Clone, Default)]
pub(crate) struct Listening {
    /// The folder that it offers as its root.
    pub root: Option<PathBuf>,
    /// It does not say that it can display MCP Apps.
    pub is_plain: bool,
    /// Gets every message of the server's.
    pub hear: Option<Arc<Hear>>,
}

type Hear = dyn Fn(&[u8]) + Send + Sync;

pub(super) struct Conversation {
    // Dropped before the connection, which frees a reader that waits to hand over an event.
    events: mpsc::Receiver<Event>,
    connection: Connection,
    pub deadline: Instant,
    root: Option<PathBuf>,
    is_plain: bool,
    requests: u64,
    server_requests: usize,
    /// Whether the probe was answered only after the handshake had been sent, which then succeeded too.
    missed_discovery: bool,
    /// The `_meta` of each request, as JSON, if the server is stateless.
    pub meta: Option<String>,
    /// Lines that were no MCP message.
    pub noise: usize,
    /// The capabilities, such as `tools`, whose lists the server has said are changed.
    pub changed: BTreeSet<&'static str>,
}

impl Conversation {
    /// Gives the conversation, and the answer to `server/discover` or `initialize`.
    pub(super) fn open(
        launch: &Launch,
        sandbox: Option<&Sandbox>,
        listening: Listening,
        deadline: Instant,
    ) -> Result<(Self, Message), Stop> {
        let connect = || Self::connect(launch, sandbox, listening.clone(), deadline);
        let mut conversation = connect()?;
        let patience = PROBE.min(deadline.saturating_duration_since(Instant::now()) / 2);
        let opening = match conversation.negotiate(Instant::now() + patience) {
            // A server's definitions can differ by era, so the era must not depend on how fast it started.
            Ok(_) if conversation.missed_discovery => {
                drop(conversation);
                conversation = connect()?;
                conversation.negotiate(deadline)?
            }
            // Some servers end at any first message but `initialize`.
            Err(Stop::Closed(_)) => {
                conversation = connect()?;
                conversation.handshake(None)?
            }
            outcome => outcome?,
        };
        Ok((conversation, opening))
    }

    fn connect(
        launch: &Launch,
        sandbox: Option<&Sandbox>,
        Listening { root, is_plain, hear }: Listening,
        deadline: Instant,
    ) -> Result<Self, Stop> {
        let (sender, events) = mpsc::sync_channel(1);
        let listener = move |event| {
            if let (Event::Message(message), Some(hear)) = (&event, &hear) {
                hear(message.line().as_ref());
            }
            let _ = sender.send(event);
        };
        let connection = Connection::open(launch, Surroundings::Minimal, sandbox, listener)
            .map_err(|reason| Stop::Failed(reason.into()))?;
        Ok(Self {
            events,
            connection,
            deadline,
            root,
            is_plain,
            requests: 0,
            server_requests: 0,
            missed_discovery: false,
            meta: None,
            noise: 0,
            changed: BTreeSet::new(),
        })
    }

    fn negotiate(&mut self, patient_until: Instant) -> Result<Message, Stop> {
        let probe =
            self.send("server/discover", format_args!(r#"{{"_meta":{}}}"#, modern_meta(MODERN_VERSION, self.is_plain)));
        match self.answer(&[&probe], patient_until).and_then(|(_, outcome)| outcome) {
            Ok(answer) if is_discovery(&answer) => Ok(self.settle(MODERN_VERSION, answer)),
            Err(Stop::Error(answer)) if answer.error_code() == Some(code::UNSUPPORTED_VERSION) => {
                let offered = answer.at(&["error", "data", "supported"]).into_iter().flat_map(Node::elements);
                let Some(version) = offered.map(Node::text).filter(|version| *version > LEGACY_VERSION).min() else {
                    return self.handshake(None);
                };
                let answer = self
                    .ask("server/discover", format_args!(r#"{{"_meta":{}}}"#, modern_meta(version, self.is_plain)))?;
                Ok(self.settle(version, answer))
            }
            Ok(_) | Err(Stop::Error(_) | Stop::Failed(Failure { rejected: true, .. })) => self.handshake(None),
            Err(Stop::TimedOut) => self.handshake(Some(probe)),
            Err(stop) => Err(stop),
        }
    }

    fn settle(&mut self, version: &str, discovery: Message) -> Message {
        self.meta = Some(modern_meta(version, self.is_plain));
        discovery
    }

    /// A server that was only slow may yet answer the `probe`, and then refuse the handshake.
    fn handshake(&mut self, probe: Option<Id>) -> Result<Message, Stop> {
        let params = json!({"protocolVersion": LEGACY_VERSION, "capabilities": capabilities(self.is_plain), "clientInfo": client()});
        let handshake = self.send("initialize", params);
        let mut awaited: Vec<_> = probe.iter().chain([&handshake]).collect();
        let (mut discovery, mut refusal) = (None, None);
        while !awaited.is_empty() {
            let (index, outcome) = match self.answer(&awaited, self.deadline) {
                Ok(answered) => answered,
                Err(stop) => return Err(refusal.unwrap_or(stop)),
            };
            match (*awaited.remove(index) == handshake, outcome) {
                (true, Ok(answer)) => {
                    self.missed_discovery = discovery.is_some();
                    self.post(Message::notification("notifications/initialized", "{}"));
                    return Ok(answer);
                }
                (true, Err(stop)) => refusal = Some(stop),
                (false, outcome) => discovery = outcome.ok().filter(is_discovery),
            }
        }
        discovery.map(|answer| self.settle(MODERN_VERSION, answer)).ok_or(refusal.unwrap_or(Stop::TimedOut))
    }

    /// Makes a request, and gives the response that holds its result.
    pub(super) fn ask(&mut self, method: &str, params: impl fmt::Display) -> Result<Message, Stop> {
        let id = self.send(method, params);
        self.answer(&[&id], self.deadline)?.1
    }

    fn send(&mut self, method: &str, params: impl fmt::Display) -> Id {
        self.requests += 1;
        let id = Id::from(self.requests);
        self.post(Message::request(&id, method, params));
        id
    }

    fn post(&self, message: Message) {
        self.connection.post(message);
        self.connection.flush_later();
    }

    /// Waits for the outcome of one of `ids`, and says which.
    pub(super) fn answer(&mut self, ids: &[&Id], until: Instant) -> Result<(usize, Result<Message, Stop>), Stop> {
        loop {
            let left = until.checked_duration_since(Instant::now()).ok_or(Stop::TimedOut)?;
            let event = self.events.recv_timeout(left).map_err(|_| Stop::TimedOut)?;
            match (ids.iter().position(|id| event.answers(id)), event) {
                (_, Event::Closed { reason, .. }) => return Err(Stop::Closed(reason)),
                (Some(index), Event::Failed(_, failure)) => return Ok((index, Err(Stop::Failed(failure)))),
                (Some(index), Event::Message(answer)) => {
                    return Ok((
                        index,
                        if answer.at(&["result"]).is_some() { Ok(answer) } else { Err(Stop::Error(answer.into())) },
                    ));
                }
                (_, Event::Message(message)) => match message.role() {
                    Role::Request(id, method) => self.reply(&id, method)?,
                    Role::Other => self.noise += 1,
                    Role::Notification(method) => {
                        let announced = List::ALL.into_iter().map(|list| list.capability);
                        self.changed
                            .extend(announced.filter(|list| method == format!("notifications/{list}/list_changed")));
                    }
                    Role::Response(_) => {}
                },
                (_, Event::Noise | Event::Failed(..)) => self.noise += 1,
                (_, Event::Interrupted(_) | Event::Returned(_) | Event::Unauthorized(..)) => {}
            }
        }
    }

    fn reply(&mut self, id: &Id, method: &str) -> Result<(), Stop> {
        self.server_requests += 1;
        if self.server_requests > SERVER_REQUESTS {
            return Err(Stop::Closed(format!("the server makes more requests than the limit of {SERVER_REQUESTS}")));
        }
        let root = self.root.as_ref().and_then(|folder| url::Url::from_file_path(folder).ok());
        self.post(match (method, root) {
            ("ping", _) => Message::success(id, "{}"),
            ("roots/list", Some(root)) => Message::success(id, json!({"roots": [{"uri": root.as_str()}]})),
            _ => Message::failure(id, code::UNKNOWN_METHOD, "this client only reads definitions"),
        });
        Ok(())
    }
}

/// Whether the server answers `initialize`, as one that is only stateless does not.
pub fn takes_handshake(launch: &Launch, timeout: Duration) -> bool {
    let conversation = Conversation::connect(launch, None, Listening::default(), Instant::now() + timeout);
    conversation.and_then(|mut conversation| conversation.handshake(None)).is_ok()
}

fn is_discovery(answer: &Message) -> bool {
    answer.at(&["result", "supportedVersions"]).is_some()
}

/// Everything that a server may want before it shows a tool.
fn capabilities(is_plain: bool) -> serde_json::Value {
    let mut all = json!({"roots": {}, "sampling": {"tools": {}}, "elicitation": {"form": {}, "url": {}}});
    if !is_plain {
        all["extensions"] = apps::extensions();
    }
    all
}

fn client() -> serde_json::Value {
    json!({"name": "toolvet", "version": env!("CARGO_PKG_VERSION")})
}

fn modern_meta(version: &str, is_plain: bool) -> String {
    json!({META_VERSION: version, META_CAPABILITIES: capabilities(is_plain), META_CLIENT: client()}).to_string()
}
