//! The settings that step to the left and right: how each is shown and changed.

use std::ops::RangeInclusive;

use periapse_widgets::cycle;

use crate::settings::{DEAD_ZONE, LINE_WIDTH, SCALE, VOLUME};
use crate::{Glow, PaletteName, Settings};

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

impl Setting {
    pub(super) fn value(self, settings: &Settings) -> String {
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
