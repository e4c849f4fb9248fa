//! The `vet` page as sections, which each format for people lays out in its own way.

use serde::Serialize;

use super::shown::{count, cut, label, line};
use crate::{
    model::wording::first_of,
    pin::Decision,
    secrets,
    text::visible,
    vet::{Collision, Exposure, FileReview, Mention, Observation, Review, ToolReview},
};

/// A titled part of the page. Its text is safe to show in a terminal.
#[derive(Serialize)]
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Block {
    Text(String),
    List(Vec<String>),
    /// The first row is the head.
    Table(Vec<Vec<String>>),
    Command(String),
}

pub(super) fn reasons(review: &Review) -> Vec<String> {
    review.reasons.iter().map(|reason| line(reason)).collect()
}

/// What follows the verdict and the findings.
pub(super) fn sections(review: &Review) -> Vec<Section> {
    let access = review.access.iter().map(|access| format!("{}: {}", access.area, line(&access.need))).collect();
    let mut access = vec![list_or(access, "Unknown.")];
    access.extend(review.sandbox.iter().map(|sentence| Block::Text(visible(sentence).into_owned())));
    let provenance = review.provenance.iter().map(|source| line(source)).collect();
    let mut approval = vec![Block::Text(format!("Standing: {}.", line(&review.standing)))];
    approval.extend(review.approve.iter().map(|command| Block::Command(visible(command).into_owned())));
    let has_blanks = review.approve.as_ref().is_some_and(|command| command.contains(secrets::MASK));
    approval.extend(has_blanks.then(|| Block::Text(secrets::FILL_IN.to_owned())));
    if !review.files.is_empty() {
        return vec![
            Section { title: "Contents", blocks: vec![files(&review.files)] },
            Section { title: "Approval", blocks: approval },
        ];
    }
    let caveat = if review.behaviour.is_empty() { Review::CAVEAT } else { Review::TRIAL_CAVEAT };
    approval.push(Block::Text(caveat.to_owned()));
    let unknown = || vec![Block::Text("Unknown.".to_owned())];
    let sections = [
        ("Tools", vec![tools(&review.tools)]),
        ("Claim and behaviour", behaviour(review).into_iter().collect()),
        ("Other servers", vec![other_servers(review)]),
        ("Exposure", if review.tools.is_empty() { unknown() } else { exposure(&review.exposure) }),
        ("Least access it appears to need", access),
        ("Source (unverified)", vec![list_or(provenance, "Unknown.")]),
        ("Approval", approval),
    ];
    sections
        .into_iter()
        .filter(|(_, blocks)| !blocks.is_empty())
        .map(|(title, blocks)| Section { title, blocks })
        .collect()
}

fn list_or(items: Vec<String>, otherwise: &str) -> Block {
    if items.is_empty() { Block::Text(otherwise.to_owned()) } else { Block::List(items) }
}

fn tools(tools: &[ToolReview]) -> Block {
    if tools.is_empty() {
        return Block::Text("None was read.".to_owned());
    }
    let listed = |words: &[String]| if words.is_empty() { "-".to_owned() } else { line(&words.join(", ")) };
    let row = |tool: &ToolReview| {
        let hints = match &tool.disagreement {
            Some(disagreement) => format!("DISAGREE: {}", line(disagreement)),
            None => listed(&tool.hints),
        };
        let calls = if tool.decision == Decision::Ask { "ask" } else { "allow" };
        vec![label(&tool.name), calls.to_owned(), hints, listed(&tool.capabilities), cut(&tool.summary, 120)]
    };
    let head = ["Tool", "Calls", "Hints", "Can", "Says"].map(str::to_owned).to_vec();
    Block::Table([head].into_iter().chain(tools.iter().map(row)).collect())
}

