//! The pages that change the settings.

use std::ops::RangeInclusive;

use periapse_view::Action;

use super::{Cell, Does, Page, Row};
use crate::settings::{DEAD_ZONE, LINE_WIDTH, SCALE, Slot, VOLUME};
use crate::{Context, Glow, PaletteName, Settings};

/// A setting that steps to the left and right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Scale,
    LineWidth,
    Glow,
    Palette,
    Volume,
    Vsync,
    FullScreen,
    DeadZone,
}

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

impl Setting {
    fn value(self, settings: &Settings) -> String {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let switch = |on| if on { "On" } else { "Off" }.to_owned();
        match self {
            Self::Scale => percent(settings.scale),
            Self::LineWidth => percent(settings.line_width),
            Self::Glow if settings.glow == Glow::Auto => "Automatic".into(),
            Self::Glow => switch(settings.glow == Glow::On),
            Self::Palette if settings.palette == PaletteName::Standard => "Standard".into(),
            Self::Palette => "Colour-blind safe".into(),
            Self::Volume => percent(settings.volume),
            Self::Vsync => switch(settings.vsync),
            Self::FullScreen => switch(settings.full_screen),
            Self::DeadZone => percent(settings.dead_zone),
        }
    }

    /// Moves the setting one step up or down.
    pub(crate) fn adjust(self, settings: &mut Settings, up: bool) {
        let step = |value: &mut f64, steps_in_one: f64, range: RangeInclusive<f64>| {
            let steps = (*value * steps_in_one).round() + if up { 1.0 } else { -1.0 };
            *value = (steps / steps_in_one).clamp(*range.start(), *range.end());
        };
        match self {
            Self::Scale => step(&mut settings.scale, 10.0, SCALE),
            Self::LineWidth => step(&mut settings.line_width, 4.0, LINE_WIDTH),
            Self::Glow => cycle(&mut settings.glow, &[Glow::Auto, Glow::On, Glow::Off], up),
            Self::Palette => {
                cycle(&mut settings.palette, &[PaletteName::Standard, PaletteName::ColorBlind], up)
            }
            Self::Volume => step(&mut settings.volume, 10.0, VOLUME),
            Self::Vsync => settings.vsync ^= true,
            Self::FullScreen => settings.full_screen ^= true,
            Self::DeadZone => step(&mut settings.dead_zone, 20.0, DEAD_ZONE),
        }
    }
}

fn cycle<T: Copy + PartialEq>(value: &mut T, values: &[T], up: bool) {
    let place = values.iter().position(|other| other == value).unwrap_or(0);
    *value = values[(place + if up { 1 } else { values.len() - 1 }) % values.len()];
}

pub(super) fn settings(context: &Context) -> Vec<Row> {
    let adjustable = SETTINGS.map(|(setting, label, note)| {
        Row::new(label, Does::Adjust(setting)).with_cells([setting.value(&context.settings)]).noted(note)
    });
    let in_conflict = controls(context).iter().flat_map(|row| &row.cells).any(|cell| cell.in_conflict);
    let mut to_controls = Row::new("Controls…", Does::Go(Page::Controls)).noted(format!(
        "Every key and button. All settings are kept in {}.",
        context.library.settings_file.display()
    ));
    to_controls.cells.extend(in_conflict.then(|| Cell { text: "! in conflict".into(), in_conflict }));
    adjustable.into_iter().chain([to_controls]).collect()
}

pub(super) fn controls(context: &Context) -> Vec<Row> {
    let columns = Row::new("", Does::Nothing).with_cells(["KEY", "SECOND KEY", "GAMEPAD"].map(String::from));
    let actions = Action::ALL.iter().map(|&action| binding_row(action, context));
    [columns]
        .into_iter()
        .chain(actions)
        .chain([Row::new("Restore the defaults", Does::ResetControls)])
        .collect()
}

fn binding_row(action: Action, context: &Context) -> Row {
    let bindings = &context.settings.bindings;
    let mut row = Row::new(action.description(), Does::Bind(action));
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
