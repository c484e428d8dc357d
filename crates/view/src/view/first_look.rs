//! What the camera shows when a flight opens.

use glam::DVec2;
use periapse_game::{Game, Kind, Object};

use crate::vessel::{Extent, lead_of};

/// How many of its own radii the view spans, for a body in a scene that names no span.
const BODY_RADII: f64 = 16.0;
/// The same for all of a scene's rocks together.
const CROWD_RADII: f64 = 3.0;
/// The same in distances to the far side of a craft that is near. The screen is not as high as it is wide.
const MEETING_GAPS: f64 = 4.5;
/// The span when there is nothing to show, m.
const EMPTY_SPAN: f64 = 1000.0;
/// Rocks that fit a span of less than this share of a celestial's radius would be lost in a view of it.
const DWARFED_SHARE: f64 = 0.5;

/// The body to follow, and the span in metres.
pub(super) fn first_look(game: &Game) -> (Option<Object<'_>>, f64) {
    let settings = &game.scenario().view;
    let asked = settings.follow.as_deref().and_then(|name| game.find(name)).map(lead_of);
    let chosen = asked.or_else(|| game.object(game.player()?));
    let body = chosen.or_else(|| game.named_objects().next());
    if chosen.is_none()
        && body.is_none_or(|body| body.kind() == Kind::Celestial)
        && let Some((middle, radius)) = crowd(game)
    {
        let span = settings.span.unwrap_or((CROWD_RADII * radius).max(BODY_RADII * middle.radius()));
        if body.map_or(settings.span.is_none(), |celestial| span < DWARFED_SHARE * celestial.radius()) {
            return (Some(middle), span);
        }
    }
    let fitting = || body.map_or(EMPTY_SPAN, |body| BODY_RADII * Extent::of(body).radius);
    (body, settings.span.unwrap_or_else(|| fitting().max(meeting(game).unwrap_or(0.0))))
}

/// In a career, the span that has a craft which the player's is meeting in view too.
fn meeting(game: &Game) -> Option<f64> {
    let ship =
        game.craft(game.player()?).filter(|ship| game.annex().is_some() && ship.docked_to().is_none())?;
    let other = game.object(ship.target()?.object).filter(|other| other.body().is_some())?;
    Some(MEETING_GAPS * (ship.gap_to(other) + 2.0 * other.radius()))
        .filter(|_| ship.gap_to(other) < EMPTY_SPAN)
}

/// The rock in the middle of all the rocks, and how far they reach from it.
fn crowd(game: &Game) -> Option<(Object<'_>, f64)> {
    let rocks = || game.objects().filter(|object| object.kind() == Kind::Rock);
    let places = || rocks().map(|rock| rock.motion().position);
    let centre = places().reduce(DVec2::min)?.midpoint(places().reduce(DVec2::max)?);
    let distance = |rock: &Object<'_>, from: DVec2| rock.motion().position.distance(from);
    let middle = rocks().min_by(|a, b| distance(a, centre).total_cmp(&distance(b, centre)))?;
    let reach = |rock: Object<'_>| distance(&rock, middle.motion().position) + rock.radius();
    Some((middle, rocks().map(reach).fold(0.0, f64::max)))
}
