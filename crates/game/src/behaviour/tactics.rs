//! What one fighter decides: whom to fight, how to move, and when to fire.

use glam::DVec2;
use periapse_geometry::{angle_of, wrap_angle};
use periapse_physics::{Motion, Tick};
use periapse_pilot::{Firing, TurnLimits, Wrench, approach_speed};

use super::plot::Plot;
use crate::query::Drive;
use crate::state::{Guidance, Shot};
use crate::{Behaviour, Craft, CraftId, Game, WeaponKind, combat, helm, seconds_in, staging, ticks_in};

/// Ticks between decisions in a fight.
const PERIOD: Tick = 20;
/// Seconds between looks at the radar while no enemy is on it, at least and at most.
const WATCH_TIME: [f64; 2] = [1.0, 600.0];
/// An acceleration that no enemy is expected to beat, by which a watch is timed, m/s².
const FASTEST_ENEMY: f64 = 50.0;
/// The range at which to fight, as a share of the lock range, and with no radar in metres.
const STANDOFF_SHARE: f64 = 0.25;
const BLIND_STANDOFF: f64 = 3_000.0;
/// It opens fire within this many times that range.
const FIRING_RANGE: f64 = 2.0;
/// It fires each weapon about once in so many of its reload times, and misaims by up to so many radians:
/// a crew, not a machine, so that a player who keeps moving can win.
const FIRING_TEMPO: f64 = 6.0;
const SCATTER: f64 = 0.008;
/// The share of its thrust that closing in counts on for braking, which leaves time to turn round.
const BRAKING_SHARE: f64 = 0.25;
/// The share of the Δv left that it will put into closing speed, and into weaving.
const CLOSING_SHARE: f64 = 0.06;
const WEAVING_SHARE: f64 = 0.008;
/// Seconds between reversals of its weave.
const WEAVE_TIME: f64 = 25.0;
/// The time in which it means to cancel an error of velocity, s.
const RESPONSE_TIME: f64 = 3.0;
/// It dodges a round that will pass within so many of its radii in so many seconds.
const DODGE_RADII: f64 = 3.0;
const DODGE_TIME: f64 = 8.0;
/// Radians per second.
const FASTEST_TURN: f64 = 0.8;

pub(crate) fn run(game: &mut Game, id: CraftId, plot: &mut Plot) -> Option<Tick> {
    let craft = game.craft(id)?;
    if craft.behaviour() == Behaviour::Hostile && craft.is_autonomous() && craft.stage_orders_due() > 0 {
        staging::drop_spent(game, id);
        *plot = Plot::default();
    }
    let craft = game.craft(id)?;
    let enemy = craft.is_autonomous().then(|| plot.nearest_enemy(craft)).flatten();
    let seen = enemy.filter(|enemy| craft.detects(enemy.object()));
    let wait = if seen.is_some() { Some(PERIOD) } else { enemy.map(|_| watch_time(craft, plot)) };
    let moves = craft.behaviour() == Behaviour::Hostile && craft.docked_to().is_none();
    let guidance = seen
        .filter(|_| moves)
        .map_or(Guidance::None, |enemy| Guidance::Firings(manoeuvre(craft, enemy, plot)));
    let mark = seen.filter(|&enemy| may_fire(craft, enemy, plot)).map(Craft::id);
    if craft.autopilot().is_none() {
        helm::set_guidance(game, id, guidance);
    }
    mark.into_iter().for_each(|enemy| open_fire(game, id, enemy));
    wait.map(|wait| game.tick() + wait)
}

fn open_fire(game: &mut Game, id: CraftId, enemy: CraftId) {
    let class = game.classes.share(game.state.fleet[id].class());
    for weapon in &class.centred().weapons {
        // A guard is not busy flying, and mans every turret.
        let all_turrets =
            weapon.kind == WeaponKind::Railgun && game.state.fleet[id].behaviour() == Behaviour::Guard;
        let mounts = if all_turrets { class.centred().turrets.len() as f64 } else { 1.0 };
        let chance = mounts * seconds_in(PERIOD) / (FIRING_TEMPO * weapon.reload);
        let waiting = game.state.fleet[id].guns.shots().iter().any(|shot| shot.weapon == weapon.kind);
        if game.state.random.unit() < chance && !waiting {
            let scatter =
                if weapon.kind == WeaponKind::Homing { 0.0 } else { game.state.random.spread(SCATTER) };
            // An empty magazine is no news to anyone: the craft fights on with the rest.
            combat::queue_shot(game, id, Shot { weapon: weapon.kind, target: Some(enemy.into()), scatter })
                .ok();
        }
    }
}

