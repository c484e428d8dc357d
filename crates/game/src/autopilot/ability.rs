//! What every task needs of a craft.

use periapse_pilot::{Axis, Handling};

use crate::query::Plumbing;
use crate::{Craft, Refusal};

pub(super) fn check_tank(craft: Craft<'_>) -> Result<(), Refusal> {
    let has_propellant = Plumbing::of(craft).parts.iter().any(|part| part.propellant > 0.0);
    if has_propellant { Ok(()) } else { Err(Refusal::NoPropellant { craft: craft.name().into() }) }
}

pub(super) fn check_turning(craft: Craft<'_>, handling: &Handling) -> Result<(), Refusal> {
    check_axis(craft, handling.cannot_turn())
}

pub(super) fn check_axis(craft: Craft<'_>, uncontrolled: Option<Axis>) -> Result<(), Refusal> {
    uncontrolled.map_or(Ok(()), |axis| Err(Refusal::Uncontrolled { craft: craft.name().into(), axis }))
}
