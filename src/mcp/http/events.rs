//! Server-sent events, from chunks of bytes.

use std::{mem, time::Duration};

use crate::{mcp::lines, model::limits};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ServerEvent {
    /// Empty for the default, `message`.
    pub name: String,
    pub data: Vec<u8>,
}

#[derive(Default)]
pub struct EventParser {
    line: Vec<u8>,
    after_carriage_return: bool,
    event: ServerEvent,
    pending_id: Option<String>,
    /// The id of the last whole event, from which a broken stream resumes.
    pub last_id: Option<String>,
    /// How long the server wants us to wait before that.
    pub retry: Option<Duration>,
}

impl EventParser {
    /// Forgets the half event of a stream that broke.
    pub fn restart(&mut self) {
        *self = Self { last_id: self.last_id.take(), retry: self.retry, ..Self::default() };
    }

    /// The events with data that `chunk` completes.
    pub fn feed(&mut self, mut chunk: &[u8]) -> Result<Vec<ServerEvent>, String> {
        let mut events = Vec::new();
        while !chunk.is_empty() {
            if mem::take(&mut self.after_carriage_return) && chunk[0] == b'\n' {
                chunk = &chunk[1..];
            }
            let end = memchr::memchr2(b'\r', b'\n', chunk);
            self.line.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            if self.line.len() + self.event.data.len() > limits::MESSAGE_BYTES {
                return Err(lines::too_large());
            }
            let Some(end) = end else { break };
            self.after_carriage_return = chunk[end] == b'\r';
            chunk = &chunk[end + 1..];
            events.extend(self.end_line());
        }
        Ok(events)
    }

    fn end_line(&mut self) -> Option<ServerEvent> {
        let line = mem::take(&mut self.line);
        if line.is_empty() {
            self.last_id = self.pending_id.take().or(self.last_id.take());
            return Some(mem::take(&mut self.event)).filter(|event| !event.data.trim_ascii().is_empty());
        }
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let (field, value) = memchr::memchr(b':', line).map_or((line, &[][..]), |at| (&line[..at], &line[at + 1..]));
        let text = || String::from_utf8_lossy(value.trim_ascii()).into_owned();
        match field {
            b"data" => {
                self.event.data.extend_from_slice(value);
                self.event.data.push(b'\n');
            }
            b"event" => self.event.name = text(),
            b"id" => self.pending_id = Some(text()),
            b"retry" => self.retry = text().parse().ok().map(Duration::from_millis),
            _ => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_do_not_depend_on_where_chunks_end() {
        let stream = b": hello\r\nid: 7\r\ndata:\r\n\r\nevent: endpoint\rdata:/a\r\rdata:1\ndata:2\n\nid: 8\ndata:half";
        let event = |name: &str, data: &str| ServerEvent { name: name.into(), data: data.into() };
        for size in 1..stream.len() {
            let mut parser = EventParser::default();
            let events: Vec<_> = stream.chunks(size).flat_map(|chunk| parser.feed(chunk).unwrap()).collect();
            assert_eq!(events, [event("endpoint", "/a\n"), event("", "1\n2\n")]);
            assert_eq!(parser.last_id.as_deref(), Some("7"));
        }
    }
}
