//! The announcement that ends a flight or a mission.

use glam::dvec2;
use periapse_canvas::{Align, Color};
use periapse_game::{CraftId, Game};

use super::{Column, End, Layout, Panel};
use crate::context::DrawContext;
use crate::course;
use crate::lookup::name_of;
use crate::messages::Messages;

pub(crate) struct Ending {
    pub(super) title: &'static str,
    pub(super) color: Color,
    pub(super) panel: Panel,
}

impl Ending {
    /// Draws it at the top of a column.
    pub(super) fn draw(&self, layout: &mut Layout<'_>, context: &DrawContext<'_>, column: Column) {
        // A medal's name is short, and is what the run was for.
        let size = if course::is_run_over(context.game) { 24.0 } else { 16.0 };
        let style = context.theme.text(size, self.color).tracked(2.0 * context.theme.unit);
        layout.skip(column, End::Top, 14.0);
        if let Some(row) = layout.take(column, End::Top, style.line_height()) {
            layout.write(dvec2(row.centre().x, row.min.y), self.title, style.aligned(Align::Centre));
        }
        layout.skip(column, End::Top, 12.0);
        layout.card(column, &self.panel);
    }
}

/// How a fight that no mission judges has come out. It is read from the game, so it outlasts a save and heeds a rewind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Victory,
    /// The enemy has destroyed that station.
    Defeat(CraftId),
}

impl Verdict {
    pub(crate) fn of(game: &Game) -> Option<Self> {
        let player = game.player().filter(|_| game.mission().is_none() && game.annex().is_none())?;
        let is_destroyed = |id: CraftId| game.craft(id).is_none() && !game.was_removed(id);
        let (enemies, friends): (Vec<_>, Vec<_>) =
            game.craft_ids().partition(|&id| game.are_enemies(id, player));
        let is_station = |id: CraftId| {
            let scenario = game.scenario();
            scenario
                .craft
                .get(id.index())
                .and_then(|spec| scenario.classes.get(&spec.class))
                .is_some_and(|class| class.station)
        };
        if enemies.iter().any(|&id| game.craft(id).is_some()) {
            friends.into_iter().find(|&id| is_station(id) && is_destroyed(id)).map(Self::Defeat)
        } else {
            enemies.into_iter().any(is_destroyed).then_some(Self::Victory)
        }
    }
}

/// Says so if the flight has come to an end, well or badly. A fight's verdict stays until it has been `read`.
pub(super) fn of_flight(
    context: &DrawContext<'_>,
    messages: &Messages,
    read: Option<Verdict>,
) -> Option<Ending> {
    let (game, palette) = (context.game, context.theme.palette);
    let (title, color, story) = match (game.halted_by(), game.player()) {
        // A ship that has done its work may well be on its way to the ground.
        (None, _)
            if context.status.company.is_some_and(|it| it.verdict.is_some_and(|(_, is_done)| is_done)) =>
        {
            None
        }
        (Some([a, b]), _) => {
            let story = format!(
                "{} and {} have touched, and time goes no further.",
                name_of(game, a),
                name_of(game, b)
            );
            Some(("WORLDS COLLIDE", palette.danger, story))
        }
        (_, Some(player)) if game.was_removed(player) => {
            Some(("NO SHIP", palette.caution, format!("{} has left the flight.", name_of(game, player))))
        }
        (_, Some(player)) if context.ship.is_none() => {
            let story = format!(
                "{} was destroyed. {}",
                name_of(game, player),
                messages.loss(player).unwrap_or_default()
            );
            Some(("SHIP LOST", palette.danger, story))
        }
        _ => Verdict::of(game).filter(|&verdict| Some(verdict) != read).map(|verdict| match verdict {
            Verdict::Victory => ("VICTORY", palette.good, "No hostile craft is left.".into()),
            Verdict::Defeat(station) => {
                ("DEFEAT", palette.danger, format!("{} has been destroyed.", name_of(game, station)))
            }
        }),
    }?;
    let mut panel = Panel::new(context.theme, "What now");
    panel.note(story, palette.text);
    panel.rule();
    if context.ship.is_some() && game.halted_by().is_none() && context.status.playback.is_none() {
        panel.colored("Fly on", context.keys.fill("{take_over}"), palette.accent);
    }
    ending_keys(&mut panel, context);
    Some(Ending { title, color, panel })
}

/// The keys that lead on from the end of a flight.
pub(super) fn ending_keys(panel: &mut Panel, context: &DrawContext<'_>) {
    let mut offer =
        |what: &str, how: &str| panel.colored(what, context.keys.fill(how), context.theme.palette.accent);
    if context.status.company.is_some() {
        offer("To the office", "{take_over}");
        return offer("Go back in time", "hold {rewind}");
    }
    if context.ship.is_none() && context.game.next_ship().is_some() {
        offer("Fly another ship", "{next_craft}");
    }
    if context.status.is_test_flight {
        offer("Back to the shipyard", "{shipyard}");
    }
    offer("Go back in time", "hold {rewind}");
    let is_decided = context.game.mission().is_some_and(|mission| mission.is_over());
    offer("Start again", if is_decided { "{restart}" } else { "hold {restart}" });
    offer("Menu", "{menu}");
}
