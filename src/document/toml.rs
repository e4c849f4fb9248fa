//! TOML to a tree.

use toml::{Spanned, de::DeValue};

use super::{Builder, Fault, Kind, Tree};

pub(super) fn parse(source: &str) -> Result<Tree, Fault> {
    let table = toml::de::DeTable::parse(source).map_err(|error| {
        Fault::new(error.span().map_or(0, |span| span.start), format_args!("invalid TOML: {}", error.message()))
    })?;
    let mut builder = Builder::new(source);
    add(&mut builder, &Spanned::new(0..source.len(), DeValue::Table(table.into_inner())))?;
    Ok(builder.finish())
}

fn add(builder: &mut Builder, value: &Spanned<DeValue>) -> Result<(), Fault> {
    let span = value.span();
    match value.get_ref() {
        DeValue::String(text) => builder.push_text(Kind::String, text, span),
        DeValue::Boolean(_) => builder.push(Kind::Bool, false, span),
        DeValue::Array(array) => {
            builder.open(Kind::Array, span.start)?;
            array.iter().try_for_each(|element| add(builder, element))?;
            builder.close(span.end);
        }
        DeValue::Table(table) => {
            builder.open(Kind::Object, span.start)?;
            for (key, value) in table.iter() {
                builder.push_text(Kind::String, key.get_ref(), key.span());
                add(builder, value)?;
            }
            builder.close(span.end);
        }
        _ if builder.source[span.clone()].parse::<serde_json::Number>().is_ok() => {
            builder.push(Kind::Number, false, span)
        }
        _ => builder.push(Kind::String, false, span),
    }
    Ok(())
}
