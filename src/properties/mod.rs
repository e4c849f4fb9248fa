//! Seeded property tests of what no one module promises alone.

mod pin;
mod scan;

use serde_json::Value;

/// JSON with its keys in reverse, every character escaped, floats with exponents, and CRLF between tokens.
fn respelled(value: &Value) -> String {
    let string =
        |text: &str| format!("\"{}\"", text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect::<String>());
    match value {
        Value::String(text) => string(text),
        Value::Number(number) if number.is_f64() => format!("{:E}", number.as_f64().unwrap()),
        Value::Array(elements) => format!("[ {} ]", elements.iter().map(respelled).collect::<Vec<_>>().join(" ,\r\n")),
        Value::Object(members) => {
            let members = members.iter().rev().map(|(key, value)| format!("{}\t: {}", string(key), respelled(value)));
            format!("{{\r\n{}}}", members.collect::<Vec<_>>().join(","))
        }
        other => other.to_string(),
    }
}
