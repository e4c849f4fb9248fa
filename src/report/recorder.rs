//! Takes a run's results a server at a time, and keeps only what its formats will need at the end.

use std::io::{self, Write};

use super::{Counts, Format, Report, ServerReport, json, sarif};

/// JSON findings past this size wait on disk.
const JSON_BYTES_IN_MEMORY: usize = 16 << 20;

/// A report in the making.
pub struct Recorder {
    /// It holds every finding only if a format for people is to be written.
    pub report: Report,
    formats: Vec<Format>,
    json: json::Findings,
    kept: Counts,
}

impl Recorder {
    /// Starts a report that will be written in each of `formats`.
    pub fn new(report: Report, formats: Vec<Format>) -> Self {
        Self { report, formats, json: json::Findings::new(JSON_BYTES_IN_MEMORY), kept: Counts::default() }
    }

    /// Adds a server that the summary has counted.
    pub fn add(&mut self, mut server: ServerReport) -> io::Result<()> {
        let wants = |format| self.formats.contains(&format);
        if wants(Format::Json) {
            self.json.add(&server)?;
        }
        if [Format::Text, Format::Markdown, Format::Html].into_iter().any(wants) {
            self.report.servers.push(server);
        } else if wants(Format::Json) || wants(Format::Sarif) {
            // SARIF has room only for the most severe.
            let room = if wants(Format::Sarif) { sarif::MAX_RESULTS } else { 0 };
            server.findings.retain(|finding| {
                let fits = self.kept.at_least(finding.rule.severity) < room;
                if fits {
                    self.kept.add(finding.rule.severity);
                }
                fits
            });
            server.findings.shrink_to_fit();
            self.report.servers.extend((!server.is_quiet()).then_some(server));
        }
        Ok(())
    }

    /// Writes the report as [`Format::Json`], which [`Report::render`] would need every finding in memory for.
    pub fn write_json(&mut self, out: &mut dyn Write) -> io::Result<()> {
        json::write_with(&self.report, &mut self.json, out)
    }
}
