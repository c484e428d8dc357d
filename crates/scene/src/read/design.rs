//! A class that lists its parts.

use std::sync::Arc;

use periapse_design::{
    Design, Launch, MAX_DESIGN_PARTS, MAX_REACH_MM, Part, PartId, PartKind, Role, Start, to_millimetres,
};
use periapse_game::Class;
use periapse_game::limits::{MAX_STAGES, Range};

use super::catalogue::find_world;
use super::class::{BODY_KEYS, CLASS_KEYS, read_manner};
use super::kinds::ANGLE;
use super::part_kind::{KINDS_KEY, LENGTH, built_in_kinds, read_kinds, read_length};
use crate::diagnostic::{Diagnostic, suggest};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Measure, Result, Table, Worded};

pub(super) const CLASS: Form = Form { name: "class", keys: &[BODY_KEYS, CLASS_KEYS, DESIGN_KEYS, KINDS_KEY] };

pub(super) const DESIGN_KEYS: &[Key] = &[
    Key::optional(
        "part",
        Kind::List(&Kind::Table(&PART), MAX_DESIGN_PARTS),
        "What it is built from. They give its hull, masses, fittings and stages.",
    ),
    Key::optional("launch", Kind::Table(&LAUNCH), "With `part`: where the shipyard tries it out."),
];

/// The keys of a class that its parts leave open.
const BESIDE_PARTS: [&str; 9] = [
    "format",
    "title",
    "description",
    "station",
    "colour",
    "stabiliser_deg_s",
    "part",
    "part_kind",
    "launch",
];

const PLACES: Range = Range::OFFSET.at_most(MAX_REACH_MM as f64 / 1e3).either_sign();

const PART: Form = Form {
    name: "part",
    keys: &[&[
        Key::optional(
            "kind",
            Kind::Name,
            "A `part_kind` of this class, or else a built-in one. Needed without `class`.",
        ),
        Key::optional("class", Kind::Text, "A payload, named as a craft names its class."),
        Key::required(
            "position",
            Kind::Vector(Measure::new(Dimension::Length, PLACES)),
            "Where its origin lies, to the millimetre.",
        ),
        Key::optional("heading_deg", ANGLE, "How it is turned: a multiple of 90. 0 by default."),
        Key::optional(
            "mirrored",
            Kind::Flag,
            "With `kind`: its left and right are swapped. false by default.",
        ),
        Key::optional("length", LENGTH, "Of a kind that stretches. By default that kind's `length`."),
        Key::optional(
            "drops",
            Kind::Whole(1, MAX_STAGES as u64),
            "Of a part that begins a stage: lower numbers go first, and equal ones together. By default the shape decides.",
        ),
    ]],
};

const LAUNCH: Form = Form {
    name: "launch",
    keys: &[&[
        Key::optional("world", Kind::Name, "A world of the catalogue that has ground. earth by default."),
        Key::optional(
            "from",
            Kind::Choice(&Start::ALL),
            "Its ground, a low orbit, or the test range. pad by default.",
        ),
    ]],
};

impl Worded for Start {
    fn word(&self) -> &'static str {
        self.name()
    }
}

/// A design as it was read. A part that could not be found has a stand-in, so that the rest is whole.
pub(crate) struct ReadDesign {
    pub(crate) design: Design,
    /// The kinds that it defines.
    pub(crate) kinds: Vec<Arc<PartKind>>,
    /// Why the first such part was not found.
    pub(super) missing: Option<Diagnostic>,
}

