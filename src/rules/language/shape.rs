//! How the pack's JSON Schema describes the values that [`pack`](super::pack) reads by hand.

use std::{borrow::Cow, marker::PhantomData};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{compiled::LARGEST_GAP, place};

/// A list, or its only element alone.
pub struct Many<T>(PhantomData<T>);

impl<T: JsonSchema> JsonSchema for Many<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("OneOrMore_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()]})
    }
}

/// One sequence, or a list of sequences and patterns.
pub struct Terms;

impl JsonSchema for Terms {
    fn schema_name() -> Cow<'static, str> {
        "Sequences".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let gap = json_schema!({"type": "integer", "minimum": 0, "maximum": LARGEST_GAP});
        let sequence = json_schema!({"type": "array", "minItems": 1, "items": {"anyOf": [{"type": "string"}, gap]}});
        let pattern = json_schema!({"type": "string", "pattern": "^="});
        json_schema!({"anyOf": [sequence, {"type": "array", "items": {"anyOf": [sequence, pattern]}}]})
    }
}

/// A place, or the name of a group of places.
pub struct Place;

impl JsonSchema for Place {
    fn schema_name() -> Cow<'static, str> {
        "Place".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<_> = place::Place::ALL.iter().map(|(_, name, _)| name).collect();
        json_schema!({"anyOf": [{"enum": names}, {"description": "A group of places.", "type": "string"}]})
    }
}
