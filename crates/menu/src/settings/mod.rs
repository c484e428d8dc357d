//! What the player has chosen about the look, the sound and the controls.

mod bindings;
mod control;
mod file;

use std::ops::RangeInclusive;

pub use bindings::Bindings;
pub(crate) use bindings::Slot;
pub use control::{Control, Key, Layout, Pad};
use periapse_view::{Palette, Style};
use serde::Deserialize;

pub(crate) const SCALE: RangeInclusive<f64> = 0.7..=2.0;
pub(crate) const LINE_WIDTH: RangeInclusive<f64> = 0.5..=3.0;
pub(crate) const VOLUME: RangeInclusive<f64> = 0.0..=1.0;
pub(crate) const DEAD_ZONE: RangeInclusive<f64> = 0.0..=0.5;

/// The player's settings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the interface, beside what suits the window.
    pub scale: f64,
    /// The width of lines, beside the usual.
    pub line_width: f64,
    /// Whether lines have a halo.
    pub glow: Glow,
    /// The colours.
    pub palette: PaletteName,
    /// From 0, silent, to 1.
    pub volume: f64,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// The share of a stick's or trigger's travel that counts as rest.
    pub dead_zone: f64,
    /// The keys and buttons.
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 1.0,
            line_width: 1.0,
            glow: Glow::Auto,
            palette: PaletteName::Standard,
            volume: 0.7,
            vsync: true,
            full_screen: false,
            dead_zone: 0.15,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    /// These settings, with whatever differs in `after` from `before`. So a change can be made to a file that
    /// another game, or an editor, has changed meanwhile.
    #[must_use]
    pub fn with_changes(self, before: &Self, after: &Self) -> Self {
        let bindings = self.bindings.with_changes(&before.bindings, &after.bindings);
        macro_rules! merged {
            ($($field:ident),*) => {
                Self { bindings, $($field: if before.$field == after.$field { self.$field } else { after.$field }),* }
            };
        }
        merged!(scale, line_width, glow, palette, volume, vsync, full_screen, dead_zone)
    }

    /// The part of the settings that drawing needs.
    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.palette = match self.palette {
            PaletteName::Standard => Palette::STANDARD,
            PaletteName::ColorBlind => Palette::COLOR_BLIND,
        };
        (style.scale, style.line_width) = (self.scale, self.line_width);
        style
    }
}

/// Whether lines have a halo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Glow {
    /// Yes, unless the CPU does the drawing.
    Auto,
    /// Yes.
    On,
    /// No.
    Off,
}

/// A set of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PaletteName {
    /// Green, amber and red for states.
    Standard,
    /// States that stay apart under red-green colour blindness.
    #[serde(alias = "colour_blind")]
    ColorBlind,
}
