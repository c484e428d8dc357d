//! The keys, and the record of each press.

use periapse_game::{
    Action, Attitude, Controls, Craft, CraftId, Game, GoalView, ObjectId, Order, WeaponKind, ticks_in,
};
use periapse_geometry::wrap_angle;

/// Seconds between two chances to press or release a key.
pub(crate) const BEAT: f64 = 0.1;
const SHIP: CraftId = CraftId(0);

/// One attempt at a mission.
pub(crate) struct Cockpit {
    game: Game,
    /// Each order so far, as a line of a scene file.
    lines: Vec<String>,
}

impl Cockpit {
    pub(crate) fn new(game: Game) -> Self {
        Self { game, lines: Vec::new() }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn into_lines(self) -> Vec<String> {
        self.lines
    }

    /// The ship, for as long as the mission goes on.
    pub(crate) fn ship(&self) -> Option<Craft<'_>> {
        self.game.craft(SHIP).filter(|_| self.game.mission().is_some_and(|mission| !mission.is_over()))
    }

    /// The first goal that has not been met, and its place.
    pub(crate) fn goal(&self) -> Option<(usize, GoalView<'_>)> {
        self.game.mission()?.goals().enumerate().find(|(_, goal)| !goal.met)
    }

    pub(crate) fn wait(&mut self, seconds: f64) {
        self.game.advance_until(self.game.tick() + ticks_in(BEAT) * (seconds / BEAT).round().max(0.0) as u64);
        self.game.take_events();
    }

    /// Holds these keys down. Each axis is -1, 0 or 1.
    pub(crate) fn keys(&mut self, [forward, left, turn]: [i8; 3], fine: bool) {
        let fine = fine && forward > 0;
        let controls = Controls { forward: forward.into(), left: left.into(), turn: turn.into(), fine };
        if self.ship().is_some_and(|ship| ship.controls() != controls) {
            let axes = [("forward", forward), ("left", left), ("turn", turn)]
                .into_iter()
                .filter(|&(_, axis)| axis != 0);
            let keys: String = axes.map(|(name, axis)| format!(", {name} = {axis}")).collect();
            self.give(
                SHIP,
                Action::Controls(controls),
                &format!("\"controls\"{keys}{}", if fine { ", fine = true" } else { "" }),
            );
        }
    }

    pub(crate) fn hold(&mut self, attitude: Attitude) {
        if self
            .ship()
            .is_some_and(|ship| ship.autopilot().and_then(|pilot| pilot.attitude()) != Some(attitude))
        {
            self.give(SHIP, Action::Hold(attitude), &format!("\"hold\", attitude = \"{}\"", attitude.name()));
        }
    }

    pub(crate) fn select(&mut self, target: ObjectId) {
        if self.ship().is_some_and(|ship| ship.target() != Some(target.into())) {
            let words = format!("\"select\", target = {:?}", self.game.name(target).unwrap_or_default());
            self.give(SHIP, Action::Select(Some(target.into())), &words);
        }
    }

    pub(crate) fn undock(&mut self) {
        self.give(SHIP, Action::Undock, "\"undock\"");
    }

    /// Holds the trigger with the railgun armed, or lets it go.
    pub(crate) fn fire(&mut self, on: bool) {
        if on && self.ship().is_some_and(|ship| ship.armed() != Some(WeaponKind::Railgun)) {
            self.give(SHIP, Action::Arm(WeaponKind::Railgun), "\"arm\", weapon = \"railgun\"");
        }
        if self
            .ship()
            .is_some_and(|ship| ship.is_trigger_held() != on && ship.ammunition(WeaponKind::Railgun) > 0)
        {
            self.give(SHIP, Action::Trigger(on), &format!("\"trigger\", on = {on}"));
        }
    }

    fn give(&mut self, craft: CraftId, action: Action, words: &str) {
        let name = self.game.name(craft).unwrap_or_default();
        self.lines.push(format!("{{ at = {:.1}, craft = {name:?}, do = {words} }}", self.game.time()));
        self.game.give(Order::new(craft, action));
    }
}

/// The turning key that brings a ship with a stabiliser to a heading, to within so many radians.
pub(crate) fn turn_key(ship: Craft<'_>, heading: f64, tolerance: f64) -> i8 {
    let (motion, agility) = (ship.motion(), ship.allocator().max_torque(1.0) / ship.assembly().inertia);
    let stops_at = motion.heading + motion.spin * (motion.spin.abs() / (2.0 * agility) + BEAT / 2.0);
    let rate = ship.class().stabiliser_deg_s.map_or(f64::INFINITY, f64::to_radians);
    // One more beat of the key would turn it by about this much.
    let step = (agility * BEAT).min(rate) * BEAT;
    key_for(wrap_angle(heading - stops_at), tolerance.max(0.6 * step))
}

/// The sign of a value, or 0 within a dead band.
pub(crate) fn key_for(value: f64, dead_band: f64) -> i8 {
    i8::from(value > dead_band) - i8::from(value < -dead_band)
}
