//! Burns on the path, and the handles by which they are dragged.

use glam::DVec2;
use periapse_canvas::Rect;
use periapse_game::{Craft, Tick};
use periapse_orbits::{self as orbits, Burn, MarkerKind, Path};

use super::slide::Slide;
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::frame::Axes;
use crate::viewport::Viewport;
use crate::world::{Painter, Plotter, Rank};
use crate::{format, symbols};

/// From a burn to its handles, in layout units.
const ARM: f64 = 42.0;
/// How far a click may miss a handle or the path, in layout units.
const REACH: f64 = 10.0;
/// The speed for which a pull is tuned, m/s: low Earth orbit's. Slower paths take gentler pulls.
const TUNED_SPEED: f64 = 7700.0;

#[derive(Clone, Copy)]
pub(crate) enum Handle {
    /// The burn itself, by its place in the plan. Dragging slides it along the path.
    Burn(usize),
    /// Adds to the selected burn's prograde and radial parts in the proportions of `adds`.
    Arm { adds: DVec2, on_screen: DVec2 },
}

/// What the last frame drew, and how to read the pointer against it.
#[derive(Default)]
pub(crate) struct Handles {
    handles: Vec<(DVec2, Handle)>,
    seen: Option<(Viewport, Axes, orbits::Frame)>,
    unit: f64,
}

/// A drag that is under way.
pub(crate) enum HandleDrag {
    /// Along the path as it would be without the burn.
    Slide {
        slide: Slide,
        from: DVec2,
    },
    Pull {
        start: Burn,
        from: DVec2,
        adds: DVec2,
        on_screen: DVec2,
        scale: f64,
    },
}

impl Handles {
    pub(crate) fn at(&self, pointer: DVec2) -> Option<Handle> {
        let near = self.handles.iter().filter(|(at, _)| at.distance(pointer) <= REACH * self.unit);
        near.min_by(|a, b| a.0.distance(pointer).total_cmp(&b.0.distance(pointer))).map(|(_, handle)| *handle)
    }

    /// The moment at which a path passes under the pointer, if it does.
    pub(crate) fn tick_under(&self, path: &Path, pointer: DVec2) -> Option<Tick> {
        self.nearest(path, pointer).filter(|&(_, miss)| miss <= REACH * self.unit).map(|(tick, _)| tick)
    }

    /// The moment at which a path is nearest to the pointer, and how many pixels away it then is.
    fn nearest(&self, path: &Path, pointer: DVec2) -> Option<(Tick, f64)> {
        let (viewport, axes, frame) = self.seen?;
        let (tick, miss) = path.nearest(frame, axes.local_point(viewport.world_point(pointer)))?;
        Some((tick, viewport.pixels(miss)))
    }

    /// The burn as a drag has left it.
    pub(crate) fn dragged(&self, handle_drag: &HandleDrag, burn: Burn, pointer: DVec2) -> Burn {
        match *handle_drag {
            HandleDrag::Slide { ref slide, .. } => {
                let nearest = slide.path().and_then(|path| self.nearest(path, pointer));
                Burn { tick: nearest.map_or(burn.tick, |(tick, _)| tick), ..burn }
            }
            HandleDrag::Pull { start, from, adds, on_screen, scale } => {
                // Fine at first and ever faster: a hundred units give 100 m/s, and three hundred 2,700.
                let pulled = (pointer - from).dot(on_screen) / self.unit;
                let change = adds * scale * (0.04 * pulled + 1e-4 * pulled.powi(3));
                Burn { prograde: start.prograde + change.x, radial: start.radial + change.y, ..start }
            }
        }
    }

