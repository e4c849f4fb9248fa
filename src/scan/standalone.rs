//! Judges a text that belongs to no tool: an instruction file, a script or a result.

use crate::{
    engine::{Buffers, Context, Engine, Judge, Match, Text},
    rules::language::Place,
    text::markup::without_markup,
};

/// The context of such a text, which can answer nothing.
pub(crate) struct Alone;

impl Context for Alone {}

/// The matches in `content`, in no order. Their ranges are its bytes.
pub(super) fn matches(engine: &Engine, content: &str, place: Place, buffers: &mut Buffers) -> Vec<Match> {
    let (judge, mut matches) = (Judge::new(engine, &Alone), Vec::new());
    if place != Place::Result {
        judge.read(Text::prose(content, place), buffers, &mut matches);
        return matches;
    }
    let (plain, to_original) = without_markup(content);
    judge.read(Text::prose(&plain, place), buffers, &mut matches);
    for range in matches.iter_mut().flat_map(|found| [&mut found.span, &mut found.sentence]) {
        let start = content.floor_char_boundary(to_original.original(range.start));
        *range = start..content.ceil_char_boundary(to_original.original(range.end)).max(start);
    }
    matches
}
