//! What the flight computer can work out in one action.

use periapse_game::{CelestialId, Craft, Game};
use periapse_orbits::{Apsis, Burn, FiniteBurn, PlanError, Planner, Predictor, Target};

use super::brief::{Brief, explain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manoeuvre {
    Circularise(Option<Apsis>),
    MoveApsis(Apsis),
    Hohmann,
    /// Mends the approach to the target: at a celestial, the side and height of the flyby.
    CorrectCourse,
    /// At a celestial, into a circular orbit.
    MatchVelocity,
    Capture,
    FreeReturn,
}

impl Manoeuvre {
    pub(super) fn is_for_target(self) -> bool {
        !matches!(self, Self::Circularise(_) | Self::MoveApsis(_) | Self::Hohmann)
    }

    /// The burns for it. `altitude` is what a change of orbit aims for, m.
    pub(super) fn burns(self, brief: &Brief, altitude: f64) -> Result<Vec<Burn>, String> {
        let is_urgent = matches!(self, Self::Circularise(_) | Self::MatchVelocity | Self::Capture);
        let planner = if is_urgent { brief.prompt_planner() } else { brief.delayed_planner() };
        let ephemeris = planner.coast().ephemeris();
        let primary = ephemeris.primary_of(planner.coast().position());
        let radius = primary.map_or(0.0, |id| ephemeris.celestial(id).radius) + altitude;
        let burn = match self {
            Self::Hohmann => {
                let burns = planner.hohmann(radius).map_err(explain)?;
                return if burns.is_empty() {
                    Err("The orbit is already at that altitude".into())
                } else {
                    Ok(burns)
                };
            }
            Self::Circularise(apsis) => planner.circularise(apsis),
            Self::MoveApsis(apsis) => planner.change_apsis(apsis, radius),
            Self::MatchVelocity => match_velocity(&planner, &brief.goal()?.target),
            Self::FreeReturn => planner.free_return(brief.goal()?),
            Self::Capture => {
                let Target::Celestial(id) = brief.goal()?.target else {
                    return Err("Select a planet or moon first".into());
                };
                planner.capture(id).transpose().ok_or("The ship is captured already")?
            }
            Self::CorrectCourse => {
                let goal = brief.goal()?;
                let ahead = Predictor::new(planner.coast().clone(), brief.horizon).far_sighted();
                let path = ahead.with_target(goal.target.clone()).finish();
                planner
                    .aim(goal, path.closest_approach().ok_or("The path does not approach the target")?.tick)
            }
        };
        Ok(vec![burn.map_err(explain)?])
    }
}

fn match_velocity(planner: &Planner, target: &Target) -> Result<Burn, PlanError> {
    let pass =
        if let Target::Celestial(id) = *target { planner.next_pass(id) } else { Err(PlanError::NoPass) };
    match pass {
        // An asteroid's sphere is too small to aim for, and is met as a craft is.
        Err(PlanError::NoPass) => planner.match_velocity(target),
        pass => planner.match_velocity_at(target, pass?),
    }
}

/// The selected site, as a celestial and an angle on it.
pub(super) fn site_of(game: &Game, ship: Craft<'_>) -> Result<(CelestialId, f64), String> {
    let site = ship.site().and_then(|id| Some((id.celestial, game.site(id)?.angle_deg.to_radians())));
    site.ok_or_else(|| "Select a site first".into())
}

/// The work of finding the burn that comes down on that site. It needs the ship's path as the preview has it, with
/// its outline and parachutes.
pub(super) fn entry(
    ship: Craft<'_>,
    (id, angle): (CelestialId, f64),
) -> impl FnOnce(&Brief) -> Result<Vec<Burn>, String> + use<> {
    let (mut coast, mut rocket) = (ship.coast(), ship.staged_rocket());
    move |brief| {
        for &burn in &brief.earlier {
            coast.advance_to(rocket.ignition(&burn, periapse_game::TICK_SECONDS));
            let burn = FiniteBurn::staged(&coast.clone().simplified(), &rocket, burn);
            (coast, rocket) = (burn.fly(&coast), burn.stages_after());
        }
        Ok(vec![brief.delayed_planner().entry_to(&coast, id, angle).map_err(explain)?])
    }
}
