//! What a wingman has been told to do.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::validation::{Validated, are_sane, ensure};
use crate::{CraftId, ObjectId};

/// A wingman's standing order. Whatever it names may be gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Duty {
    /// Close on that body, and fire on it.
    Attack(ObjectId),
    /// Keep station on that craft, and fire on what comes near.
    Escort(CraftId),
    /// Stay at that offset from a friendly station, or with none in the scene's frame, m. With no offset it coasts.
    Post(Option<CraftId>, Option<DVec2>),
    /// Fly to that station, and dock.
    Return(CraftId),
}

impl Duty {
    pub(super) fn validate(&self) -> Validated {
        let offset = if let Self::Post(_, Some(offset)) = *self { offset } else { DVec2::ZERO };
        ensure(are_sane(offset.to_array()), "wingmen's orders")
    }
}