/// `spare` has kinds to try when a name is neither the design's own nor built in. `find_payload` is given a part's table,
/// and the name of its payload.
pub(super) fn read_design(
    table: &Table,
    spare: &[Arc<PartKind>],
    mut find_payload: impl FnMut(&Table, &str) -> Result<PartKind>,
) -> Result<ReadDesign> {
    table.refuse_keys(
        |key| !BESIDE_PARTS.contains(&key),
        |_| "its parts decide this. To change it, write another class that `extends` this one".into(),
    )?;
    let (kinds, mut payloads, mut missing) = (read_kinds(table)?, Vec::<Arc<PartKind>>::new(), None);
    let known = || kinds.iter().chain(built_in_kinds()).chain(spare);
    let mut design = Design::default();
    let mut ids = (0..).map(PartId);
    design.parts = table.tables("part", |table| {
        let key = table.need_one_of(&["kind", "class"])?;
        let name: String = table.need(key)?;
        let found = if key == "kind" {
            known().find(|kind| kind.name == name).cloned().ok_or_else(|| {
                let help = suggest(&name, known().map(|kind| &*kind.name));
                table.fault_at(key, "there is no such kind of part").with_help(help)
            })
        } else if let Some(payload) = payloads.iter().find(|payload| payload.name == name) {
            Ok(Arc::clone(payload))
        } else {
            find_payload(table, &name).map(Arc::new).inspect(|payload| payloads.push(Arc::clone(payload)))
        };
        let kind = found.unwrap_or_else(|fault| {
            let cause =
                [Some(fault.cause()), fault.help()].into_iter().flatten().collect::<Vec<_>>().join("; ");
            missing.get_or_insert(fault);
            Arc::new(PartKind::unknown(&name, cause, 1000))
        });
        read_part(table, ids.next().expect("numbers do not run out"), kind)
    })?;
    fill_gaps(&mut design.parts);
    // The whole class gets these later. They are read here to be judged, since a design may have no class.
    let mut manner = Class::new(Vec::new(), 0.0);
    read_manner(table, &mut manner)?;
    (design.title, design.station) = (manner.title, manner.station);
    table.table("launch", |launch| {
        design.launch.start = launch.choice("from", &Start::ALL)?.unwrap_or_default();
        launch.set("world", &mut design.launch.world)?;
        match &design.launch.world {
            Some(name) if !Launch::suits(find_world(launch, name)?) => {
                Err(launch.fault_at("world", "it has no ground, or under 0.1 m/s² of gravity"))
            }
            _ => Ok(()),
        }
    })?;
    Ok(ReadDesign { design, kinds, missing })
}

/// Makes each stand-in as long as the gap behind it, so that the stack is still in one piece.
fn fill_gaps(parts: &mut [Part]) {
    let ends: Vec<_> = parts.iter().map(|part| part.outline().bounds()).collect();
    for part in parts {
        let (Role::Unknown(cause), at) = (&part.kind.role, part.position_mm) else { continue };
        let behind = ends
            .iter()
            .filter(|it| it.min.y < at.y && at.y < it.max.y && it.max.x < at.x)
            .map(|it| it.max.x)
            .max();
        if let Some(end) = behind.filter(|_| part.quarter_turns == 0) {
            let kind = PartKind::unknown(&part.kind.name, cause, at.x - end);
            (part.length_mm, part.kind) = (kind.least_length_mm(), Arc::new(kind));
        }
    }
}

fn read_part(table: &Table, id: PartId, kind: Arc<PartKind>) -> Result<Part> {
    let mut part = Part::new(id, Arc::clone(&kind), to_millimetres(table.need("position")?));
    let heading_deg: f64 = table.get("heading_deg")?.unwrap_or(0.0);
    if heading_deg % 90.0 != 0.0 {
        return Err(table.fault_at("heading_deg", "parts turn by quarters: it must be a multiple of 90"));
    }
    part.quarter_turns = (heading_deg.rem_euclid(360.0) / 90.0) as u8;
    if kind.role != Role::Payload {
        table.set("mirrored", &mut part.mirrored)?;
    }
    let least = kind.least_length_mm();
    if let Role::Unknown(_) = kind.role {
        // Nothing is known of how it stretches. Its length stays in the file.
        table.get::<f64>("length")?;
    } else if let Some(length) =
        read_length(table, "length", least..=kind.stretch_mm.map_or(least, |[_, most]| most))?
    {
        part.length_mm = length;
    }
    table.set("drops", &mut part.drops)?;
    Ok(part)
}
