//! Between compact JSON and a layout that is made to be read, as in a pull request.

use crate::{model::limits, text::visible_json};

/// Deeper values stay on one line, or a hostile definition could grow a hundredfold.
const DEEPEST: usize = 20;

/// Compact JSON, indented. Invisible characters become escapes, and an array of plain values stays on one line.
pub fn indent(json: &str) -> String {
    let (bytes, mut out) = (json.as_bytes(), String::with_capacity(json.len() * 2));
    // For each open container, whether its members get a line each.
    let mut open: Vec<bool> = Vec::new();
    let new_line = |out: &mut String, depth: usize| {
        out.push('\n');
        out.push_str(&"                                        "[..depth * 2]);
    };
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let mut end = at + 1;
        match byte {
            b'"' => {
                end = string_end(bytes, at);
                out.push_str(&visible_json(&json[at..end]));
            }
            b'{' | b'[' => {
                let is_tall = match bytes.get(end) {
                    Some(b'{' | b'[') => true,
                    next => byte == b'{' && next != Some(&b'}'),
                };
                open.push(is_tall && open.len() < DEEPEST && open.last() != Some(&false));
                out.push(byte as char);
                if open.last() == Some(&true) {
                    new_line(&mut out, open.len());
                }
            }
            b'}' | b']' => {
                if open.pop() == Some(true) {
                    new_line(&mut out, open.len());
                }
                out.push(byte as char);
            }
            b',' if open.last() == Some(&true) => {
                out.push(',');
                new_line(&mut out, open.len());
            }
            b',' | b':' => out.extend([byte as char, ' ']),
            _ => out.push(byte as char),
        }
        at = end;
    }
    out + "\n"
}

/// Valid JSON without the white space between its tokens; `None` if it is nested past the limit.
pub fn compact(json: &str) -> Option<String> {
    let (bytes, mut out) = (json.as_bytes(), String::with_capacity(json.len()));
    let (mut from, mut at, mut depth) = (0, 0, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => at = string_end(bytes, at),
            ..=b' ' => {
                out.push_str(&json[from..at]);
                at = bytes.len() - bytes[at..].trim_ascii_start().len();
                from = at;
            }
            b'{' | b'[' if depth == limits::DEPTH => return None,
            b'{' | b'[' => (at, depth) = (at + 1, depth + 1),
            b'}' | b']' => (at, depth) = (at + 1, depth - 1),
            _ => at += 1,
        }
    }
    Some(out + &json[from..])
}

/// The offset after the string that opens at `start`.
fn string_end(json: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(found) = json.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        at += found + 1;
        if json[at - 1] == b'"' {
            return at;
        }
        at += 1;
    }
    json.len()
}
