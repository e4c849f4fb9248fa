//! Where and when a report was made, for whoever opens it later.

use std::{collections::BTreeSet, path::Path};

use jiff::Timestamp;

use super::{Report, shown::label};
use crate::model::wording::first_of;

/// Inputs that are named.
const NAMED: usize = 8;

impl Report {
    /// `Made by toolvet 1.0.0 at 2027-01-02 18:57 UTC, from a.json.` It is safe to show.
    pub(super) fn provenance(&self) -> String {
        // A default lockfile counts as an input even where there is none.
        let given = self.summary.inputs.iter().filter(|path| path.exists() || *path == Path::new("-"));
        let mut inputs: Vec<&Path> = given.map(AsRef::as_ref).collect();
        // The configs of installed clients are found, not given.
        let configs = self.servers.iter().filter_map(|server| server.anchor.as_ref()?.file.as_deref());
        let found: BTreeSet<_> = configs.filter(|file| !inputs.iter().any(|given| file.starts_with(given))).collect();
        inputs.extend(found);
        let name = |path: &&Path| match path.to_string_lossy() {
            name if name == "-" => "standard input".to_owned(),
            name if name == "." => "the working folder".to_owned(),
            name => label(&name),
        };
        let (version, now) = (env!("CARGO_PKG_VERSION"), Timestamp::now().strftime("%Y-%m-%d %H:%M"));
        let from = if inputs.is_empty() { "" } else { ", from " };
        format!(
            "Made by toolvet {version} at {now} UTC{from}{}.",
            first_of(inputs.iter().map(name), NAMED, inputs.len())
        )
    }
}
