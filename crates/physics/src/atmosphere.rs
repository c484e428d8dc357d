//! A celestial's air, as a table of densities.

use serde::{Deserialize, Serialize};

/// Below the first row the density goes on rising, but not past e to this power, kg/m³.
const MOST_LOG_DENSITY: f64 = 30.0;

/// Air that turns with its celestial. Heights are above the celestial's radius.
///
/// The logarithm of the density is linear between rows, and goes on so below the first. Above the last is a vacuum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Table", into = "Table")]
pub struct Atmosphere {
    table: Table,
    /// One fewer than the rows.
    layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Atmosphere")]
struct Table {
    rows: Vec<[f64; 2]>,
    heating: f64,
}

/// The air between two rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    /// The first has none.
    pub(crate) floor: f64,
    pub(crate) ceiling: f64,
    /// At the ceiling.
    log_density: f64,
    /// How fast that falls with height, 1/m: one over the scale height.
    pub(crate) lapse: f64,
}

impl Layer {
    #[inline]
    pub(crate) fn density(&self, height: f64) -> f64 {
        libm::exp((self.log_density + self.lapse * (self.ceiling - height)).min(MOST_LOG_DENSITY))
    }

    /// The mass of its air above a height, kg/m², and the height of that air's centre of mass.
    ///
    /// For a depth d and x = `lapse` d, the mass is ρ d (1 − e⁻ˣ)/x, and its centre is d (1/x − 1/(eˣ − 1)) up.
    fn column(&self, height: f64) -> (f64, f64) {
        let depth = self.ceiling - height;
        let x = (self.lapse * depth).clamp(-300.0, 300.0);
        let (mean, centre) = if x.abs() < 1e-4 {
            (1.0 - x / 2.0, 0.5)
        } else {
            let grown = libm::expm1(x);
            (grown / (x * (grown + 1.0).max(f64::MIN_POSITIVE)), 1.0 / x - 1.0 / grown)
        };
        (self.density(height) * depth * mean, height + depth * centre)
    }
}

/// Why a table is no atmosphere. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AtmosphereError {
    /// There are fewer than two rows.
    #[error("it needs at least two rows")]
    TooFewRows,
    /// This row's height is not finite, or not above the one before.
    #[error("each height must be above the one before")]
    HeightOutOfOrder(usize),
    /// This row's density is not positive and finite.
    #[error("a density must be positive")]
    DensityNotPositive(usize),
    /// The constant of heating is negative or not finite.
    #[error("the constant of heating is out of range")]
    HeatingOutOfRange,
}

impl Atmosphere {
    /// Sutton and Graves' constant for the Earth's air, √kg/m.
    pub const HEATING: f64 = 1.7415e-4;

    /// From rows of a height in metres and a density in kg/m³, and the constant k in the heat flux k √(ρ/r) u³.
    pub fn new(rows: &[[f64; 2]], heating: f64) -> Result<Self, AtmosphereError> {
        Table { rows: rows.to_vec(), heating }.try_into()
    }

    /// The height at which it ends, m.
    #[inline]
    pub fn top(&self) -> f64 {
        self.layers[self.layers.len() - 1].ceiling
    }

    /// kg/m³.
    pub fn density(&self, height: f64) -> f64 {
        self.layer(height).map_or(0.0, |layer| layer.density(height))
    }

    /// The least height above which the air is nowhere denser than this, m. It is at least that of the first row.
    pub fn height_of(&self, density: f64) -> f64 {
        let crossing = |(layer, row): (&Layer, &[f64; 2])| match libm::log(density) - layer.log_density {
            ..0.0 => Some(layer.ceiling),
            spare => (row[1] > density).then(|| layer.ceiling - spare / layer.lapse),
        };
        self.layers.iter().zip(&self.table.rows).rev().find_map(crossing).unwrap_or(self.table.rows[0][0])
    }

    /// The constant k in the heat flux k √(ρ/r) u³.
    pub fn heating(&self) -> f64 {
        self.table.heating
    }

    #[inline]
    pub(crate) fn layer(&self, height: f64) -> Option<&Layer> {
        self.layers.get(self.layers.partition_point(|layer| layer.ceiling < height))
    }

    /// The weight of the air above, Pa, on a celestial of that `gm` and `radius`. Each layer is weighed at its centre
    /// of mass.
    pub(crate) fn pressure(&self, height: f64, gm: f64, radius: f64) -> f64 {
        let mut pressure = 0.0;
        for layer in self.layers.iter().filter(|layer| layer.ceiling > height) {
            let (mass, centre) = layer.column(height.max(layer.floor));
            let weight = mass * gm / ((radius + centre) * (radius + centre));
            pressure += weight;
            // What is higher still weighs less than rounding, unless the air thickens again.
            if weight < 1e-6 * pressure && layer.lapse > 0.0 {
                break;
            }
        }
        pressure
    }
}

impl TryFrom<Table> for Atmosphere {
    type Error = AtmosphereError;

    fn try_from(table: Table) -> Result<Self, AtmosphereError> {
        let rows = &table.rows;
        for (number, &[height, density]) in rows.iter().enumerate() {
            if !height.is_finite() || number > 0 && height <= rows[number - 1][0] {
                return Err(AtmosphereError::HeightOutOfOrder(number));
            }
            if !(density > 0.0 && density.is_finite()) {
                return Err(AtmosphereError::DensityNotPositive(number));
            }
        }
        if !(0.0..f64::INFINITY).contains(&table.heating) {
            return Err(AtmosphereError::HeatingOutOfRange);
        }
        let layer = |pair: &[[f64; 2]]| {
            let ([floor, below], [ceiling, above]) = (pair[0], pair[1]);
            let log_density = libm::log(above);
            Layer { floor, ceiling, log_density, lapse: (libm::log(below) - log_density) / (ceiling - floor) }
        };
        let mut layers: Vec<_> = rows.windows(2).map(layer).collect();
        layers.first_mut().ok_or(AtmosphereError::TooFewRows)?.floor = f64::NEG_INFINITY;
        Ok(Self { table, layers })
    }
}

impl From<Atmosphere> for Table {
    fn from(atmosphere: Atmosphere) -> Self {
        atmosphere.table
    }
}
