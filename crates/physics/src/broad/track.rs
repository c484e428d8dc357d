use super::tree::Leaf;
use crate::body::{Regime, Ticking};
use crate::handle::Index;
use crate::state::State;

#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    pub(super) leaf: u32,
    /// When its tube was drawn; `PENDING` while that is out of date. Anything older that names it is void.
    pub(super) serial: u32,
    /// For a root under thrust: the change of speed that its tubes and pairs allow for, and how much is spent.
    pub(super) leeway: f32,
    pub(super) spent: f32,
}

impl Track {
    pub(super) const PENDING: u32 = u32::MAX;
    pub(super) const NEW: Self = Self { leaf: Leaf::NONE, serial: 0, leeway: 0.0, spent: 0.0 };

    /// How fast a root may leave its free fall: by thrust, or by rounding at coordinates up to `extent`.
    #[inline]
    pub(super) fn stray_speed(&self, state: &State, root: Index, extent: f64) -> f64 {
        let rounds = matches!(state.body(root).regime, Regime::Ticking(Ticking { has_carry: false, .. }));
        let rounding =
            if rounds { f64::EPSILON * extent * f64::from(state.settings.ticks_per_second) } else { 0.0 };
        f64::from(self.leeway) + rounding
    }
}
