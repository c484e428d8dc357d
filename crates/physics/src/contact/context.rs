use crate::Event;
use crate::broad::BroadPhase;
use crate::handle::Index;
use crate::state::State;
use crate::thrust::Burn;

/// The parts of a world that contact works on.
pub(crate) struct TickContext<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) broad: &'a mut BroadPhase,
    pub(crate) burns: &'a mut Vec<Burn>,
    pub(crate) events: &'a mut Vec<Event>,
}

impl TickContext<'_> {
    /// A root's burn in this tick, if it has one.
    pub(super) fn burn(&self, root: Index) -> Option<&Burn> {
        self.burns.binary_search_by_key(&root, |burn| burn.root).ok().map(|place| &self.burns[place])
    }

    /// Before a root is pushed: if it is in a powered stride, gives it a burn on single ticks instead.
    pub(super) fn end_powered_stride(&mut self, root: Index) {
        if let Some(burn) = self.state.end_powered_stride_in_tick(root) {
            self.broad.add_burn(self.state, &burn);
            self.burns.insert(self.burns.partition_point(|other| other.root < root), burn);
        }
    }
}
