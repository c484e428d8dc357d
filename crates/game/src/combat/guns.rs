//! From an order to fire to a round leaving: loading, choosing a tube, slewing a turret.

use glam::DVec2;
use periapse_geometry::{angle_of, direction};
use periapse_physics::Tick;

use super::round::{Muzzle, launch};
use crate::emit::emit_refusal;
use crate::query::{display_name, expect_craft, has_clear_line, intercept, resolve_target};
use crate::state::Shot;
use crate::wake::{Change, notify};
use crate::{
    Craft, CraftId, Fitting, Game, ObjectId, Refusal, TICK_SECONDS, Turret, Weapon, WeaponKind, ticks_in,
};

/// A shot needs this much of an angle free to either side, so that the round's own width clears the hull, radians.
const CLEARANCE: f64 = 0.03;

pub(crate) fn arm(game: &mut Game, id: CraftId, kind: WeaponKind) -> Result<(), Refusal> {
    weapon_index(expect_craft(game, id), kind)?;
    game.state.fleet[id].guns.arm(kind);
    Ok(())
}

pub(crate) fn set_trigger(game: &mut Game, id: CraftId, held: bool) -> Result<(), Refusal> {
    let guns = &mut game.state.fleet[id].guns;
    guns.set_trigger(false);
    if held {
        let weapon = guns.armed().ok_or(Refusal::NoWeapons)?;
        if guns.shots().iter().all(|shot| shot.is_defensive) {
            order_shot(game, id, weapon, None)?;
        }
        game.state.fleet[id].guns.set_trigger(true);
    }
    Ok(())
}

pub(crate) fn order_shot(
    game: &mut Game,
    id: CraftId,
    weapon: WeaponKind,
    target: Option<ObjectId>,
) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    // A friend is selected in order to dock with it. Only an order that names one aims at it.
    let is_no_friend = |target: &ObjectId| target.craft().is_none_or(|other| craft.is_enemy_of(other));
    let selected = craft.target().map(|target| target.object).filter(is_no_friend);
    let target = match weapon {
        WeaponKind::Rocket => target,
        WeaponKind::Homing => Some(target.or(selected).ok_or(Refusal::HomingNeedsTarget)?),
        WeaponKind::Railgun => target.or(selected.filter(|&target| has_lock(craft, target))),
    };
    queue_shot(game, id, Shot::new(weapon, target, 0.0))
}

pub(crate) fn queue_shot(game: &mut Game, id: CraftId, shot: Shot) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    weapon_index(craft, shot.weapon)?;
    let waiting = craft.state.guns.shots().iter().filter(|other| other.weapon == shot.weapon).count();
    if craft.ammunition(shot.weapon) as usize <= waiting {
        return Err(Refusal::MagazineEmpty { weapon: shot.weapon });
    }
    let target = shot.target.map(|target| resolve_target(game, id, target)).transpose()?;
    if let Some(target) = target.filter(|&target| !has_lock(craft, target)) {
        let is_hidden = game.object(target).is_some_and(|other| craft.is_screened_from(other));
        let target = display_name(game, target);
        return Err(if is_hidden {
            Refusal::BehindCover { target }
        } else {
            Refusal::BeyondLockRange { target }
        });
    }
    game.state.fleet[id].guns.push_shot(Shot { target, ..shot });
    notify(game, Change::ShotQueued(id));
    Ok(())
}

/// Fires one more slug at once, from beside the first turret and `angle` radians off the nose, if there is one to fire.
pub(crate) fn fire_beside(game: &mut Game, id: CraftId, angle: f64) -> Option<()> {
    let craft = game.craft(id).filter(|craft| craft.ammunition(WeaponKind::Railgun) > 0)?;
    let (index, turret) = (craft.class().weapon_index(WeaponKind::Railgun)?, craft.class().turrets.first()?);
    // Slugs that left from one muzzle would strike each other.
    let aside = DVec2::Y * craft.class().weapons[index].length.copysign(angle);
    let muzzle =
        Muzzle { position: turret.position + DVec2::X * turret.barrel + aside, aim: direction(angle) };
    let guns = &mut game.state.fleet[id].guns;
    guns.take_round(index, guns.loaded_at(index));
    launch(game, id, index, muzzle, None);
    Some(())
}

/// Gives the first shot in line for each weapon its turn.
pub(crate) fn run_guns(game: &mut Game, id: CraftId) -> Option<Tick> {
    game.craft(id)?;
    for kind in WeaponKind::ALL {
        let mut shots = game.state.fleet[id].guns.shots().iter().copied().enumerate();
        let Some((place, shot)) = shots.find(|(_, shot)| shot.weapon == kind) else { continue };
        match try_shot(game, id, shot) {
            Ok(false) => continue,
            Ok(true) => {}
            Err(_) if shot.is_defensive => {}
            Err(refusal) => give_up_shot(game, id, refusal),
        }
        game.state.fleet[id].guns.remove_shot(place);
    }
    let (now, craft) = (game.tick(), expect_craft(game, id));
    if !craft.state.guns.shots().is_empty() {
        return Some(now + 1);
    }
    let armed = craft.armed().filter(|_| craft.is_trigger_held())?;
    let loaded_at = craft.state.guns.loaded_at(craft.class().weapon_index(armed)?);
    // A held trigger asks again only once the weapon is loaded, so that nothing fires after its release.
    if loaded_at <= now
        && let Err(refusal) = order_shot(game, id, armed, None)
    {
        give_up_shot(game, id, refusal);
    }
    Some(loaded_at)
}

