//! Sites: which one the ship is making for, and how far a place is from it.

use glam::DVec2;
use periapse_game::{CelestialId, Game, SiteId};

use crate::context::DrawContext;
use crate::{format, ground};

/// With no site chosen, the nearest stands in if it is within this angle of the place, in radians.
const NEARBY: f64 = 0.006;

pub(crate) fn all_on(game: &Game, id: CelestialId) -> impl Iterator<Item = SiteId> {
    let count = game.object(id).and_then(|body| body.appearance()).map_or(0, |look| look.sites.len());
    (0..count).map(move |index| SiteId::new(id, index))
}

pub(crate) fn name(game: &Game, site: SiteId) -> &str {
    game.site(site).map_or("", |site| &site.name)
}

/// The site against which a landing at `place`, in the celestial's own frame, is judged: the one that the player
/// has selected, or else the one that the mission asks for, or else one that is near.
pub(crate) fn for_landing(game: &Game, id: CelestialId, place: DVec2) -> Option<SiteId> {
    let selected = game.player().and_then(|ship| game.craft(ship)?.site());
    let asked = || game.mission()?.goals().filter(|goal| !goal.met).find_map(|goal| goal.site);
    let away = |site: SiteId| angle_from(game, site, place).abs();
    let nearest =
        || all_on(game, id).min_by(|&a, &b| away(a).total_cmp(&away(b))).filter(|&site| away(site) < NEARBY);
    let is_here = |site: &SiteId| site.celestial == id;
    selected.filter(is_here).or_else(|| asked().filter(is_here)).or_else(nearest)
}

fn angle_from(game: &Game, site: SiteId, place: DVec2) -> f64 {
    game.site(site).map_or(0.0, |site| DVec2::from_angle(site.angle_deg.to_radians()).angle_to(place))
}

/// How far counter-clockwise of a site a place in the celestial's own frame is, over the ground, m.
pub(crate) fn distance_from(game: &Game, site: SiteId, place: DVec2) -> f64 {
    angle_from(game, site, place) * game.world().celestial(site.celestial).radius
}

/// Whether such a place is within the site's width.
pub(crate) fn holds(game: &Game, site: SiteId, place: DVec2) -> bool {
    game.site(site).is_some_and(|spec| distance_from(game, site, place).abs() <= spec.width / 2.0)
}

/// How a landing at `place` would miss, for a ship that is going round counter-clockwise if `sense` is positive.
pub(crate) fn miss(game: &Game, site: SiteId, place: DVec2, sense: f64) -> String {
    let beyond = distance_from(game, site, place) * sense.signum();
    format!("{} {}", format::distance(beyond.abs()), if beyond < 0.0 { "short" } else { "long" })
}

/// The middle of a site in the picture.
pub(crate) fn as_drawn(context: &DrawContext<'_>, site: SiteId) -> Option<DVec2> {
    let place = ground::place_of(context.game, site.celestial, context.game.site_motion(site)?.position);
    Some(ground::as_drawn(context, site.celestial, place))
}

/// How far a landing at `place` is from the site that it is judged against, in words.
pub(crate) fn landed_from(game: &Game, on: CelestialId, place: DVec2) -> Option<String> {
    let id = for_landing(game, on, place)?;
    Some(format!("{} from {}", format::distance(distance_from(game, id, place).abs()), name(game, id)))
}
