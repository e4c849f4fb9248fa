//! A registry's `server.json`: packages, remotes and text, but no tools.

use std::sync::Arc;

use super::{Declared, Target};
use crate::{
    document::{Document, Node},
    input::{Item, ItemKind, Server},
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

/// Reads an element of `packages`, in today's spelling or the earlier snake case.
pub(super) fn package(node: Node<'_>) -> Option<Target<'_>> {
    let any = |keys: &[&str]| keys.iter().find_map(|key| node.get(key));
    let registry = any(&["registryType", "registry_type", "registry_name"])?.as_str()?;
    let identifier = any(&["identifier", "name"])?;
    let lists = [any(&["runtimeArguments", "runtime_arguments"]), any(&["packageArguments", "package_arguments"])];
    let arguments = lists.into_iter().flatten().flat_map(Node::elements);
    let arguments = arguments.flat_map(|item| [item.get("name"), item.get("value").or(item.get("default"))]).flatten();
    Some(Target::Package { registry, identifier, version: node.get("version"), arguments: arguments.collect() })
}
