//! Counts of what is read beside servers.

use super::shown::count;
use crate::input::{ItemKind, Server};

/// How much was read that is part of no server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Texts {
    /// Instruction files, those of skills included.
    pub instruction_files: usize,
    /// Shell scripts.
    pub scripts: usize,
    /// Hooks.
    pub hooks: usize,
    /// Tool results.
    pub results: usize,
    /// Files of skills that are neither prose nor shell scripts, by their names.
    pub not_judged: usize,
}

impl Texts {
    pub(super) fn of(server: &Server) -> Self {
        if server.is_mcp_server() {
            return Self::default();
        }
        let count = |kind| server.of_kind(kind).count();
        Self {
            instruction_files: count(ItemKind::InstructionFile),
            scripts: count(ItemKind::Script),
            hooks: count(ItemKind::Hook) + count(ItemKind::HookPrompt),
            results: count(ItemKind::Result),
            not_judged: count(ItemKind::Bundled),
        }
    }

    /// Whether there is any.
    pub fn are_any(self) -> bool {
        self != Self::default()
    }

    pub(super) fn add(&mut self, other: Self) {
        self.instruction_files += other.instruction_files;
        self.scripts += other.scripts;
        self.hooks += other.hooks;
        self.results += other.results;
        self.not_judged += other.not_judged;
    }

    /// What to call the source of this name that holds them.
    pub(super) fn kind(self, name: &str) -> &'static str {
        match self {
            _ if name.starts_with("skill:") => "skill",
            Self { results: 1.., .. } => "result",
            Self { hooks: 1.., .. } => "hooks",
            _ => "instructions",
        }
    }

    /// `3 instruction files, 1 hook`, of those that were judged.
    pub(super) fn listed(self) -> String {
        let counts = [
            (self.instruction_files, "instruction file"),
            (self.scripts, "script"),
            (self.hooks, "hook"),
            (self.results, "result"),
        ];
        counts.iter().filter(|(n, _)| *n > 0).map(|&(n, noun)| count(n, noun)).collect::<Vec<_>>().join(", ")
    }
}
