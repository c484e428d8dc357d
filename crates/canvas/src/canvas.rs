use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec4, dvec2};

use crate::{Color, Rect};

/// How far lines run on past the canvas's edge, in pixels, so that their round ends and glow stay out of sight.
const BLEED: f64 = 8.0;

/// A straight line with round ends: the one thing that a renderer has to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Segment {
    /// One end, in physical pixels from the top left.
    pub from: [f32; 2],
    /// The other end. Where the two are equal, the segment is a dot.
    pub to: [f32; 2],
    /// The full width, in pixels.
    pub width: f32,
    /// sRGB with straight alpha.
    pub color: [u8; 4],
}

impl Segment {
    /// Ends it where it enters `area`, and adds what comes out again to `tails`. Returns whether any of it is left.
    #[cold]
    fn cut(&mut self, area: Rect, tails: &mut Vec<Self>) -> bool {
        let [from, to] = [self.from, self.to].map(|[x, y]| dvec2(x.into(), y.into()));
        let Some((enters, leaves)) = area.clip(from, to) else { return true };
        if leaves != to {
            tails.push(Self { from: leaves.as_vec2().into(), ..*self });
        }
        self.to = enters.as_vec2().into();
        enters != from
    }
}

/// What a line is drawn with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// The full width, in pixels.
    pub width: f32,
    /// The colour.
    pub color: Color,
}

impl Pen {
    /// A pen `width` pixels wide.
    pub const fn new(width: f32, color: Color) -> Self {
        Self { width, color }
    }

    /// The same pen, with its alpha multiplied by `opacity`.
    #[must_use]
    pub fn fade(self, opacity: f64) -> Self {
        Self { color: self.color.fade(opacity), ..self }
    }

    /// The same pen, `factor` times as wide.
    #[must_use]
    pub fn widen(self, factor: f32) -> Self {
        Self { width: self.width * factor, ..self }
    }

    #[inline]
    fn segment(self, ends: Vec4) -> Segment {
        let [from, to] = bytemuck::cast(ends.to_array());
        Segment { from, to, width: self.width, color: self.color.0 }
    }
}

#[inline]
fn narrow(from: DVec2, to: DVec2) -> Vec4 {
    Vec4::new(from.x as f32, from.y as f32, to.x as f32, to.y as f32)
}

/// A picture as a list of [`Segment`]s. Keep one and [`reset`](Self::reset) it each frame, to reuse its memory.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    size: DVec2,
    clip: Rect,
    /// The corners of `clip`, each twice over, to compare with both ends of a line.
    inside: [Vec4; 2],
    segments: Vec<Segment>,
    written: String,
    texts: Vec<(Range<usize>, Rect)>,
}

impl Canvas {
    /// An empty canvas of this many physical pixels.
    pub fn new(width: u32, height: u32) -> Self {
        let mut canvas = Self::default();
        canvas.reset(width, height);
        canvas
    }

    /// Empties the canvas and gives it a size.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.size = dvec2(width.into(), height.into());
        self.set_clip(self.bounds().grow(BLEED));
        self.segments.clear();
        self.written.clear();
        self.texts.clear();
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> DVec2 {
        self.size
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Rect {
        Rect::new(DVec2::ZERO, self.size)
    }

    /// Everything drawn so far, bottom first.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Each line of text written so far, with its box: for testing a layout, or reading it aloud.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.texts.iter().map(|(range, area)| (&self.written[range.clone()], *area))
    }

    /// Where drawing now takes effect.
    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Runs `draw` with drawing confined to `area`.
    pub fn clipped<R>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.clip;
        self.set_clip(outer.intersection(area));
        let result = draw(self);
        self.set_clip(outer);
        result
    }

    fn set_clip(&mut self, clip: Rect) {
        self.clip = clip;
        self.inside = [clip.min, clip.max].map(|corner| narrow(corner, corner));
    }

    /// Draws a line.
    #[inline]
    pub fn line(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        // Both ends are tested at once, in f32. Only a line that needs no clipping is kept in that form.
        let ends = narrow(from, to);
        if (ends.cmpge(self.inside[0]) & ends.cmple(self.inside[1])).all() {
            self.segments.push(pen.segment(ends));
        } else {
            self.line_over_edge(from, to, pen);
        }
    }

    #[cold]
    fn line_over_edge(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        if let Some((from, to)) = self.clip.clip(from, to) {
            self.segments.push(pen.segment(narrow(from, to)));
        }
    }

    /// Draws a dot as wide as the pen.
    #[inline]
    pub fn dot(&mut self, at: DVec2, pen: Pen) {
        if self.clip.contains(at) {
            self.segments.push(pen.segment(narrow(at, at)));
        }
    }

    /// Joins the points in order.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = DVec2>, pen: Pen) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, pen);
            to
        });
    }

    /// Joins the points in order, and the last to the first.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = DVec2>, pen: Pen) {
        let mut points = points.into_iter().peekable();
        let first = points.peek().copied();
        self.polyline(points.chain(first), pen);
    }

    /// Draws a rectangle's outline.
    pub fn rect(&mut self, area: Rect, pen: Pen) {
        self.polygon(area.corners(), pen);
    }

    /// Removes what has been drawn inside `area`, cutting the lines that cross its edge.
    pub fn erase(&mut self, area: Rect) {
        let [least, most] = [area.min, area.max].map(|corner| narrow(corner, corner));
        let (mut kept, mut tails) = (0, Vec::new());
        for index in 0..self.segments.len() {
            let mut segment = self.segments[index];
            let ends = Vec4::from_array(bytemuck::cast([segment.from, segment.to]));
            // Nearly every segment has both its ends beyond one edge.
            let beyond = ends.cmple(least).bitmask() | ends.cmpge(most).bitmask() << 4;
            if beyond & (beyond >> 2) & 0b11_0011 != 0 || segment.cut(area, &mut tails) {
                self.segments[kept] = segment;
                kept += 1;
            }
        }
        self.segments.truncate(kept);
        self.segments.append(&mut tails);
        self.texts.retain(|(_, text)| !area.encloses(*text));
    }

    /// Multiplies the alpha of everything drawn so far by `opacity`, as behind a menu.
    pub fn fade(&mut self, opacity: f64) {
        for segment in &mut self.segments {
            segment.color = Color(segment.color).fade(opacity).0;
        }
    }

    pub(crate) fn note_text(&mut self, text: &str, area: Rect) {
        let start = self.written.len();
        self.written.push_str(text);
        self.texts.push((start..self.written.len(), area));
    }
}
