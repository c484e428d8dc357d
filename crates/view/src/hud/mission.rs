//! A mission's prompts, goals and debrief.

use periapse_game::Outcome;

use super::ending::{Ending, ending_keys};
use super::header::write_line;
use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::format;
use crate::par::ParSearch;
use crate::viewport::ramp;

/// How long the briefing stays, in real seconds.
const BRIEFING_TIME: f64 = 25.0;

/// Returns whether there is a mission, whose prompts then take the place of other advice.
pub(super) fn prompt(layout: &mut Layout<'_>, context: &DrawContext<'_>) -> bool {
    let Some(mission) = context.game.mission() else { return false };
    let palette = context.theme.palette;
    if let Some(prompt) = mission.prompt().filter(|_| !context.status.is_watching()) {
        layout.skip(Column::Middle, End::Top, 4.0);
        layout.write_centred(End::Top, &context.keys.fill(prompt), context.theme.text(11.0, palette.caution));
    }
    let strength = ramp(context.age, BRIEFING_TIME, BRIEFING_TIME - 1.0);
    let is_early = strength > 0.0 && !context.is_map && !mission.goals().any(|goal| goal.met);
    if let Some(briefing) = mission.briefing().filter(|_| is_early) {
        write_line(layout, context, &context.keys.fill(briefing), palette.dim.fade(strength));
    }
    true
}

pub(super) fn goals(layout: &mut Layout<'_>, context: &DrawContext<'_>) {
    let Some(mission) = context.game.mission() else { return };
    let palette = context.theme.palette;
    let mut panel = Panel::new(context.theme, "Goals");
    // The flight computer needs the room.
    for goal in mission.goals().filter(|goal| goal.current || !context.is_map) {
        let (sign, color) = match (goal.met, goal.current) {
            (true, _) => ('✓', palette.good),
            (_, true) => ('▷', palette.text),
            _ => ('○', palette.dim),
        };
        panel.item(sign, context.keys.fill(goal.text), color);
    }
    if let Some(seconds) = mission.time_left() {
        panel.pair("Time left", format::duration(seconds));
    }
    if let Some(kilograms) = mission.propellant_left() {
        panel.pair("May still burn", format::mass(kilograms));
    }
    panel.rule();
    panel.note(context.keys.fill("{help} lists the keys"), palette.dim);
    layout.side_panel(&panel);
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
    let mut result = |whose: &str, seconds: f64, propellant: f64, color| {
        panel.colored(
            whose,
            format!("{},  {} burnt", format::duration(seconds), format::mass(propellant)),
            color,
        );
    };
    result("You", outcome.seconds, outcome.propellant, palette.text);
    if let Some(par) = outcome.par {
        result("The autopilot", par.seconds, par.propellant, palette.dim);
    }
    if let Some(best) = context.status.best {
        result("Your best", best.time, best.propellant, palette.dim);
    }
    if is_par_pending {
        panel.colored("The autopilot", "is flying it now", palette.dim);
    }
    let score = if is_par_pending { format::NONE.into() } else { format!("{} of 100", outcome.score()) };
    panel.colored("Score: half for time, half for propellant", score, palette.good);
    if context.status.flown_by_bot {
        panel.pair("A bot flew", "the result is not kept");
    }
    panel.pair("Rewind", if context.status.rewound { "used" } else { "not used" });
    panel.rule();
}
