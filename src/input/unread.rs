//! Text that holds tools or launch entries in a form that is not read, and what to tell its user.

use memchr::memmem;

use crate::{document::Document, model::Problem};

/// What a text is and what to do about it, if it is in a form that people save tool lists in and that is not read.
pub(super) fn form_of(text: &str) -> Option<&'static str> {
    let (bytes, start) = (text.as_bytes(), text.trim_start());
    let head = &bytes[..bytes.len().min(1024)];
    let first_line = start.lines().next().unwrap_or_default();
    Some(match head {
        [b'P', b'K', 3, 4, ..] => "this is a zip archive; unpack it and scan the folder",
        _ if memmem::find(head, b"ustar").is_some() && head.contains(&0) => {
            "this is a tar archive; unpack it and scan the folder"
        }
        [0, _, 0, ..] | [_, 0, _, 0, ..] => {
            "this looks like UTF-32, or UTF-16 without a byte-order mark; save the file as UTF-8"
        }
        _ if head.contains(&0) => "this is a binary file",
        _ if start.starts_with("HTTP/") => "this is an HTTP response with its headers; save only the body",
        _ if is_event_stream(start) => "this is a stream of server-sent events (SSE); save only the JSON after `data:`",
        _ if is_python(start) => "this is what Python prints, with single quotes; write it with json.dumps",
        _ if ["<!", "<?xml", "<html"].iter().any(|it| start.starts_with(it)) => {
            "this is HTML or XML; save the server's JSON answer"
        }
        _ if is_table_head(first_line) => "this is a CSV table; save the tools as JSON, or run `toolvet capture`",
        _ => return None,
    })
}

fn is_event_stream(text: &str) -> bool {
    ["event:", "data:", "id:", "retry:", ":"].iter().any(|field| text.starts_with(field))
        && text
            .lines()
            .take(20)
            .any(|line| line.strip_prefix("data:").is_some_and(|data| data.trim_start().starts_with('{')))
}

fn is_python(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '{', ' ', '\n', '\r']);
    inside.len() < text.len() && inside.starts_with('\'')
        || ["Tool(", "meta=None", "tools=["].iter().any(|it| inside.starts_with(it))
}

fn columns(line: &str) -> impl Iterator<Item = String> {
    line.split([',', ';', '\t'])
        .take(100)
        .map(|column| plainly_spelled(column.trim().trim_matches('"')).replace(' ', ""))
}

fn is_table_head(line: &str) -> bool {
    line.contains([',', ';', '\t']) && columns(line).any(|column| matches!(&*column, "description" | "tooldescription"))
}

/// Whether the start of a file that is neither JSON nor YAML shows a tool list in one of the forms of [`form_of`].
pub(super) fn starts_a_tool_list(head: &[u8]) -> bool {
    // Most files are source code or prose, and fail here.
    let start = head.trim_ascii_start();
    let first_line = &start[..memchr::memchr(b'\n', start).unwrap_or(start.len()).min(400)];
    let openings: [&[u8]; 10] =
        [b"event:", b"data:", b"id:", b"HTTP/", b"{", b"[", b"\0{", b"\0[", b"meta=None", b"\"{"];
    if openings.iter().any(|opening| start.starts_with(opening)) {
        let text = String::from_utf8_lossy(head);
        return (form_of(&text).is_some() || start.starts_with(b"\"")) && resembles_tool_list(&text);
    }
    memmem::find(first_line, b"escription").is_some() && {
        let line = String::from_utf8_lossy(first_line);
        is_table_head(&line) && columns(&line).any(|column| matches!(&*column, "tool" | "toolname" | "inputschema"))
    }
}

/// Whether a string inside a document holds definitions or a config as text.
/// `is_listed` says that it stands where a definition is expected.
pub(super) fn is_quoted_list(text: &str, is_listed: bool) -> bool {
    // Every string of a large file comes here, and a pattern is much quicker than a list of openings.
    let start = text.trim_start().as_bytes();
    let is_serialised = matches!(start, [b'{' | b'[', ..] | [b'"', b'{' | b'[', ..] | [b'@', b'{', ..])
        || matches!(start.first_chunk(), Some(b"name=" | b"Tool(" | b"meta=" | b"data:"))
        || start.starts_with(b"event:");
    is_serialised && {
        let plain = plainly_spelled(text).replace('\\', "");
        let has_key = |key: &str| ["\":", "\" :", "':", "="].iter().any(|mark| plain.contains(&format!("{key}{mark}")));
        has_key("name") && (is_listed || has_key("inputschema") || has_key("tools") && has_key("description"))
            || has_key("mcpservers") && (has_key("command") || has_key("url"))
    }
}

/// The first place where PowerShell's `ConvertTo-Json` has reached its depth, and has written an object as text.
pub(super) fn cut_short(document: &Document) -> Option<Problem> {
    let source = document.source();
    let is_cut = |at: &usize| {
        let rest = &source.as_bytes()[at + 1..];
        let string = &rest[..memchr::memchr(b'"', rest).unwrap_or(0)];
        let has = |part: &[u8]| memmem::find(string, part).is_some();
        source.as_bytes()[..*at].last() != Some(&b'\\')
            && match string {
                [b'@', .., b'}'] => [&b"type="[..], b"description=", b"=;", b"=}"].into_iter().any(has),
                _ => string == b"System.Collections.Hashtable" || string == b"System.Object[]",
            }
    };
    let starts = |opening: &'static str| memmem::find_iter(source.as_bytes(), opening);
    let at = starts("\"@{").find(is_cut).or_else(|| starts("\"System.").find(is_cut))?;
    let cause = "PowerShell cut this value short, so the rest was not read; save it with ConvertTo-Json -Depth 100";
    Some(Problem::at(document.origin().locate(source, at..at), cause))
}

/// Whether text that does not parse was meant as a tool list: another parser may yet accept it.
pub(super) fn resembles_tool_list(text: &str) -> bool {
    let text = plainly_spelled(text);
    let has = |sign| text.contains(sign);
    let has_key = |key| text.lines().any(|line| line.trim_start().starts_with(key));
    ["\"tools\"", "'tools'", "inputschema", "mcpservers", "\ntools:"].into_iter().any(has)
        || text.starts_with("tools:")
        || (has_key("tools:") && has("description:"))
        || (has("\"instructions\"") && (has("\"protocolversion\"") || has("\"server\"")))
        || (has("\"description\"") && (has("\"prompts\"") || has("\"uri\"") || has("\"uritemplate\"")))
        || (has("\"name\"") && has("\"description\"") && (text.trim_start().starts_with('[') || has("\"parameters\"")))
}

/// In lower case, without escapes of ASCII, separators, or the NULs of UTF-16 that lacks its byte-order mark.
fn plainly_spelled(text: &str) -> String {
    let mut parts = text.split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let digits = part.strip_prefix("u00").or(part.strip_prefix('x'));
        let escaped = digits.and_then(|digits| Some((u8::from_str_radix(digits.get(..2)?, 16).ok()?, &digits[2..])));
        let (byte, rest) = escaped.unwrap_or((b'\\', part));
        plain.push(char::from(byte));
        plain.push_str(rest);
    }
    plain.retain(|c| !matches!(c, '\0' | '_' | '-'));
    plain.make_ascii_lowercase();
    plain
}
