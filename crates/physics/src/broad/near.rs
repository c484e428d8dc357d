use glam::DVec2;

use super::tide::STRETCH;
use super::tree::Leaf;
use super::{Broad, Track};
use crate::handle::Index;
use crate::state::State;

impl Broad {
    /// Between ticks: visits every body that reaches into a circle, and some that are merely close to it.
    ///
    /// A node's tube says where it was when the epoch began, not where it is. But all its bodies stay within its
    /// diameter of each other, so the present position of any one of them places the rest.
    pub(crate) fn for_each_near(
        &self,
        state: &State,
        centre: DVec2,
        radius: f64,
        mut visit: impl FnMut(Index),
    ) {
        if self.epoch.is_void() {
            return state.solids().for_each(visit);
        }
        // Nearly always none is pending, and looking each one up would miss the cache.
        let is_pending =
            |body: Index| !self.pending.is_empty() && self.tracks[body as usize].serial == Track::PENDING;
        let is_drawn = |&body: &Index| body != Leaf::NONE && !is_pending(body);
        let bodies = |leaves: &'_ [Leaf]| leaves.iter().map(|leaf| leaf.body).find(is_drawn);
        let mut visit_all =
            |leaves: &[Leaf]| leaves.iter().map(|leaf| leaf.body).filter(is_drawn).for_each(&mut visit);
        let mut next = 0;
        while let Some(node) = self.tree.nodes.get(next) {
            let leaves = &self.tree.leaves[node.leaves()];
            let distance = |body: Index| state.sample(body, 0.0).position.rounded().distance(centre);
            let distance = bodies(leaves).map_or(f64::NAN, distance);
            let diameter = 2.0 * STRETCH * node.tube.radius;
            let may_reach = distance - diameter <= radius;
            let is_settled = !may_reach || node.is_bucket() || distance + diameter <= radius;
            if may_reach && is_settled {
                visit_all(leaves);
            }
            next += if is_settled { node.size as usize } else { 1 };
        }
        visit_all(self.tree.loose());
        self.pending.iter().copied().filter(|&index| state.body(index).is_solid()).for_each(visit);
    }
}
