//! A challenge's stopwatch, its gaps to the ghosts, and its result.

use periapse_game::{Challenge, Medal, MissionView, Ranking, Split, seconds_in};

use super::ending::Ending;
use super::header::{score, write_line};
use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::{Rival, course, format};

/// The most runs that the result lists beside this one.
const MOST_LISTED: usize = 4;
/// The seconds for which a gap is shown after its goal. Later it may no longer be true.
const GAP_TIME: f64 = 6.0;

pub(super) fn header(
    layout: &mut Layout<'_>,
    context: &DrawContext<'_>,
    mission: MissionView<'_>,
    challenge: Challenge,
) {
    let (palette, ranking, race) = (context.theme.palette, challenge.ranking, context.status.race);
    let outcome = mission.outcome_without_par();
    let figure =
        ranking.choose(outcome.map_or(context.game.time(), |outcome| outcome.seconds), mission.burnt());
    let within_reach = challenge.limits().filter(|&(_, most)| figure <= most);
    let medals: Vec<_> = within_reach
        .map(|(medal, most)| format!("{} {}", medal.name(), format::figure(ranking, most)))
        .collect();
    score(layout, context, &format::figure(ranking, figure), &medals.join("   ·   "));

    if let Some(why) = practice(context, mission) {
        write_line(layout, context, &format!("PRACTICE: {why}"), palette.caution);
    }
    if race.is_waiting {
        layout.skip(Column::Middle, End::Top, 4.0);
        layout.write_centred(
            End::Top,
            "READY. The run starts with your first key.",
            context.theme.text(11.0, palette.good),
        );
    }
    let is_on_course = !mission.is_over() && !course::is_gate_astern(context.game);
    // Goals that go in any order are compared by how many have been met.
    let Some((count, split)) = mission
        .splits()
        .iter()
        .enumerate()
        .next_back()
        .filter(|(_, split)| is_on_course && context.game.time() < seconds_in(split.tick) + GAP_TIME)
    else {
        return;
    };
    let at = |split: &Split| ranking.choose(seconds_in(split.tick), split.propellant);
    for (rival, theirs) in race.rivals.iter().filter_map(|rival| Some((rival, rival.splits.get(count)?))) {
        let gap = at(split) - at(theirs);
        let (sign, color) = if gap > 0.0 { ('+', palette.caution) } else { ('−', palette.good) };
        write_line(
            layout,
            context,
            &format!("{sign}{} against {}", format::figure(ranking, gap.abs()), rival.name),
            color,
        );
    }
}

/// Why this run is ranked apart, if it is.
fn practice(context: &DrawContext<'_>, mission: MissionView<'_>) -> Option<&'static str> {
    let status = context.status;
    let causes = [
        (mission.is_assisted(), "an autopilot has flown"),
        (status.flown_by_bot, "a bot has flown"),
        (status.rewound, "time was run back"),
        (status.race.is_resumed, "taken up from a save"),
    ];
    causes.into_iter().find(|&(holds, _)| holds).map(|(_, why)| why)
}

pub(super) fn ending(context: &DrawContext<'_>) -> Option<Ending> {
    let (palette, mission) = (context.theme.palette, context.game.mission()?);
    let (challenge, outcome) = mission.challenge().zip(mission.outcome_without_par())?;
    let mut panel =
        Panel::new(context.theme, context.game.scenario().title.as_deref().unwrap_or("Challenge"));
    let figure = challenge.figure_of(&outcome);
    let (title, color) = match figure.map(|figure| challenge.medal_for(figure)) {
        None => ("FAILED", palette.danger),
        Some(_) if practice(context, mission).is_some() => ("PRACTICE RUN", palette.caution),
        Some(Some(medal @ Medal::Gold)) => ("GOLD", course::medal_color(palette, medal)),
        Some(Some(medal @ Medal::Silver)) => ("SILVER", course::medal_color(palette, medal)),
        Some(Some(medal)) => ("BRONZE", course::medal_color(palette, medal)),
        Some(None) => ("FINISHED", palette.accent),
    };
    match figure {
        Some(figure) => results(&mut panel, context, mission, challenge, figure),
        None => {
            panel.note(format::sentence(outcome.failure.as_deref().unwrap_or_default()), palette.text);
            mission.briefing().into_iter().for_each(|tip| panel.note(context.keys.fill(tip), palette.dim));
        }
    }
    panel.rule();
    let mut offer = |what: &str, how: &str| panel.colored(what, context.keys.fill(how), palette.accent);
    offer(if context.status.playback.is_some() { "Fly it yourself" } else { "Try again" }, "{restart}");
    if figure.is_some() && context.status.has_next_mission {
        offer("Next challenge", "{take_over}");
    }
    offer("Menu", "{menu}");
    Some(Ending { title, color, panel })
}

fn results(
    panel: &mut Panel,
    context: &DrawContext<'_>,
    mission: MissionView<'_>,
    challenge: Challenge,
    figure: f64,
) {
    let (palette, ranking, rivals) = (context.theme.palette, challenge.ranking, context.status.race.rivals);
    let is_best = rivals.iter().filter(|rival| rival.is_own).all(|best| figure < best.figure);
    let label = match practice(context, mission) {
        Some(_) => "This run, ranked apart",
        None if is_best && context.status.playback.is_none() => "This run, your best yet",
        None => "This run",
    };
    let (ahead, behind) = rivals.split_at(rivals.partition_point(|rival| rival.figure <= figure));
    let ahead = &ahead[ahead.len().saturating_sub(MOST_LISTED - behind.len().min(1))..];
    let list = |panel: &mut Panel, rivals: &[Rival<'_>], ranking: Ranking| {
        for rival in rivals {
            let name = if rival.is_own && is_best {
                "Your best before".into()
            } else {
                format::sentence(rival.name)
            };
            panel.colored(&name, format::figure(ranking, rival.figure), palette.dim);
        }
    };
    list(panel, ahead, ranking);
    panel.colored(label, format::figure(ranking, figure), palette.good);
    list(panel, &behind[..behind.len().min(MOST_LISTED - ahead.len())], ranking);
    if let Some((medal, most)) = challenge.limits().rfind(|&(_, most)| figure > most) {
        let gap = format::figure(ranking, figure - most);
        panel.colored(&format!("For {}", medal.name()), format!("{gap} less"), palette.target);
    }
    if let Some(tip) = context.game.scenario().mission.as_ref().and_then(|mission| mission.debrief.as_ref()) {
        panel.rule();
        panel.note(context.keys.fill(tip), palette.text);
    }
}
