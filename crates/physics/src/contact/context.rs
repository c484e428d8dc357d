use crate::Event;
use crate::broad::BroadPhase;
use crate::handle::Index;
use crate::state::State;
use crate::thrust::Burn;

/// The parts of a world that contact works on.
pub(crate) struct TickContext<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) broad: &'a mut BroadPhase,
    pub(crate) burns: &'a [Burn],
    pub(crate) events: &'a mut Vec<Event>,
}

impl TickContext<'_> {
    /// A root's burn in this tick, if it has one.
    pub(super) fn burn(&self, root: Index) -> Option<&Burn> {
        self.burns.binary_search_by_key(&root, |burn| burn.root).ok().map(|place| &self.burns[place])
    }
}
