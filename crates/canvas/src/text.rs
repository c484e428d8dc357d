use std::borrow::Cow;

use glam::{DVec2, dvec2};

use crate::font::{self, CAP_HEIGHT, X_HEIGHT};
use crate::{Canvas, Color, Pen, Rect};

/// How much narrower than drawn the glyphs are set: NewStroke is a wide face.
const CONDENSED: f64 = 0.88;

/// The height of a line, in capital heights: room for accents above and descenders below.
const LINE_HEIGHT: f64 = 1.8;

/// Which part of a line of text stands at the given x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

/// How text is written, and so how it measures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The height of a capital, in pixels. Below about 8 it is hard to read.
    pub size: f64,
    /// What the strokes are drawn with.
    pub pen: Pen,
    /// Which part of the line stands at the given x.
    pub align: Align,
    /// Extra space after each character, in pixels.
    pub tracking: f64,
}

impl TextStyle {
    /// Left-aligned text with capitals `size` pixels high.
    pub const fn new(size: f64, pen: Pen) -> Self {
        Self { size, pen, align: Align::Left, tracking: 0.0 }
    }

    /// The same style, aligned another way.
    #[must_use]
    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The same style in another colour.
    #[must_use]
    pub const fn colored(self, color: Color) -> Self {
        Self { pen: Pen::new(self.pen.width, color), ..self }
    }

    /// The same style with `tracking` pixels more after each character.
    #[must_use]
    pub const fn tracked(self, tracking: f64) -> Self {
        Self { tracking, ..self }
    }

    /// Whether the font has this character. One that it lacks is drawn as a box.
    pub fn has_glyph(character: char) -> bool {
        font::find(character).is_some()
    }

    /// The distance from one line to the next, in whole pixels.
    pub fn line_height(self) -> f64 {
        (self.size * LINE_HEIGHT).round()
    }

    /// The width of one line of text, in pixels.
    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// The box that [`Canvas::text`] would fill.
    pub fn measure(self, at: DVec2, text: &str) -> Rect {
        let width = self.width(text);
        let left = match self.align {
            Align::Left => at.x,
            Align::Centre => at.x - width / 2.0,
            Align::Right => at.x - width,
        };
        Rect::at(dvec2(left, at.y).round(), dvec2(width, self.line_height()))
    }

    /// The text, or as much of its start as fits in `width` with an ellipsis.
    pub fn elide(self, text: &str, width: f64) -> Cow<'_, str> {
        if self.fitting(text, width) == text.len() {
            return text.into();
        }
        let room = width - self.advance('…');
        if room < 0.0 {
            "".into()
        } else {
            format!("{}…", text[..self.fitting(text, room)].trim_end()).into()
        }
    }

    /// Breaks text into lines no wider than `width`: at newlines, at spaces, and inside a word only if it must.
    pub fn wrap(self, text: &str, width: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let end = self.line_end(rest, width);
                lines.push(rest[..end].trim_end_matches(' '));
                rest = rest[end..].trim_start_matches(' ');
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    fn line_end(self, text: &str, width: f64) -> usize {
        let fits = self.fitting(text, width);
        if fits == text.len() || text[fits..].starts_with(' ') {
            return fits;
        }
        let one_character = text.chars().next().map_or(0, char::len_utf8);
        text[..fits].rfind(' ').filter(|&space| space > 0).unwrap_or(fits.max(one_character))
    }

    /// The length in bytes of the longest start of `text` that fits in `width`.
    fn fitting(self, text: &str, width: f64) -> usize {
        let mut used = 0.0;
        let too_far = text.char_indices().find(|&(_, character)| {
            used += self.advance(character);
            used > width
        });
        too_far.map_or(text.len(), |(index, _)| index)
    }

    fn advance(self, character: char) -> f64 {
        font::glyph(character).advance * self.unit_width() + self.tracking
    }

    fn unit_width(self) -> f64 {
        self.size / CAP_HEIGHT * CONDENSED
    }

    /// Pixels above the baseline of a height in font units. Capitals and small letters end on whole pixels.
    fn rise(self, height: f64) -> f64 {
        let (small, capital) = ((self.size * X_HEIGHT / CAP_HEIGHT).round(), self.size.round());
        if height <= X_HEIGHT {
            height / X_HEIGHT * small
        } else {
            small + (height - X_HEIGHT) / (CAP_HEIGHT - X_HEIGHT) * (capital - small)
        }
    }
}

impl Canvas {
    /// Writes one line whose box has its top at `at.y`, and returns that box. Capitals are centred in its height.
    pub fn text(&mut self, at: DVec2, text: &str, style: TextStyle) -> Rect {
        let area = style.measure(at, text);
        if !self.clip().overlaps(area) {
            return area;
        }
        self.note_text(text, area);
        // A stroke an odd number of pixels wide is sharpest on a pixel's centre, an even one on its edge.
        let sharp = if style.pen.width.round().max(1.0) % 2.0 == 1.0 { 0.5 } else { 0.0 };
        let baseline = (area.centre().y + style.size.round() / 2.0).floor() + sharp;
        let mut left = area.min.x;
        for character in text.chars() {
            let glyph = font::glyph(character);
            let origin = glyph.stem.map_or(left, |stem| {
                let stem = stem * style.unit_width();
                (left + stem - sharp).round() + sharp - stem
            });
            let place =
                |point: &DVec2| dvec2(origin + point.x * style.unit_width(), baseline - style.rise(point.y));
            for stroke in &glyph.strokes {
                self.polyline(stroke.iter().map(place), style.pen);
            }
            left += style.advance(character);
        }
        area
    }

    /// Writes text wrapped to `width`, and returns the y below its last line.
    pub fn paragraph(&mut self, at: DVec2, text: &str, width: f64, style: TextStyle) -> f64 {
        style
            .wrap(text, width)
            .into_iter()
            .fold(at.y, |top, line| self.text(dvec2(at.x, top), line, style).max.y)
    }
}
