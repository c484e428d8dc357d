//! What clicks and typing mean to the flight computer.

use glam::DVec2;
use periapse_game::{self as game, CelestialId, Craft, Game, Order, Tour, ticks_in};
use periapse_orbits::Burn;

use super::{Request, View};
use crate::Typed;
use crate::assembly::is_berthed;
use crate::hud::MapControl;
use crate::map::{Computer, Editor, Field, News, Sheet};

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
            _ => {}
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
        let plan = &mut self.map.computer.plan;
        match editor.field {
            Field::Altitude => self.map.altitude = Some(value),
            Field::PassHeight => {
                let target = ship.target().and_then(|target| target.object.celestial());
                self.map.computer.flyby.height = target.map(|id| (id, value));
            }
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
            MapControl::SelectBurn(index) => map.computer.plan.select(index),
            MapControl::DeleteBurn => {
                ship.into_iter().for_each(|ship| map.computer.plan.change(ship, |_| None))
            }
            MapControl::CloseSheet => map.computer.close_sheet(),
            MapControl::WarpTo(tick) => return vec![Request::WarpTo(tick)],
            MapControl::Execute => return self.execute_plan(game),
            MapControl::Clear => {
                map.computer.plan.take();
                map.computer.close_sheet();
                map.voyage = None;
                let flying = ship.filter(|ship| !ship.planned_burns().is_empty());
                return flying
                    .map(|ship| Request::Order(Order::new(ship.id(), game::Action::Cancel)))
                    .into_iter()
                    .collect();
            }
            MapControl::OtherSide => map.computer.flyby.clockwise ^= true,
            MapControl::NextStep => map.step = map.step.next(),
            MapControl::TogglePlot => (map.shows_plot, map.wants_fit) = (!map.shows_plot, true),
            MapControl::Nudge(field, steps) => self.nudge(field, steps, game),
            MapControl::Move(change) => {
                self.start(game, |computer, ship| computer.move_burn(game, ship, change))
            }
            MapControl::Manoeuvre(manoeuvre) => {
                let altitude = ship.map_or(0.0, |ship| map.altitude(game, ship.object()));
                self.start(game, |computer, ship| computer.add(game, ship, manoeuvre, altitude))
            }
            MapControl::Entry => self.ask(game, |computer, ship| computer.add_entry(game, ship)),
            MapControl::Intercept => self.start(game, |computer, ship| computer.offer_intercepts(game, ship)),
            MapControl::Routes => self.start(game, |computer, ship| computer.offer_routes(game, ship)),
            MapControl::Choose(row) => self.choose(row, game),
            MapControl::Porkchop => self.ask(game, |computer, ship| {
                computer.choose_intercept(game, ship, |intercept| intercept.pick(within))
            }),
            MapControl::FlyRoute => return self.fly_route(game),
        }
        Vec::new()
    }

    /// Hands the draft to the autopilot.
    pub(super) fn execute_plan(&mut self, game: &Game) -> Vec<Request> {
        let Some(ship) = self.planning_ship(game) else { return Vec::new() };
        self.map.computer.close_sheet();
        let mut burns = self.map.computer.plan.take();
        burns.retain(|burn| burn.delta_v() > 0.0);
        let action = if burns.is_empty() { game::Action::Cancel } else { game::Action::Execute(burns) };
        vec![Request::Order(Order::new(ship.id(), action))]
    }

    /// Takes what the flight computer has worked out since the last frame.
    pub(super) fn collect_planning(&mut self, game: &Game, elapsed: f64) {
        let Some(ship) = self.planning_ship(game) else { return self.map.computer.close_sheet() };
        for news in self.map.computer.collect(game, ship, elapsed) {
            // The way to a target is seen best round what that goes round, unless the ship is there already.
            let is_there = ship.target().map(|target| target.object) == ship.primary().map(Into::into);
            if news == Ok(News::WayToTarget) && !is_there {
                self.map.voyage = ship.primary().zip(centre_of_target(game, ship)).map(Into::into);
            }
            match news {
                Ok(_) => self.map.wants_fit = true,
                Err(why) => self.refuse(&why),
            }
        }
        self.catch_up_with_drag(game, elapsed == 0.0);
    }

    /// Puts a question to the flight computer, if the ship is free to fly the answer.
    fn ask(&mut self, game: &Game, question: impl FnOnce(&mut Computer, Craft<'_>) -> Result<(), String>) {
        let Some(ship) = self.planning_ship(game) else { return };
        let asked = match ship.resting_on() {
            Some(_) => Err("Lift off first".into()),
            None if is_berthed(game, ship) => Err("Undock first: {dock}".into()),
            None => question(&mut self.map.computer, ship),
        };
        if let Err(why) = asked {
            self.refuse(&why);
        }
    }

    /// The same for a question that cannot be refused out of hand.
    fn start(&mut self, game: &Game, question: impl FnOnce(&mut Computer, Craft<'_>)) {
        self.ask(game, |computer, ship| {
            question(computer, ship);
            Ok(())
        });
    }

    fn choose(&mut self, row: usize, game: &Game) {
        self.map.wants_fit = true;
        match &mut self.map.computer.sheet {
            // The row was on the last picture, and the sheet may have changed since.
            Some(Sheet::Routes(routes)) => routes.chosen = row.min(routes.routes.len() - 1),
            _ => self.ask(game, |computer, ship| {
                computer.choose_intercept(game, ship, |intercept| {
                    intercept.chosen = row.min(intercept.offers.len() - 1)
                })
            }),
        }
    }

    /// Hands the chosen route to the autopilot, in place of any plan.
    fn fly_route(&mut self, game: &Game) -> Vec<Request> {
        let (Some(ship), Some(Sheet::Routes(routes))) = (self.planning_ship(game), &self.map.computer.sheet)
        else {
            return Vec::new();
        };
        let tour = Tour::Along(Box::new(routes.route().clone()));
        self.map.computer.close_sheet();
        self.map.computer.plan.take();
        self.map.wants_fit = true;
        vec![Request::Order(Order::new(ship.id(), game::Action::Tour(tour)))]
    }
}

/// What the ship's target goes round.
fn centre_of_target(game: &Game, ship: Craft<'_>) -> Option<CelestialId> {
    let target = game.object(ship.target()?.object)?;
    target.primary().or_else(|| game.world().ephemeris().parent_of(target.id().celestial()?))
}
