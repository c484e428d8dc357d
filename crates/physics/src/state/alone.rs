//! One assembly by itself among the celestials, with its thrust: what a prediction of a long burn flies.

use super::State;
use crate::assembly::AssemblyParts;
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::{ShapeId, Tick};

impl State {
    /// A state that holds only a body's assembly, and the body's index there. It strides even if this one does not.
    pub(crate) fn alone(&self, index: Index) -> (Self, Index) {
        let mut alone = Self::new(self.settings.with_strides(true));
        (alone.ephemeris, alone.kernels) = (self.ephemeris.clone(), self.kernels);
        let root = self.root(index);
        let mut kept = vec![root];
        kept.extend(self.parts(&root).iter().filter(|&&part| part != root));
        let moved = |old: Index| kept.iter().position(|&other| other == old).unwrap_or_default() as Index;
        if let Some(AssemblyParts { parts, inertia, .. }) = self.assemblies.get(&root) {
            // Nothing is cut here, so it needs no links.
            let parts = parts.iter().copied().map(moved).collect();
            alone
                .assemblies
                .insert(moved(root), AssemblyParts { parts, links: Vec::new(), inertia: *inertia });
        }
        for &old in &kept {
            let (body, shape) = (self.body(old), ShapeId(alone.shapes.len() as u32));
            alone.shapes.push(self.shapes[body.shape.index()].clone());
            let new = alone.insert(Body { shape, has_sensors: false, regime: Regime::Vacant, ..*body });
            match &body.regime {
                Regime::Ticking(ticking) => {
                    alone.set_ticking(new, self.packed_state(ticking), ticking.last_push)
                }
                &Regime::Joined { mount, .. } => {
                    alone.set_regime(new, Regime::Joined { root: moved(root), mount })
                }
                regime => alone.set_regime(new, regime.clone()),
            }
            alone.thrusts.extend(self.thrusts.get(&old).map(|&thrust| (new, thrust)));
            alone.steerings.extend(self.steering(old).map(|steering| (new, steering)));
        }
        (alone, moved(index))
    }

    /// Moves on as a world does, but with no contact.
    pub(crate) fn advance_alone(&mut self, tick: Tick) {
        let (mut burns, mut events) = (Vec::new(), Vec::new());
        while self.now().tick < tick {
            self.start_burns(&mut burns);
            let now = self.now().tick;
            let next = if burns.is_empty() { tick.min(self.next_renewal()).max(now + 1) } else { now + 1 };
            self.integrate(next - now);
            self.ephemeris.advance_to(next);
            for burn in &burns {
                self.finish_burn(burn, &mut events);
            }
            self.renew_strides(|_, _| {});
        }
    }
}
