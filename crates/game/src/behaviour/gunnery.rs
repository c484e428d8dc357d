//! When a craft that fights by itself fires, and how well.

use periapse_physics::Tick;

use super::plot::Plot;
use crate::state::Shot;
use crate::{Craft, CraftId, Game, Object, ObjectId, WeaponKind, combat, seconds_in};

/// Ticks between decisions in a fight.
pub(super) const PERIOD: Tick = 20;
/// The range at which to fight, as a share of the lock range, and with no radar in metres.
const STANDOFF_SHARE: f64 = 0.25;
const BLIND_STANDOFF: f64 = 3_000.0;
/// It opens fire within this many times that range.
pub(super) const FIRING_RANGE: f64 = 2.0;
/// A crew fires each weapon about once in so many of its reload times, and misaims by up to so many radians.
const CREW_TEMPO: f64 = 6.0;
const CREW_SCATTER: f64 = 0.008;

/// What to fire at, and how.
#[derive(Clone, Copy)]
pub(super) struct Volley {
    pub(super) target: ObjectId,
    pub(super) gunner: Gunner,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gunner {
    /// Every weapon, now and then, and one turret at a time.
    Crew,
    /// The same with every turret manned, for a craft that is not busy flying.
    FullCrew,
    /// That weapon as soon as it is loaded, and dead on. Only a target that moves afterwards is missed.
    Marksman(WeaponKind),
}

pub(super) fn standoff(craft: Craft<'_>) -> f64 {
    let by_radar = craft.class().radar.map_or(BLIND_STANDOFF, |radar| STANDOFF_SHARE * radar.lock);
    craft.state.standoff().unwrap_or(by_radar)
}

/// Whether a body is in range, with no friend in the way.
pub(super) fn may_fire(craft: Craft<'_>, target: Object<'_>, plot: &Plot) -> bool {
    craft.gap_to(target) <= FIRING_RANGE * standoff(craft)
        && craft.can_lock(target)
        && !plot.has_friend_before(craft, target.motion().position, 0.0)
}

pub(super) fn open_fire(game: &mut Game, id: CraftId, Volley { target, gunner }: Volley) {
    let class = game.classes.share(game.state.fleet[id].class());
    for (index, weapon) in class.centred().weapons.iter().enumerate() {
        let (guns, random) = (&game.state.fleet[id].guns, &mut game.state.random);
        let is_waiting = guns.shots().iter().any(|shot| shot.weapon == weapon.kind);
        let scatter = if let Gunner::Marksman(kind) = gunner {
            (kind == weapon.kind && !is_waiting && guns.loaded_at(index) <= game.world.tick()).then_some(0.0)
        } else {
            let all_turrets = weapon.kind == WeaponKind::Railgun && gunner == Gunner::FullCrew;
            let mounts = if all_turrets { class.centred().turrets.len() as f64 } else { 1.0 };
            let chance = mounts * seconds_in(PERIOD) / (CREW_TEMPO * weapon.reload);
            (random.unit() < chance && !is_waiting)
                .then(|| if weapon.kind == WeaponKind::Homing { 0.0 } else { random.spread(CREW_SCATTER) })
        };
        if let Some(scatter) = scatter {
            // An empty magazine is no news to anyone: the craft fights on with the rest.
            combat::queue_shot(game, id, Shot::new(weapon.kind, Some(target), scatter)).ok();
        }
    }
}
