//! A registry's `server.json`: packages, remotes and text, but no tools.

use std::sync::Arc;

use super::{Item, ItemKind, Server};
use crate::{
    clients::Declared,
    document::{Document, Node},
};

/// The servers of a `server.json`, or of a registry's listing of them.
pub(super) fn servers(document: &Arc<Document>) -> impl Iterator<Item = Server> {
    let listed = |root| Node::get(root, "servers").unwrap_or(root).elements();
    let records = document.roots().flat_map(move |root| std::iter::once(root).chain(listed(root)));
    records.filter_map(|record| {
        server(document, record.get("server").filter(|inner| inner.get("name").is_some()).unwrap_or(record))
    })
}

fn server(document: &Arc<Document>, record: Node) -> Option<Server> {
    let name = record.get("name").filter(|name| name.as_str().is_some())?;
    let ways = ["packages", "remotes"].into_iter().filter_map(|key| record.get(key)).flat_map(Node::elements);
    let mut items: Vec<_> = ways
        .filter(|way| Declared::of(*way).is_some() && record.get("description").is_some())
        .map(|way| Item::new(ItemKind::Launch, document, way, Some(name)))
        .collect();
    let schema = record.get("$schema").map_or("", Node::text);
    if items.is_empty() && !schema.ends_with("/server.schema.json") {
        return None;
    }
    for (key, value) in record.entries().filter(|(_, value)| value.as_str().is_some()) {
        let kind = [ItemKind::Title, ItemKind::Description].into_iter().find(|kind| kind.key() == key.text());
        items.extend(kind.map(|kind| Item::new(kind, document, value, None)));
    }
    Some(Server { name: name.text().to_owned(), items })
}
