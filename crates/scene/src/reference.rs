//! The JSON Schema and the manual's list of keys, made from the declarations that the reader itself uses.

use serde_json::{Map, Value, json};

use crate::quantity::Dimension;
use crate::read::{BARE_CLASS, ORDERS, PART_FILE, SCENE};
use crate::toml_file::{Form, Key, Kind, Measure};

/// A JSON Schema (draft 7) for scene and class files, which gives editors completion and checks.
pub fn json_schema() -> String {
    let tables: Map<String, Value> =
        forms().into_iter().map(|form| (form.name.to_owned(), form_schema(form))).collect();
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Periapse scene or class",
        "anyOf": [kind_schema(Kind::Table(&SCENE)), form_schema(&BARE_CLASS), form_schema(&PART_FILE)],
        "definitions": tables,
    });
    format!("{schema:#}\n")
}

/// Every kind of table, each before those that it holds.
fn forms() -> Vec<&'static Form> {
    fn collect(kind: Kind, found: &mut Vec<&'static Form>) {
        match kind {
            Kind::List(item, _) | Kind::Map(item, _) => collect(*item, found),
            Kind::Table(form) if found.iter().all(|known| known.name != form.name) => {
                found.push(form);
                form.keys().for_each(|key| collect(key.kind, found));
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    collect(Kind::Table(&SCENE), &mut found);
    found
}

fn form_schema(form: &Form) -> Value {
    let described = |key: &Key| json!({ "description": key.about, "allOf": [kind_schema(key.kind)] });
    let properties: Map<String, Value> =
        form.keys().map(|key| (key.name.to_owned(), described(key))).collect();
    let required: Vec<&str> = form.keys().filter(|key| key.is_required).map(|key| key.name).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn kind_schema(kind: Kind) -> Value {
    let number = |measure: Measure| json!({ "type": ["number", "string"], "minimum": measure.min, "maximum": measure.max });
    let pair = |measure| json!({ "type": "array", "items": number(measure), "minItems": 2, "maxItems": 2 });
    let list = |item: Kind, most| json!({ "type": "array", "items": kind_schema(item), "maxItems": most });
    match kind {
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Whole(least, most) => {
            json!({ "type": ["integer", "string"], "minimum": least, "maximum": most })
        }
        Kind::Number(measure) => number(measure),
        Kind::Vector(measure) => pair(measure),
        Kind::Interval(measure) => json!({ "anyOf": [pair(measure), number(measure)] }),
        Kind::Row(measures, _) => {
            json!({ "type": "array", "items": measures.map(number), "minItems": 2, "maxItems": 2 })
        }
        Kind::Name => json!({ "type": "string", "minLength": 1 }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Colour => json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }),
        Kind::Choice(choices) => json!({ "enum": choices.words() }),
        Kind::List(&table @ Kind::Table(_), most) => {
            json!({ "anyOf": [list(table, most), kind_schema(table)] })
        }
        Kind::List(&item, most) => list(item, most),
        Kind::Map(&item, most) => {
            json!({ "type": "object", "additionalProperties": kind_schema(item), "maxProperties": most })
        }
        Kind::Table(form) => json!({ "$ref": format!("#/definitions/{}", form.name) }),
    }
}

/// Every key of scene and class files, with its range and meaning, every order and every unit, as a page of Markdown.
pub fn key_reference() -> String {
    let mut page = String::from(
        "# Keys of scene and class files\n\n[Scenes and classes](scenes.md) explains the files. A key in bold is \
         required. `cargo xtask regenerate` writes this page\nfrom the reader's own declarations.\n",
    );
    for form in forms() {
        page += &format!("\n## {}\n\n| key | value | meaning |\n| --- | --- | --- |\n", form.name);
        for key in form.keys() {
            let bold = if key.is_required { "**" } else { "" };
            page += &format!("| {bold}`{}`{bold} | {} | {} |\n", key.name, kind_text(key.kind), key.about);
        }
    }
    page += "\n## Orders\n\nWhat an [order](#order) can `do`. [Autopilots](autopilots.md) says more of those that fly a \
             task.\n\n| `do` | keys | meaning |\n| --- | --- | --- |\n";
    for order in ORDERS {
        let keys: Vec<_> = order.keys.iter().map(|key| format!("`{key}`")).collect();
        page += &format!("| `{}` | {} | {} |\n", order.word, keys.join(", "), order.about);
    }
    page += "\n## Units\n\n| quantity | a bare number is in | units |\n| --- | --- | --- |\n";
    for dimension in Dimension::ALL {
        let symbols = dimension.symbols().collect::<Vec<_>>().join("`, `");
        page += &format!("| {} | {} | `{symbols}` |\n", dimension.name(), dimension.base_unit());
    }
    page
}

fn kind_text(kind: Kind) -> String {
    match kind {
        Kind::Flag => "true or false".to_owned(),
        Kind::Whole(least, u64::MAX) => format!("a whole number from {least}"),
        Kind::Whole(least, most) => format!("a whole number, {least} to {most}"),
        Kind::Number(measure) => measure.range_text(),
        Kind::Vector(measure) => format!("`[x, y]`, {}", measure.range_text()),
        Kind::Interval(measure) => format!("`[least, most]` or one number, {}", measure.range_text()),
        Kind::Row([first, second], shape) => {
            format!("`{shape}`, {} and {}", first.range_text(), second.range_text())
        }
        Kind::Name => "name".to_owned(),
        Kind::Text => "text".to_owned(),
        Kind::Colour => "`\"#rrggbb\"`".to_owned(),
        Kind::Choice(choices) => format!("`{}`", choices.words().join("`, `")),
        Kind::List(&item, most) => format!("list of up to {most}: {}", kind_text(item)),
        Kind::Map(&item, most) => format!("up to {most}, by name: {}", kind_text(item)),
        Kind::Table(form) => format!("[{0}](#{0})", form.name),
    }
}
