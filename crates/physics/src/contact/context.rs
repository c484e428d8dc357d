use crate::Event;
use crate::broad::Broad;
use crate::handle::Index;
use crate::state::State;
use crate::thrust::Burn;

/// The parts of a world that contact works on.
pub(crate) struct Stage<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) broad: &'a mut Broad,
    pub(crate) burns: &'a [Burn],
    pub(crate) events: &'a mut Vec<Event>,
}

impl Stage<'_> {
    pub(super) fn burn(&self, root: Index) -> Option<&Burn> {
        self.burns.binary_search_by_key(&root, |burn| burn.root).ok().map(|place| &self.burns[place])
    }
}