fn give_up_shot(game: &mut Game, id: CraftId, refusal: Refusal) {
    game.state.fleet[id].guns.set_trigger(false);
    // A craft that fights by itself gave no order, and just tries again.
    if !expect_craft(game, id).is_autonomous() {
        emit_refusal(game, id, refusal);
    }
}

/// Fires if the weapon is loaded and bears, and says whether it did.
fn try_shot(game: &mut Game, id: CraftId, shot: Shot) -> Result<bool, Refusal> {
    let (class, now) = (game.classes.share(game.state.fleet[id].class()), game.tick());
    let (class, index) = (class.centred(), weapon_index(expect_craft(game, id), shot.weapon)?);
    let weapon = &class.weapons[index];
    shot.target.map(|target| resolve_target(game, id, target)).transpose()?;
    let loaded = game.state.fleet[id].guns.loaded_at(index) <= now;
    let (muzzle, wait) = match shot.weapon {
        // Turrets take turns, so that their fire is even.
        WeaponKind::Railgun => {
            (aim_turrets(game, id, weapon, shot, loaded)?, weapon.reload / class.turrets.len() as f64)
        }
        _ if loaded => (Some(choose_tube(expect_craft(game, id), weapon, shot)?), weapon.reload),
        _ => (None, 0.0),
    };
    let Some(muzzle) = muzzle else { return Ok(false) };
    game.state.fleet[id].guns.take_round(index, now + ticks_in(wait));
    launch(game, id, index, muzzle, shot.target);
    Ok(true)
}

/// Slews every turret that has a clear line, and returns the muzzle of one that is on its aim and loaded.
fn aim_turrets(
    game: &mut Game,
    id: CraftId,
    weapon: &Weapon,
    shot: Shot,
    may_fire: bool,
) -> Result<Option<Muzzle>, Refusal> {
    let (craft, now) = (expect_craft(game, id), game.tick());
    let solve = |(index, turret): (usize, &Turret)| {
        let step = turret.slew_deg_s.to_radians() * TICK_SECONDS;
        Some((index, step, firing_solution(craft, weapon, turret.position, turret.barrel, shot)?))
    };
    let works = |&(index, _): &(usize, &Turret)| !craft.knocked_out().contains(&Fitting::Turret(index));
    let solutions: Vec<_> =
        craft.class().turrets.iter().enumerate().filter(works).filter_map(solve).collect();
    if solutions.is_empty() {
        return Err(Refusal::NoClearTurret);
    }
    let (guns, mut firing) = (&mut game.state.fleet[id].guns, None);
    for (turret, step, muzzle) in solutions {
        let bears = guns.slew_turret(turret, angle_of(muzzle.aim), step);
        if bears
            && may_fire
            && firing.is_none()
            && guns.discharge_turret(turret, now, ticks_in(weapon.reload))
        {
            firing = Some(muzzle);
        }
    }
    Ok(firing)
}

fn has_lock(craft: Craft<'_>, target: ObjectId) -> bool {
    craft.game.object(target).is_some_and(|target| craft.can_lock(target))
}

fn weapon_index(craft: Craft<'_>, weapon: WeaponKind) -> Result<usize, Refusal> {
    craft
        .class()
        .weapon_index(weapon)
        .ok_or_else(|| Refusal::NoSuchWeapon { craft: craft.name().into(), weapon })
}

/// The next tube in turn that can aim at the target, or for a missile that steers, the next that can fire
/// straight ahead.
fn choose_tube(craft: Craft<'_>, weapon: &Weapon, shot: Shot) -> Result<Muzzle, Refusal> {
    let turn = craft.ammunition(weapon.kind) as usize;
    let tubes =
        || weapon.tubes.iter().cycle().skip(turn % weapon.tubes.len().max(1)).take(weapon.tubes.len());
    let first = |shot| tubes().find_map(|&tube| firing_solution(craft, weapon, tube, 0.0, shot));
    first(shot)
        .or_else(|| first(Shot { target: None, ..shot }).filter(|_| weapon.kind == WeaponKind::Homing))
        .ok_or(Refusal::NoClearTube)
}

/// How a mount with that pivot and barrel must point, if it can hit and its line of fire is clear.
fn firing_solution(
    craft: Craft<'_>,
    weapon: &Weapon,
    pivot: DVec2,
    barrel: f64,
    shot: Shot,
) -> Option<Muzzle> {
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
