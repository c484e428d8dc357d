//! What clicks and typing mean to the flight computer.

use glam::DVec2;
use periapse_game::{self as game, CelestialId, Craft, Game, Order, ticks_in};
use periapse_orbits::Burn;

use super::{Request, View};
use crate::Typed;
use crate::assembly::is_berthed;
use crate::hud::MapControl;
use crate::lookup::player_ship;
use crate::map::handles::{Handle, HandleDrag};
use crate::map::{Editor, Field, Manoeuvre, Porkchop};

impl View {
    /// Whether a field is being edited, so that keys should go to [`View::typed`] and nowhere else.
    pub fn is_typing(&self) -> bool {
        self.map.editor.is_some()
    }

    /// Answers a key while a field is being edited.
    pub fn typed(&mut self, key: Typed, game: &Game) -> Vec<Request> {
        let Some(editor) = &mut self.map.editor else { return Vec::new() };
        match key {
            Typed::Character(character) => editor.push(character),
            Typed::Backspace => editor.pop(),
            Typed::Escape => self.map.editor = None,
            Typed::Enter => self.finish_typing(game),
            Typed::Tab => {
                let next = editor.field.next();
                self.finish_typing(game);
                self.map.editor = next.map(Editor::new);
            }
        }
        Vec::new()
    }

    pub(super) fn finish_typing(&mut self, game: &Game) {
        let Some((editor, ship)) = self.map.editor.take().zip(self.planning_ship(game)) else { return };
        let value = match editor.value() {
            Ok(Some(value)) => value,
            Ok(None) => return,
            Err(why) => return self.refuse(&why),
        };
        let plan = &mut self.map.plan;
        match editor.field {
            Field::Altitude => self.map.altitude = Some(value),
            Field::Prograde => plan.change(ship, |burn| Some(Burn { prograde: value, ..burn })),
            Field::Radial => plan.change(ship, |burn| Some(Burn { radial: value, ..burn })),
            Field::Time => plan.change(ship, |burn| {
                let tick = (game.tick() + ticks_in(value)).max(ship.planner().earliest(burn.delta_v()));
                Some(Burn { tick, ..burn })
            }),
        }
    }

    /// Answers a click on the flight computer. `within` is where in the control, from 0 to 1 each way.
    pub(super) fn press(&mut self, control: MapControl, within: DVec2, game: &Game) -> Vec<Request> {
        let ship = self.planning_ship(game);
        let map = &mut self.map;
        match control {
            MapControl::ListFrames => map.is_listing_frames ^= true,
            MapControl::Frame(frame) => {
                (map.frame, map.is_listing_frames, map.wants_fit) = (Some(frame), false, true)
            }
            MapControl::LookAhead => map.look_further(),
            MapControl::Edit(field) => map.editor = Some(Editor::new(field)),
            MapControl::SelectBurn(index) => map.plan.select(index),
            MapControl::DeleteBurn => ship.into_iter().for_each(|ship| map.plan.change(ship, |_| None)),
            MapControl::ClosePorkchop => map.porkchop = None,
            MapControl::WarpTo(tick) => return vec![Request::WarpTo(tick)],
            MapControl::Execute => return self.execute_plan(game),
            MapControl::Clear => {
                map.plan.take();
                (map.porkchop, map.voyage) = (None, None);
                let flying = ship.filter(|ship| !ship.planned_burns().is_empty());
                return flying
                    .map(|ship| Request::Order(Order::new(ship.id(), game::Action::Cancel)))
                    .into_iter()
                    .collect();
            }
            MapControl::Manoeuvre(manoeuvre) => {
                self.try_planning(game, |view, ship| view.add_manoeuvre(game, ship, manoeuvre))
            }
            MapControl::Intercept => self.try_planning(game, |view, ship| {
                let earlier = view
                    .map
                    .porkchop
                    .take()
                    .map_or_else(|| view.map.plan.burns(ship), |porkchop| porkchop.earlier);
                view.map.porkchop = Some(Porkchop::new(ship, earlier)?);
                view.map.voyage = ship.primary().zip(centre_of_target(game, ship)).map(Into::into);
                view.add_intercept(ship)
            }),
            MapControl::Porkchop => self.try_planning(game, |view, ship| {
                view.map.porkchop.iter_mut().for_each(|porkchop| porkchop.choose(within));
                view.add_intercept(ship)
            }),
        }
        Vec::new()
    }