/// Ticks until any enemy could come within radar range.
fn watch_time(craft: Craft<'_>, plot: &Plot) -> Tick {
    let range = craft.class().radar.map_or(0.0, |radar| radar.range);
    let seconds = |gap: f64, speed: f64| match gap - range {
        beyond if beyond > 0.0 => beyond / (speed + (FASTEST_ENEMY * beyond).sqrt()),
        _ => 0.0,
    };
    let soonest = plot.cheapest_enemy(craft, seconds).map_or(WATCH_TIME[1], |(soonest, _)| soonest);
    ticks_in(soonest.clamp(WATCH_TIME[0], WATCH_TIME[1]))
}

fn standoff(craft: Craft<'_>) -> f64 {
    let by_radar = craft.class().radar.map_or(BLIND_STANDOFF, |radar| STANDOFF_SHARE * radar.lock);
    craft.state.standoff().unwrap_or(by_radar)
}

/// Whether the enemy is in range, with no friend in the way.
fn may_fire(craft: Craft<'_>, enemy: Craft<'_>, plot: &Plot) -> bool {
    craft.can_lock(enemy.object())
        && craft.gap_to(enemy.object()) <= FIRING_RANGE * standoff(craft)
        && !plot.has_friend_before(craft, enemy.motion().position)
}

/// Closes to the standoff range, weaves across the line of sight, and dodges.
fn manoeuvre(craft: Craft<'_>, enemy: Craft<'_>, plot: &Plot) -> Vec<Firing> {
    let drive = Drive::of(craft);
    let straight = drive.allocator();
    let trimmed = straight.trimmed_thrust(|index| drive.is_main(index));
    // It flies along the line of its trimmed engines as if that were its nose.
    let axis = trimmed.map_or(DVec2::X, DVec2::normalize);
    let own = Motion { heading: craft.motion().heading + angle_of(axis), ..craft.motion() };
    let other = enemy.motion();
    let allocator = if trimmed.is_some() { drive.seen_from(DVec2::ZERO, axis).allocator() } else { straight };
    let (mass, inertia, delta_v) = (craft.assembly().mass, craft.assembly().inertia, craft.delta_v());
    let thrust = allocator.max_force(DVec2::X) / mass;
    let sight = (other.position - own.position).normalize_or(DVec2::X);
    let excess = craft.gap_to(enemy.object()) - standoff(craft);
    let closing = approach_speed(excess.abs(), BRAKING_SHARE * thrust, 4.0 * RESPONSE_TIME)
        .min(CLOSING_SHARE * delta_v);
    let beat = (craft.game.time() / WEAVE_TIME + f64::from(craft.id().0) * 0.37) as u64;
    let weave = (WEAVING_SHARE * delta_v).min(thrust * WEAVE_TIME / 6.0)
        * if beat.is_multiple_of(2) { 1.0 } else { -1.0 };
    let error = other.velocity + sight * closing.copysign(excess) + sight.perp() * weave - own.velocity;
    let dodge = plot.way_out(craft, DODGE_RADII * craft.radius(), DODGE_TIME);
    let wanted = dodge.map_or(error / RESPONSE_TIME, |away| away * thrust).clamp_length_max(thrust);

    // Small corrections are for the thrusters, with the nose on the enemy.
    let facing = if wanted.length() > allocator.max_force(DVec2::Y) / mass { wanted } else { sight };
    let (left, right) = (allocator.max_torque(1.0) / inertia, allocator.max_torque(-1.0) / inertia);
    let turn = wrap_angle(angle_of(facing) - own.heading);
    let torque =
        TurnLimits { left, right, rate: FASTEST_TURN }.steer(turn, own.spin, seconds_in(PERIOD)) * inertia;
    let force = own.pose().inverse_transform_vector(wanted) * mass;
    // The engines take their part along the nose, however little the thrusters can add across it.
    let across = allocator.max_force(DVec2::Y * force.y.signum()) / 2.0;
    allocator.allocate(Wrench::new(DVec2::new(force.x, force.y.clamp(-across, across)), torque)).firings
}
