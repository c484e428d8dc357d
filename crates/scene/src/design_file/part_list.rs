//! Writes a design's parts in the form that its file has them: as `[[part]]` tables, or as a list in brackets.
//!
//! A part's own comments go when it does: those in it, beside it and directly above it. Any that a blank line sets
//! apart stay. A part's handle is its place in the file as that was opened, and `old` has those parts.

use std::sync::Arc;

use periapse_design::{Part, Role};
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value};

use super::rewrite::{prefix, set, update};

/// Returns comments that no longer have a part to stand above.
pub(super) fn write_parts(class: &mut dyn TableLike, old: &[Part], parts: &[Part]) -> String {
    let written = match class.get("part").cloned() {
        Some(Item::Value(value)) => {
            let list = value.as_array().cloned().unwrap_or_else(|| Array::from_iter([value]));
            set(class, "part", bracketed(list, old, parts).into());
            return String::new();
        }
        Some(Item::ArrayOfTables(tables)) => tables.into_iter().collect(),
        lone => Vec::from_iter(lone.and_then(|table| table.into_table().ok())),
    };
    let (tables, orphans) = headed(&written, old, parts);
    if tables.is_empty() {
        class.insert("part", Array::new().into());
    } else {
        set(class, "part", Item::ArrayOfTables(tables.into_iter().collect()));
    }
    orphans
}

fn headed(written: &[Table], old: &[Part], parts: &[Part]) -> (Vec<Table>, String) {
    let (mut tables, mut next) = (Vec::new(), 0);
    let orphans_between = |from: usize, to: usize| -> String {
        // What stands above the first part may be about the whole file.
        let kept = |place: usize| {
            Some(prefix(written[place].decor())).map(|text| if place == 0 { text } else { apart(text) })
        };
        (from..to.min(written.len())).filter_map(kept).filter(|text| text.contains('#')).collect()
    };
    for part in parts {
        let place = part.id.0 as usize;
        let mut table = written.get(place).cloned().unwrap_or_default();
        table.set_dotted(false);
        write_part(&mut table, old.get(place), part);
        let orphans = orphans_between(next, place);
        if !orphans.is_empty() {
            let both = orphans + prefix(table.decor());
            table.decor_mut().set_prefix(both);
        }
        tables.push(table);
        next = place + 1;
    }
    (tables, orphans_between(next, written.len()))
}

/// The lines above a part, up to the last blank one.
fn apart(above: &str) -> &str {
    above.rfind("\n\n").map_or("", |blank| &above[..=blank])
}

fn bracketed(mut list: Array, old: &[Part], parts: &[Part]) -> Array {
    let written: Vec<InlineTable> = list.iter().filter_map(Value::as_inline_table).cloned().collect();
    let trailing = list.trailing().as_str().unwrap_or_default().to_owned();
    // The text between two entries is the end of the first one's line, and then the lines above the second.
    let between = |place: usize| {
        let text = written.get(place).map_or(&*trailing, |table| prefix(table.decor()));
        text.split_at(text.find('\n').unwrap_or(0))
    };
    list.clear();
    let (mut line_end, mut next) = (between(0).0, 0);
    let orphans_before = |from: usize, to: usize| -> String {
        let kept = (from..to.min(written.len())).map(|place| apart(between(place).1));
        kept.filter(|text| text.contains('#')).collect()
    };
    // A comment runs to the end of its line, so whatever follows one must begin another.
    let join = |comments: String, rest: &str| {
        if comments.is_empty() || rest.starts_with('\n') { comments + rest } else { comments + "\n" + rest }
    };
    for part in parts {
        let place = part.id.0 as usize;
        let mut table = written.get(place).cloned().unwrap_or_default();
        write_part(&mut table, old.get(place), part);
        let (above, own_end) =
            if place < written.len() { (between(place).1, between(place + 1).0) } else { ("\n    ", "") };
        table.decor_mut().set_prefix(join(line_end.to_owned() + &orphans_before(next, place), above));
        list.push_formatted(table.into());
        (line_end, next) = (own_end, place + 1);
    }
    let is_lengthened = next > written.len() && between(written.len()).1.is_empty();
    let closing = if is_lengthened { "\n" } else { between(written.len()).1 };
    list.set_trailing(join(line_end.to_owned() + &orphans_before(next, written.len()), closing));
    list
}

/// `old` is what the table says now, if it is not new.
fn write_part(table: &mut dyn TableLike, old: Option<&Part>, part: &Part) {
    let key = if part.kind.role == Role::Payload { "class" } else { "kind" };
    update(table, key, &old.map(|old| &old.kind.name), &Some(&part.kind.name), |name| name.map(Value::from));
    let point = |at: &Option<[i64; 2]>| at.map(|at| Value::from_iter(at.map(metres)));
    update(
        table,
        "position",
        &old.map(|old| old.position_mm.to_array()),
        &Some(part.position_mm.to_array()),
        point,
    );
    let usual = Part::new(part.id, Arc::clone(&part.kind), part.position_mm);
    let old = old.unwrap_or(&usual);
    update(table, "heading_deg", &old.quarter_turns, &part.quarter_turns, |&turns| {
        Some((90 * i64::from(turns)).into())
    });
    update(table, "mirrored", &old.mirrored, &part.mirrored, |&is_mirrored| Some(is_mirrored.into()));
    update(table, "length", &old.length_mm, &part.length_mm, |&length| Some(metres(length)));
    update(table, "drops", &old.drops, &part.drops, |drops| drops.map(|drops| i64::from(drops).into()));
}

fn metres(millimetres: i64) -> Value {
    if millimetres % 1000 == 0 { (millimetres / 1000).into() } else { (millimetres as f64 / 1e3).into() }
}
