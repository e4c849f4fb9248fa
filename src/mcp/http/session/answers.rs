//! Gets the answer to one request: from the body, from a stream that may need resuming, or from that of HTTP+SSE.

use std::{cell::Cell, rc::Rc, time::Duration};

use reqwest::{Response, StatusCode};
use tokio::{sync::oneshot, time::sleep};

use super::{Route, Session};
use crate::{
    mcp::{
        Event, Failure, Id, Message,
        http::{
            backoff::Backoff,
            events::{EventParser, ServerEvent},
            fault::Fault,
        },
        lines, web,
    },
    model::limits,
};

/// The pause before a stream is opened again, unless the server names one.
pub(super) const RETRY: Duration = Duration::from_secs(1);

fn unanswered() -> Failure {
    Failure { reason: "the server's reply holds no whole MCP answer".into(), rejected: true }
}

impl Session {
    /// Posts a request, and delivers the messages that come up to its answer.
    pub(super) async fn exchange(
        self: &Rc<Self>,
        route: &Rc<Route>,
        id: &Id,
        request: &Message,
        checked: Option<u64>,
        deliver: &dyn Fn(Event),
    ) -> Result<(), Fault> {
        let lost = || {
            self.lose(route);
            Err(Fault::Untaken("the server keeps forgetting the session".to_owned().into()))
        };
        if route.is_over.get() {
            return lost();
        }
        let from_stream = route.awaited.as_ref().map(|awaited| {
            let (sender, answer) = oneshot::channel();
            awaited.borrow_mut().insert(id.clone(), sender);
            answer
        });
        let response = self.post(route, request, checked).await?;
        let status = response.status();
        // A lost session should give 404, but many servers give 400.
        if route.has_session() && matches!(status.as_u16(), 400 | 404) && self.is_forgotten(route).await? {
            return lost();
        }
        match from_stream.filter(|_| status.is_success()) {
            Some(answer) => {
                let closed = |_| Fault::Broken("the server closed its event stream".to_owned().into());
                deliver(answer.await.map_err(closed)?);
                self.has_answered.set(true);
                Ok(())
            }
            None => self.read_answer(route, id, response, request.modern_version().is_none(), deliver).await,
        }
    }

    pub(super) async fn read_answer(
        self: &Rc<Self>,
        route: &Rc<Route>,
        id: &Id,
        mut response: Response,
        is_resumable: bool,
        deliver: &dyn Fn(Event),
    ) -> Result<(), Fault> {
        let (status, is_stream) = (response.status(), web::is_event_stream(response.headers()));
        let answered = Cell::new(false);
        let watch = |event: Event| {
            let is_answer = event.answers(id);
            let is_error = || matches!(&event, Event::Message(message) if message.error_code().is_some());
            if status.is_success() || is_answer && is_error() {
                answered.set(answered.get() || is_answer);
                deliver(event);
            }
        };
        if status == StatusCode::ACCEPTED {
            return Ok(());
        }
        let mut fault = if status.is_success() { Fault::Broken(unanswered()) } else { Fault::of_status(status) };
        if !is_stream {
            let (body, is_whole) = body(response).await?;
            // Some servers end every body by dropping the connection. JSON shows by itself whether it is whole.
            if is_whole || serde_json::from_slice::<serde::de::IgnoredAny>(&body).is_ok() {
                if status.is_success() && !body.is_empty() {
                    fault = Fault::Final(unanswered());
                }
                self.wire.read(body, &watch);
            }
        } else if status.is_success() {
            let mut parser = EventParser::default();
            loop {
                read_events(&mut response, &mut parser, |event| {
                    self.deliver_event(event, &watch);
                    answered.get()
                })
                .await?;
                if answered.get() || !is_resumable || parser.last_id.is_none() {
                    break;
                }
                response = self.resume(route, &mut parser).await?;
            }
        }
        self.has_answered.set(self.has_answered.get() || answered.get() && status.is_success());
        if answered.get() { Ok(()) } else { Err(fault) }
    }

    /// The server has the request by now, so no failure here may pass for one that it never took.
    async fn resume(self: &Rc<Self>, route: &Rc<Route>, parser: &mut EventParser) -> Result<Response, Fault> {
        sleep(parser.retry.unwrap_or(RETRY)).await;
        parser.restart();
        let mut backoff = Backoff::default();
        loop {
            match self.get(route, parser.last_id.as_deref()).await {
                Ok(stream) => return Ok(stream),
                Err(Fault::Untaken(_) | Fault::Broken(_)) if !backoff.is_spent() => backoff.wait().await,
                Err(fault) => return Err(Fault::Broken(fault.into_failure())),
            }
        }
    }

    pub(super) fn deliver_event(&self, event: ServerEvent, deliver: &dyn Fn(Event)) {
        if matches!(event.name.as_str(), "" | "message") {
            self.wire.read(event.data, deliver);
        }
    }
}

/// Reads until the stream ends or breaks, or `take` says that it has had enough.
pub(super) async fn read_events(
    stream: &mut Response,
    parser: &mut EventParser,
    mut take: impl FnMut(ServerEvent) -> bool,
) -> Result<(), String> {
    let mut enough = false;
    while !enough && let Ok(Some(chunk)) = stream.chunk().await {
        parser.feed(&chunk)?.into_iter().for_each(|event| enough |= take(event));
    }
    Ok(())
}

/// As much of the body as came, and whether it ended as it should.
async fn body(mut response: Response) -> Result<(Vec<u8>, bool), String> {
    let mut body = Vec::new();
    loop {
        match response.chunk().await {
            Ok(Some(chunk)) if body.len() + chunk.len() > limits::MESSAGE_BYTES => return Err(lines::too_large()),
            Ok(Some(chunk)) => body.extend_from_slice(&chunk),
            end => return Ok((body, end.is_ok())),
        }
    }
}
