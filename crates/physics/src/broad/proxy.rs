use super::tree::Leaf;
use crate::body::{Regime, Ticking};
use crate::handle::Index;
use crate::state::State;

/// What the broad phase keeps for one body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proxy {
    /// Its place among the tree's leaves, or `IN_BED`.
    pub(super) leaf: u32,
    /// When its tube was made; `DIRTY` while that is out of date. A wake or a meeting with an older stamp is stale.
    pub(super) stamp: u32,
    /// For a root under thrust: the change of speed that its tubes and pairs allow for, and how much is used, m/s.
    pub(super) thrust_margin: f32,
    pub(super) margin_used: f32,
}

impl Proxy {
    pub(super) const DIRTY: u32 = u32::MAX;
    pub(super) const IN_BED: u32 = u32::MAX - 1;
    pub(super) const NEW: Self = Self { leaf: Leaf::NONE, stamp: 0, thrust_margin: 0.0, margin_used: 0.0 };

    /// How fast a root may leave its free fall: by thrust, or by rounding at coordinates up to `extent`.
    #[inline]
    pub(super) fn drift_speed(&self, state: &State, root: Index, extent: f64) -> f64 {
        // With no carry, each tick may round the position by up to one part in 2⁵², which acts as a speed.
        let rounds = matches!(state.body(root).regime, Regime::Ticking(Ticking { has_carry: false, .. }));
        let rounding =
            if rounds { f64::EPSILON * extent * f64::from(state.settings.ticks_per_second) } else { 0.0 };
        f64::from(self.thrust_margin) + rounding
    }
}
