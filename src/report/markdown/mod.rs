//! `--format markdown`: for a job summary, a pull request or a ticket.

mod inline;
mod page;

use inline::{code, row, words};
use page::Page;

use super::{
    Job, Rendered, Report, ServerReport, change,
    folding::{self, Entry},
    review::{self, Block},
    shown::{self, Repeated, count, grouped, label, line, place, prose, quote},
    synopsis::Synopsis,
};
use crate::{model::Finding, pin::Edit, vet::Review};

/// GitHub drops a job summary of over 1 MiB. Two reports of this size fit.
const MAX_BYTES: usize = 400_000;
const ROWS: usize = 20;

pub(super) fn render(report: &Report) -> Rendered {
    let summary = &report.summary;
    let mut page = Page::new(if report.details { usize::MAX } else { MAX_BYTES });
    page.push(|| format!("## toolvet {}: {}", summary.job.as_str(), summary.headline()));
    let sentences = summary.sentences().into_iter().map(|sentence| line(&sentence));
    page.push(|| list(summary.triage.advice().into_iter().chain(sentences).chain([report.provenance()])));
    if !report.problems.is_empty() {
        page.push(|| "### Could not be checked".to_owned());
        let listed = if report.details { usize::MAX } else { ROWS };
        let more = report.problems.len().saturating_sub(listed);
        let more = (more > 0).then(|| format!("and {} (--details lists them)", count(more, "more error")));
        page.push(|| list(report.problems.iter().take(listed).map(shown::problem).chain(more)));
    }
    let servers = report.worst_servers();
    if servers.len() > 3 {
        push_overview(&mut page, report, &servers);
    }
    servers.into_iter().for_each(|server| push_server(&mut page, server, summary.job));

    let (mut text, is_cut) = page.finish();
    let omission = is_cut.then(|| "The Markdown report is limited to 400 kB; --details writes all of it.".to_owned());
    text.extend(omission.iter().map(|omission| format!("**{omission}**\n")));
    Rendered { text: text.trim_end().to_owned() + "\n", omission }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("- {}\n", words(&item))).collect()
}

fn table<Row: IntoIterator<Item = String>>(head: &[impl ToString], rows: impl Iterator<Item = Row>) -> String {
    row(head.iter().map(ToString::to_string)) + &"|---".repeat(head.len()) + "|\n" + &rows.map(row).collect::<String>()
}

fn push_overview(page: &mut Page, report: &Report, servers: &[&ServerReport]) {
    let rules = report.by_rule();
    if !rules.is_empty() {
        let rows = rules.iter().map(|it| {
            let rule = &it.first.rule;
            [rule.severity.to_string(), code(&label(&rule.id)), grouped(it.findings), grouped(it.servers)]
        });
        page.push(|| table(&["Severity", "Rule", "Findings", "Servers"], rows));
    }
    let rows = servers.iter().take(ROWS).map(|server| [code(&label(&server.name)), server.counts_in_words()]);
    page.push(|| table(&["Worst servers", "Found"], rows));
    let sentences = report.shared_sentences();
    if !sentences.is_empty() {
        let rows = sentences.iter().take(ROWS).map(|it| [code(&quote(it.first).concat()), grouped(it.servers)]);
        page.push(|| table(&["The same sentence on several servers", "Servers"], rows));
    }
}

fn push_server(page: &mut Page, server: &ServerReport, job: Job) {
    let remark = server.remark(job).map(|remark| format!(": {remark}")).unwrap_or_default();
    let noun = if server.texts.are_any() { "" } else { "Server " };
    page.push(|| format!("### {noun}{}{remark}", code(&label(&server.name))));
    if let Some(review) = &server.review {
        page.push(|| list(review::reasons(review)));
    }
    push_findings(page, &server.findings);
    if let Some(Synopsis { headline, facts }) = Synopsis::of(&server.changes) {
        page.push(|| list([headline].into_iter().chain(facts.iter().map(|(name, text)| format!("{name}: {text}")))));
    }
    for entry in folding::entries(&server.changes) {
        push_change(page, &entry);
        push_findings(page, &entry.change.findings);
    }
    if let Some(review) = &server.review {
        push_sections(page, review);
    }
}

fn push_findings(page: &mut Page, findings: &[Finding]) {
    Repeated::group(findings).iter().for_each(|group| page.push(|| finding(group)));
}

fn finding(group: &Repeated) -> String {
    let Finding { tool, rule, message, pointer, location, hidden, snippet, .. } = group.first;
    let mut text = format!("#### {}: {} ({})\n\n", rule.severity, words(&line(message)), code(&label(&rule.id)));
    if !snippet.is_empty() {
        let [before, marked, after] = quote(group.first).map(|part| code(&part));
        text += &format!("> {before}<b><ins>{marked}</ins></b>{after}\n\n");
    }
    let place = [tool.as_deref().map(label), Some(label(pointer)), place(location)];
    let place: Vec<_> = place.iter().flatten().filter(|part| !part.is_empty()).map(|part| code(part)).collect();
    let facts = [
        ("Decoded", hidden.as_ref().map(|hidden| format!("{} ({})", code(&line(&hidden.text)), hidden.encoding))),
        ("Where", Some(place.join(", "))),
        ("Also in", group.elsewhere().map(|elsewhere| words(&elsewhere))),
        ("Why", Some(words(&prose(&rule.why)))),
        ("Fix", Some(words(&prose(&rule.fix)))),
    ];
    text.extend(facts.into_iter().filter_map(|(name, fact)| Some(format!("- **{name}:** {}\n", fact?))));
    text
}

fn push_change(page: &mut Page, entry: &Entry) {
    let change = &*entry.change;
    let (verb, subject) = (change.change.as_str(), words(&entry.subject()));
    page.push(|| format!("#### {verb}: {subject}"));
    page.push(|| list(entry.names().into_iter().chain(change::meanings(change))));
    let piece = |(edit, text): (Edit, String)| match edit {
        Edit::Same => code(&text),
        Edit::Removed => format!("<del>{}</del>", code(&text)),
        Edit::Added => format!("<b><ins>{}</ins></b>", code(&text)),
    };
    for field in change::shown_fields(change) {
        page.push_detail(|| {
            let lines = field.lines.into_iter().map(|words| words.into_iter().map(piece).collect::<String>());
            let diff = lines.collect::<Vec<_>>().join("\\\n> ");
            format!("At {}:\n\n> {diff}", code(&field.pointer))
        });
    }
}

fn push_sections(page: &mut Page, review: &Review) {
    for section in review::sections(review) {
        page.push(|| format!("#### {}", section.title));
        for block in section.blocks {
            page.push(|| match block {
                Block::Text(text) => words(&text),
                Block::List(items) => list(items),
                Block::Table(rows) => table(&rows[0], rows[1..].iter().map(|row| cells(row))),
                // The line starts with `toolvet`, so it cannot close the fence.
                Block::Command(command) => format!("```sh\n{command}\n```"),
            });
        }
    }
}

/// The first and the last cell of a tool's row are the server's own text.
fn cells(row: &[String]) -> impl Iterator<Item = String> {
    row.iter().enumerate().map(|(at, cell)| if at == 0 || at == row.len() - 1 { code(cell) } else { words(cell) })
}
