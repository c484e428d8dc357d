//! A map of all that goes round one celestial. Bearings are true, and distances go by their logarithms, so that a low
//! orbit and Neptune fit on one page. What goes round a smaller world in turn is gathered about that world's mark.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use periapse_canvas::{Color, Rect};
use periapse_career::{Career, Owner};
use periapse_game::{CelestialId, Conic, Craft, CraftId, Game, Object};
use periapse_orbits::Sphere;
use periapse_widgets::{Painter, bracket};

use crate::sheet::Control;

const ORBIT_SEGMENTS: u32 = 120;
/// The share of the chart's radius that its middle takes.
const CORE: f64 = 0.16;
/// A chart reaches at least this many of its celestial's radii.
const LEAST_REACH: f64 = 3.0;
/// The radii of the rings of craft about a world's mark, and between one and the next, in layout units.
const HUDDLE: (f64, f64) = (9.0, 4.5);
const CRAFT_A_RING: usize = 9;

/// What goes round what. Each answer is a search of all the celestials, so they are found once for a page.
pub(crate) struct Hierarchy<'a> {
    parents: Vec<Option<CelestialId>>,
    /// Every vessel, with its primary.
    craft: Vec<(Craft<'a>, CelestialId)>,
}

impl<'a> Hierarchy<'a> {
    pub(crate) fn of(game: &'a Game) -> Self {
        let (ephemeris, vessels) =
            (game.world().ephemeris(), game.fleet().filter(|craft| craft.stage_of().is_none()));
        Self {
            parents: ephemeris.celestials().map(|(id, _)| ephemeris.parent_of(id)).collect(),
            craft: vessels.filter_map(|craft| Some((craft, craft.primary()?))).collect(),
        }
    }

    pub(crate) fn parent(&self, id: CelestialId) -> Option<CelestialId> {
        self.parents[id.index()]
    }

    /// Whether anything goes round it.
    pub(crate) fn is_centre(&self, id: CelestialId) -> bool {
        self.parents.contains(&Some(id)) || self.craft.iter().any(|&(_, primary)| primary == id)
    }

    /// The vessels that go round it, however remotely.
    pub(crate) fn within(&self, centre: CelestialId) -> impl Iterator<Item = Craft<'a>> {
        let leads_there =
            move |from| std::iter::successors(Some(from), |&id| self.parent(id)).any(|id| id == centre);
        self.craft.iter().filter(move |&&(_, primary)| leads_there(primary)).map(|&(craft, _)| craft)
    }
}

/// From offsets in metres to pixels.
struct Scale {
    middle: DVec2,
    radius: f64,
    /// The distances at the edge of the core, and at the rim.
    span: [f64; 2],
}

impl Scale {
    fn place(&self, offset: DVec2) -> DVec2 {
        let [near, far] = self.span;
        let share = ((offset.length() / near).ln() / (far / near).ln()).clamp(0.0, 1.0);
        self.middle
            + offset.normalize_or(DVec2::X) * dvec2(1.0, -1.0) * self.radius * (CORE + (1.0 - CORE) * share)
    }

    /// As much of an orbit as is on the chart.
    fn trace(&self, painter: &mut Painter<'_, Control>, conic: &Conic, color: Color) {
        let point = |step: u32| {
            let towards = DVec2::from_angle(TAU * f64::from(step) / f64::from(ORBIT_SEGMENTS));
            let distance = conic.semi_latus_rectum() / (1.0 + conic.eccentricity_vector().dot(towards));
            (self.span[0]..=self.span[1]).contains(&distance).then(|| self.place(towards * distance))
        };
        for (from, to) in (0..ORBIT_SEGMENTS).filter_map(|step| point(step).zip(point(step + 1))) {
            painter.canvas.line(from, to, painter.theme.pen(color));
        }
    }
}

