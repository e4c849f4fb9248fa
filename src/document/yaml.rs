//! YAML to a tree.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::{Builder, Fault, Kind, Tree, builder::Slot};
use crate::model::limits;

pub(super) fn parse(source: &str) -> Result<Tree, Fault> {
    let mut builder = Builder::new(source);
    let mut anchors = FxHashMap::default();
    let mut allowance = limits::MESSAGE_BYTES;
    for event in Parser::new_from_str(source) {
        let (event, span) = event.map_err(|error| {
            Fault::new(error.marker().byte_offset().unwrap_or(0), format_args!("invalid YAML: {}", error.info()))
        })?;
        let span = span.byte_range().unwrap_or_default();
        let index = builder.tree.slots.len();
        let anchor = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                scalar(&mut builder, &value, style, span);
                anchor_id
            }
            Event::SequenceStart { anchor_id, .. } => builder.open(Kind::Array, span.start).map(|()| anchor_id)?,
            Event::MappingStart { anchor_id, .. } => builder.open(Kind::Object, span.start).map(|()| anchor_id)?,
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                builder.close(span.end);
                continue;
            }
            Event::Alias { anchor_id, .. } => {
                let target = anchors.get(&anchor_id).copied().filter(|&target| !builder.is_open(target));
                let target = target.ok_or_else(|| Fault::new(span.start, "invalid YAML: an alias to itself"))?;
                copy(&mut builder, target, &mut allowance).map_err(|fault| Fault { at: span.start, ..fault })?;
                continue;
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, index);
        }
    }
    Ok(builder.finish())
}

fn scalar(builder: &mut Builder, value: &str, style: ScalarStyle, span: Range<usize>) {
    let (kind, text) = match value {
        _ if !matches!(style, ScalarStyle::Plain { .. }) => (Kind::String, value),
        "" | "~" | "null" | "Null" | "NULL" => (Kind::Null, "null"),
        "true" | "True" | "TRUE" => (Kind::Bool, "true"),
        "false" | "False" | "FALSE" => (Kind::Bool, "false"),
        _ if value.parse::<serde_json::Number>().is_ok() => (Kind::Number, value),
        _ => (Kind::String, value),
    };
    builder.push_text(kind, text, span);
}

fn copy(builder: &mut Builder, index: usize, allowance: &mut usize) -> Result<(), Fault> {
    let slot = builder.tree.slots[index];
    let span = slot.start as usize..slot.end as usize;
    let is_container = matches!(slot.kind, Kind::Array | Kind::Object);
    let cost = size_of::<Slot>() + if is_container { 0 } else { span.len() };
    *allowance = allowance.checked_sub(cost).ok_or_else(|| Fault::new(0, limits::ALIASES_TOO_LARGE))?;
    if !is_container {
        builder.push(slot.kind, slot.decoded, span);
        return Ok(());
    }
    builder.open(slot.kind, span.start)?;
    let mut child = index + 1;
    while child < slot.next as usize {
        copy(builder, child, allowance)?;
        child = builder.tree.slots[child].next as usize;
    }
    builder.close(span.end);
    Ok(())
}
