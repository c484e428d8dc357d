//! How much a scenario may hold. Each limit is far above real use, and keeps every sum finite.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::{Fault, KeyPath, SetupError};

/// The most celestials. Each attracts every body, so the cost grows with their product.
pub const MAX_CELESTIALS: usize = 64;
/// The most craft.
pub const MAX_CRAFT: usize = 10_000;
/// The most rocks, those of every field included.
pub const MAX_ROCKS: u64 = 4_000_000;
/// The most thrusters, ports, turrets or launch tubes of one class.
pub const MAX_PARTS: usize = 256;

/// The least and the greatest value of a quantity, and its unit.
#[derive(Clone, Copy)]
pub(crate) struct Range(pub(crate) f64, pub(crate) f64, pub(crate) &'static str);

impl Range {
    /// About a light year, where f64's spacing reaches two metres.
    pub(crate) const COORDINATE: Self = Self(-1e16, 1e16, "m");
    pub(crate) const DISTANCE: Self = Self(1e-3, 1e16, "m");
    /// Of a craft, a rock or a part of one.
    pub(crate) const SIZE: Self = Self(1e-3, 1e7, "m");
    pub(crate) const OFFSET: Self = Self::SIZE.either_sign();
    pub(crate) const SPEED: Self = Self(0.0, 3e8, "m/s");
    pub(crate) const ACCELERATION: Self = Self(0.0, 1e6, "m/s²");
    pub(crate) const MASS: Self = Self(1e-6, 1e25, "kg");
    pub(crate) const DENSITY: Self = Self(1e-3, 1e9, "kg/m³");
    pub(crate) const GM: Self = Self(0.0, 1e30, "m³/s²");
    pub(crate) const FORCE: Self = Self(1e-9, 1e20, "N");
    pub(crate) const ISP: Self = Self(1e-3, 1e12, "s");
    pub(crate) const ENERGY: Self = Self(1e-9, 1e40, "J");
    pub(crate) const HIT_POINTS: Self = Self(1e-9, 1e15, "hit points");
    pub(crate) const TIME: Self = Self(0.0, 1e12, "s");
    pub(crate) const ANGLE: Self = Self(-1e6, 1e6, "degrees");
    pub(crate) const SPIN: Self = Self(0.0, 1e6, "degrees a second");
    pub(crate) const FRACTION: Self = Self(0.0, 1.0, "");

    pub(crate) const fn or_zero(self) -> Self {
        Self(0.0, self.1, self.2)
    }

    pub(crate) const fn either_sign(self) -> Self {
        Self(-self.1, self.1, self.2)
    }

    pub(crate) const fn at_least(self, least: f64) -> Self {
        Self(least, self.1, self.2)
    }

    pub(crate) const fn at_most(self, greatest: f64) -> Self {
        Self(self.0, greatest, self.2)
    }
}

/// Checks of the value under one key of the table at this path.
impl KeyPath {
    pub(crate) fn number(
        &self,
        key: &str,
        value: f64,
        Range(least, most, unit): Range,
    ) -> Result<(), SetupError> {
        if (least..=most).contains(&value) {
            return Ok(());
        }
        let wanted = format!("from {} to {} {unit}", briefly(least), briefly(most)).trim_end().to_owned();
        Err(self.key(key).fault(Fault::OutOfRange { value, wanted }))
    }

    pub(crate) fn optional(&self, key: &str, value: Option<f64>, range: Range) -> Result<(), SetupError> {
        value.map_or(Ok(()), |value| self.number(key, value, range))
    }

    pub(crate) fn point(&self, key: &str, value: DVec2, range: Range) -> Result<(), SetupError> {
        value.to_array().into_iter().try_for_each(|coordinate| self.number(key, coordinate, range))
    }

    /// A `[least, greatest]` pair.
    pub(crate) fn span(
        &self,
        key: &str,
        [least, greatest]: [f64; 2],
        range: Range,
    ) -> Result<(), SetupError> {
        self.point(key, DVec2::new(least, greatest), range)?;
        if least <= greatest {
            Ok(())
        } else {
            Err(self.key(key).invalid("the lesser value must come first"))
        }
    }

    /// An array of tables: its length, then each of them.
    pub(crate) fn tables<T>(
        &self,
        key: &str,
        items: &[T],
        most: usize,
        mut check: impl FnMut(&KeyPath, &T) -> Result<(), SetupError>,
    ) -> Result<(), SetupError> {
        let path = self.key(key);
        if items.len() > most {
            return Err(path
                .index(most)
                .invalid(format!("there are {}, and the limit is {most}", items.len())));
        }
        items.iter().enumerate().try_for_each(|(index, item)| check(&path.index(index), item))
    }

    /// The table's `name`, which must not be among those seen.
    pub(crate) fn new_name(&self, name: &str, seen: &mut BTreeSet<String>) -> Result<(), SetupError> {
        if name.trim().is_empty() {
            Err(self.key("name").invalid("a name cannot be empty"))
        } else if seen.insert(name.to_owned()) {
            Ok(())
        } else {
            Err(self.key("name").fault(Fault::NameUsedTwice(name.to_owned())))
        }
    }
}

fn briefly(value: f64) -> String {
    if value == 0.0 || (1e-3..1e6).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}