fn behaviour(review: &Review) -> Option<Block> {
    let row = |seen: &Observation| {
        let tool = review.tools.iter().find(|tool| Some(&tool.name) == seen.tool.as_ref());
        let claims = tool.map(|tool| tool.hints.join(", ")).filter(|claims| !claims.is_empty());
        let [name, did] = name_and_deeds(seen);
        vec![name, claims.unwrap_or("-".to_owned()), did]
    };
    let head = ["Tool", "Claims", "Does"].map(str::to_owned).to_vec();
    let rows = [head].into_iter().chain(review.behaviour.iter().map(row));
    (!review.behaviour.is_empty()).then(|| Block::Table(rows.collect()))
}

/// What tools did, where there is no review to hold their claims against it.
pub(super) fn observed(behaviour: &[Observation]) -> Option<Section> {
    let rows = [["Tool", "Does"].map(str::to_owned)].into_iter().chain(behaviour.iter().map(name_and_deeds));
    let blocks = vec![Block::Table(rows.map(Vec::from).collect())];
    (!behaviour.is_empty()).then_some(Section { title: "Observed behaviour", blocks })
}

fn name_and_deeds(seen: &Observation) -> [String; 2] {
    let unexercised = seen.not_exercised.iter().map(|reason| format!("NOT EXERCISED: {reason}"));
    let did = seen.did.iter().cloned().chain(unexercised).collect::<Vec<_>>().join("; ");
    let did = if did.is_empty() { "touches no file, program or host".to_owned() } else { cut(&did, 400) };
    [seen.tool.as_deref().map_or("(start)".to_owned(), label), did]
}

fn files(files: &[FileReview]) -> Block {
    let row = |file: &FileReview| vec![label(&file.name), if file.judged { "judged" } else { "not judged" }.to_owned()];
    Block::Table([["Name", "Rules"].map(str::to_owned).to_vec()].into_iter().chain(files.iter().map(row)).collect())
}

fn other_servers(review: &Review) -> Block {
    const ALONE: &str = "It shares no name with another server, and mentions none.";
    let known = review.collisions.iter().map(collision).chain(review.mentions.iter().map(mention));
    let unknown = Some(review.servers_not_compared).filter(|&servers| servers > 0).map(|servers| {
        format!("Unknown for {} of the config, which --server left out", count(servers, "other server"))
    });
    list_or(known.chain(unknown).collect(), if review.tools.is_empty() { "Unknown." } else { ALONE })
}

fn collision(Collision { tool, other_server, other_tool }: &Collision) -> String {
    let relation = if tool == other_tool { "has the same name as" } else { "could be taken for" };
    format!("{} {relation} {}.{}", label(tool), label(other_server), label(other_tool))
}

fn mention(Mention { tool, other_server, other_tool }: &Mention) -> String {
    let speaker = tool.as_deref().map_or_else(|| "The server's own text".to_owned(), label);
    match other_tool {
        Some(other_tool) => format!("{speaker} mentions {}.{}", label(other_server), label(other_tool)),
        None => format!("{speaker} mentions the server {}", label(other_server)),
    }
}

fn exposure(exposure: &Exposure) -> Vec<Block> {
    const NAMED: usize = 4;
    let ability = |(what, tools, total): (&str, &Vec<String>, usize)| match total {
        0 => format!("{what}: none seen"),
        _ => format!("{what}: {}", first_of(tools.iter().map(|tool| label(tool)), NAMED, total)),
    };
    let abilities = [
        ("reads private data", &exposure.private_data, exposure.totals.private_data),
        ("takes in untrusted content", &exposure.untrusted_content, exposure.totals.untrusted_content),
        ("sends data out", &exposure.sends_out, exposure.totals.sends_out),
    ];
    let verdict = if exposure.is_complete() {
        "Together these tools have all three abilities that injected text needs to steal data."
    } else {
        "Injected text needs three abilities to steal data; these tools do not appear to have them all."
    };
    vec![Block::Text(verdict.to_owned()), Block::List(abilities.map(ability).to_vec())]
}
