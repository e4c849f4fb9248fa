//! What a reviewer is shown of one server before the question: one screen, or all of it.

use std::io::{self, Write};

use super::{
    change::{write_entry, write_synopsis},
    finding::write_brief_findings,
    layout::{STRONG, write_note},
    write_findings,
};
use crate::{
    input::ItemKind,
    model::{Severity, wording::first_of},
    pin::{Change, Decision, Pin, PinnedServer, Proposal},
    report::{
        folding,
        shown::{count, line},
        synopsis::{self, Synopsis},
    },
    vet::Confinement,
};

/// Lines of definitions or diff that fit on the screen beside the rest.
const DIFF_LINES: usize = 20;
/// Names in one list of the screen.
const NAMED: usize = 30;

/// One server that is up for approval.
pub struct ApprovalPage<'a> {
    /// What is news about it.
    pub proposal: &'a Proposal<'a>,
    /// What a yes would store.
    pub pinned: &'a PinnedServer,
    /// What is stored now.
    pub old: Option<&'a PinnedServer>,
    /// The sandbox that it would get.
    pub confinement: Option<&'a Confinement>,
}

impl ApprovalPage<'_> {
    /// Writes the page. Unless it is to be `whole`, a long diff is cut short, and the page says how much is missing.
    pub fn write(&self, out: &mut dyn Write, whole: bool) -> io::Result<()> {
        let Proposal { snapshot, changes, findings, is_new, .. } = self.proposal;
        let (name, standing) = (line(&snapshot.server.name), if *is_new { "new" } else { "changed" });
        let launch: String = snapshot.programs().iter().map(|it| format!(" ({})", line(&it.to_string()))).collect();
        writeln!(out, "\n{STRONG}{name}{STRONG:#}{launch}, {standing}:")?;
        if !is_new && let Some(synopsis) = Synopsis::with_findings(changes, &Vec::from_iter(findings)) {
            write_synopsis(out, "  ", &synopsis)?;
        }
        let left_out = self.write_diff(out, whole)?;
        // A finding that bars the approval is always shown whole.
        let (full, brief): (Vec<_>, Vec<_>) =
            findings.iter().partition(|it| whole || it.rule.severity >= Severity::High);
        write_findings(out, full)?;
        write_brief_findings(out, brief)?;
        self.write_terms(out, if whole { usize::MAX } else { NAMED })?;
        if left_out > 0 {
            let what = if *is_new { "definitions" } else { "the diff" };
            write_note(out, "not shown", &format!("{} of {what}; --details shows all", count(left_out, "line")))?;
        }
        Ok(())
    }

    /// Gives the number of lines that did not fit. The start of a new server's definitions would tell little.
    fn write_diff(&self, out: &mut dyn Write, whole: bool) -> io::Result<usize> {
        let (changes, mut diff) = (self.changes_with_findings(), Vec::new());
        folding::entries(&changes).iter().try_for_each(|entry| write_entry(&mut diff, entry))?;
        let lines: Vec<_> = diff.split_inclusive(|&byte| byte == b'\n').collect();
        let shown = match lines.len() {
            all if whole || all <= DIFF_LINES => all,
            _ if self.proposal.is_new => 0,
            _ => lines[..DIFF_LINES].iter().rposition(|line| *line == b"\n").map_or(DIFF_LINES, |blank| blank + 1),
        };
        out.write_all(&lines[..shown].concat())?;
        Ok(lines.len() - shown)
    }

    /// The findings decide which change comes first.
    fn changes_with_findings(&self) -> Vec<Change> {
        let mut changes = self.proposal.changes.clone();
        crate::pin::attach_findings(&mut changes, self.proposal.findings.clone());
        changes
    }

    /// What a yes means: what the tools can do, which calls need a person, and the sandbox.
    fn write_terms(&self, out: &mut dyn Write, named: usize) -> io::Result<()> {
        let Self { proposal, pinned, old, confinement } = *self;
        proposal.imitations.iter().try_for_each(|imitation| writeln!(out, "  Beware: {}.", line(imitation)))?;
        let programs = old.into_iter().flat_map(PinnedServer::programs);
        for program in programs.filter(|it| !pinned.programs().any(|own| own == *it)) {
            writeln!(out, "  This ends the approval of {}; --also would keep it.", line(&program.to_string()))?;
        }
        let abilities = synopsis::abilities(&proposal.changes);
        if proposal.is_new && !abilities.is_empty() {
            write_note(out, "abilities", &abilities)?;
        }
        let is_news = |pin: &&Pin| old.is_none_or(|old| !old.copies(pin.kind, &pin.name).contains(pin));
        let those =
            |decision| pinned.pins.iter().filter(is_news).filter(|pin| pin.decision == decision).map(name_of).collect();
        let lists: [(_, Vec<_>); 4] = [
            ("allow", those(Some(Decision::Allow))),
            ("ask", those(Some(Decision::Ask))),
            ("deny", pinned.denied.keys().map(|tool| line(tool)).collect()),
            ("pin", those(None)),
        ];
        for (decision, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
            write_note(out, decision, &first_of(names, named, names.len()))?;
        }
        let mut sandbox = confinement.into_iter().flat_map(Confinement::sentences);
        sandbox.try_for_each(|sentence| writeln!(out, "  {}", line(&sentence)))
    }
}

fn name_of(pin: &Pin) -> String {
    let noun = if pin.kind == ItemKind::Tool { "" } else { pin.noun() };
    let alias = pin.exposed_as.as_ref().map(|alias| format!(" (shown to the model as {alias})")).unwrap_or_default();
    line(format!("{noun} {}{alias}", pin.name).trim_matches(' '))
}
