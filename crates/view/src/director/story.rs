//! What has lately happened that the camera should show.

use glam::DVec2;
use periapse_game::{CelestialId, Craft, CraftId, Event, EventKind, Game};
use periapse_orbits::State;

use crate::lookup::{is_star, newest_wreck, player_ship};
use crate::vessel::is_players;

/// How long the camera stays on each kind of moment, in real seconds.
const OPENING_TIME: f64 = 3.0;
const KILL_TIME: f64 = 4.0;
const PARTING_TIME: f64 = 6.0;
/// Under warp a moment is over sooner: after so many seconds of the game's.
const LONGEST_MOMENT: f64 = 30.0;

#[derive(Clone, Debug)]
pub(super) enum Moment {
    /// The flight begins by a planet with rings.
    Opening(CelestialId),
    /// An enemy was destroyed. Its wreck then had this state, against the ship.
    Kill(State),
    /// These stages were dropped.
    Parting(Vec<CraftId>),
    /// A parachute opened or tore.
    Canopy,
}

#[derive(Default)]
pub(super) struct Story {
    /// With the view's age at which it ends, and the game's time at which it began.
    moment: Option<(Moment, f64, f64)>,
    /// The ship and its primary, as last seen.
    whereabouts: Option<(CraftId, Option<CelestialId>)>,
    /// The world that the ship has come to, or climbed from, in this flight.
    pub reached: Option<CelestialId>,
}

impl Story {
    pub(super) fn at_start_of(game: &Game) -> Self {
        let has_rings = |id: &CelestialId| {
            game.object(*id).and_then(|body| body.appearance()).is_some_and(|look| !look.rings.is_empty())
        };
        // Nobody wants to admire the view while being shot at, or against the clock.
        let is_at_leisure = |ship: &Craft<'_>| {
            game.tick() == 0
                && game.mission().is_none()
                && !game.fleet().any(|craft| craft.is_enemy_of(ship.id()))
        };
        let ringed =
            player_ship(game).filter(is_at_leisure).and_then(|ship| ship.primary()).filter(has_rings);
        let mut story =
            Self { moment: ringed.map(|id| (Moment::Opening(id), OPENING_TIME, 0.0)), ..Self::default() };
        story.follow(game, 0.0);
        story
    }

    /// `age` is the view's, in real seconds.
    pub(super) fn observe(&mut self, game: &Game, event: &Event, age: f64) {
        let Some(ship) = player_ship(game) else { return };
        let (moment, lasts) = match event.kind {
            EventKind::Destroyed { craft, .. } if ship.is_enemy_of(craft) => {
                let Some(wreck) = newest_wreck(game) else { return };
                (Moment::Kill(wreck - State::from(ship.motion())), KILL_TIME)
            }
            EventKind::Staged { craft, ref dropped, .. } if craft == ship.id() && !dropped.is_empty() => {
                (Moment::Parting(dropped.clone()), PARTING_TIME)
            }
            EventKind::ParachuteOpened { craft, .. } | EventKind::ParachuteTorn { craft, .. }
                if is_players(game, craft.into()) =>
            {
                (Moment::Canopy, PARTING_TIME)
            }
            _ => return,
        };
        self.moment = Some((moment, age + lasts, periapse_game::seconds_in(event.tick)));
    }

    /// Notes where the ship has got to, and lets a moment pass.
    pub(super) fn follow(&mut self, game: &Game, age: f64) {
        let ship = player_ship(game);
        let now = ship.map(|ship| (ship.id(), ship.primary()));
        match (std::mem::replace(&mut self.whereabouts, now), now) {
            (before, now) if before == now => {}
            (Some((before, _)), Some((ship, primary))) if before == ship => {
                // Out among the planets, the star is no place that one has arrived at.
                self.reached = primary.filter(|&id| !is_star(game, id));
            }
            (None, _) => {}
            _ => (self.reached, self.moment) = (None, None),
        }
        self.moment.take_if(|(_, ends, began)| {
            age > *ends || !(0.0..LONGEST_MOMENT).contains(&(game.time() - *began))
        });
        if ship.is_some_and(|ship| !ship.controls().is_neutral() || ship.thrust_acceleration() != DVec2::ZERO)
        {
            self.skip_opening();
        }
    }

    pub(super) fn skip_opening(&mut self) {
        self.moment.take_if(|(moment, ..)| matches!(moment, Moment::Opening(_)));
    }

    /// The moment that is being shown, and the game's time at which it began.
    pub(super) fn moment(&self) -> Option<(&Moment, f64)> {
        self.moment.as_ref().map(|(moment, _, began)| (moment, *began))
    }
}
