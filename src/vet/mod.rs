//! One page for the person who decides whether to allow a server.

mod review;

pub use review::{Access, Collision, Exposure, Mention, Review, ToolReview, Verdict};
