//! A linear classifier that scores how much a sentence reads like an attack.
//!
//! A sentence becomes `terms`, each term has a few dozen `features`, and each feature a weight. The score comes from the
//! run of terms with the largest sum, so honest words round an attack do not hide it. docs/classifier.md has more.

pub mod classes;
pub mod features;
pub mod model;
pub mod table;
pub mod terms;
pub mod weights;
