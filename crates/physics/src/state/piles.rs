//! Which bodies are in piles.

use glam::DVec2;

use super::State;
use crate::body::Regime;
use crate::compensated::Compensated;
use crate::handle::Index;
use crate::motion::Turn;

impl State {
    /// Whether a body's root is in a pile.
    #[inline]
    pub(crate) fn is_piled(&self, index: Index) -> bool {
        !self.piles.is_empty() && self.body(self.root(index)).is_piled()
    }

    /// The root must be on single ticks.
    pub(crate) fn set_piled(&mut self, root: Index, is_piled: bool) {
        self.note_push(root);
        if let Regime::Ticking(ticking) = &mut self.body_mut(root).regime {
            ticking.is_piled = is_piled;
        }
    }

    /// Drops from each pile the roots that have been removed, joined, moved or laid to rest from outside.
    pub(crate) fn prune_piles(&mut self) {
        let Self { piles, bodies, .. } = self;
        piles.retain_mut(|pile| {
            pile.roots.retain(|&root| bodies[root as usize].is_piled());
            !pile.roots.is_empty()
        });
    }

    /// Between ticks: each root in a pile, and where it is.
    pub(crate) fn piled_roots(&self) -> impl Iterator<Item = (Index, DVec2)> + '_ {
        self.piles.iter().flat_map(|pile| &pile.roots).filter_map(|&root| match &self.body(root).regime {
            Regime::Ticking(ticking) if ticking.is_piled => {
                Some((root, self.packed_state(ticking).0.rounded()))
            }
            _ => None,
        })
    }

    /// Within a tick: gives a piled root the end of its chord, its chord's velocity and its turn.
    #[inline]
    pub(crate) fn set_piled_motion(&mut self, root: Index, chord: (Compensated, DVec2), turn: Turn) {
        let body = &mut self.bodies[root as usize];
        body.turn = turn;
        match &body.regime {
            Regime::Ticking(ticking) if ticking.has_carry => self.with_carry.set(ticking.slot, chord),
            Regime::Ticking(ticking) => self.without_carry.set(ticking.slot, chord),
            _ => {}
        }
    }

    /// Whether each root that is marked as piled is in just one pile.
    pub(super) fn piles_are_listed(&self) -> bool {
        if !self.piles.iter().all(|pile| pile.is_valid(self.bodies.len())) {
            return false;
        }
        let roots = self.piles.iter().flat_map(|pile| &pile.roots).copied();
        let mut listed: Vec<_> = roots.filter(|&root| self.body(root).is_piled()).collect();
        listed.sort_unstable();
        (0..).zip(self.bodies.iter()).filter(|(_, body)| body.is_piled()).map(|(index, _)| index).eq(listed)
    }
}
