//! The least access that a server appears to need, and where it says it comes from.

use super::{Access, ToolAbilities, some_of};
use crate::{
    clients::{Declared, Target},
    document::Node,
    input::{Item, ItemKind, Server},
    scan::Capability::{self, Credentials, Network, ReadsFiles, RunsCommands, SendsOut, WritesFiles},
    secrets,
};

fn launches(server: &Server) -> impl Iterator<Item = Declared<'_>> {
    server.of_kind(ItemKind::Launch).filter_map(|item| Declared::of(item.node()))
}

pub(super) fn least(server: &Server, able: &[ToolAbilities]) -> Vec<Access> {
    if able.is_empty() {
        return Vec::new();
    }
    let tools = |wanted: &[Capability]| {
        let tools = able.iter().filter(|it| wanted.iter().any(|capability| it.can.contains(capability)));
        Some(some_of(tools.map(|it| it.tool.name()))).filter(|names| !names.is_empty())
    };
    let need = |wanted: &[Capability], need: &str| tools(wanted).map(|names| format!("{need} (for {names})"));
    let is_remote = launches(server).next().is_some_and(|launch| matches!(launch.target, Target::Url(_)));
    let settings: Vec<_> = launches(server).flat_map(|launch| launch.settings).map(|setting| setting.name).collect();
    let given = some_of(settings.into_iter().filter(|name| secrets::is_secret_name(name)));
    let given = (!given.is_empty()).then(|| format!("only {given}, with the narrowest scope that works"));
    let credentials =
        given.or_else(|| need(&[Credentials], "only those that its work needs, with the narrowest scope"));
    let [filesystem, network, isolation] = if is_remote {
        ["none on this computer", "its own host", "it runs elsewhere, and its operator sees every argument"]
            .map(|need| Some(need.to_owned()))
    } else {
        [
            need(&[WritesFiles], "read and write, in one working folder")
                .or_else(|| need(&[ReadsFiles], "read only, in one working folder")),
            need(&[Network, SendsOut], "outbound, to named hosts"),
            need(&[RunsCommands], "a container or virtual machine, since it runs commands")
                .or_else(|| need(&[WritesFiles, ReadsFiles], "a sandbox that holds only that folder"))
                .or_else(|| Some("an unprivileged process or container, with no home folder".to_owned())),
        ]
    };
    let areas =
        [("filesystem", filesystem), ("network", network), ("credentials", credentials), ("isolation", isolation)];
    areas
        .map(|(area, need)| Access { area, need: need.unwrap_or_else(|| "none that its tools speak of".to_owned()) })
        .into()
}

pub(super) fn provenance(server: &Server) -> Vec<String> {
    let mut lines = Vec::new();
    for launch in launches(server) {
        let words = launch.words();
        lines.extend(launch.packages(&words).iter().map(|package| {
            let name = secrets::launch::package_name(package.name);
            let version = package.version.map(|version| format!(" {version}")).unwrap_or_default();
            let pinning = if package.is_pinned() { "" } else { ", not pinned to a version" };
            format!("{} package {name}{version}{pinning}", package.registry)
        }));
        match launch.target {
            Target::Url(url) => {
                let shown = secrets::launch::shown(&[url.text()]).remove(0);
                let host = url::Url::parse(&shown).ok().and_then(|url| Some(url.host_str()?.to_owned()));
                lines.push(host.map_or_else(|| format!("URL {}", launch.summary()), |host| format!("host {host}")));
            }
            Target::Command(_) => lines.push(format!("command {}", launch.summary())),
            Target::Package { .. } | Target::Provided => {}
        }
    }
    let declared = server.items.iter().find(|item| item.kind != ItemKind::Launch);
    let identity = declared.and_then(server_info);
    let [name, version] = ["name", "version"].map(|key| identity.and_then(|identity| identity.get(key)?.as_str()));
    lines.extend(
        name.map(|name| {
            format!("calls itself {}, version {}", some_of([name]), some_of(version.or(Some("not given"))))
        }),
    );
    lines.extend(declared.and_then(|item| item.node().location().file).map(|file| format!("file {}", file.display())));
    lines
}

/// The `serverInfo` of the nearest record around `item` that has one.
fn server_info(item: &Item) -> Option<Node<'_>> {
    /// The search ends at a record with more members, or it would be quadratic in the servers of a dump.
    const MEMBERS: usize = 1000;
    let (target, mut found) = (item.node().id(), None);
    let mut members: Vec<_> = item.document().roots().take(MEMBERS).collect();
    // Ids rise in document order, so the last member that starts before the item holds it.
    while let Some(at) = members.iter().rposition(|member| member.id() <= target).filter(|at| at + 1 < MEMBERS) {
        let record = members[at];
        if record.id() == target {
            break;
        }
        let info = record.entries().take(MEMBERS).find(|(key, _)| key.text() == "serverInfo");
        found = info.map(|(_, value)| value).or(found);
        members = record.elements().chain(record.entries().map(|(_, value)| value)).take(MEMBERS).collect();
    }
    found
}
