//! One assembly by itself among the celestials: what a prediction flies through air, on to terrain or under thrust.

use super::State;
use crate::assembly::AssemblyParts;
use crate::body::{Body, Regime};
use crate::handle::Index;
use crate::motion::Sample;
use crate::{Airframe, Ephemeris};

impl State {
    /// A state that holds only a body's assembly, and the body's index there. It strides even if this one does not.
    pub(crate) fn alone(&self, index: Index) -> (Self, Index) {
        let mut alone = Self::new(self.settings.with_strides(true));
        (alone.ephemeris, alone.kernels) = (self.ephemeris.clone(), self.kernels);
        alone.restore();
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
            let body = self.body(old);
            let shape = alone.add_shape(self.shapes[body.shape.index()].clone());
            let new = alone.insert(Body {
                shape,
                has_sensors: false,
                is_reported: true,
                regime: Regime::Vacant,
                ..*body
            });
            match &body.regime {
                Regime::Ticking(ticking) => {
                    alone.set_ticking(new, self.packed_state(ticking), ticking.last_push);
                    if let Regime::Ticking(copy) = &mut alone.body_mut(new).regime {
                        copy.support = ticking.support;
                    }
                }
                &Regime::Joined { mount, .. } => {
                    alone.set_regime(new, Regime::Joined { root: moved(root), mount })
                }
                regime => alone.set_regime(new, regime.clone()),
            }
            alone.thrusts.extend(self.thrusts.get(&old).map(|&thrust| (new, thrust)));
            alone.nozzles.extend(self.nozzles.get(&old).map(|nozzles| (new, nozzles.clone())));
            alone.airframes.extend(
                self.airframes.get(&old).map(|airframe| (new, Airframe { peaks: None, ..airframe.clone() })),
            );
            alone.steerings.extend(self.steering(old).map(|steering| (new, steering)));
        }
        (alone, moved(index))
    }

    /// Ends a root's thrust, as its engines' being cut now would.
    pub(crate) fn cut_thrust(&mut self, root: Index) {
        if self.is_thrusting(root) {
            self.end_powered_stride(root);
            self.parts(&root).to_vec().into_iter().for_each(|part| self.end_thrust(part));
            self.note_push(root);
        }
    }

    /// Starts a lone root afresh at a later tick, with its parts lightened alike to `mass` kg in all.
    pub(crate) fn restart(&mut self, root: Index, ephemeris: Ephemeris, start: Sample, mass: f64) {
        self.cut_thrust(root);
        self.ephemeris = ephemeris;
        let share = mass / self.body(root).mass;
        self.parts(&root).to_vec().into_iter().for_each(|part| self.body_mut(part).mass *= share);
        self.recentre(root);
        self.set_regime(root, Regime::Vacant);
        self.rebuild_renewals();
        self.start_motion(root, start);
    }
}
