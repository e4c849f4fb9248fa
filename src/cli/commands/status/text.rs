//! What `status` prints for a person.

use std::io::{self, Write};

use jiff::{SignedDuration, Timestamp};

use super::{DeniedTool, Overview};
use crate::{cli::access::Blocked, guard::LogEvent, report::text::aligned, text::visible};

impl Overview {
    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let tools = self.tools.iter().map(|tool| {
            let decision = if tool.always_allowed { "always allowed" } else { tool.decision.as_str() };
            let shown = tool.exposed_as.iter().map(|name| format!(", shown as {name}")).collect::<String>();
            let (hash, approval) =
                (format!("{:.12}", tool.sha256), format!("{}, {}{shown}", tool.reviewer, when(tool.approved)));
            vec![subject(&tool.server, Some(&tool.tool)), hash, decision.to_owned(), approval]
        });
        write_table(out, &format!("Approved tools in {}", self.lockfiles.join(" and ")), tools.collect())?;
        let programs = self.programs.iter().map(|it| {
            let program = it.program.as_deref().unwrap_or("names no program until it is approved again");
            vec![it.server.clone(), format!("form {}", it.form), program.to_owned()]
        });
        write_table(out, "\nApproved programs", programs.collect())?;
        let denied_tools = self.denied_tools.iter().map(|DeniedTool { server, tool, by }| {
            vec![subject(server, Some(tool)), format!("{}, {}", by.reviewer, when(by.time))]
        });
        write_table(out, "\nDenied tools", denied_tools.collect())?;
        let quarantines = self.quarantines.iter().map(|stay| {
            let length = format!("{:#}", SignedDuration::from_secs(stay.seconds));
            let outcome = match &stay.release {
                Some(release) => format!("released after {length}: {release}"),
                None => format!("HELD for {length}; review it with `toolvet approve --held`"),
            };
            vec![
                when(stay.since),
                subject(&stay.server, stay.tool.as_deref()),
                format!("{} {}", stay.kind, stay.reason),
                outcome,
            ]
        });
        write_table(out, "\nQuarantine", quarantines.collect())?;
        let waiting = self.waiting.iter().map(|call| {
            let what = format!("{} of {}", call.kind, subject(&call.server, Some(&call.tool)));
            vec![when(call.time), what, format!("toolvet confirm {}", call.id)]
        });
        write_table(out, "\nWaiting calls", waiting.collect())?;
        let denied = self
            .denied
            .iter()
            .map(|call| vec![when(call.time), subject(&call.server, call.tool.as_deref()), call.reason.clone()]);
        let part = format!(" (the last {} of {})", self.denied.len(), self.denied_total);
        write_table(
            out,
            &format!("\nDenied calls{}", if self.denied.len() < self.denied_total { &part } else { "" }),
            denied.collect(),
        )?;
        let results = self.results.iter().map(|result| {
            let outcome = if result.event == LogEvent::Withheld { "withheld" } else { "passed with a warning" };
            vec![
                when(result.time),
                subject(&result.server, result.tool.as_deref()),
                outcome.into(),
                result.reason.clone(),
            ]
        });
        write_table(out, "\nResults with a finding", results.collect())?;
        self.write_sandbox(out)?;
        match self.broken_log_lines {
            0 => Ok(()),
            lines => writeln!(out, "\nLines of the log that were cut short: {lines}"),
        }
    }

    fn write_sandbox(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\nBlocked by the sandbox:{}", if self.blocked.is_empty() { " none" } else { "" })?;
        for Blocked { incident, command } in &self.blocked {
            let subject = subject(&incident.server, incident.tool.as_deref());
            writeln!(out, "  {}  {}  {}", when(incident.time), visible(&subject), visible(&incident.reason))?;
            command.iter().try_for_each(|command| writeln!(out, "    {}", visible(command)))?;
        }
        if self.is_managed && self.blocked.iter().any(|blocked| blocked.command.is_some()) {
            writeln!(out, "  For a server on the company's list, pass the command on to whoever keeps that list.")?;
        }
        if !self.unconfined.is_empty() {
            let names = self.unconfined.join(", ");
            writeln!(out, "\nUnconfined, since their approvals record no sandbox: {}.", visible(&names))?;
        }
        Ok(())
    }
}

fn when(time: Timestamp) -> String {
    time.strftime("%F %TZ").to_string()
}

fn subject(server: &str, tool: Option<&str>) -> String {
    tool.map_or(server.to_owned(), |tool| format!("{server}.{tool}"))
}

fn write_table(out: &mut dyn Write, title: &str, rows: Vec<Vec<String>>) -> io::Result<()> {
    writeln!(out, "{title}:{}", if rows.is_empty() { " none" } else { "" })?;
    let rows: Vec<Vec<_>> =
        rows.iter().map(|row| row.iter().map(|cell| visible(cell).into_owned()).collect()).collect();
    aligned(&rows).iter().try_for_each(|line| writeln!(out, "  {}", line.trim_end()))
}
