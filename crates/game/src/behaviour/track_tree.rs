//! A k-d tree of where bodies are and how they move on one tick, searched by branch and bound.

use glam::DVec2;
use periapse_physics::BodyId;

use crate::CraftId;

/// The most tracks in a leaf.
const LEAF_SIZE: usize = 8;

/// One craft or round.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub(super) body: BodyId,
    /// The craft itself, or the round's shooter.
    pub(super) owner: CraftId,
    /// A number for its side.
    pub(super) side: usize,
    pub(super) is_stage: bool,
    pub(super) position: DVec2,
    pub(super) velocity: DVec2,
    pub(super) radius: f64,
}

/// What holds for all the tracks of a node. Each pair is the least and the greatest.
pub(super) struct Bounds {
    pub(super) positions: [DVec2; 2],
    pub(super) velocities: [DVec2; 2],
    pub(super) sides: [usize; 2],
    pub(super) radius: f64,
}

struct Node {
    bounds: Bounds,
    tracks: std::ops::Range<usize>,
    children: Option<[usize; 2]>,
}

/// Children come before their parents, so the root is the last node.
pub(super) struct TrackTree {
    tracks: Vec<Track>,
    nodes: Vec<Node>,
}

impl TrackTree {
    pub(super) fn new(tracks: Vec<Track>) -> Self {
        let (count, mut tree) = (tracks.len(), Self { tracks, nodes: Vec::new() });
        if count > 0 {
            tree.add_node(0..count);
        }
        tree
    }

    fn add_node(&mut self, range: std::ops::Range<usize>) -> usize {
        let tracks = &mut self.tracks[range.clone()];
        let bounds = Bounds::of(tracks);
        let children = (tracks.len() > LEAF_SIZE).then(|| {
            let axis = (bounds.positions[1] - bounds.positions[0]).max_position();
            let half = tracks.len() / 2;
            tracks.select_nth_unstable_by(half, |a, b| a.position[axis].total_cmp(&b.position[axis]));
            range.start + half
        });
        let children =
            children.map(|middle| [self.add_node(range.start..middle), self.add_node(middle..range.end)]);
        self.nodes.push(Node { bounds, tracks: range, children });
        self.nodes.len() - 1
    }

    /// The track of least cost, and among equals the one with the least key. `floor` gives a cost that no track
    /// within some bounds is under. Either gives `None` to rule a track or a node out.
    ///
    /// The result is that of trying every track, whatever the shape of the tree.
    pub(super) fn cheapest<K: Ord>(
        &self,
        floor: impl Fn(&Bounds) -> Option<f64>,
        cost: impl Fn(&Track) -> Option<f64>,
        key: impl Fn(&Track) -> K,
    ) -> Option<(f64, &Track)> {
        let mut best: Option<(f64, &Track)> = None;
        let with_floor = |index: usize| Some((floor(&self.nodes[index].bounds)?, &self.nodes[index]));
        let mut pending = Vec::with_capacity(16);
        pending.extend(self.nodes.len().checked_sub(1).and_then(with_floor));
        while let Some((least, node)) = pending.pop() {
            if best.is_some_and(|(best, _)| least > best) {
                continue;
            }
            if let Some(children) = node.children {
                let [first, second] = children.map(with_floor);
                // The more promising goes on top, so that its result can rule the other out.
                let is_first_better = first.zip(second).is_some_and(|(first, second)| first.0 < second.0);
                pending.extend(
                    if is_first_better { [second, first] } else { [first, second] }.into_iter().flatten(),
                );
                continue;
            }
            let costs =
                self.tracks[node.tracks.clone()].iter().filter_map(|track| Some((cost(track)?, track)));
            best = costs.chain(best).min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| key(a.1).cmp(&key(b.1))));
        }
        best
    }
}

