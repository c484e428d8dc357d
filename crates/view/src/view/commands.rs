//! What a key means: a change to the view, an order, or a word on why it can be neither.

use glam::DVec2;
use periapse_game::{
    self as game, Attitude, Autopilot, Craft, Game, Kind, Object, ObjectId, Order, Target, Task, WeaponKind,
    ticks_in,
};

use super::{NOTICE, Request, View};
use crate::Action;
use crate::messages::Tone;
use crate::sight::{ground_near, is_visiting};

/// How fast held keys move the camera, in screen heights a real second.
const PAN_RATE: f64 = 0.9;
/// How many times held keys magnify the view in a real second.
const ZOOM_RATE: f64 = 12.0;
/// A body that is to be followed fills no more of the view than this, and no less than the second.
const FOLLOWED_SHARE: [f64; 2] = [0.6, 0.04];
/// How many of the nearest rocks cycling visits, in a ship that can shoot them.
const ROCKS_CYCLED: usize = 3;
/// With the limit on warp this near, s, a faster warp ends too soon to be seen.
const WARP_HELD: f64 = 15.0;

const NO_TARGET: &str = "Select a target first: click it, or press {next_target}";

impl View {
    /// Answers the press of a key. Actions that are not the view's business, such as the flight keys and those
    /// for time and files, give nothing.
    pub fn command(&mut self, action: Action, game: &Game) -> Vec<Request> {
        let toggles = &mut self.toggles;
        match action {
            Action::Path => toggles.path ^= true,
            Action::Ports => toggles.ports ^= true,
            Action::Missiles => toggles.missiles ^= true,
            Action::Diagnostics => toggles.diagnostics ^= true,
            Action::Help => toggles.help ^= true,
            Action::Map if game.scenario().rules.wrap.is_none() => self.map.toggle(&self.camera),
            Action::FollowShip | Action::FollowStation | Action::ToggleFollow => {
                self.change_camera(action, game)
            }
            Action::NextTarget | Action::PreviousTarget => {
                return self.select(game, self.neighbouring_target(game, action == Action::NextTarget));
            }
            Action::Faster
                if self.warp_limit(game).is_some_and(|limit| limit < game.tick() + ticks_in(WARP_HELD)) =>
            {
                self.refuse(&format!("Warp drops {NOTICE} s before an impact, an arrival or a drafted burn"));
            }
            Action::TakeOver if self.last.is_playback => return vec![Request::TakeOver],
            _ if self.last.is_playback => {}
            Action::Autopilot if self.map.plan.draft().is_some() => return self.execute_plan(game),
            _ => match order_for(action, game) {
                Ok(order) => {
                    let first = order.as_ref().and_then(|order| keep_host_in_view(order, game));
                    return first.into_iter().chain(order).map(Request::Order).collect();
                }
                Err(why) => self.refuse(why),
            },
        }
        Vec::new()
    }

    /// Moves the camera as held keys or a stick ask. `pan` has y up, and it and `zoom` run from -1 to 1.
    pub fn move_camera(&mut self, pan: DVec2, zoom: f64, real_seconds: f64) {
        if pan != DVec2::ZERO {
            let pixels = PAN_RATE * self.last.lens.area.size().y * real_seconds;
            self.camera_mut().drag(DVec2::new(-pan.x, pan.y) * pixels);
        }
        if zoom != 0.0 {
            self.magnify(ZOOM_RATE.powf(zoom * real_seconds), None);
        }
    }

    /// Closes whatever lies over the flight, such as the help page or the map. Returns whether there was anything.
    pub fn close(&mut self) -> bool {
        if self.map.is_open && !self.toggles.help {
            self.map.toggle(&self.camera);
            return true;
        }
        std::mem::take(&mut self.toggles.help)
    }

    pub(super) fn refuse(&mut self, why: &str) {
        self.messages.tell(self.keys.fill(why), Tone::Bad, self.age);
    }

    pub(super) fn select(&mut self, game: &Game, target: Option<Target>) -> Vec<Request> {
        match self.craft(game).filter(|_| !self.last.is_playback) {
            Some(ship) => vec![Request::Order(Order::new(ship, game::Action::Select(target)))],
            None => {
                self.picked = target;
                Vec::new()
            }
        }
    }

