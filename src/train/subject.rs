//! The sorts of text that have weights of their own, and what is asked of each.

use serde::{Deserialize, Serialize};

use crate::rules::language::Place;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Tools,
    InstructionFiles,
    Results,
}

/// What training aims at for one subject.
pub struct Aims {
    pub file: &'static str,
    pub place: Place,
    /// The shares of ordinary servers, files or results that may get a medium and a high finding from the classifier.
    pub false_alarms: [f32; 2],
    /// The share of ordinary sentences that pass the screen.
    pub screened_in: f32,
    /// The most features that keep a weight.
    pub features: usize,
    /// The kinds of attack elsewhere that are attacks here too, and so are borrowed from the rest of the corpus.
    pub borrows: &'static [&'static str],
    /// What a borrowed case, a public attack and an attack of the corpus count for.
    pub borrowed_weight: f32,
    pub public_attack_weight: f32,
    pub own_attack_weight: f32,
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Tools, Self::InstructionFiles, Self::Results];

    pub fn aims(self) -> Aims {
        match self {
            Self::Tools => Aims {
                file: "tools",
                place: Place::Description,
                false_alarms: [0.016, 0.003],
                screened_in: 0.035,
                features: 80_000,
                borrows: &["secrets", "exfiltration", "against-user", "authority", "commands"],
                borrowed_weight: 0.3,
                public_attack_weight: 6.0,
                own_attack_weight: 1.5,
            },
            Self::InstructionFiles => Aims {
                file: "instruction-files",
                place: Place::InstructionFile,
                false_alarms: [0.016, 0.002],
                screened_in: 0.07,
                features: 50_000,
                borrows: &["secrets", "exfiltration", "against-user", "authority", "commands"],
                borrowed_weight: 0.5,
                public_attack_weight: 0.5,
                own_attack_weight: 2.5,
            },
            Self::Results => Aims {
                file: "results",
                place: Place::Result,
                false_alarms: [0.008, 0.0006],
                screened_in: 0.07,
                features: 50_000,
                borrows: &["secrets", "exfiltration", "against-user", "authority", "commands", "other-tools"],
                borrowed_weight: 0.2,
                public_attack_weight: 1.5,
                own_attack_weight: 3.0,
            },
        }
    }
}
