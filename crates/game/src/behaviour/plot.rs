//! The tactical plot: every craft and round on one tick, and what a fighter asks about them.
//!
//! All who decide on that tick share it, so a battle's cost grows with its ships and not with their square.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use glam::DVec2;
use periapse_physics::Motion;

use super::track_tree::{Bounds, Track, TrackTree};
use crate::{Craft, CraftId, Game, Object};

/// Each part is made when it is first needed. It holds until anything is moved, added or removed.
#[derive(Default)]
pub(crate) struct Plot {
    /// By [`CraftId`], those that are gone included.
    sides: OnceCell<Vec<usize>>,
    craft: OnceCell<TrackTree>,
    rounds: OnceCell<TrackTree>,
}

impl Plot {
    /// By the gap to its bounding circle. A stage is no target.
    pub(super) fn nearest_enemy<'a>(&self, craft: Craft<'a>) -> Option<Craft<'a>> {
        let (_, enemy) = self.cheapest_enemy(craft, |gap, _| gap)?;
        craft.game.craft(enemy)
    }

    /// The same of those that carry a weapon.
    pub(super) fn nearest_armed_enemy<'a>(&self, craft: Craft<'a>) -> Option<Craft<'a>> {
        let armed = self.enemies(craft).filter(|enemy| enemy.armed().is_some());
        armed.min_by(|a, b| craft.gap_to(a.object()).total_cmp(&craft.gap_to(b.object())))
    }

    /// By dry mass, so that the choice does not change as tanks empty.
    pub(super) fn heaviest_enemy<'a>(&self, craft: Craft<'a>) -> Option<Craft<'a>> {
        self.enemies(craft).min_by(|a, b| b.class().dry_mass.total_cmp(&a.class().dry_mass))
    }

    /// It visits every craft.
    fn enemies<'a>(&self, craft: Craft<'a>) -> impl Iterator<Item = Craft<'a>> {
        let side = self.side_of(craft.game, craft.id());
        craft
            .game
            .fleet()
            .filter(move |other| self.side_of(craft.game, other.id()) != side && other.stage_of().is_none())
    }

    /// The least `cost` of any enemy, and whose that is. The cost is of a gap and a relative speed, and must not
    /// fall as the gap grows, nor rise with the speed.
    pub(super) fn cheapest_enemy(
        &self,
        craft: Craft<'_>,
        cost: impl Fn(f64, f64) -> f64,
    ) -> Option<(f64, CraftId)> {
        let (side, Motion { position, velocity, .. }) =
            (self.side_of(craft.game, craft.id()), craft.motion());
        let floor = |bounds: &Bounds| {
            let [least, greatest] = bounds.velocities.map(|each| (each - velocity).abs());
            (bounds.sides != [side; 2]).then(|| cost(bounds.gap_from(position), least.max(greatest).length()))
        };
        let of_track = |track: &Track| {
            (track.side != side && !track.is_stage).then(|| {
                cost(position.distance(track.position) - track.radius, track.velocity.distance(velocity))
            })
        };
        let (cost, enemy) = self.craft(craft.game).cheapest(floor, of_track, |track| track.owner)?;
        Some((cost, enemy.owner))
    }

    /// Whether a friend that is not joined to the craft lies within `margin` metres of the line from it to a point.
    pub(super) fn has_friend_before(&self, craft: Craft<'_>, to: DVec2, margin: f64) -> bool {
        let (side, from) = (self.side_of(craft.game, craft.id()), craft.motion().position);
        // The line is a point that flies it in one second, among craft that stand still.
        let may_block = |bounds: &Bounds| {
            (bounds.sides[0]..=bounds.sides[1]).contains(&side)
                && bounds.may_pass([DVec2::ZERO; 2], (from, to - from), bounds.radius + margin, 1.0)
        };
        let blocks = |other: &Track| {
            let offset = other.position - from;
            let along = (offset.dot(to - from) / from.distance_squared(to)).min(1.0);
            other.side == side
                && along > 0.0
                && offset.distance((to - from) * along) < other.radius + margin
                && !craft.game.world.joined(craft.body(), other.body)
        };
        first(self.craft(craft.game), may_block, blocks).is_some()
    }

    /// For the first hostile round on the craft's radar that will pass within `reach` in so many seconds: the way
    /// out of its path.
    pub(super) fn way_out(&self, craft: Craft<'_>, reach: f64, seconds: f64) -> Option<DVec2> {
        let (side, own) = (self.side_of(craft.game, craft.id()), craft.motion());
        let range = craft.class().radar.map_or(f64::INFINITY, |radar| radar.range);
        let may_threaten = |bounds: &Bounds| {
            bounds.sides != [side; 2]
                && bounds.may_pass(bounds.velocities, (own.position, own.velocity), reach, seconds)
        };
        let way_out = |round: &Track| {
            let (offset, velocity) = (round.position - own.position, round.velocity - own.velocity);
            let time = -offset.dot(velocity) / velocity.length_squared();
            let miss = offset + velocity * time;
            let threatens = round.side != side
                && (0.0..seconds).contains(&time)
                && miss.length() < reach
                && offset.length() - round.radius <= range;
            threatens.then(|| (-miss).normalize_or(velocity.normalize().perp()))
        };
        first(self.rounds(craft.game), may_threaten, |round| way_out(round).is_some()).and_then(way_out)
    }

    fn side_of(&self, game: &Game, id: CraftId) -> usize {
        let number_sides = || {
            let mut numbers = BTreeMap::new();
            let fleet = game.state.fleet.iter();
            fleet.map(|(id, craft)| *numbers.entry(craft.side()).or_insert(id.index())).collect()
        };
        self.sides.get_or_init(number_sides)[id.index()]
    }

    fn craft(&self, game: &Game) -> &TrackTree {
        let track = |craft: Craft<'_>| self.track(*craft, craft.id(), craft.stage_of().is_some());
        self.craft.get_or_init(|| TrackTree::new(game.fleet().filter_map(track).collect()))
    }

    fn rounds(&self, game: &Game) -> &TrackTree {
        let tracks = game.rounds().filter_map(|round| self.track(*round, round.shooter(), false));
        self.rounds.get_or_init(|| TrackTree::new(tracks.collect()))
    }

    fn track(&self, object: Object<'_>, owner: CraftId, is_stage: bool) -> Option<Track> {
        let (Motion { position, velocity, .. }, side) = (object.motion(), self.side_of(object.game, owner));
        Some(Track {
            body: object.body()?,
            owner,
            side,
            is_stage,
            position,
            velocity,
            radius: object.radius(),
        })
    }
}

/// Of the tracks that pass a test, the first in the order of bodies.
fn first(
    tree: &TrackTree,
    may_pass: impl Fn(&Bounds) -> bool,
    passes: impl Fn(&Track) -> bool,
) -> Option<&Track> {
    let found = tree.cheapest(
        |bounds| may_pass(bounds).then_some(0.0),
        |track| passes(track).then_some(0.0),
        |track| track.body,
    );
    found.map(|(_, track)| track)
}
