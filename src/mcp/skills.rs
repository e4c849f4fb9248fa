//! Skills that a server offers. `skills/list` and `skills/get` give a skill's entry, which names its files by their
//! URIs, and `resources/read` gives each file.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{document::Node, text::chars::is_label};

/// The key under `capabilities.extensions` that announces them.
pub(super) const EXTENSION: &str = "io.modelcontextprotocol/skills";

/// The URIs of a skill's files. The first is that of its `SKILL.md`, which may stand twice.
pub(super) fn files_of(entry: Node<'_>) -> impl Iterator<Item = &str> {
    let listed = entry.get("resources").into_iter().flat_map(Node::elements);
    [entry].into_iter().chain(listed).filter_map(|file| file.get("uri")?.as_str())
}

/// The definition of a file as JSON, from the `contents` that a read of `uri` gave: all the text that a model could be
/// shown of it, and the hash of whatever is no text.
pub(crate) fn skill_file(uri: &str, contents: Node) -> String {
    let (mut texts, mut binary) = (Vec::new(), None::<Sha256>);
    for (key, value) in contents.elements().flat_map(Node::entries) {
        match (key.text(), value.as_str()) {
            ("uri", Some(own)) if own == uri => {}
            ("text", Some(text)) => texts.push(text.to_owned()),
            ("blob", Some(blob)) => match STANDARD.decode(blob).ok().and_then(|bytes| String::from_utf8(bytes).ok()) {
                Some(text) => texts.push(text),
                None => binary.get_or_insert_default().update(blob),
            },
            _ => [key, value].into_iter().for_each(|node| add_prose(node, &mut texts)),
        }
    }
    // Contents of another shape must not pass for an empty file.
    if contents.elements().next().is_none() || contents.elements().any(|block| block.entries().next().is_none()) {
        add_prose(contents, &mut texts);
    }
    let mut file = json!({"uri": uri, "text": texts.join("\n\n")});
    binary.into_iter().for_each(|hasher| file["sha256"] = hex::encode(hasher.finalize()).into());
    file.to_string()
}

fn add_prose(node: Node, texts: &mut Vec<String>) {
    texts.extend(node.as_str().filter(|text| !is_label(text)).map(str::to_owned));
    node.elements().chain(node.entries().flat_map(<[Node; 2]>::from)).for_each(|inner| add_prose(inner, texts));
}