    /// Draws each burn, the selected one's handles, and a ghost where a click would add another.
    pub(crate) fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        context: &DrawContext<'_>,
        forecast: &Forecast,
        (burns, selected): (&[Burn], Option<usize>),
        pointer: Option<DVec2>,
    ) {
        self.handles.clear();
        let plotter = Plotter::new(context, painter.viewport, forecast);
        self.seen = plotter.as_ref().map(|plotter| (painter.viewport, context.axes, plotter.frame));
        self.unit = painter.theme.unit;
        let Some(plotter) = plotter else { return };
        let pen = painter.theme.pen(painter.theme.palette.plan);

        // The path may begin with a burn that is under way, and so no longer in the plan.
        let mut planned = burns.iter().enumerate().peekable();
        for flown in forecast.path.burns() {
            let is_under_way = forecast.query().draft.is_none()
                && planned.peek().is_none_or(|(_, burn)| **burn != flown.burn);
            let Some((index, _)) = planned.next_if(|_| !is_under_way) else { continue };
            let Some(at) = plotter.subject_at(flown.burn.tick.clamp(flown.start, flown.end)) else {
                continue;
            };
            painter.canvas.circle(at, painter.units(6.0), pen.widen(1.4));
            self.handles.push((at, Handle::Burn(index)));
            let is_selected = selected == Some(index);
            if is_selected {
                let axes = flown.axes.map(|axis| plotter.direction_at(flown.burn.tick, axis));
                self.draw_arms(painter, at, axes, pointer);
            }
            let text = format!(
                "Burn {}: {}\nin {}",
                index + 1,
                format::speed(flown.burn.delta_v()),
                context.countdown(flown.burn.tick)
            );
            let clearance = painter.units(if is_selected { 0.75 * ARM } else { 8.0 });
            let between_arms =
                plotter.direction_at(flown.burn.tick, flown.axes[1] - flown.axes[0]).normalize();
            painter.labels.add(Rank::Target, at, clearance, text, pen.color).towards(between_arms);
        }
        if let Some(pointer) = pointer {
            self.draw_ghost(painter, &plotter, pointer);
        }
    }

    fn draw_ghost(&self, painter: &mut Painter<'_>, plotter: &Plotter<'_>, pointer: DVec2) {
        let is_free = self.at(pointer).is_none() && painter.picks.small_at(pointer, self.unit).is_none();
        let tick = self.tick_under(&plotter.forecast.path, pointer).filter(|_| is_free);
        let Some((tick, at)) = tick.zip(tick.and_then(|tick| plotter.subject_at(tick))) else { return };
        let pen = painter.theme.pen(painter.theme.palette.plan);
        painter.canvas.circle(at, painter.units(6.0), pen.fade(0.7));
        let text = format!("Add a burn\nin {}", plotter.context.countdown(tick));
        painter.labels.add(Rank::Warning, at, painter.units(10.0), text, pen.color);
    }

    fn draw_arms(
        &mut self,
        painter: &mut Painter<'_>,
        at: DVec2,
        [prograde, radial]: [DVec2; 2],
        pointer: Option<DVec2>,
    ) {
        let (theme, palette) = (painter.theme, painter.theme.palette);
        let arms: [(_, _, symbols::Sign, _, _); 4] = [
            (prograde, DVec2::X, symbols::prograde, palette.good, "Drag: faster"),
            (-prograde, DVec2::NEG_X, symbols::retrograde, palette.good, "Drag: slower"),
            (radial, DVec2::Y, symbols::plus, palette.accent, "Drag: outward"),
            (-radial, DVec2::NEG_Y, symbols::handover, palette.accent, "Drag: inward"),
        ];
        for (on_screen, adds, sign, color, meaning) in arms {
            let end = at + on_screen * painter.units(ARM);
            let is_pointed = pointer.is_some_and(|pointer| pointer.distance(end) <= painter.units(REACH));
            let pen = theme.pen(color).widen(if is_pointed { 1.8 } else { 1.1 });
            let gap = on_screen * painter.units(8.0);
            painter.canvas.line(at + gap, end - gap, theme.pen(color).fade(0.45));
            sign(painter.canvas, end, painter.units(7.0), pen);
            painter.labels.reserve(Rect::around(end, DVec2::splat(painter.units(14.0))));
            if is_pointed {
                painter.labels.add(Rank::Warning, end, painter.units(12.0), meaning, color);
            }
            self.handles.push((end, Handle::Arm { adds, on_screen }));
        }
    }
}

impl HandleDrag {
    /// Takes hold of the burn at `index` among `burns`, by one of its handles. `path` is the one on show.
    pub(crate) fn new(
        ship: Craft<'_>,
        (burns, index): (&[Burn], usize),
        handle: Handle,
        path: &Path,
        pointer: DVec2,
    ) -> Self {
        let Handle::Arm { adds, on_screen } = handle else {
            return Self::Slide { slide: Slide::new(ship, burns, index), from: pointer };
        };
        let start = burns[index];
        let taken_over = path.markers().iter().rev().find_map(|marker| match marker.kind {
            MarkerKind::NewPrimary(id) if marker.tick < start.tick => Some(id),
            _ => None,
        });
        let ignition =
            path.burns().iter().find(|flown| flown.burn == start).map_or(start.tick, |flown| flown.start);
        let state = taken_over
            .or(ship.primary())
            .and_then(|id| path.state_at(orbits::Frame::Celestial(id), ignition));
        let scale = (state.map_or(0.0, |state| state.velocity.length()) / TUNED_SPEED).clamp(0.02, 1.0);
        Self::Pull { start, from: pointer, adds, on_screen, scale }
    }

    /// Whether a slide is still waiting for its path.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Slide { slide, .. } if slide.path().is_none())
    }

    /// Takes a slide's path if it has come, or with `wait` at once. Returns whether the burn has to catch up with
    /// the pointer.
    pub(crate) fn collect(&mut self, pointer: DVec2, wait: bool) -> bool {
        let Self::Slide { slide, from } = self else { return false };
        slide.collect(wait) && *from != pointer
    }
}