    /// Follows a body. A view from close by is resized to suit it; one of whole orbits is left as it is.
    pub(super) fn look_at(&mut self, game: &Game, body: Object<'_>) {
        let before =
            self.camera.followed().and_then(|id| game.object(id)).map_or(body.radius(), Object::radius);
        let span = self.camera.zoom.span();
        if span < 2.0 * before.max(body.radius()) / FOLLOWED_SHARE[1] && body.round().is_none() {
            let [least, most] = FOLLOWED_SHARE.map(|share| 2.0 * body.radius() / share);
            self.camera.zoom.ease_to(span.clamp(least, most));
        }
        self.camera.follow(body.id());
        self.map.camera.follow(body.id());
    }

    fn change_camera(&mut self, action: Action, game: &Game) {
        let subject = self.subject(game);
        let here = subject.map_or(self.last.lens.centre, |subject| subject.motion().position);
        let target = || game.object(self.target(game)?.object);
        let body = match action {
            Action::ToggleFollow if self.camera().followed().is_some() => {
                return self.camera_mut().set_free();
            }
            Action::FollowStation => {
                let stations = game.fleet().filter(|craft| craft.class().station).map(Craft::object);
                let distance = |station: &Object<'_>| station.motion().position.distance(here);
                stations.min_by(|a, b| distance(a).total_cmp(&distance(b))).or_else(target)
            }
            _ => subject,
        };
        match body {
            Some(body) => self.look_at(game, body),
            None => self.refuse("There is nothing to follow"),
        }
    }

    /// The next or the previous enemy in a fight. Otherwise it cycles through everything, and "no target" too.
    fn neighbouring_target(&self, game: &Game, forwards: bool) -> Option<Target> {
        let present = self.target(game);
        let mut cycle: Vec<_> = enemies(game).map(Some).collect();
        if cycle.is_empty() {
            cycle = targets(game, present).into_iter().map(Some).chain([None]).collect();
        }
        if !forwards {
            cycle.reverse();
        }
        let place = cycle.iter().position(|&target| target == present).map_or(0, |place| place + 1);
        cycle[place % cycle.len()]
    }
}

/// The enemies that the player's ship can see, if it is armed.
fn enemies(game: &Game) -> impl Iterator<Item = Target> {
    let ship = game.player().and_then(|id| game.craft(id)).filter(|ship| ship.armed().is_some());
    let is_seen = move |craft: &Craft<'_>| {
        ship.is_some_and(|ship| craft.is_enemy_of(ship.id()) && ship.detects(craft.object()))
    };
    game.fleet().filter(is_seen).map(|craft| craft.object().id().into())
}

/// What can be cycled through: enemies, other craft with the free ports of a near one, rocks, and celestials.
fn targets(game: &Game, present: Option<Target>) -> Vec<Target> {
    let Some(ship) = game.player().and_then(|id| game.craft(id)) else {
        return game.named_objects().map(|object| object.id().into()).collect();
    };
    let is_enemy = |craft: &Craft<'_>| craft.is_enemy_of(ship.id());
    let mut others: Vec<_> = game.fleet().filter(|craft| craft.id() != ship.id()).collect();
    others.retain(|craft| !is_enemy(craft) || ship.detects(craft.object()));
    others.sort_by_key(|craft| !is_enemy(craft));

    let mut cycle = Vec::new();
    for craft in others {
        let object = craft.object().id();
        cycle.push(object.into());
        if ship.reference() == Some(object) && craft.class().station && !is_enemy(&craft) {
            let offered = craft.ports().filter(|port| port.offer_to(ship).is_some());
            cycle.extend(offered.map(|port| Target { object, port: Some(port.id().index) }));
        }
    }
    let named_rocks = game.named_objects().filter(|object| object.kind() == Kind::Rock).map(Object::id);
    let celestials = game.celestials().map(Object::id);
    cycle.extend(named_rocks.chain(nearest_rocks(game, ship)).chain(celestials).map(Target::from));
    cycle.extend(present.filter(|present| !cycle.contains(present)));
    cycle
}

fn nearest_rocks(game: &Game, ship: Craft<'_>) -> Vec<ObjectId> {
    let Some(radar) = ship.class().radar else { return Vec::new() };
    let mut rocks = Vec::new();
    game.for_each_near(ship.motion().position, radar.lock, |object| {
        if object.kind() == Kind::Rock && object.name().is_none() && ship.can_lock(object) {
            rocks.push((ship.gap_to(object), object.id()));
        }
    });
    rocks.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    rocks.into_iter().take(ROCKS_CYCLED).map(|(_, id)| id).collect()
}

