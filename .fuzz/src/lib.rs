//! What the targets share.

use std::sync::LazyLock;

use toolvet::{Finding, Neighbours, Scanner, Server};

/// The built-in rules.
pub static SCANNER: LazyLock<Scanner> = LazyLock::new(Scanner::default);

/// Scans the servers as one agent's, and checks what every report relies on.
pub fn scan(scanner: &Scanner, servers: &[Server]) {
    let neighbours = Neighbours::new(servers);
    for server in servers {
        scanner.scan_among(server, &neighbours).iter().for_each(check);
    }
}

/// Panics unless a report can quote the finding.
pub fn check(finding: &Finding) {
    let place = &finding.location;
    assert!(finding.snippet.get(finding.highlight.clone()).is_some(), "{finding:?}");
    assert!((place.line, place.column) <= (place.end_line, place.end_column), "{finding:?}");
    assert!(finding.snippet.len() < 4096, "{finding:?}");
}
