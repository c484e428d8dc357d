use super::tree::Leaf;
use crate::body::{Regime, Ticking};
use crate::handle::Index;
use crate::state::State;

#[derive(Clone, Copy, Debug)]
pub(super) struct Proxy {
    pub(super) leaf: u32,
    /// When its tube was drawn; `DIRTY` while that is out of date. Anything older that names it is void.
    pub(super) stamp: u32,
    /// For a root under thrust: the change of speed that its tubes and pairs allow for, and how much is spent.
    pub(super) thrust_margin: f32,
    pub(super) margin_used: f32,
}

impl Proxy {
    pub(super) const DIRTY: u32 = u32::MAX;
    pub(super) const NEW: Self = Self { leaf: Leaf::NONE, stamp: 0, thrust_margin: 0.0, margin_used: 0.0 };

    /// How fast a root may leave its free fall: by thrust, or by rounding at coordinates up to `extent`.
    #[inline]
    pub(super) fn drift_speed(&self, state: &State, root: Index, extent: f64) -> f64 {
        let rounds = matches!(state.body(root).regime, Regime::Ticking(Ticking { has_carry: false, .. }));
        let rounding =
            if rounds { f64::EPSILON * extent * f64::from(state.settings.ticks_per_second) } else { 0.0 };
        f64::from(self.thrust_margin) + rounding
    }
}
