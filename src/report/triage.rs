//! How many servers are bad, and which to read first. It is kept as a run goes, in constant memory.

use super::{
    Counts,
    shown::{count, cut, grouped},
};
use crate::model::Severity;

/// Servers that the summary names.
const NAMED: usize = 3;

/// The servers and other sources of a run, by their worst finding.
#[derive(Clone, Debug, Default)]
pub struct Triage {
    pub(super) servers: Sources,
    texts: Sources,
    /// Those with a high or critical finding, worst first.
    first: Vec<(Counts, String)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sources {
    read: usize,
    pub(super) by_worst_finding: Counts,
}

impl Triage {
    pub(super) fn add(&mut self, name: &str, is_text: bool, findings: Counts) {
        let sources = if is_text { &mut self.texts } else { &mut self.servers };
        sources.read += 1;
        let Some(worst) = findings.worst() else { return };
        sources.by_worst_finding.add(worst);
        let place = self.first.partition_point(|(earlier, _)| *earlier >= findings);
        if worst >= Severity::High && place < NAMED {
            self.first.insert(place, (findings, cut(name, 40)));
            self.first.truncate(NAMED);
        }
    }

    /// `2 of 40 servers have a high or critical finding.` One source, or a run without findings, needs none.
    pub(super) fn sentence(&self) -> Option<String> {
        let (servers, texts) = (self.servers, self.texts);
        let at_least = |mildest| servers.by_worst_finding.at_least(mildest) + texts.by_worst_finding.at_least(mildest);
        if servers.read + texts.read < 2 || at_least(Severity::Medium) == 0 {
            return None;
        }
        let bad = |sources: Sources| grouped(sources.by_worst_finding.at_least(Severity::High));
        let others = if texts.read == 1 { "skill or other text" } else { "skills or other texts" };
        let shares = [
            (servers.read > 0).then(|| format!("{} of {}", bad(servers), count(servers.read, "server"))),
            (texts.read > 0).then(|| format!("{} of {} {others}", bad(texts), grouped(texts.read))),
        ];
        let shares: Vec<_> = shares.into_iter().flatten().collect();
        let verb = if shares.len() == 1 && at_least(Severity::High) == 1 { "has" } else { "have" };
        Some(format!("{} {verb} a high or critical finding.", shares.join(" and ")))
    }

    /// That sentence, and where to start. It is safe to show.
    pub(super) fn advice(&self) -> Option<String> {
        let names: Vec<_> = self.first.iter().map(|(_, name)| name.as_str()).collect();
        let sentence = self.sentence()?;
        Some(if names.is_empty() { sentence } else { format!("{sentence} Read first: {}.", names.join(", ")) })
    }
}
