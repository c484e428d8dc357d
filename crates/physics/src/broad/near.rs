use glam::DVec2;

use super::tide::MAX_STRETCH;
use super::tree::{Leaf, Tree};
use crate::handle::Index;
use crate::state::State;

/// Between ticks: visits every body of the tree that reaches into a circle, and some that are merely close to it.
/// Bodies whose tubes are out of date are left out.
///
/// A node's tube says where it was when the epoch began, not where it is. But all its bodies stay within its
/// diameter of each other, stretched by the tide, so the present position of any one of them places the rest.
#[inline]
pub(super) fn for_each_near(
    state: &State,
    tree: &Tree,
    is_dirty: impl Fn(Index) -> bool,
    centre: DVec2,
    radius: f64,
    mut visit: impl FnMut(Index),
) {
    let is_current = |&body: &Index| body != Leaf::NONE && !is_dirty(body);
    let bodies = |leaves: &'_ [Leaf]| leaves.iter().map(|leaf| leaf.body).find(is_current);
    let mut visit_all =
        |leaves: &[Leaf]| leaves.iter().map(|leaf| leaf.body).filter(is_current).for_each(&mut visit);
    let mut next = 0;
    while let Some(node) = tree.nodes.get(next) {
        let leaves = &tree.leaves[node.leaves()];
        let distance = |body: Index| state.sample(body, 0.0).position.rounded().distance(centre);
        let distance = bodies(leaves).map_or(f64::NAN, distance);
        let diameter = 2.0 * MAX_STRETCH * node.tube.radius;
        // A node with no current body has a distance of NaN, and is skipped.
        let may_reach = distance - diameter <= radius;
        let is_settled = !may_reach || node.is_bucket() || distance + diameter <= radius;
        if may_reach && is_settled {
            visit_all(leaves);
        }
        next += if is_settled { node.size as usize } else { 1 };
    }
    visit_all(tree.loose());
}
