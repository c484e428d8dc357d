//! Numbers with units, such as `"6371 km"`.

/// What a quantity measures, which decides the units that it may carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dimension {
    /// A pure number.
    Ratio,
    /// Metres.
    Length,
    /// Kilograms.
    Mass,
    /// Seconds.
    Time,
    /// Metres a second.
    Speed,
    /// Metres a second squared.
    Acceleration,
    /// Newtons.
    Force,
    /// Joules.
    Energy,
    /// Watts.
    Power,
    /// Kilograms a cubic metre.
    Density,
    /// Cubic metres a second squared: G times a mass.
    Gm,
    /// Degrees.
    Angle,
    /// Degrees a second.
    Spin,
    /// Degrees a second squared.
    AngularAcceleration,
    /// Square metres.
    Area,
    /// Pascals.
    Pressure,
    /// Watts a square metre.
    HeatFlux,
    /// Cubic metres.
    Volume,
}

/// Why a text is not a quantity of the wanted dimension.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuantityError {
    /// `8,000` is eight thousand in some countries and eight in others.
    #[error("a comma could mark thousands or decimals: leave it out, or write a point")]
    Comma,
    /// The text does not start with a number.
    #[error("it does not start with a number")]
    NoNumber,
    /// The number is too large for an `f64`.
    #[error("it is not a finite number")]
    NotFinite,
    /// The unit is not one of the wanted dimension's.
    #[error("{}", unit_complaint(unit, *wanted))]
    Unit {
        /// The unit as written, without spaces.
        unit: String,
        /// The dimension that was asked for.
        wanted: Dimension,
    },
}

/// A symbol and its worth in the dimension's first unit: `factor` × 10^`exponent`. The power of ten is kept
/// apart so that `"1.1 km"` is read as the decimal 1100, with no rounding on the way.
type Unit = (&'static str, f64, i32);

const ASTRONOMICAL_UNIT_M: f64 = 149_597_870_700.0;
const JULIAN_YEAR_S: f64 = 31_557_600.0;
const RADIAN_DEG: f64 = 180.0 / std::f64::consts::PI;

impl Dimension {
    pub(crate) const ALL: [Self; 18] = [
        Self::Ratio,
        Self::Length,
        Self::Mass,
        Self::Time,
        Self::Speed,
        Self::Acceleration,
        Self::Force,
        Self::Energy,
        Self::Power,
        Self::Density,
        Self::Gm,
        Self::Angle,
        Self::Spin,
        Self::AngularAcceleration,
        Self::Area,
        Self::Pressure,
        Self::HeatFlux,
        Self::Volume,
    ];

    /// The dimension's name and its units, the unit of a bare number first.
    #[rustfmt::skip]
    fn definition(self) -> (&'static str, &'static [Unit]) {
        match self {
            Self::Ratio => ("ratio", &[("", 1.0, 0), ("%", 1.0, -2)]),
            Self::Length => ("length", &[
                ("m", 1.0, 0), ("mm", 1.0, -3), ("cm", 1.0, -2), ("km", 1.0, 3), ("Mm", 1.0, 6), ("Gm", 1.0, 9),
                ("AU", ASTRONOMICAL_UNIT_M, 0), ("au", ASTRONOMICAL_UNIT_M, 0),
            ]),
            Self::Mass => ("mass", &[
                ("kg", 1.0, 0), ("g", 1.0, -3), ("t", 1.0, 3), ("kt", 1.0, 6), ("Mt", 1.0, 9), ("Gt", 1.0, 12),
            ]),
            Self::Time => ("time", &[
                ("s", 1.0, 0), ("ms", 1.0, -3), ("min", 60.0, 0), ("h", 3600.0, 0), ("d", 86_400.0, 0),
                ("y", JULIAN_YEAR_S, 0), ("yr", JULIAN_YEAR_S, 0),
            ]),
            Self::Speed => ("speed", &[
                ("m/s", 1.0, 0), ("mm/s", 1.0, -3), ("cm/s", 1.0, -2), ("km/s", 1.0, 3), ("km/h", 1.0 / 3.6, 0),
            ]),
            Self::Acceleration => ("acceleration", &[("m/s2", 1.0, 0), ("mm/s2", 1.0, -3), ("km/s2", 1.0, 3)]),
            Self::Force => ("force", &[("N", 1.0, 0), ("mN", 1.0, -3), ("kN", 1.0, 3), ("MN", 1.0, 6), ("GN", 1.0, 9)]),
            Self::Energy => ("energy", &[
                ("J", 1.0, 0), ("kJ", 1.0, 3), ("MJ", 1.0, 6), ("GJ", 1.0, 9), ("TJ", 1.0, 12), ("PJ", 1.0, 15),
            ]),
            Self::Power => ("power", &[("W", 1.0, 0), ("kW", 1.0, 3), ("MW", 1.0, 6), ("GW", 1.0, 9), ("TW", 1.0, 12)]),
            Self::Density => ("density", &[("kg/m3", 1.0, 0), ("g/cm3", 1.0, 3), ("t/m3", 1.0, 3)]),
            Self::Gm => ("gravitational parameter", &[("m3/s2", 1.0, 0), ("km3/s2", 1.0, 9)]),
            Self::Angle => ("angle", &[("deg", 1.0, 0), ("rad", RADIAN_DEG, 0)]),
            Self::Spin => ("spin", &[("deg/s", 1.0, 0), ("rad/s", RADIAN_DEG, 0), ("rpm", 6.0, 0)]),
            Self::AngularAcceleration => ("angular acceleration", &[("deg/s2", 1.0, 0), ("rad/s2", RADIAN_DEG, 0)]),
            Self::Area => ("area", &[("m2", 1.0, 0), ("cm2", 1.0, -4), ("km2", 1.0, 6)]),
            Self::Pressure => ("pressure", &[
                ("Pa", 1.0, 0), ("hPa", 1.0, 2), ("kPa", 1.0, 3), ("MPa", 1.0, 6), ("bar", 1.0, 5), ("atm", 101_325.0, 0),
            ]),
            Self::HeatFlux => ("heat flux", &[("W/m2", 1.0, 0), ("kW/m2", 1.0, 3), ("MW/m2", 1.0, 6), ("W/cm2", 1.0, 4)]),
            Self::Volume => ("volume", &[("m3", 1.0, 0), ("L", 1.0, -3)]),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.definition().0
    }

    /// The unit of a bare number.
    pub(crate) fn base_unit(self) -> &'static str {
        self.definition().1[0].0
    }

    pub(crate) fn symbols(self) -> impl Iterator<Item = &'static str> {
        self.definition().1.iter().map(|unit| unit.0).filter(|symbol| !symbol.is_empty())
    }

    fn unit(self, symbol: &str) -> Option<Unit> {
        let units = self.definition().1;
        units.iter().find(|unit| unit.0 == symbol).or(symbol.is_empty().then_some(&units[0])).copied()
    }

    /// Reads a number with an optional unit, ignoring spaces of every kind. The result is in SI units, except
    /// that angles are in degrees.
    ///
    /// ```
    /// use periapse_scene::Dimension;
    /// assert_eq!(Dimension::Time.parse("90 min"), Ok(5400.0));
    /// assert!(Dimension::Mass.parse("8 km").is_err());
    /// ```
    pub fn parse(self, text: &str) -> Result<f64, QuantityError> {
        let text = plain_spelling(text);
        if text.contains(',') {
            return Err(QuantityError::Comma);
        }
        let (digits, exponent, symbol) = split_number(&text);
        digits.parse::<f64>().map_err(|_| QuantityError::NoNumber)?;
        let (_, factor, shift) =
            self.unit(symbol).ok_or_else(|| QuantityError::Unit { unit: symbol.to_owned(), wanted: self })?;
        let scaled: f64 = format!("{digits}e{}", exponent.saturating_add(shift))
            .parse()
            .map_err(|_| QuantityError::NoNumber)?;
        Some(scaled * factor).filter(|value| value.is_finite()).ok_or(QuantityError::NotFinite)
    }
}

