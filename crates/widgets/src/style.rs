//! Colours and sizes.

use glam::DVec2;
use periapse_canvas::{Color, Pen, TextStyle};

/// The smallest window that the layout is made for, in pixels at scale 1.
const SMALLEST_WINDOW: DVec2 = DVec2::new(800.0, 600.0);

/// The window that scale 1 suits. A larger one enlarges the interface in proportion.
const PLAIN_WINDOW: DVec2 = DVec2::new(1280.0, 760.0);

/// The colours, by what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// Values and prompts.
    pub text: Color,
    /// Labels and notes.
    pub dim: Color,
    /// Frames, rules and the grid.
    pub faint: Color,
    /// The path, keys, and whatever is chosen.
    pub accent: Color,
    /// The player's craft.
    pub ship: Color,
    /// Other craft.
    pub friend: Color,
    /// The target.
    pub target: Color,
    /// Planned burns and the path after them.
    pub plan: Color,
    /// Within limits; velocity.
    pub good: Color,
    /// Outside limits; acceleration.
    pub caution: Color,
    /// Impact, damage and hostile craft.
    pub danger: Color,
    /// Exhaust.
    pub flame: Color,
    /// Rocks.
    pub rock: Color,
    /// Stars, planets and moons.
    pub celestial: Color,
}

impl Palette {
    /// Cool whites and blues, with green, amber and red for states.
    pub const STANDARD: Self = Self {
        text: Color::rgb(222, 236, 245),
        dim: Color::rgb(128, 156, 176),
        faint: Color::rgb(54, 78, 98),
        accent: Color::rgb(84, 200, 255),
        ship: Color::rgb(236, 250, 255),
        friend: Color::rgb(150, 205, 225),
        target: Color::rgb(255, 204, 102),
        plan: Color::rgb(204, 156, 255),
        good: Color::rgb(104, 236, 156),
        caution: Color::rgb(255, 220, 90),
        danger: Color::rgb(255, 98, 88),
        flame: Color::rgb(255, 164, 80),
        rock: Color::rgb(156, 148, 138),
        celestial: Color::rgb(118, 164, 222),
    };

    /// States told by blue, yellow and vermilion, which stay apart under red-green colour blindness.
    pub const COLOR_BLIND: Self = Self {
        accent: Color::rgb(150, 214, 255),
        target: Color::rgb(255, 214, 140),
        plan: Color::rgb(214, 140, 184),
        good: Color::rgb(70, 150, 255),
        caution: Color::rgb(250, 240, 80),
        danger: Color::rgb(226, 92, 10),
        ..Self::STANDARD
    };
}

/// The player's choices of how things look.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub palette: Palette,
    /// The size of the interface, beside what suits the window. It stops growing where it would no longer fit.
    pub scale: f64,
    /// The width of lines, beside the usual.
    pub line_width: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self { palette: Palette::STANDARD, scale: 1.0, line_width: 1.0 }
    }
}

impl Style {
    /// This style on a canvas of `size` physical pixels.
    pub fn theme(self, size: DVec2) -> Theme {
        let suited = (size / PLAIN_WINDOW).min_element().max(1.0);
        let largest = (size / SMALLEST_WINDOW).min_element();
        let unit = (suited * self.scale).min(largest).max(0.25);
        Theme { palette: self.palette, unit, line: (unit.max(1.0).powf(0.8) * self.line_width) as f32 }
    }
}

/// A [`Style`] fitted to a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// The colours.
    pub palette: Palette,
    /// Physical pixels per unit of layout. The canvas is at least 800 by 600 units.
    pub unit: f64,
    line: f32,
}

impl Theme {
    /// A pen of the usual width.
    pub fn pen(&self, color: Color) -> Pen {
        Pen::new(1.15 * self.line, color)
    }

    /// Text whose capitals are `size` units high. Read-outs are 9.
    pub fn text(&self, size: f64, color: Color) -> TextStyle {
        let weight = (size / 9.0).sqrt().max(1.0) as f32;
        TextStyle::new(size * self.unit, self.pen(color).widen(weight))
    }
}
