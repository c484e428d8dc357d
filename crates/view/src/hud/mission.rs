//! A mission's prompts, goals and debrief.

use periapse_game::Outcome;

use super::header::{announce, say, ways_on};
use super::{Column, End, Layout, Sheet};
use crate::format;
use crate::lens::ramp;
use crate::sight::Sight;

/// How long the briefing stays, in real seconds.
const BRIEFING_TIME: f64 = 25.0;

/// Returns whether there is a mission, whose prompts then take the place of other advice.
pub(super) fn prompt(layout: &mut Layout<'_>, sight: &Sight<'_>) -> bool {
    let Some(mission) = sight.game.mission() else { return false };
    let palette = sight.theme.palette;
    if let Some(prompt) = mission.prompt().filter(|_| sight.status.playback.is_none()) {
        layout.skip(Column::Middle, End::Top, 4.0);
        layout.say(End::Top, &sight.keys.fill(prompt), sight.theme.text(11.0, palette.caution));
    }
    let strength = ramp(sight.age, BRIEFING_TIME, BRIEFING_TIME - 1.0);
    let is_early = strength > 0.0 && !sight.is_map && !mission.goals().any(|goal| goal.met);
    if let Some(briefing) = mission.briefing().filter(|_| is_early) {
        say(layout, sight, &sight.keys.fill(briefing), palette.dim.fade(strength));
    }
    true
}

pub(super) fn goals(layout: &mut Layout<'_>, sight: &Sight<'_>) {
    let Some(mission) = sight.game.mission() else { return };
    let palette = sight.theme.palette;
    let mut sheet = Sheet::new(sight.theme, "Goals");
    for goal in mission.goals() {
        let (sign, color) = match (goal.met, goal.current) {
            (true, _) => ('✓', palette.good),
            (_, true) => ('▷', palette.text),
            _ => ('○', palette.dim),
        };
        sheet.item(sign, sight.keys.fill(goal.text), color);
    }
    if let Some(seconds) = mission.time_left() {
        sheet.pair("Time left", format::duration(seconds));
    }
    if let Some(kilograms) = mission.propellant_left() {
        sheet.pair("May still burn", format::mass(kilograms));
    }
    sheet.rule();
    sheet.note(sight.keys.fill("{help} lists the keys"), palette.dim);
    layout.side_panel(&sheet);
}

/// Returns whether the mission is over, and so has a debrief.
pub(super) fn debrief(layout: &mut Layout<'_>, sight: &Sight<'_>) -> bool {
    let Some(outcome) = sight.game.mission().and_then(|mission| mission.outcome()) else { return false };
    let palette = sight.theme.palette;
    let mut sheet = Sheet::new(sight.theme, "Debrief");
    let (title, color) = if let Some(reason) = &outcome.failure {
        sheet.note(format::sentence(reason), palette.text);
        sheet.rule();
        ("MISSION FAILED", palette.danger)
    } else {
        results(&mut sheet, sight, &outcome);
        if sight.status.has_next_mission {
            sheet.colored("Next mission", sight.keys.fill("{take_over}"), palette.accent);
        }
        ("MISSION COMPLETE", palette.good)
    };
    ways_on(&mut sheet, sight);
    announce(layout, sight, title, color, &sheet);
    true
}

fn results(sheet: &mut Sheet, sight: &Sight<'_>, outcome: &Outcome) {
    let palette = sight.theme.palette;
    if let Some(lesson) = sight.game.scenario().mission.as_ref().and_then(|mission| mission.debrief.as_ref())
    {
        sheet.note(sight.keys.fill(lesson), palette.text);
        sheet.rule();
    }
    let mut result = |whose: &str, seconds: f64, propellant: f64, color| {
        sheet.colored(
            whose,
            format!("{},  {} burnt", format::duration(seconds), format::mass(propellant)),
            color,
        );
    };
    result("You", outcome.seconds, outcome.propellant, palette.text);
    if let Some(par) = outcome.par {
        result("The autopilot", par.seconds, par.propellant, palette.dim);
    }
    if let Some(best) = sight.status.best {
        result("Your best", best.time, best.propellant, palette.dim);
    }
    sheet.colored(
        "Score: half for time, half for propellant",
        format!("{} of 100", outcome.score()),
        palette.good,
    );
    sheet.pair("Rewind", if sight.status.rewound { "used" } else { "not used" });
    sheet.rule();
}
