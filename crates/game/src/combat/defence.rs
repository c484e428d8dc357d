//! Point defence: turrets that shoot missiles down.
//!
//! A missile is too thin to be struck at such speeds, so a slug that is aimed at one bursts as it passes.

use periapse_physics::{BodyId, Tick};

use super::guns::queue_shot;
use crate::emit::emit;
use crate::query::expect_craft;
use crate::state::Shot;
use crate::wake::{Change, notify};
use crate::{Craft, CraftId, EventKind, Game, Refusal, Round, TICK_SECONDS, WeaponKind, body};

/// It engages a missile within this distance, m.
const RANGE: f64 = 2_000.0;
/// Ticks between looks, while an enemy has a missile in flight.
const PERIOD: Tick = 6;
/// It misaims by up to so many radians, and a burst reaches so many metres. So it is sure only within 1.2 km.
const SCATTER: f64 = 0.015;
const BURST_RADIUS: f64 = 18.0;

pub(crate) fn switch_defence(game: &mut Game, id: CraftId, on: bool) -> Result<(), Refusal> {
    let craft = expect_craft(game, id);
    if craft.class().weapon(WeaponKind::Railgun).is_none() {
        return Err(Refusal::NoSuchWeapon { craft: craft.name().into(), weapon: WeaponKind::Railgun });
    }
    game.state.fleet[id].guns.set_point_defence(on);
    notify(game, Change::DefenceSwitch(id));
    Ok(())
}

pub(crate) fn defend(game: &mut Game, id: CraftId) -> Option<Tick> {
    let craft = game.craft(id).filter(|craft| craft.has_point_defence())?;
    let is_missile =
        |round: &Round<'_>| round.weapon() != WeaponKind::Railgun && craft.is_enemy_of(round.shooter());
    let missiles: Vec<_> = game.rounds().filter(is_missile).collect();
    if missiles.is_empty() {
        return None;
    }
    let is_busy = craft.state.guns.shots().iter().any(|shot| shot.is_defensive);
    let in_range = missiles.into_iter().filter(|missile| !is_busy && craft.gap_to(**missile) < RANGE);
    let nearest = in_range
        .filter(|&missile| !is_engaged(craft, missile))
        .min_by(|a, b| craft.gap_to(**a).total_cmp(&craft.gap_to(**b)));
    if let Some(target) = nearest.map(|missile| missile.id()) {
        let shot = Shot::new(WeaponKind::Railgun, Some(target), game.state.random.spread(SCATTER));
        // With no slug left, or no lock, the missile comes on.
        queue_shot(game, id, Shot { is_defensive: true, ..shot }).ok();
    }
    Some(game.tick() + PERIOD)
}

/// Whether a slug of the craft's own is on its way to a missile.
fn is_engaged(craft: Craft<'_>, missile: Round<'_>) -> bool {
    craft.game.rounds().any(|slug| {
        slug.shooter() == craft.id()
            && slug.target() == Some(missile.id())
            && time_to_pass(slug, missile) > 0.0
    })
}

/// Seconds until two rounds are nearest, if neither thrusts.
fn time_to_pass(slug: Round<'_>, missile: Round<'_>) -> f64 {
    let (own, other) = (slug.motion(), missile.motion());
    let velocity = other.velocity - own.velocity;
    (own.position - other.position).dot(velocity) / velocity.length_squared()
}

/// The fuse of a slug that was aimed at a missile.
pub(crate) fn run_fuse(game: &mut Game, body: BodyId) -> Option<Tick> {
    let slug = game.object(game.id_of(body))?.round()?;
    let missile = game.object(slug.target()?)?.round()?;
    let seconds = time_to_pass(slug, missile);
    if seconds > TICK_SECONDS {
        // Halving the wait leaves room for a missile that gathers speed.
        return Some(game.tick().saturating_add((seconds / TICK_SECONDS / 2.0) as Tick));
    }
    let (own, other) = (slug.motion(), missile.motion());
    let miss = other.position - own.position + (other.velocity - own.velocity) * seconds;
    if miss.length() <= BURST_RADIUS {
        let (craft, missile) = (slug.shooter(), missile.body()?);
        [body, missile].into_iter().for_each(|round| body::remove(game, round));
        emit(game, EventKind::Intercepted { craft, point: other.position });
    }
    None
}
