//! Looking up the names in a scenario's orders and view.

use crate::names::Names;
use crate::{KeyPath, ObjectId, Order, Presentation, SetupError, SiteId, Tick, TimedOrder};

/// The orders under `key` of the table `at`.
pub(super) fn resolve_orders(
    at: &KeyPath,
    key: &str,
    orders: &[TimedOrder],
    names: &Names,
) -> Result<Vec<(Tick, Order)>, SetupError> {
    orders
        .iter()
        .enumerate()
        .map(|(index, order)| order.resolve_with(&at.key(key).index(index), names))
        .collect()
}

/// Checks every name, and returns the body that starts selected.
pub(super) fn resolve_view(view: &Presentation, names: &Names) -> Result<Option<ObjectId>, SetupError> {
    let at = KeyPath::root("view");
    view.follow.iter().try_for_each(|name| names.object(at.key("follow"), name).map(drop))?;
    view.rotating
        .iter()
        .flatten()
        .try_for_each(|name| names.celestial(at.key("rotating"), name).map(drop))?;
    view.target.as_ref().map(|name| names.object(at.key("target"), name)).transpose()
}

/// The site that starts selected.
pub(super) fn resolve_site(view: &Presentation, names: &Names) -> Result<Option<SiteId>, SetupError> {
    let at = KeyPath::root("view");
    let Some(site) = &view.site else { return Ok(None) };
    let target =
        view.target.as_ref().ok_or_else(|| at.key("site").invalid("a site needs a target beside it"))?;
    names.site(&at, names.celestial(at.key("target"), target)?, site).map(Some)
}
