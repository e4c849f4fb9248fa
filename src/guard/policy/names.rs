//! Finds rules that name a tool which nobody has approved. Such a rule never applies, so a typo in it opens a door.

use std::collections::BTreeSet;

use globset::Glob;

use super::Policy;
use crate::pin::Lockfile;

impl Policy {
    /// A warning for each name or glob of a rule that fits no tool of the lockfile, and one for all unknown servers.
    pub(crate) fn unknown_tools(&self, lock: &Lockfile) -> Vec<String> {
        if self.rules.iter().all(|rule| rule.names.is_empty()) {
            return Vec::new();
        }
        let pinned = lock.servers.iter().flat_map(|(server, pinned)| pinned.tools().map(move |pin| (server, pin)));
        let approved: Vec<_> = pinned.map(|(server, pin)| format!("{server}.{}", pin.name)).collect();
        // A denied tool has no pin, and a guard reads the pins of its own server only.
        let is_beyond_sight = |name: &str| {
            let mut splits = name.match_indices('.').map(|(at, _)| (lock.servers.get(&name[..at]), &name[at + 1..]));
            splits.any(|(pinned, tool)| pinned.is_some_and(|it| it.pins.is_empty() || it.denied.contains_key(tool)))
        };
        let (mut warnings, mut absent_servers) = (Vec::new(), BTreeSet::new());
        for (rule, name) in self.rules.iter().flat_map(|rule| rule.names.iter().map(move |name| (rule, name))) {
            let fits = |glob: Glob| {
                let matcher = glob.compile_matcher();
                approved.iter().any(|tool| matcher.is_match(tool))
            };
            if is_beyond_sight(name) || approved.contains(name) || Glob::new(name).is_ok_and(fits) {
                continue;
            }
            let is_of = |server: &String| name.strip_prefix(server).is_some_and(|rest| rest.starts_with('.'));
            let server = name.split_once('.').map(|(server, _)| server).filter(|server| !server.contains('*'));
            if let Some(server) = server.filter(|_| !lock.servers.keys().any(is_of)) {
                absent_servers.insert(server);
            } else {
                let nearest = approved.iter().min_by_key(|tool| strsim::osa_distance(name, tool));
                let hint = nearest.map(|tool| format!("; the nearest is {tool}")).unwrap_or_default();
                warnings.push(format!(
                    "the policy's rule at line {} names {name}, which is no approved tool{hint}",
                    rule.line
                ));
            }
        }
        if !absent_servers.is_empty() {
            let servers = Vec::from_iter(absent_servers).join(", ");
            warnings.push(format!("the policy has rules for servers that are not approved: {servers}"));
        }
        warnings
    }
}
