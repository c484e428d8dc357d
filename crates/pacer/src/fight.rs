//! Fighting: keep the nose on one enemy, close to a range, slide out of every shot's way, and fire from close by.

use periapse_game::{Attitude, Behaviour, Craft, DVec2, Game, Kind, WeaponKind};

use crate::cockpit::{BEAT, Cockpit, key_for};
use crate::genes::Genes;

pub(crate) const GENE_COUNT: usize = 8;
/// It decides on every so many beats, and so reacts in a third of a second.
const BEATS: f64 = 3.0;

/// Returns the hit points that the enemy has left.
pub(crate) fn fly(cockpit: &mut Cockpit, genes: &Genes, until: f64) -> f64 {
    while let Some(ship) = cockpit.ship().filter(|_| cockpit.game().time() < until) {
        if let Some(enemy) = choose(cockpit.game(), ship, genes) {
            let slug = ship.class().weapon(WeaponKind::Railgun).map_or(0.0, |gun| gun.speed);
            let fires =
                ship.can_lock(enemy.object()) && ship.gap_to(enemy.object()) < genes.about(0, 1.5) * slug;
            let (keys, enemy) =
                (keys(cockpit.game(), ship, enemy, genes.about(1, 0.8) * slug, genes), enemy.object().id());
            cockpit.select(enemy);
            cockpit.hold(Attitude::Target);
            cockpit.keys(keys, false);
            cockpit.fire(fires);
        } else {
            cockpit.keys([0; 3], false);
            cockpit.fire(false);
        }
        cockpit.wait(BEATS * BEAT);
    }
    let game = cockpit.game();
    game.fleet()
        .filter(|craft| game.player().is_some_and(|player| craft.is_enemy_of(player)))
        .map(Craft::hp)
        .sum()
}

/// The nearest enemy on the radar. A missile boat seems nearer than it is, and so does the one that is selected.
fn choose<'a>(game: &'a Game, ship: Craft<'_>, genes: &Genes) -> Option<Craft<'a>> {
    let is_selected =
        |enemy: &Craft<'_>| ship.target().is_some_and(|target| target.object == enemy.object().id());
    let distance = |enemy: &Craft<'_>| {
        let urgency = if enemy.behaviour() == Behaviour::MissileBoat { genes.about(2, 0.6) } else { 1.0 };
        ship.gap_to(enemy.object()) * urgency * if is_selected(enemy) { 0.6 } else { 1.0 }
    };
    let enemies = game
        .fleet()
        .filter(|craft| craft.is_enemy_of(ship.id()) && (ship.detects(craft.object()) || is_selected(craft)));
    enemies.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn keys(game: &Game, ship: Craft<'_>, enemy: Craft<'_>, range: f64, genes: &Genes) -> [i8; 3] {
    let (own, other) = (ship.motion(), enemy.motion());
    let local = |vector: DVec2| own.pose().inverse_transform_vector(vector);
    let (excess, velocity) = (ship.gap_to(enemy.object()) - range, local(own.velocity - other.velocity));
    let closing =
        (2.0 * genes.about(3, 8.0) * excess.abs()).sqrt().min(genes.about(4, 300.0)).copysign(excess);
    let is_facing = local(other.position - own.position).normalize_or_zero().x > 0.7;
    let forward = if is_facing { key_for(closing - velocity.x, 25.0) } else { 0 };

    let shot = ship.threats().into_iter().find(|threat| {
        threat.weapon != WeaponKind::Homing
            && threat.miss.length() < genes.about(5, 1.6) * ship.radius()
            && threat.seconds < genes.about(6, 6.0)
    });
    let away = shot.map(|threat| -threat.miss + threat.offset.normalize().perp() * 0.3 * ship.radius());
    match obstacle(game, ship).or(away).map(|away| local(away).normalize_or_zero()) {
        Some(away) => {
            [if away.x.abs() > 0.6 { key_for(away.x, 0.0) } else { forward }, key_for(away.y, 0.2), 0]
        }
        None if ship.is_screened_from(enemy.object()) => [forward, 1, 0],
        None => [forward, key_for(-velocity.y, genes.about(7, 90.0)), 0],
    }
}

/// The way out of the path of the rock or craft that it would strike soonest.
fn obstacle(game: &Game, ship: Craft<'_>) -> Option<DVec2> {
    let (own, slide) = (ship.motion(), ship.allocator().max_force(DVec2::Y) / ship.mass());
    let solids = game
        .objects()
        .filter(|other| matches!(other.kind(), Kind::Rock | Kind::Craft) && other.id() != ship.object().id());
    let passes = solids.filter_map(|other| {
        let (offset, velocity) =
            (other.motion().position - own.position, other.motion().velocity - own.velocity);
        let (time, room) =
            (-offset.dot(velocity) / velocity.length_squared(), other.radius() + 1.5 * ship.radius());
        let miss = offset + velocity * time;
        (time > 0.0 && time < 2.0 * (2.0 * room / slide).sqrt() && miss.length() < room)
            .then_some((time, -miss))
    });
    passes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, away)| away)
}
