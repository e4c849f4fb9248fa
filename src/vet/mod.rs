//! One page for the person who decides whether to allow a server.

mod access;
mod company;
#[cfg(feature = "live")]
mod confinement;
#[cfg(feature = "live")]
mod proposal;
mod review;
mod verdict;

use rayon::prelude::*;

use company::Company;
#[cfg(feature = "live")]
pub use confinement::{Confinement, Confiner, Wish};
pub use review::{
    Access, Collision, Exposure, ExposureTotals, FileReview, Mention, Observation, Review, ToolReview, Verdict,
};

use crate::{
    input::{Item, ItemKind, Server, Tool},
    model::wording::{abridged, first_of},
    pin::{self, Decision, Lockfile, Snapshot},
    scan::{Capability, Conduct, Deed, Neighbours, Scanner},
};

/// A tool, and what it can do.
struct ToolAbilities<'s> {
    tool: &'s Item,
    can: Vec<Capability>,
}

/// Reviews servers against a lockfile and the other servers of one agent.
pub struct Vetter<'a> {
    scanner: &'a Scanner,
    lockfile: &'a Lockfile,
    neighbours: Neighbours,
    company: Company<'a>,
    unknown_servers: usize,
}

impl<'a> Vetter<'a> {
    /// `others` share the agent: the lockfile's servers, and any of the same config. So do `unknown_servers`
    /// more, whose tools were not read.
    pub fn new(scanner: &'a Scanner, lockfile: &'a Lockfile, others: &[&'a Server], unknown_servers: usize) -> Self {
        let able = others.par_iter().map(|&server| (server, abilities(scanner, server))).collect();
        let neighbours = Neighbours::new(others.iter().copied());
        Self { scanner, lockfile, neighbours, company: Company::new(able), unknown_servers }
    }

    /// The page for one server. `command` gives [`Review::approve`]: the caller knows where the server came from.
    /// `conducts` are what it did if it was attested.
    pub fn review(
        &self,
        server: &Server,
        conducts: &[Conduct],
        is_read_whole: bool,
        command: impl FnOnce() -> String,
    ) -> Review {
        let mut findings = self.scanner.scan_among(server, &self.neighbours);
        findings.extend(self.scanner.scan_behaviour(server, conducts));
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.rule.severity));
        let able = abilities(self.scanner, server);
        let pinned = self.lockfile.servers.get(&server.name);
        let has_changed = pinned.is_some() && !pin::certain(self.lockfile.compare(server), is_read_whole).is_empty();
        let can_be_approved = is_read_whole && server.items.iter().any(Snapshot::is_pinnable);
        let line = |ToolAbilities { tool, can }: &ToolAbilities| {
            let recorded = pinned.and_then(|pinned| {
                pinned.tool(tool.name())?.decision.filter(|&it| it == Decision::Ask || pinned.approves(tool))
            });
            tool_review(tool, can, recorded.unwrap_or(Decision::for_tool_that_can(can)))
        };
        let mut review = Review {
            server: server.name.clone(),
            verdict: Verdict::NothingFound,
            reasons: Vec::new(),
            standing: match pinned {
                None => "not in the lockfile",
                Some(_) if has_changed => "changed since it was approved; `toolvet verify` shows how",
                Some(_) if is_read_whole => "approved, and unchanged since",
                Some(_) => "approved; not compared, since it was not read whole",
            }
            .to_owned(),
            findings,
            tools: able.iter().map(line).collect(),
            files: server.items.iter().filter(|item| !item.kind.is_of_server()).map(file_review).collect(),
            collisions: self.company.collisions(server),
            mentions: self.company.mentions(server),
            servers_not_compared: self.unknown_servers,
            exposure: self.company.exposure(server, &able),
            access: access::least(server, &able),
            sandbox: Vec::new(),
            behaviour: conducts.iter().map(observation).collect(),
            provenance: access::provenance(server),
            approve: (can_be_approved && (pinned.is_none() || has_changed)).then(command),
        };
        (review.verdict, review.reasons) = verdict::of(&review, &able, has_changed, is_read_whole);
        review
    }
}

fn abilities<'s>(scanner: &Scanner, server: &'s Server) -> Vec<ToolAbilities<'s>> {
    server.tools().map(|tool| ToolAbilities { tool, can: scanner.capabilities(tool) }).collect()
}

/// What a tool did, in words.
pub(crate) fn observation(conduct: &Conduct) -> Observation {
    // What it runs at its start is the way from its command to its code.
    let deeds =
        conduct.deeds.iter().filter(|&(&deed, _)| conduct.tool.is_some() || !matches!(deed, Deed::Keeps | Deed::Runs));
    Observation {
        tool: conduct.tool.clone(),
        did: deeds.map(|(deed, objects)| deed.phrase(objects)).collect(),
        not_exercised: conduct.not_exercised.clone(),
    }
}

fn file_review(item: &Item) -> FileReview {
    FileReview { name: item.name().to_owned(), judged: item.kind != ItemKind::Bundled }
}

fn tool_review(item: &Item, can: &[Capability], decision: Decision) -> ToolReview {
    use Capability::{Destructive, Network, OnlyReads, RunsCommands, Writes, WritesFiles};
    let tool = Tool::new(item);
    let claims: [(_, _, &[_]); 6] = [
        (tool.read_only() == Some(true), "read-only", &[WritesFiles, RunsCommands, Destructive, Writes]),
        (tool.read_only() == Some(false) && tool.destructive().is_none(), "not read-only", &[]),
        // This hint counts only on a tool that is not read-only.
        (tool.destructive() == Some(false) && tool.read_only() != Some(true), "not destructive", &[Destructive]),
        (tool.destructive() == Some(true) && tool.read_only() != Some(true), "destructive", &[]),
        (tool.open_world() == Some(false), "closed world", &[Network]),
        (tool.open_world() == Some(true), "open world", &[]),
    ];
    let claims = claims.iter().filter(|(is_made, ..)| *is_made);
    let disagreement = claims.clone().find_map(|(_, claim, excluded)| {
        let both: Vec<_> = can.iter().copied().filter(|capability| excluded.contains(capability)).collect();
        pin::phrases(&both).next().map(|deed| format!("claims {claim}, but {deed}"))
    });
    let only_reads = can.contains(&OnlyReads).then_some("only reads");
    let summary = tool.description().trim_start().lines().next().unwrap_or_default();
    ToolReview {
        name: item.name().to_owned(),
        summary: summary[..summary.floor_char_boundary(400)].to_owned(),
        capabilities: only_reads.into_iter().chain(pin::phrases(can)).map(str::to_owned).collect(),
        hints: claims.map(|(_, claim, _)| (*claim).to_owned()).collect(),
        disagreement,
        decision,
    }
}

/// The first few of `names`, for a sentence.
fn some_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    first_of(names.iter().map(|name| abridged(name, 80)), 3, names.len())
}
