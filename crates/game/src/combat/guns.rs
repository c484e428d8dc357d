//! From an order to fire to a round leaving: loading, choosing a tube, slewing a turret.

use glam::DVec2;
use periapse_geometry::{angle_of, direction, wrap_angle};
use periapse_physics::Tick;

use super::aim::{has_clear_line, intercept};
use crate::agenda::Job;
use crate::orders::Outcome;
use crate::state::Shot;
use crate::{Craft, CraftId, EventKind, Game, ObjectId, TICK_SECONDS, Turret, Weapon, WeaponKind, ticks_in};

/// A shot needs this much of an angle free to either side, so that the round's own width clears the hull, radians.
const CLEARANCE: f64 = 0.03;

/// Where a round leaves from, and which way, in the craft's frame.
#[derive(Clone, Copy)]
pub(super) struct Muzzle {
    pub(super) position: DVec2,
    pub(super) aim: DVec2,
}

impl Game {
    pub(crate) fn arm(&mut self, id: CraftId, kind: WeaponKind) -> Outcome {
        weapon_of(self.living(id), kind)?;
        self.craft_mut(id).guns.armed = Some(kind);
        Ok(())
    }

    pub(crate) fn set_trigger(&mut self, id: CraftId, held: bool) -> Outcome {
        self.craft_mut(id).guns.trigger = false;
        if held {
            let weapon = self.living(id).armed().ok_or("this craft has no weapons")?;
            if self.craft_mut(id).guns.shots.is_empty() {
                self.order_shot(id, weapon, None)?;
            }
            self.craft_mut(id).guns.trigger = true;
        }
        Ok(())
    }

    pub(crate) fn order_shot(
        &mut self,
        id: CraftId,
        weapon: WeaponKind,
        target: Option<ObjectId>,
    ) -> Outcome {
        let craft = self.living(id);
        // A friend is selected in order to dock with it. Only an order that names one aims at it.
        let is_quarry = |target: &ObjectId| target.craft().is_none_or(|other| craft.is_enemy_of(other));
        let selected = craft.target().map(|target| target.object).filter(is_quarry);
        let is_locked = |&target: &ObjectId| self.object(target).is_some_and(|target| craft.can_lock(target));
        let target = match weapon {
            WeaponKind::Rocket => target,
            WeaponKind::Homing => {
                Some(target.or(selected).ok_or("a homing missile needs a target that is no friend")?)
            }
            WeaponKind::Railgun => target.or(selected.filter(is_locked)),
        };
        self.queue_shot(id, Shot { weapon, target, scatter: 0.0 })
    }

    pub(super) fn queue_shot(&mut self, id: CraftId, shot: Shot) -> Outcome {
        let craft = self.living(id);
        weapon_of(craft, shot.weapon)?;
        let waiting = craft.state.guns.shots.iter().filter(|other| other.weapon == shot.weapon).count();
        if craft.ammunition(shot.weapon) as usize <= waiting {
            return Err(format!("the {} magazine is empty", shot.weapon.name()));
        }
        let shot = Shot { target: shot.target.map(|target| self.other(id, target)).transpose()?, ..shot };
        if let Some(target) = shot.target
            && !self.object(target).is_some_and(|target| craft.can_lock(target))
        {
            return Err(format!("{} is beyond lock range", self.describe(target)));
        }
        self.craft_mut(id).guns.shots.push(shot);
        self.wake(Job::Guns(id));
        Ok(())
    }

    /// Gives the first shot in line for each weapon its turn.
    pub(crate) fn work_guns(&mut self, id: CraftId) -> Option<Tick> {
        self.craft(id)?;
        for kind in WeaponKind::ALL {
            let Some(place) = self.craft_mut(id).guns.shots.iter().position(|shot| shot.weapon == kind)
            else {
                continue;
            };
            let shot = self.craft_mut(id).guns.shots[place];
            match self.try_shot(id, shot) {
                Ok(false) => continue,
                Ok(true) => {}
                Err(reason) => self.give_up_shot(id, reason),
            }
            self.craft_mut(id).guns.shots.remove(place);
        }
        let (now, craft) = (self.tick(), self.living(id));
        if !craft.state.guns.shots.is_empty() {
            return Some(now + 1);
        }
        let armed = craft.armed().filter(|_| craft.state.guns.trigger)?;
        let loaded_at = craft.state.guns.magazines[craft.design.weapon_index(armed)?].loaded_at;
        // A held trigger asks again only once the weapon is loaded, so that nothing fires after its release.
        if loaded_at <= now
            && let Err(reason) = self.order_shot(id, armed, None)
        {
            self.give_up_shot(id, reason);
        }
        Some(loaded_at)
    }

