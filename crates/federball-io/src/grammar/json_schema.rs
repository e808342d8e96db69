//! The grammar as a JSON Schema.

use serde_json::{Map, Value, json};

use super::{Keys, Kind, all, keys};

/// A JSON Schema (draft 7) for scene files, with which editors complete and check them.
///
/// It knows every key and type. Whether a vector fits `dimensions`, and the ranges that belong to physics, are only
/// checked when a scene is loaded.
pub fn json_schema() -> String {
    let mut schema = table(keys::SCENE);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("Federball scene");
    schema["properties"]["dimensions"]["enum"] = json!([2, 3]);
    format!("{schema:#}\n")
}

fn table(keys: Keys) -> Value {
    let properties: Map<_, _> = all(keys)
        .map(|key| {
            let mut schema = describe(&key.kind);
            schema["description"] = json!(key.doc);
            (key.name.to_owned(), schema)
        })
        .collect();
    let required: Vec<_> = all(keys).filter(|key| key.required).map(|key| key.name).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn describe(kind: &Kind) -> Value {
    let list = |item: &Kind, least: usize, most: usize| json!({ "type": "array", "items": describe(item), "minItems": least, "maxItems": most });
    match *kind {
        Kind::Number => json!({ "type": "number" }),
        Kind::Positive => json!({ "type": "number", "exclusiveMinimum": 0 }),
        Kind::Count => json!({ "type": "integer", "minimum": 0, "maximum": u32::MAX }),
        Kind::Seed => json!({ "type": "integer", "minimum": 0 }),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Color => json!({ "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" }),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::PerAxis(item) => list(item, 2, 3),
        Kind::Spin => json!({ "anyOf": [describe(&Kind::Number), list(&Kind::Number, 3, 3)] }),
        Kind::Tuple(length, item) => list(item, length, length),
        Kind::List(item) => json!({ "type": "array", "items": describe(item) }),
        Kind::OneOrList(one, many) => json!({ "anyOf": [describe(one), describe(many)] }),
        Kind::Table(keys) => table(keys),
        // Each of `properties` and `items` is ignored for the other type, so a lone table passes too.
        Kind::Tables(keys) => {
            let mut schema = table(keys);
            schema["items"] = schema.clone();
            schema["type"] = json!(["array", "object"]);
            schema
        }
        Kind::Named(keys) => json!({ "type": "object", "additionalProperties": table(keys) }),
    }
}
