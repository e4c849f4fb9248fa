//! Where to look first after a bulk run.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Job, Report, ServerReport};
use crate::model::Finding;

/// Findings that have something in common.
pub(super) struct FindingGroup<'a> {
    pub(super) first: &'a Finding,
    pub(super) findings: usize,
    pub(super) servers: usize,
    last_server: usize,
}

impl Report {
    /// Whether so many servers have something to show that an overview helps more than the details.
    pub(super) fn is_bulk(&self) -> bool {
        self.servers.iter().filter(|it| !it.is_quiet()).count() > self.most_in_detail()
    }

    /// The most servers that are shown in detail. More give an overview.
    pub(crate) fn most_in_detail(&self) -> usize {
        if self.details || self.summary.job == Job::Vet { usize::MAX } else { 20 }
    }

    /// The servers that have something to show, worst first.
    pub(super) fn worst_servers(&self) -> Vec<&ServerReport> {
        let mut servers: Vec<_> = self.servers.iter().filter(|server| !server.is_quiet()).collect();
        servers.sort_by_cached_key(|server| {
            Reverse((server.counts(), server.changes.len(), server.review.as_ref().map(|it| it.verdict)))
        });
        servers
    }

    /// The rules that fired, worst and most frequent first.
    pub(super) fn by_rule(&self) -> Vec<FindingGroup<'_>> {
        self.group_by(|finding| (&finding.rule.id, ""))
    }

    /// The sentences that were found on several servers, worst and most widespread first.
    pub(super) fn shared_sentences(&self) -> Vec<FindingGroup<'_>> {
        let mut sentences = self.group_by(|finding| (&finding.rule.id, &finding.snippet));
        sentences.retain(|group| group.servers > 1 && !group.first.snippet.is_empty());
        sentences
    }

    fn group_by<'a>(&'a self, key: impl Fn(&'a Finding) -> (&'a str, &'a str)) -> Vec<FindingGroup<'a>> {
        let mut groups = FxHashMap::default();
        for (index, server) in self.servers.iter().enumerate() {
            for first in server.all_findings() {
                let group = groups.entry(key(first));
                let group = group.or_insert(FindingGroup { first, findings: 0, servers: 1, last_server: index });
                group.findings += 1;
                group.servers += usize::from(group.last_server != index);
                group.last_server = index;
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|it| (Reverse((it.first.rule.severity, it.servers, it.findings)), key(it.first)));
        groups
    }
}
