//! Carries out what a key means: a change to the view, an order, or a word on why it can be neither.

use periapse_game::{Craft, Game, Order, ticks_in};

use super::{Request, View};
use crate::choice::Choice;
use crate::hud::Verdict;
use crate::lookup::player_ship;
use crate::orders::{Meaning, OrderKey, ViewKey, meaning_of, neighbouring_target};
use crate::{Action, wingmen};

/// With the limit on warp this near, s, a faster warp ends too soon to be seen.
const WARP_HELD: f64 = 15.0;

impl View {
    /// Answers the press of a key. Actions that are not the view's business, such as the flight keys and those
    /// for time and files, give nothing. The flight keys' orders come from [`orders`](crate::orders).
    pub fn command(&mut self, action: Action, game: &Game) -> Vec<Request> {
        self.director.skip_opening();
        match meaning_of(action) {
            Meaning::View(key) => self.press_view_key(key, game).into_iter().collect(),
            Meaning::CycleTarget { forwards } => {
                let site = player_ship(game).and_then(Craft::site).filter(|_| self.picked.is_none());
                let present = site.map(Choice::Site).or(self.target(game).map(Choice::Body));
                self.select(game, neighbouring_target(game, present, forwards))
            }
            Meaning::Order(_) | Meaning::PlanOr(_) | Meaning::Wingmen(_) if self.last.is_playback => {
                Vec::new()
            }
            Meaning::Wingmen(order) => self.give(order.orders(game, self.toggles.wingman)),
            Meaning::PlanOr(_) if self.map.computer.plan.draft().is_some() => self.execute_plan(game),
            Meaning::Order(key) | Meaning::PlanOr(key) => self.press_order_key(key, game),
            Meaning::Flight(_) | Meaning::App => Vec::new(),
        }
    }

    /// Closes whatever lies over the flight, such as the help page or the map. Returns whether there was anything.
    /// On the map, it first stops the flight computer if that is working.
    pub fn close(&mut self) -> bool {
        if self.map.is_open && !self.toggles.help {
            if !self.map.computer.stop() {
                self.map.toggle(&self.camera);
            }
            return true;
        }
        std::mem::take(&mut self.toggles.help)
    }

    pub(super) fn press_order_key(&mut self, key: OrderKey, game: &Game) -> Vec<Request> {
        self.give(key.orders(game))
    }

    fn give(&mut self, orders: Result<Vec<Order>, &str>) -> Vec<Request> {
        let orders = orders.inspect_err(|why| self.refuse(why)).unwrap_or_default();
        orders.into_iter().map(Request::Order).collect()
    }

    fn press_view_key(&mut self, key: ViewKey, game: &Game) -> Option<Request> {
        match key {
            ViewKey::FollowShip => self.go_home(game),
            ViewKey::FollowStation => self.follow_station(game),
            ViewKey::ToggleFollow if self.camera().followed().is_some() => self.camera_mut().set_free(),
            ViewKey::ToggleFollow => self.follow_subject(game),
            ViewKey::TogglePath => self.toggles.path ^= true,
            ViewKey::TogglePorts => self.toggles.ports ^= true,
            ViewKey::ToggleMap if game.scenario().rules.wrap.is_some() => {}
            ViewKey::ToggleMap => self.map.toggle(&self.camera),
            ViewKey::ToggleMissiles => self.toggles.missiles ^= true,
            ViewKey::ToggleHelp => self.toggles.help ^= true,
            ViewKey::ToggleDiagnostics => self.toggles.diagnostics ^= true,
            ViewKey::ExplainWarpLimit => self.explain_warp_limit(game),
            ViewKey::NextWingman => self.toggles.wingman = wingmen::after(game, self.toggles.wingman),
            ViewKey::TakeOver if self.last.is_playback => return Some(Request::TakeOver),
            ViewKey::TakeOver => self.toggles.read_verdict = Verdict::of(game),
        }
        None
    }

    fn explain_warp_limit(&mut self, game: &Game) {
        if self.warp_limit(game).is_some_and(|limit| limit < game.tick() + ticks_in(WARP_HELD)) {
            self.refuse("Warp drops shortly before an entry, an impact, an arrival or a burn");
        }
    }
}
