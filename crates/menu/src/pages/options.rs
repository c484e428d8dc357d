//! The pages that change the settings.

use periapse_view::Action;

use super::page::Page;
use super::row::{Cell, Effect, Row};
use super::setting::Setting;
use crate::Context;
use crate::settings::Slot;

const SETTINGS: [(Setting, &str, &str); 8] = [
    (
        Setting::Scale,
        "Interface scale",
        "Text and panels. They stop growing where the window would not hold them.",
    ),
    (Setting::LineWidth, "Line width", ""),
    (
        Setting::Glow,
        "Glow",
        "A halo round each line. Automatic leaves it off when there is no graphics card.",
    ),
    (Setting::Palette, "Colours", "The second set tells states apart without red against green."),
    (Setting::Volume, "Volume", ""),
    (Setting::Vsync, "Vertical sync", "Frames wait for the display, so that they do not tear."),
    (Setting::FullScreen, "Full screen", ""),
    (
        Setting::DeadZone,
        "Gamepad dead zone",
        "Raise it if the ship turns or thrusts while the sticks are at rest.",
    ),
];

pub(super) fn settings(context: &Context) -> Vec<Row> {
    let adjustable = SETTINGS.map(|(setting, label, note)| {
        Row::new(label, Effect::Adjust(setting)).with_cells([setting.value(&context.settings)]).noted(note)
    });
    let in_conflict = controls(context).iter().flat_map(|row| &row.cells).any(|cell| cell.in_conflict);
    let mut to_controls = Row::new("Controls…", Effect::Go(Page::Controls)).noted(format!(
        "Every key and button. All settings are kept in {}.",
        context.library.settings_file.display()
    ));
    to_controls.cells.extend(in_conflict.then(|| Cell { text: "! in conflict".into(), in_conflict }));
    adjustable.into_iter().chain([to_controls]).collect()
}

pub(super) fn controls(context: &Context) -> Vec<Row> {
    let columns =
        Row::new("", Effect::Nothing).with_cells(["KEY", "SECOND KEY", "GAMEPAD"].map(String::from));
    let actions = Action::ALL.iter().map(|&action| binding_row(action, context));
    [columns]
        .into_iter()
        .chain(actions)
        .chain([Row::new("Restore the defaults", Effect::ResetControls)])
        .collect()
}

fn binding_row(action: Action, context: &Context) -> Row {
    let bindings = &context.settings.bindings;
    let mut row = Row::new(action.description(), Effect::Bind(action));
    for slot in Slot::ALL {
        let control = bindings.get(action, slot);
        let label = control.map_or("·".into(), |control| context.layout.label(control));
        let others = control.into_iter().flat_map(|control| bindings.conflicts(action, control));
        let others: Vec<_> = others.map(|other| format!("“{}”", other.description())).collect();
        let in_conflict = !others.is_empty();
        if in_conflict {
            row.note += &format!("Conflict: {label} is also {}. ", others.join(" and "));
        }
        row.cells.push(Cell { text: if in_conflict { format!("! {label}") } else { label }, in_conflict });
    }
    row
}
