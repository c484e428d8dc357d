//! A mission's prompts, goals and debrief.

use periapse_game::{MissionView, Outcome, Screen};

use super::corners::soundness;
use super::ending::{Ending, ending_keys};
use super::header::write_line;
use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::lookup::name_of;
use crate::par::ParSearch;
use crate::viewport::ramp;
use crate::{course, format, ground, site};

/// How long the briefing stays, in real seconds.
const BRIEFING_TIME: f64 = 25.0;

/// Returns whether there is a mission, whose prompts then take the place of other advice.
pub(super) fn prompt(layout: &mut Layout<'_>, context: &DrawContext<'_>) -> bool {
    let Some(mission) = context.game.mission() else { return false };
    let palette = context.theme.palette;
    let is_astray = mission.challenge().is_some() && course::is_gate_astern(context.game);
    let missed = is_astray.then_some("The next gate is behind you. Turn back, or try again with {restart}.");
    if let Some(prompt) =
        missed.or_else(|| mission.prompt_on(screen(context))).filter(|_| !context.status.is_watching())
    {
        layout.skip(Column::Middle, End::Top, 4.0);
        layout.write_centred(End::Top, &context.keys.fill(prompt), context.theme.text(11.0, palette.caution));
    }
    // A race's is read before the start.
    let strength = match mission.challenge() {
        Some(_) => f64::from(context.status.race.is_waiting),
        None => ramp(context.age, BRIEFING_TIME, BRIEFING_TIME - 1.0),
    };
    let is_early = strength > 0.0 && !context.is_map && !mission.goals().any(|goal| goal.met);
    if let Some(briefing) = mission.briefing().filter(|_| is_early) {
        write_line(layout, context, &context.keys.fill(briefing), palette.dim.fade(strength));
    }
    true
}

pub(super) fn has_prompt(context: &DrawContext<'_>) -> bool {
    context.game.mission().is_some_and(|mission| mission.prompt_on(screen(context)).is_some())
}

fn screen(context: &DrawContext<'_>) -> Screen {
    let mut screen = Screen::default();
    (screen.is_map, screen.is_warped) = (context.is_map, context.status.warp > 1.0);
    screen
}

pub(super) fn goals(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let Some(mission) = context.game.mission() else { return };
    let palette = context.theme.palette;
    let mut panel = Panel::new(context.theme, "Goals");
    // The flight computer needs the room, and a row of gates would be a list of numbers.
    let is_short = context.is_map || mission.goals().filter(|goal| goal.gate.is_some()).count() > 2;
    for goal in mission.goals().filter(|goal| goal.current || !is_short) {
        let (sign, color) = match (goal.met, goal.current) {
            (true, _) => ('✓', palette.good),
            (_, true) => ('▷', palette.text),
            _ => ('○', palette.dim),
        };
        panel.item(sign, context.keys.fill(goal.text), color);
    }
    if is_short && !context.is_map {
        panel.pair(
            "Goals met",
            format!("{} of {}", mission.goals().filter(|goal| goal.met).count(), mission.goals().count()),
        );
    }
    limits(&mut panel, context, mission);
    panel.rule();
    panel.note(context.keys.fill("{help} lists the keys"), palette.dim);
    layout.side_panel(&panel);
}

/// All that would fail the mission, but for the loss of the ship.
fn limits(panel: &mut Panel, context: &DrawContext<'_>, mission: MissionView<'_>) {
    if let Some(seconds) = mission.time_left() {
        panel.pair("Time left", format::duration(seconds));
    }
    if let Some(kilograms) = mission.propellant_left() {
        panel.pair("May still burn", format::mass(kilograms));
    }
    if let Some(hp) = mission.damage_left() {
        panel.pair("May still lose", format!("{} hull", format::number(hp.floor(), 0)));
    }
    for &id in mission.protected() {
        let share = context.game.craft(id).map_or(0.0, |craft| craft.hp() / craft.class().hp);
        let (_, color) = soundness(share, context.theme.palette);
        panel.colored(&format!("Protect {}", name_of(context.game, id)), format::percent(share), color);
    }
}

/// How the mission went, once it is over.
pub(super) fn debrief(context: &DrawContext<'_>, par: &ParSearch) -> Option<Ending> {
    let outcome = par.outcome(context.game)?;
    let palette = context.theme.palette;
    let mut panel = Panel::new(context.theme, "Debrief");
    let (title, color) = if let Some(reason) = &outcome.failure {
        panel.note(format::sentence(reason), palette.text);
        panel.rule();
        ("MISSION FAILED", palette.danger)
    } else {
        results(&mut panel, context, &outcome, par.is_working());
        if context.status.has_next_mission {
            panel.colored("Next mission", context.keys.fill("{take_over}"), palette.accent);
        }
        ("MISSION COMPLETE", palette.good)
    };
    ending_keys(&mut panel, context);
    Some(Ending { title, color, panel })
}

fn results(panel: &mut Panel, context: &DrawContext<'_>, outcome: &Outcome, is_par_pending: bool) {
    let palette = context.theme.palette;
    if let Some(lesson) =
        context.game.scenario().mission.as_ref().and_then(|mission| mission.debrief.as_ref())
    {
        panel.note(context.keys.fill(lesson), palette.text);
        panel.rule();
    }
    let landing = context.ship.and_then(|ship| {
        let on = ship.resting_on()?;
        site::landed_from(context.game, on, ground::place_of(context.game, on, ship.motion().position))
    });
    landing.into_iter().for_each(|miss| panel.pair("Landed", miss));
    let mut result = |whose: &str, seconds: f64, propellant: f64, color| {
        panel.colored(
            whose,
            format!("{},  {} burnt", format::stopwatch(seconds), format::mass(propellant)),
            color,
        );
    };
    result("You", outcome.seconds, outcome.propellant, palette.text);
    if let Some(par) = outcome.par {
        result("Par", par.seconds, par.propellant, palette.dim);
    }
    if let Some(best) = context.status.best {
        let scored = context.status.best_score.map(|score| format!("Your best, {score}"));
        result(scored.as_deref().unwrap_or("Your best"), best.time, best.propellant, palette.dim);
    }
    if is_par_pending {
        panel.colored("Par", "is being flown now", palette.dim);
    }
    let score = if is_par_pending { format::NONE.into() } else { format!("{} of 100", outcome.score()) };
    panel.colored("Score: half for time, half for propellant", score, palette.good);
    if context.status.flown_by_bot {
        panel.pair("A bot flew", "the result is not kept");
    }
    panel.pair("Autopilot", if outcome.assisted { "used" } else { "not used" });
    panel.pair("Rewind", if context.status.rewound { "used" } else { "not used" });
    panel.rule();
}
