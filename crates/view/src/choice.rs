//! What a click or the target keys can select.

use periapse_game::{Action, ObjectId, SiteId, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    /// A body, or one of its ports.
    Body(Target),
    Site(SiteId),
}

impl Choice {
    /// The body that it is, or is on.
    pub(crate) fn target(self) -> Target {
        match self {
            Self::Body(target) => target,
            Self::Site(site) => ObjectId::from(site.celestial).into(),
        }
    }

    /// The order that selects it.
    pub(crate) fn action(self) -> Action {
        match self {
            Self::Body(target) => Action::Select(Some(target)),
            Self::Site(site) => Action::SelectSite(site),
        }
    }
}

impl From<Target> for Choice {
    fn from(target: Target) -> Self {
        Self::Body(target)
    }
}

impl From<ObjectId> for Choice {
    fn from(id: ObjectId) -> Self {
        Self::Body(id.into())
    }
}