    /// Hands the draft to the autopilot.
    pub(super) fn execute_plan(&mut self, game: &Game) -> Vec<Request> {
        let Some(ship) = self.planning_ship(game) else { return Vec::new() };
        self.map.porkchop = None;
        let mut burns = self.map.plan.take();
        burns.retain(|burn| burn.delta_v() > 0.0);
        let action = if burns.is_empty() { game::Action::Cancel } else { game::Action::Execute(burns) };
        vec![Request::Order(Order::new(ship.id(), action))]
    }

    /// Takes hold of the handle under the pointer, or of a new burn if the path is under it.
    pub(super) fn grab(&mut self, pointer: DVec2, unit: f64, game: &Game) -> Option<HandleDrag> {
        let ship = self.planning_ship(game)?;
        let handle = match self.map.handles.at(pointer) {
            Some(handle) => handle,
            None if self.last.picks.small_at(pointer, unit).is_some() => return None,
            None => {
                let tick = self.map.handles.tick_under(&self.forecaster.forecast()?.path, pointer)?;
                let burn = Burn { tick: tick.max(ship.planner().earliest(0.0)), ..Burn::default() };
                self.map
                    .plan
                    .set(self.map.plan.burns(ship), &[burn])
                    .inspect_err(|why| self.refuse(why))
                    .ok()?;
                Handle::Burn(self.map.plan.selected(ship)?.0)
            }
        };
        if let Handle::Burn(index) = handle {
            self.map.plan.select(index);
        }
        Some(HandleDrag::new(
            ship,
            &self.map.plan.burns(ship),
            self.map.plan.selected(ship)?.0,
            handle,
            pointer,
        ))
    }

    fn planning_ship<'a>(&self, game: &'a Game) -> Option<Craft<'a>> {
        player_ship(game).filter(|_| !self.last.is_playback)
    }

    fn try_planning(&mut self, game: &Game, plan: impl FnOnce(&mut Self, Craft<'_>) -> Result<(), String>) {
        let Some(ship) = self.planning_ship(game) else { return };
        let outcome = match ship.resting_on() {
            Some(_) => Err("Lift off first".into()),
            None if is_berthed(game, ship) => Err("Undock first: {dock}".into()),
            None => plan(self, ship),
        };
        match outcome {
            Ok(()) => self.map.wants_fit = true,
            Err(why) => self.refuse(&why),
        }
    }

    /// Adds a manoeuvre after the burns that are already planned.
    fn add_manoeuvre(&mut self, game: &Game, ship: Craft<'_>, manoeuvre: Manoeuvre) -> Result<(), String> {
        self.map.porkchop = None;
        let earlier = self.map.plan.burns(ship);
        let burns = manoeuvre.burns(ship, &earlier, self.map.altitude(game, ship.object()))?;
        if burns.is_empty() {
            return Err("The orbit is already at that altitude".into());
        }
        self.map.plan.set(earlier, &burns)
    }

    /// Makes the plot's chosen window the plan's last burn.
    fn add_intercept(&mut self, ship: Craft<'_>) -> Result<(), String> {
        let Some(porkchop) = &self.map.porkchop else { return Ok(()) };
        self.map.plan.set(porkchop.earlier.clone(), &[porkchop.burn(ship)?])
    }
}

/// What the ship's target goes round.
fn centre_of_target(game: &Game, ship: Craft<'_>) -> Option<CelestialId> {
    let target = game.object(ship.target()?.object)?;
    target.primary().or_else(|| game.world().ephemeris().parent_of(target.id().celestial()?))
}