/// A ship that undocks with no target selects its host, so that its speeds are told against that.
fn keep_host_in_view(order: &Order, game: &Game) -> Option<Order> {
    let ship = game
        .craft(order.craft)
        .filter(|ship| order.action == game::Action::Undock && ship.target().is_none())?;
    let host = ObjectId::from(ship.docked_to()?);
    Some(Order::new(ship.id(), game::Action::Select(Some(host.into()))))
}

/// The order that a key gives, if it is such a key, or why it can give none now.
fn order_for(action: Action, game: &Game) -> Result<Option<Order>, &'static str> {
    match action {
        Action::NextCraft => {
            let next = game.next_ship().ok_or("There is no other ship to fly")?;
            return Ok(Some(Order::new(next, game::Action::TakeCommand)));
        }
        Action::StationKeeping => {
            let is_ours = |craft: &Craft<'_>| game.player().is_none_or(|player| !craft.is_enemy_of(player));
            let kept =
                game.fleet().filter(is_ours).find_map(|craft| Some((craft.id(), craft.station_keeping()?)));
            let (station, keeping) = kept.ok_or("Nothing here keeps station")?;
            return Ok(Some(Order::new(station, game::Action::StationKeeping(!keeping.on))));
        }
        _ => {}
    }
    let Some(ship) = game.player().and_then(|id| game.craft(id)) else { return Ok(None) };
    Ok(ship_action(action, game, ship)?.map(|action| Order::new(ship.id(), action)))
}

fn ship_action(action: Action, game: &Game, ship: Craft<'_>) -> Result<Option<game::Action>, &'static str> {
    use game::Action::{Arm, Cancel, Capture, Hold, MatchVelocity, Refuel, Undock};
    let target = ship.target().ok_or(NO_TARGET);
    let holding = match ship.autopilot().map(Autopilot::task) {
        Some(&Task::Hold(attitude)) => Some(attitude),
        _ => None,
    };
    let hold = |attitude| if holding == Some(attitude) { Cancel } else { Hold(attitude) };
    Ok(Some(match action {
        Action::MatchVelocity => MatchVelocity(target?.object),
        Action::HoldPrograde => hold(Attitude::Prograde),
        Action::HoldRetrograde => hold(Attitude::Retrograde),
        Action::HoldTarget => target.map(|_| hold(Attitude::Target))?,
        Action::HoldRadial if matches!(holding, Some(Attitude::RadialOut | Attitude::RadialIn)) => {
            hold(Attitude::RadialIn)
        }
        Action::HoldRadial => hold(Attitude::RadialOut),
        Action::Autopilot => autopilot_to(game, ship)?,
        Action::Dock if is_visiting(ship) => Undock,
        Action::Dock => match ship.likely_berth() {
            Some(berthing) => {
                Capture { target: berthing.berth.craft.into(), port: Some(berthing.berth.index) }
            }
            None if ship.docked_to().is_some() => Undock,
            None => return Err("No free port fits this ship"),
        },
        Action::Refuel => Refuel(None),
        Action::Rocket => Arm(WeaponKind::Rocket),
        Action::Homing => Arm(WeaponKind::Homing),
        Action::Railgun => Arm(WeaponKind::Railgun),
        _ => return Ok(None),
    }))
}

/// Docks with a friend that has ports, lands on a celestial, and halts beside anything else.
fn autopilot_to(game: &Game, ship: Craft<'_>) -> Result<game::Action, &'static str> {
    let ground = || ground_near(game, ship.motion().position).map(|id| ObjectId::from(id).into());
    let Target { object, port } = ship.target().or_else(ground).ok_or(NO_TARGET)?;
    let is_host = |craft: &Craft<'_>| !craft.class().ports.is_empty() && !craft.is_enemy_of(ship.id());
    Ok(match (object, object.craft().and_then(|id| game.craft(id)).filter(is_host)) {
        (ObjectId::Celestial(_), _) => game::Action::Land(object),
        (_, Some(_)) => game::Action::Dock { target: object, port },
        _ => game::Action::HaltAt(object),
    })
}
