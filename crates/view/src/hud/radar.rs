//! The long-range panel: the same world through a second viewport.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Canvas, Dash, Rect};
use periapse_game::Object;

use super::{Column, End, Layout, Panel};
use crate::camera::Zoom;
use crate::context::DrawContext;
use crate::forecast::Forecast;
use crate::frame::Frame;
use crate::viewport::Viewport;
use crate::world::rocks::Rocks;
use crate::world::{Labels, Painter, Picks, canopy, celestials, craft, goals, markers, path};
use crate::{Theme, format, ground};

/// The height of the picture in the smallest window and in a tall one, in layout units.
const HEIGHTS: [f64; 2] = [150.0, 196.0];
/// How much smaller its symbols are than the main view's: at long range, and in a close-up, which is for outlines.
const SYMBOL_SCALES: [f64; 2] = [0.7, 0.35];
/// The ratio between the spans that it chooses by itself.
const ZOOM_STEP: f64 = 1.25;
/// It zooms out for an apoapsis up to this many times the present distance.
const FURTHEST_APOAPSIS: f64 = 8.0;
/// Near the ground it reaches so many times the height.
const GROUND_REACH: f64 = 2.5;
/// A ship with a smaller radius than this in the main view is shown in close-up, in layout units.
const TOO_SMALL: f64 = 12.0;
/// The span of a close-up, in radii of the ship.
const CLOSE_UP: f64 = 3.6;

#[derive(Default)]
pub(crate) struct Radar {
    /// None until the first frame.
    zoom: Option<Zoom>,
    /// Whether the player or the scene has chosen the zoom. Otherwise it follows what matters.
    chosen: bool,
    /// Whether the player has.
    is_zoomed_by_hand: bool,
    rocks: Rocks,
    pub picks: Picks,
    /// Where it was last drawn.
    pub area: Option<Rect>,
}

impl Radar {
    pub(crate) fn new(span: Option<f64>) -> Self {
        Self { zoom: span.map(Zoom::new), chosen: span.is_some(), ..Self::default() }
    }

    pub(crate) fn magnify(&mut self, factor: f64) {
        (self.chosen, self.is_zoomed_by_hand) = (true, true);
        self.zoom.iter_mut().for_each(|zoom| zoom.magnify(factor));
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.area.is_some() && self.zoom.is_some_and(|zoom| zoom.is_moving())
    }

    pub(super) fn draw(
        &mut self,
        layout: &mut Layout<'_>,
        context: &DrawContext<'_>,
        main: &Viewport,
        forecast: Option<&Forecast>,
        is_main_wide: bool,
    ) {
        // While the main view shows where the ship is going, this shows the ship, unless it has a radar's work to do.
        let is_free = is_main_wide && !self.is_zoomed_by_hand;
        let close_up = context.ship.filter(|&ship| {
            is_free
                && ship.class().radar.is_none()
                && main.pixels(context.circle(ship.object()).1) < TOO_SMALL * context.theme.unit
        });
        let mut panel = Panel::new(context.theme, if close_up.is_some() { "Close-up" } else { "Long range" });
        panel.space((layout.canvas.size().y / context.theme.unit / 4.0).clamp(HEIGHTS[0], HEIGHTS[1]));
        self.area =
            layout.panel(Column::Right, End::Top, &panel).map(|area| area.grow(4.0 * context.theme.unit));
        let Some(area) = self.area else { return };

        let (middle, suited) = context
            .subject
            .map_or((main.centre, 8.0 * main.reach()), |subject| suited_view(context, subject));
        let zoom = self.zoom.get_or_insert(Zoom::new(suited));
        if !self.chosen {
            zoom.ease_to(suited);
        }
        zoom.advance(context.status.elapsed);
        let centre = context
            .subject
            .filter(|_| self.chosen)
            .map_or(middle, |subject| context.motion(subject).position);
        let (centre, span) = close_up.map_or((centre, zoom.span()), |ship| {
            let (middle, radius) = canopy::circle_with(context, ship);
            (middle, CLOSE_UP * radius)
        });
        let viewport = Viewport { centre, right: main.right, metres_per_pixel: span / area.size().y, area };
        let detail = if close_up.is_some() { (None, SYMBOL_SCALES[1]) } else { (forecast, SYMBOL_SCALES[0]) };
        layout.canvas.clipped(area, |canvas| self.draw_world(canvas, context, viewport, main, detail));

        let style = context.theme.text(8.0, context.theme.palette.dim).aligned(Align::Right);
        let scale = format!("{} a pixel", format::distance(viewport.metres_per_pixel));
        layout.write(area.max - dvec2(2.0 * context.theme.unit, style.line_height()), &scale, style);
    }

    fn draw_world(
        &mut self,
        canvas: &mut Canvas,
        context: &DrawContext<'_>,
        viewport: Viewport,
        main: &Viewport,
        (forecast, scale): (Option<&Forecast>, f64),
    ) {
        let mut theme: Theme = context.theme;
        theme.unit *= scale;
        self.picks.clear();
        let mut painter =
            Painter { canvas, viewport, theme, labels: &mut Labels::default(), picks: &mut self.picks };
        let radar = context.ship.and_then(|ship| ship.class().radar);
        if let Some(radar) = radar {
            let (middle, pen) = (viewport.area.centre(), theme.pen(theme.palette.good).fade(0.35));
            painter.canvas.circle(middle, viewport.pixels(radar.range), pen);
            painter.canvas.dashed_circle(middle, viewport.pixels(radar.lock), Dash::new(3.0, 4.0), pen);
        }
        let seen = main.area.corners().map(|corner| viewport.point(main.world_point(corner)));
        if seen[0].distance(seen[2]) > painter.units(24.0) {
            painter.canvas.polygon(seen, theme.pen(theme.palette.faint));
        }
        celestials::draw(&mut painter, context);
        if let Some(forecast) = forecast {
            path::line(&mut painter, context, forecast);
        }
        self.rocks.draw(&mut painter, context, radar.map_or(f64::INFINITY, |radar| radar.range));
        goals::draw(&mut painter, context);
        craft::draw(&mut painter, context);
        markers::bracket(&mut painter, context);
    }
}

/// A centre and a span that show the radar's whole range, a target or the ground, or else the whole orbit.
/// The span moves in steps, so that it seldom changes.
fn suited_view(context: &DrawContext<'_>, subject: Object<'_>) -> (DVec2, f64) {
    let here = context.motion(subject).position;
    let range = context.ship.and_then(|ship| ship.class().radar).map(|radar| radar.range);
    let target = context
        .target_object()
        .filter(|target| context.frame == Frame::Centred(target.id()) && target.body().is_some());
    let to_target = target.map(|target| 1.5 * context.motion(target).position.distance(here).max(500.0));
    let orbit = subject.orbit().and_then(|orbit| {
        let distance = orbit.conic.state().position.length();
        let reach = orbit.conic.apoapsis().unwrap_or(f64::INFINITY).min(FURTHEST_APOAPSIS * distance);
        Some((context.motion(context.game.object(orbit.around)?).position, 1.1 * reach))
    });
    let over_ground = || {
        let Frame::Surface(id) = context.frame else { return None };
        let height = ground::altitude(context.game, id, subject.motion().position);
        Some(GROUND_REACH * height.max(20.0 * context.circle(subject).1))
    };
    let near = range.or(to_target).or_else(over_ground).map(|reach| (here, reach));
    let (centre, reach) = near.or(orbit).unwrap_or((here, 100.0 * context.circle(subject).1));
    (centre, ZOOM_STEP.powf((2.1 * reach).log(ZOOM_STEP).ceil()))
}