impl Bounds {
    fn of(tracks: &[Track]) -> Self {
        let Track { position, velocity, side, radius, .. } = tracks[0];
        let first = Self { positions: [position; 2], velocities: [velocity; 2], sides: [side; 2], radius };
        let widen = |[least, greatest]: [DVec2; 2], value: DVec2| [least.min(value), greatest.max(value)];
        tracks.iter().fold(first, |bounds, track| Self {
            positions: widen(bounds.positions, track.position),
            velocities: widen(bounds.velocities, track.velocity),
            sides: [bounds.sides[0].min(track.side), bounds.sides[1].max(track.side)],
            radius: bounds.radius.max(track.radius),
        })
    }

    /// No track's bounding circle is nearer to the point than this, m.
    pub(super) fn gap_from(&self, point: DVec2) -> f64 {
        point.distance(point.clamp(self.positions[0], self.positions[1])) - self.radius
    }

    /// Whether a track could come within `reach` of a moving point in so many seconds, if both went straight at
    /// `velocities` and `velocity`. It is the slab test, on a box that grows as the velocities spread.
    pub(super) fn may_pass(
        &self,
        velocities: [DVec2; 2],
        (point, velocity): (DVec2, DVec2),
        reach: f64,
        seconds: f64,
    ) -> bool {
        // Far more than rounding, so that what the exact test would just accept is never ruled out here.
        let reach = 1.01 * reach + 1.0;
        let [low, high] = [0, 1].map(|end| (self.positions[end] - point, velocities[end] - velocity));
        let (mut from, mut to) = (0.0, seconds);
        // Each face is a condition `start + rate × t ≤ reach`.
        let faces = [(low.0.x, low.1.x), (low.0.y, low.1.y), (-high.0.x, -high.1.x), (-high.0.y, -high.1.y)];
        for (start, rate) in faces {
            if rate > 0.0 {
                to = to.min((reach - start) / rate);
            } else if start > reach {
                from = f64::max(from, (start - reach) / rate.abs());
            }
        }
        from <= to
    }
}

#[cfg(test)]
mod tests {
    use periapse_physics::{BodyDef, Motion, Settings, Shape, World};

    use super::*;
    use crate::random::Random;

    #[test]
    fn a_search_finds_what_trying_every_track_does() {
        let (mut random, mut world) = (Random::new(4), World::new(Settings::default()));
        let shape = world.add_shape(Shape::ball(1.0));
        let body = world.add_body(BodyDef::new(shape, 1.0, Motion::default()));
        let mut passes = 0;
        for count in [0, 1, 8, 9, 100, 700] {
            // On a lattice and often still, so that there are ties, and faces that do not move.
            let mut track = |number| Track {
                body,
                owner: CraftId(number),
                side: 0,
                is_stage: false,
                position: random.in_disc(20.0).round() * 100.0,
                velocity: random.in_disc(1.5).round() * 80.0,
                radius: [5.0, 300.0][random.below(2)],
            };
            let (tracks, probes): (Vec<_>, Vec<_>) =
                ((0..count).map(&mut track).collect(), (0..200).map(&mut track).collect());
            let tree = TrackTree::new(tracks.clone());
            for Track { position, velocity, .. } in probes {
                let gap = |track: &Track| position.distance(track.position) - track.radius;
                let nearest = tree.cheapest(
                    |bounds| Some(bounds.gap_from(position)),
                    |track| Some(gap(track)),
                    |track| track.owner,
                );
                let wanted = tracks.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
                assert_eq!(nearest.map(|(_, track)| track.owner), wanted.map(|track| track.owner));

                let comes_near = |track: &Track| {
                    let apart = |time: f64| track.position - position + (track.velocity - velocity) * time;
                    (0..=80).any(|step| apart(0.1 * f64::from(step)).length() <= 40.0)
                };
                let first = tree.cheapest(
                    |bounds| {
                        bounds.may_pass(bounds.velocities, (position, velocity), 40.0, 8.0).then_some(0.0)
                    },
                    |track| comes_near(track).then_some(0.0),
                    |track| track.owner,
                );
                let wanted = tracks.iter().find(|track| comes_near(track));
                assert_eq!(first.map(|(_, track)| track.owner), wanted.map(|track| track.owner));
                passes += usize::from(wanted.is_some());
            }
        }
        assert!(passes > 100, "{passes}");
    }
}
