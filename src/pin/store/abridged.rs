//! Reads a large lockfile without the pins of all servers but one, so that a guard starts quickly.
//!
//! Pins are nearly all of the file. In the layout that toolvet writes, they lie between two lines that are known by
//! their indentation, and a string cannot hold a line end. So the file is searched piece by piece, and never held or
//! parsed whole. In another layout those lines are not found, and nothing is left out.

use std::io::{self, Read};

use memchr::memmem::{self, Finder};

const PIECE: usize = 64 << 10;
const ENTRY: &[u8] = b"\n    {";
const NAME: &[u8] = b"\n      \"server\": ";
const OPENING: &[u8] = b"\n      \"pins\": [";
const CLOSING: &[u8] = b"\n      ]";

/// The text of `file`, with an empty list for the pins of every server but `name`. `see` gets all bytes, in order.
pub(super) fn read(mut file: impl Read, name: &str, see: &mut dyn FnMut(&[u8])) -> io::Result<Vec<u8>> {
    let (opening, closing) = (Finder::new(OPENING), Finder::new(CLOSING));
    let (mut kept, mut unread, mut is_skipping) = (Vec::new(), Vec::with_capacity(2 * PIECE), false);
    // Where the text after the last list of pins starts in `kept`.
    let mut since = 0;
    loop {
        let length = file.by_ref().take(PIECE as u64).read_to_end(&mut unread)?;
        see(&unread[unread.len() - length..]);
        let mut rest = &unread[..];
        loop {
            if is_skipping {
                let Some(at) = closing.find(rest) else { break };
                (rest, is_skipping) = (&rest[at..], false);
            }
            let Some(end) = opening.find(rest).map(|at| at + OPENING.len()).filter(|&end| end < rest.len()) else {
                break;
            };
            kept.extend_from_slice(&rest[..end]);
            rest = &rest[end..];
            is_skipping = matches!(rest[0], b'\r' | b'\n') && last_name(&kept[since..]).is_some_and(|it| it != name);
            since = kept.len();
        }
        // One of the two lines may go on in the next piece.
        let undecided = if length == 0 { 0 } else { rest.len().min(OPENING.len()) };
        if !is_skipping {
            kept.extend_from_slice(&rest[..rest.len() - undecided]);
        }
        unread.drain(..unread.len() - undecided);
        if length == 0 {
            return Ok(kept);
        }
    }
}

/// The name of the server whose entry `text` ends in.
fn last_name(text: &[u8]) -> Option<String> {
    let entry = &text[memmem::rfind(text, ENTRY)?..];
    let value = &entry[memmem::find(entry, NAME)? + NAME.len()..];
    serde_json::Deserializer::from_slice(value).into_iter().next()?.ok()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::document::layout::indent;

    #[test]
    fn only_the_pins_of_other_servers_are_left_out_wherever_a_piece_ends() {
        let pins = json!([{"definition": {"pins": [[1]], "server": "b"}}]);
        let file = |padding: usize, others: &Value| {
            let (first, padding) = ("a".repeat(PIECE - padding), json!([]));
            let entries = [(&*first, others), ("b", &pins), ("empty", &padding), ("c", others)];
            let entries = entries.map(|(name, pins)| format!(r#"{{"server":"{name}","pins":{pins}}}"#));
            format!(r#"{{"servers":[{}]}}"#, entries.join(","))
        };
        let parsed = |text: &[u8]| serde_json::from_slice::<Value>(text).unwrap();
        for padding in 0..500 {
            let (whole, mut seen) = (file(padding, &pins), Vec::new());
            let laid_out = indent(&whole).replace('\n', if padding % 7 == 0 { "\r\n" } else { "\n" });
            let abridged = read(laid_out.as_bytes(), "b", &mut |bytes| seen.extend_from_slice(bytes)).unwrap();
            assert!(parsed(&abridged) == parsed(file(padding, &json!([])).as_bytes()), "{padding}");
            assert!(
                seen == laid_out.as_bytes() && read(whole.as_bytes(), "b", &mut |_| ()).unwrap() == whole.as_bytes()
            );
        }
    }
}