pub(crate) fn draw(
    painter: &mut Painter<'_, Control>,
    area: Rect,
    career: Career<'_>,
    centre: CelestialId,
    marked: Option<CraftId>,
) {
    let (game, ephemeris, theme) = (career.game(), career.game().world().ephemeris(), painter.theme);
    let Some(middle) = game.object(centre) else { return };
    let hierarchy = Hierarchy::of(game);
    let offset = |body: Object<'_>| body.motion().position - middle.motion().position;
    let is_child =
        |body: &Object<'_>| body.id().celestial().and_then(|id| hierarchy.parent(id)) == Some(centre);
    let worlds: Vec<_> = game.celestials().filter(is_child).collect();
    let own = || hierarchy.craft.iter().filter(|&&(_, primary)| primary == centre).map(|&(craft, _)| craft);

    let distances =
        || worlds.iter().copied().chain(own().map(Craft::object)).map(|body| offset(body).length());
    let far = 1.25 * distances().fold(LEAST_REACH * middle.radius(), f64::max);
    let is_star = hierarchy.parent(centre).is_none();
    let near = if is_star { 0.6 * distances().fold(far, f64::min) } else { middle.radius() };
    let scale = Scale {
        middle: area.centre(),
        radius: 0.5 * area.size().min_element() - 8.0 * theme.unit,
        span: [near, far],
    };
    let colour = |body: Object<'_>| {
        body.colour().map_or(theme.palette.celestial, |it| Color::rgb(it.0[0], it.0[1], it.0[2]))
    };
    let disc = if is_star { 0.35 } else { 1.0 } * CORE * scale.radius;
    painter.canvas.circle(scale.middle, disc, theme.pen(colour(middle)));

    let mut labels = Vec::new();
    for craft in own() {
        let is_marked = Some(craft.id()) == marked;
        let shown = craft.orbit().filter(|_| craft.resting_on().is_none());
        let color =
            if is_marked { theme.palette.accent } else { color_of(career, craft, painter).fade(0.22) };
        shown.into_iter().for_each(|orbit| scale.trace(painter, &orbit.conic, color));
        let at = scale.place(offset(craft.object()));
        mark(painter, career, craft, at, is_marked);
        let rank = if is_marked {
            0
        } else {
            match career.owner(craft) {
                Owner::Public => 1,
                Owner::Company => 2,
                _ => 3,
            }
        };
        labels.extend(
            (is_marked || career.owner(craft) != Owner::Spent)
                .then(|| (rank, at, 7.0, craft.name(), color_of(career, craft, painter))),
        );
    }
    for &world in &worlds {
        let Some(id) = world.id().celestial() else { continue };
        let orbit = Sphere::of(ephemeris, id).orbit(ephemeris);
        orbit.iter().for_each(|conic| scale.trace(painter, conic, theme.palette.faint.fade(0.7)));
        let at = scale.place(offset(world));
        painter.claim(Rect::around(at, DVec2::splat(16.0 * theme.unit)), Control::World(id));
        painter.canvas.circle(
            at,
            (world.radius().log10() - 3.4).clamp(1.0, 4.5) * theme.unit,
            theme.pen(colour(world)),
        );
        let mut reach = 7.0;
        for (index, visitor) in hierarchy.within(id).enumerate() {
            let (ring, turn) =
                (HUDDLE.0 + HUDDLE.1 * (index / CRAFT_A_RING) as f64, index as f64 / CRAFT_A_RING as f64);
            let spot = at + DVec2::from_angle(TAU * turn - 1.0) * ring * theme.unit;
            painter.canvas.circle(spot, theme.unit, theme.pen(color_of(career, visitor, painter)));
            reach = ring + 4.0;
        }
        labels.push((1, at, reach, world.name().unwrap_or_default(), colour(world)));
    }
    labels.sort_by_key(|&(rank, ..)| rank);
    let mut taken: Vec<Rect> = Vec::new();
    for (_, at, reach, text, color) in labels {
        let style = theme.text(8.0, color);
        let size = dvec2(style.width(text), style.line_height());
        let sides = [DVec2::X, DVec2::NEG_X, DVec2::NEG_Y, DVec2::Y];
        let mut places =
            sides.map(|side| Rect::around(at + side * (0.5 * size + reach * theme.unit), size)).into_iter();
        if let Some(place) =
            places.find(|&it| area.encloses(it) && !taken.iter().any(|other| other.overlaps(it.grow(1.0))))
        {
            taken.push(painter.canvas.text(place.min, text, style));
        }
    }
}

fn color_of(career: Career<'_>, craft: Craft<'_>, painter: &Painter<'_, Control>) -> Color {
    let palette = painter.theme.palette;
    match career.owner(craft) {
        Owner::Company => palette.ship,
        Owner::Public => palette.good,
        _ => palette.dim,
    }
}

/// A triangle for a ship of the company's, a square for a station, and a dot for the rest.
fn mark(
    painter: &mut Painter<'_, Control>,
    career: Career<'_>,
    craft: Craft<'_>,
    at: DVec2,
    is_marked: bool,
) {
    let (unit, pen) = (painter.theme.unit, painter.theme.pen(color_of(career, craft, painter)));
    let area = Rect::around(at, DVec2::splat(14.0 * unit));
    let is_own = matches!(career.owner(craft), Owner::Company | Owner::Spent);
    if is_own && painter.claim(area, Control::Craft(craft.id())) || is_marked {
        bracket(painter.canvas, area, 3.0 * unit, painter.theme.pen(painter.theme.palette.accent));
    }
    match career.owner(craft) {
        _ if craft.class().station => painter.canvas.rect(area.grow(-4.0 * unit), pen),
        Owner::Company => painter
            .canvas
            .polygon([(0.0, -4.0), (3.5, 3.0), (-3.5, 3.0)].map(|it| at + DVec2::from(it) * unit), pen),
        _ => painter.canvas.circle(at, 1.5 * unit, pen),
    }
}
