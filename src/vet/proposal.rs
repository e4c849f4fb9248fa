//! The least access that a started server appears to need, as grants for its sandbox.

use std::path::Path;

use crate::{
    input::{Server, Tool},
    sandbox::{Access, Act, Host, Place, Start, holds_home},
    scan::{
        Capability::{Destructive, Network, SendsOut, Writes, WritesFiles},
        Scanner,
    },
};

/// Proposes grants from the launch line, the tools, and the acts that the sandbox has denied.
///
/// A server chooses its own tools and acts. So neither ever earns it a file, or an address that is not public.
pub fn propose(scanner: &Scanner, server: &Server, start: Start, denied: &[Act]) -> Access {
    let (mut writes, mut connects, mut takes_any_url) = (false, false, false);
    for item in server.tools() {
        let (tool, can) = (Tool::new(item), scanner.capabilities(item));
        let is_open = tool.open_world().unwrap_or(can.contains(&Network) || can.contains(&SendsOut));
        let changes = [Writes, WritesFiles, Destructive].iter().any(|it| can.contains(it));
        writes |= tool.read_only().map_or(changes, |read_only| !read_only);
        connects |= is_open;
        takes_any_url |= is_open && tool.parameters().any(|(name, _)| matches!(name, "url" | "urls"));
    }
    let mut access = Access::default();
    if writes {
        access.write.extend(start.data_paths().iter().filter_map(|path| place_to_write(path)));
    }
    access.net.extend(start.hosts());
    if takes_any_url {
        access.net.retain(|host| !host.is_public());
        access.net.insert(Host::ANY_PUBLIC);
    } else if connects {
        access.net.extend(denied.iter().filter_map(Act::grant).flat_map(|grant| grant.net).filter(Host::is_public));
    }
    access
}

/// A file is usually saved by replacing it, or with a journal beside it, and that takes its folder.
fn place_to_write(path: &Path) -> Option<Place> {
    let folder = if path.is_dir() { Some(path) } else { path.parent() };
    let is_narrow = |folder: &&Path| !holds_home(folder) && *folder != std::env::temp_dir();
    folder.filter(is_narrow).or(path.is_file().then_some(path)).map(Place::new)
}
