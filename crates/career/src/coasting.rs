//! What lies ahead of a craft that nobody is flying, by conics.

use periapse_game::{Craft, Game, Orbit};
use periapse_orbits::{Sphere, State};

/// Halvings in the search for the time of a fall. They leave a millisecond in a year.
const HALVINGS: usize = 36;
/// No speed grows by more than this factor between two looks.
const GROWTH: f64 = 2.0;
/// Orbits that come within this of each other cross, m. Tides and drag move them by about as much.
const CROSSING: f64 = 20e3;
/// A sphere of fewer of its celestial's radii than this, such as that of Phobos, is passed before anybody could act.
const LEAST_SPHERE: f64 = 3.0;
/// The laps between looks at an orbit that the air wears down.
const DECAYING_LAPS: f64 = 2.0;

fn orbit_of(game: &Game, craft: Craft<'_>) -> Option<(Orbit, Sphere)> {
    let orbit = craft.orbit().filter(|_| craft.resting_on().is_none())?;
    Some((orbit, Sphere::of(game.world().ephemeris(), orbit.around)))
}

/// Whether it is in an orbit that neither the ground, the thick air nor a tide will end.
pub(crate) fn stays_up(game: &Game, craft: Craft<'_>) -> bool {
    orbit_of(game, craft).is_some_and(|(orbit, sphere)| sphere.keeps(&orbit.conic))
}

/// The seconds until a craft that coasts sinks to the ground or into thick air. None if it will not, or has landed.
pub fn time_to_fall(game: &Game, craft: Craft<'_>) -> Option<f64> {
    let (Orbit { conic, .. }, Sphere { floor, .. }) =
        orbit_of(game, craft).filter(|(it, at)| it.conic.periapsis() < at.floor)?;
    let is_above = |seconds: f64| conic.state_after(seconds).position.length() > floor;
    if !is_above(0.0) && conic.state().range_rate() <= 0.0 {
        return Some(0.0);
    }
    // From the top of its path to the periapsis it only sinks.
    let mut late = conic.time_to_periapsis().filter(|&seconds| seconds >= 0.0)?;
    let mut early = conic.time_to_apoapsis().filter(|&top| top < late).unwrap_or(0.0);
    for _ in 0..HALVINGS {
        let middle = early.midpoint(late);
        *if is_above(middle) { &mut early } else { &mut late } = middle;
    }
    Some(early)
}

/// Whether two craft pass through the same heights. In a plane that is a collision, given enough laps.
pub(crate) fn cross(game: &Game, a: Craft<'_>, b: Craft<'_>) -> bool {
    let (Some((a, _)), Some((b, _))) = (orbit_of(game, a), orbit_of(game, b)) else { return false };
    let reaches =
        |a: Orbit, b: Orbit| a.conic.apoapsis().is_some_and(|top| top + CROSSING > b.conic.periapsis());
    a.around == b.around && reaches(a, b) && reaches(b, a)
}

/// The seconds before it could have another primary, or an orbit that no longer stays up. None if it never will.
pub(crate) fn time_unchanged(game: &Game, craft: Craft<'_>) -> Option<f64> {
    let (orbit, sphere) = orbit_of(game, craft)?;
    let (ephemeris, own) = (game.world().ephemeris(), State::from(craft.motion()));
    let centre = ephemeris.celestial(orbit.around);
    let top = orbit.conic.apoapsis().filter(|_| sphere.keeps(&orbit.conic));
    let to_edges = ephemeris.celestials().filter_map(|(id, celestial)| {
        let (edge, relative) = (ephemeris.sphere_of_influence(id), own - celestial.motion.into());
        let apart = celestial.motion.position.distance(centre.motion.position);
        let is_in_reach =
            |top: f64| ephemeris.parent_of(id) == Some(orbit.around) && top > 0.8 * apart - edge;
        (edge > LEAST_SPHERE * celestial.radius && top.is_none_or(is_in_reach))
            .then(|| (relative.position.length() - edge).abs() / (GROWTH * relative.velocity.length()))
    });
    let air = ephemeris.atmosphere(orbit.around).map_or(0.0, |air| centre.radius + air.top());
    let decay = orbit.conic.period().filter(|_| orbit.conic.periapsis() < air).map(|lap| DECAYING_LAPS * lap);
    to_edges.chain(decay).filter(|seconds| seconds.is_finite()).reduce(f64::min)
}