/// Drops spaces and digit separators, and spells signs and powers in ASCII.
fn plain_spelling(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            '\u{2212}' | '\u{2013}' => plain.push('-'),
            '²' => plain.push('2'),
            '³' => plain.push('3'),
            '°' => plain.push_str("deg"),
            '^' if plain.ends_with(['m', 's']) => {}
            '_' if plain.ends_with(|c: char| c.is_ascii_digit()) => {}
            '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            c if c.is_whitespace() => {}
            c => plain.push(c),
        }
    }
    plain
}

/// Splits `-6.8e3km` into `-6.8`, 3 and `km`.
fn split_number(text: &str) -> (&str, i32, &str) {
    let (digits, rest) = split_signed(text, |c| c.is_ascii_digit() || c == '.');
    if let Some(after) = rest.strip_prefix(['e', 'E']) {
        let (exponent, symbol) = split_signed(after, |c| c.is_ascii_digit());
        if let Ok(exponent) = exponent.parse::<f64>() {
            return (digits, exponent as i32, symbol);
        }
    }
    (digits, 0, rest)
}

fn split_signed(text: &str, belongs: fn(char) -> bool) -> (&str, &str) {
    let rest = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start_matches(belongs);
    text.split_at(text.len() - rest.len())
}

fn unit_complaint(unit: &str, wanted: Dimension) -> String {
    let known = wanted.symbols().collect::<Vec<_>>().join(", ");
    let (shown, name) = (crate::diagnostic::quoted(unit), wanted.name());
    match Dimension::ALL.into_iter().find(|other| other.unit(unit).is_some()) {
        Some(other) => format!("{shown} is a unit of {}, not of {name} ({known})", other.name()),
        None => format!("{shown} is not a unit of {name} ({known})"),
    }
}

#[cfg(test)]
mod tests {
    use super::Dimension::*;

    #[test]
    fn units_give_the_value_that_the_plain_decimal_has() {
        for (dimension, text, value) in [
            (Length, "6371 km", 6_371_000.0),
            (Length, "6.8e3km", 6_800_000.0),
            (Length, "1.1 km", 1100.0),
            (Length, "\u{2212}.5E+1 cm", -0.05),
            (Length, "1 AU", 149_597_870_700.0),
            (Mass, "2\u{202f}200\u{a0}000 t", 2.2e9),
            (Mass, " 8_000\t", 8000.0),
            (Force, "300 MN", 3e8),
            (Energy, "5 GJ", 5e9),
            (Speed, "7.8 km / s", 7800.0),
            (Time, "2h", 7200.0),
            (Time, "3 d", 259_200.0),
            (Density, "2.7 g/cm³", 2700.0),
            (Gm, "398600.4418 km^3/s^2", 3.986004418e14),
            (Spin, "2°/s", 2.0),
            (Ratio, "30 %", 0.3),
        ] {
            assert_eq!(dimension.parse(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn doubtful_quantities_are_refused_with_the_cause() {
        for (text, cause) in [
            ("8,000 t", "comma"),
            ("8 km", "unit of length, not of mass"),
            ("8 T", "`T` is not a unit of mass (kg"),
            ("1.000.000", "start with a number"),
            ("nan", "start with a number"),
            ("", "start with a number"),
            ("10^3", "`^3` is not a unit"),
            ("1e99999999999 t", "finite"),
        ] {
            let message = Mass.parse(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
