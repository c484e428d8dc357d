//! The mission's panel.

use periapse_game::Game;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Mission<'a> {
    current: Option<usize>,
    goals: Vec<Goal<'a>>,
    prompt: Option<&'a str>,
    time_left: Option<f64>,
    propellant_left: Option<f64>,
}

#[derive(Serialize)]
struct Goal<'a> {
    text: &'a str,
    met: bool,
    target: Option<&'a str>,
    radius: Option<f64>,
    site: Option<&'a str>,
}

pub(super) fn goal(game: &Game) -> Option<Mission<'_>> {
    let mission = game.mission()?;
    let goals = mission.goals().map(|goal| Goal {
        text: goal.text,
        met: goal.met,
        target: goal.zone.and_then(|zone| game.name(zone.object)),
        radius: goal.zone.map(|zone| zone.radius),
        site: goal.site.and_then(|site| game.site(site)).map(|site| site.name.as_str()),
    });
    Some(Mission {
        current: mission.goals().position(|goal| goal.current),
        goals: goals.collect(),
        prompt: mission.prompt(),
        time_left: mission.time_left(),
        propellant_left: mission.propellant_left(),
    })
}
