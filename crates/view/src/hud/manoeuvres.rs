//! The flight computer's panel of manoeuvres. Those to the target suit what kind of thing it is.

use periapse_game::{CelestialId, Craft};
use periapse_orbits::{Apsis, Target};

use super::input::input;
use super::{Control, MapControl, Panel};
use crate::context::DrawContext;
use crate::format;
use crate::map::Manoeuvre::{
    self, Capture, Circularise, CorrectCourse, FreeReturn, Hohmann, MatchVelocity, MoveApsis,
};
use crate::map::{Field, Map};

/// The greatest eccentricity of an orbit that counts as round.
const ROUND: f64 = 0.2;
const INTERCEPT: (&str, Control) = ("Intercept", Control::Map(MapControl::Intercept));

fn button(label: &str, manoeuvre: Manoeuvre) -> (&str, Control) {
    (label, Control::Map(MapControl::Manoeuvre(manoeuvre)))
}

pub(super) fn panel(context: &DrawContext<'_>, map: &Map, ship: Craft<'_>) -> Panel {
    let mut panel = Panel::new(context.theme, "Manoeuvres");
    panel.note("Circularise", context.theme.palette.dim);
    panel.buttons(&[
        button("now", Circularise(None)),
        button("at peri", Circularise(Some(Apsis::Periapsis))),
        button("at apo", Circularise(Some(Apsis::Apoapsis))),
    ]);
    let altitude = format::distance(map.altitude(context.game, ship.object()));
    input(&mut panel, context, map, Field::Altitude, "To altitude", altitude);
    panel.buttons(&[
        button("Periapsis", MoveApsis(Apsis::Periapsis)),
        button("Apoapsis", MoveApsis(Apsis::Apoapsis)),
    ]);
    panel.buttons(&[button("Hohmann transfer", Hohmann)]);
    panel.note("To the target", context.theme.palette.dim);
    if let Some(site) = ship.site() {
        panel.buttons(&[("Come down on the site", Control::Map(MapControl::Entry))]);
        // In a round orbit there, no pass is left to aim.
        if ship
            .orbit()
            .is_some_and(|orbit| orbit.around == site.celestial && orbit.conic.eccentricity() < ROUND)
        {
            return panel;
        }
    }
    match map.computer.flyby.goal(context.game, ship).map(|goal| (goal.target, goal.distance)) {
        Some((Target::Celestial(id), distance)) => {
            to_celestial(&mut panel, context, map, ship, (id, distance))
        }
        _ => {
            panel.buttons(&[INTERCEPT, button("Correct", CorrectCourse)]);
            panel.buttons(&[button("Match velocity", MatchVelocity)]);
        }
    }
    panel
}

fn to_celestial(
    panel: &mut Panel,
    context: &DrawContext<'_>,
    map: &Map,
    ship: Craft<'_>,
    (id, distance): (CelestialId, f64),
) {
    let ephemeris = context.game.world().ephemeris();
    let height = format::distance(distance - ephemeris.celestial(id).radius);
    input(panel, context, map, Field::PassHeight, "Pass at", height);
    let side = if map.computer.flyby.clockwise { "clockwise" } else { "counter-clockwise" };
    panel.field("Side", side, context.theme.palette.accent, Control::Map(MapControl::OtherSide));
    panel.buttons(&[INTERCEPT, button("Aim flyby", CorrectCourse)]);
    panel.buttons(&[button("Capture", Capture), button("Into orbit", MatchVelocity)]);

    let (centre, primary) = (ephemeris.parent_of(id), ship.primary());
    let is_moon = centre.is_some() && centre == primary;
    let has_neighbours =
        ephemeris.celestials().any(|(other, _)| other != id && ephemeris.parent_of(other) == centre);
    let offers = [
        is_moon.then(|| button("Free return", FreeReturn)),
        (has_neighbours && primary != Some(id)).then_some(("Assists", Control::Map(MapControl::Routes))),
    ];
    if offers.iter().any(Option::is_some) {
        panel.buttons(&offers.into_iter().flatten().collect::<Vec<_>>());
    }
}