    fn give_up_shot(&mut self, id: CraftId, reason: String) {
        self.craft_mut(id).guns.trigger = false;
        // A craft that fights by itself gave no order, and just tries again.
        if !self.is_self_willed(id) {
            self.tell(EventKind::OrderFailed { craft: id, reason });
        }
    }

    /// Fires if the weapon is loaded and bears, and says whether it did.
    fn try_shot(&mut self, id: CraftId, shot: Shot) -> Outcome<bool> {
        let (designs, design, now) = (self.designs.clone(), self.craft_mut(id).design, self.tick());
        let (class, index) = (&designs[design].class, weapon_of(self.living(id), shot.weapon)?);
        let weapon = &class.weapons[index];
        shot.target.map(|target| self.other(id, target)).transpose()?;
        let loaded = self.craft_mut(id).guns.magazines[index].loaded_at <= now;
        let (muzzle, wait) = match shot.weapon {
            // Turrets take turns, so that their fire is even.
            WeaponKind::Railgun => {
                (self.lay_turrets(id, weapon, shot, loaded)?, weapon.reload / class.turrets.len() as f64)
            }
            _ if loaded => (Some(choose_tube(self.living(id), weapon, shot)?), weapon.reload),
            _ => (None, 0.0),
        };
        let Some(muzzle) = muzzle else { return Ok(false) };
        let magazine = &mut self.craft_mut(id).guns.magazines[index];
        (magazine.rounds, magazine.loaded_at) = (magazine.rounds.saturating_sub(1), now + ticks_in(wait));
        self.launch(id, index, muzzle, shot.target);
        Ok(true)
    }

    /// Slews every turret that has a clear line, and returns the muzzle of one that is on its aim and loaded.
    fn lay_turrets(
        &mut self,
        id: CraftId,
        weapon: &Weapon,
        shot: Shot,
        may_fire: bool,
    ) -> Outcome<Option<Muzzle>> {
        let (craft, now) = (self.living(id), self.tick());
        let solve =
            |turret: &Turret| Some((*turret, solution(craft, weapon, turret.position, turret.barrel, shot)?));
        let solutions: Vec<_> = craft.class().turrets.iter().map(solve).collect();
        if solutions.iter().all(Option::is_none) {
            return Err("no turret has a clear shot".into());
        }
        let mut firing = None;
        for (state, solution) in self.craft_mut(id).guns.turrets.iter_mut().zip(solutions) {
            let Some((turret, muzzle)) = solution else { continue };
            let (error, step) = (
                wrap_angle(angle_of(muzzle.aim) - state.angle),
                turret.slew_deg_s.to_radians() * TICK_SECONDS,
            );
            state.angle = wrap_angle(state.angle + error.clamp(-step, step));
            if error.abs() <= step && may_fire && state.loaded_at <= now && firing.is_none() {
                state.loaded_at = now + ticks_in(weapon.reload);
                firing = Some(muzzle);
            }
        }
        Ok(firing)
    }
}

fn weapon_of(craft: Craft<'_>, kind: WeaponKind) -> Outcome<usize> {
    craft
        .design
        .weapon_index(kind)
        .ok_or_else(|| format!("{} carries no {} weapon", craft.name(), kind.name()))
}

/// The next tube in turn that can aim at the target, or for a missile that steers, the next that can fire
/// straight ahead.
fn choose_tube(craft: Craft<'_>, weapon: &Weapon, shot: Shot) -> Outcome<Muzzle> {
    let turn = craft.ammunition(weapon.kind) as usize;
    let tubes =
        || weapon.tubes.iter().cycle().skip(turn % weapon.tubes.len().max(1)).take(weapon.tubes.len());
    let first = |shot| tubes().find_map(|&tube| solution(craft, weapon, tube, 0.0, shot));
    first(shot)
        .or_else(|| first(Shot { target: None, ..shot }).filter(|_| weapon.kind == WeaponKind::Homing))
        .ok_or_else(|| "no launch tube has a clear shot".into())
}

/// How a mount with that pivot and barrel must point, if it can hit and its line of fire is clear.
fn solution(craft: Craft<'_>, weapon: &Weapon, pivot: DVec2, barrel: f64, shot: Shot) -> Option<Muzzle> {
    let mut aim = DVec2::X;
    if let Some(target) = shot.target.and_then(|target| craft.game.object(target)) {
        // The round starts at the muzzle, which moves with the aim: once from the pivot, then again from there.
        for reach in [0.0, barrel] {
            let offset = intercept(craft, weapon, pivot + aim * reach, target)?;
            aim = craft.motion().pose().inverse_transform_vector(offset).try_normalize()?;
        }
    }
    let aim = aim.rotate(direction(shot.scatter));
    let position = pivot + aim * barrel;
    let clear = [-CLEARANCE, 0.0, CLEARANCE]
        .iter()
        .all(|&side| has_clear_line(craft, position, aim.rotate(direction(side))));
    clear.then_some(Muzzle { position, aim })
}
