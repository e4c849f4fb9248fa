//! `--format jsonl`: one record a line. It needs no totals, so it is written as the run goes.

use std::io::{self, Write};

use super::{
    ServerReport,
    json::{FindingRecord, write_line},
};

/// Writes the lines of one server: its changes, its findings, and its review.
pub fn write_server(server: &ServerReport, out: &mut dyn Write) -> io::Result<()> {
    server.changes.iter().try_for_each(|change| write(change, out))?;
    server.all_findings().try_for_each(|finding| write(&FindingRecord::from(finding), out))?;
    server.review.iter().try_for_each(|review| write(review, out))
}

fn write(record: &impl serde::Serialize, out: &mut dyn Write) -> io::Result<()> {
    write_line(&serde_json::to_string(record)?, out)
}
