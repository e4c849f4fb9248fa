//! Finds rules that name a tool which nobody has approved. Such a rule never applies, so a typo in it opens a door.

use globset::Glob;

use super::Policy;
use crate::pin::Lockfile;

impl Policy {
    /// A warning for each name or glob of a rule that fits no tool of the lockfile.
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
        let mut warnings = Vec::new();
        for (rule, name) in self.rules.iter().flat_map(|rule| rule.names.iter().map(move |name| (rule, name))) {
            let fits = |glob: Glob| {
                let matcher = glob.compile_matcher();
                approved.iter().any(|tool| matcher.is_match(tool))
            };
            if !is_beyond_sight(name) && !approved.contains(name) && !Glob::new(name).is_ok_and(fits) {
                let nearest = approved.iter().min_by_key(|tool| strsim::osa_distance(name, tool));
                let hint = nearest.map(|tool| format!("; the nearest is {tool}")).unwrap_or_default();
                warnings.push(format!(
                    "the policy's rule at line {} names {name}, which is no approved tool{hint}",
                    rule.line
                ));
            }
        }
        warnings
    }
}
