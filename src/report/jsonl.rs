//! `--format jsonl`: one record a line. It needs no totals, so it is written as the run goes.

use std::io::{self, Write};

use super::{
    ServerReport,
    json::{FindingRecord, write_line},
};

/// Writes the lines of one server.
pub fn write_server(server: &ServerReport, out: &mut dyn Write) -> io::Result<()> {
    server.findings.iter().try_for_each(|it| write_line(&serde_json::to_string(&FindingRecord::from(it))?, out))
}
