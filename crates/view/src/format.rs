//! Quantities as the screen shows them. Within a range each has a fixed number of decimals, so that a read-out
//! aligned to the right keeps still.

use periapse_game::Ranking;

/// The astronomical unit, m.
const AU: f64 = 1.495_978_707e11;
const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const YEAR: u64 = 365 * DAY;

/// What stands in for a value that does not exist.
pub(crate) const NONE: &str = "—";

/// A number with thousands grouped, a true minus sign, and no negative zero.
pub fn number(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return NONE.into();
    }
    if value.abs() >= 1e10 {
        return scientific(value);
    }
    let digits = format!("{:.decimals$}", value.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let mut text = String::from(if value < 0.0 && digits.contains(|c| c > '0') { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && index < whole && (whole - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

fn scientific(value: f64) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let text = format!("{value:.2e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let exponent: String =
        exponent.chars().map(|c| c.to_digit(10).map_or('⁻', |d| RAISED[d as usize])).collect();
    format!("{}×10{exponent}", mantissa.replace('-', "−"))
}

fn figures(value: f64, unit: &str) -> String {
    let decimals = match value.abs() {
        ..9.995 => 2,
        ..999.95 => 1,
        _ => 0,
    };
    format!("{} {unit}", number(value, decimals))
}

/// The same text with a plus sign if it has no minus, for values that cross zero.
pub(crate) fn signed(text: String) -> String {
    if text.starts_with(['−', '—']) { text } else { format!("+{text}") }
}

/// The size of a value that is positive to the left, with its side in front, where it moves no digit.
pub(crate) fn sided(value: f64, format: fn(f64) -> String) -> String {
    let size = format(value.abs());
    let side = if value < 0.0 { "R " } else { "L " };
    format!("{}{size}", if size == format(0.0) { "" } else { side })
}

/// A length, in metres, kilometres or astronomical units.
pub fn distance(metres: f64) -> String {
    match metres.abs() {
        ..9_999.5 => figures(metres, "m"),
        ..1e10 => figures(metres / 1e3, "km"),
        _ => format!("{} AU", number(metres / AU, 3)),
    }
}

/// A length that is already a round number, as on a scale bar.
pub(crate) fn round_distance(metres: f64) -> String {
    let units = [(1e9, "million km"), (1e3, "km"), (1.0, "m"), (0.01, "cm")];
    let (size, unit) = units.into_iter().find(|(size, _)| metres > 0.99 * size).unwrap_or(units[3]);
    let count = (10.0 * metres / size).round() / 10.0;
    format!("{} {unit}", number(count, usize::from(count.fract() != 0.0)))
}

/// A speed, in metres or kilometres a second.
pub fn speed(metres_per_second: f64) -> String {
    if metres_per_second.abs() < 99_999.5 {
        figures(metres_per_second, "m/s")
    } else {
        figures(metres_per_second / 1e3, "km/s")
    }
}

pub(crate) fn acceleration(value: f64) -> String {
    if value != 0.0 && value.abs() < 0.1 { figures(value * 1e3, "mm/s²") } else { figures(value, "m/s²") }
}

/// An acceleration as it is felt, in standard gravities.
pub(crate) fn load(value: f64) -> String {
    format!("{} g", number(value / periapse_game::STANDARD_GRAVITY, 1))
}

pub(crate) fn area(square_metres: f64) -> String {
    figures(square_metres, "m²")
}

/// A mass, in kilograms or tonnes.
pub fn mass(kilograms: f64) -> String {
    match kilograms.abs() {
        ..999.95 => figures(kilograms, "kg"),
        ..99_995.0 => format!("{} t", number(kilograms / 1e3, 2)),
        ..1e11 => figures(kilograms / 1e3, "t"),
        _ => format!("{} kg", scientific(kilograms)),
    }
}

/// A value with an SI prefix: 300 MN.
pub fn prefixed(value: f64, unit: &str) -> String {
    let prefixes = ["", "k", "M", "G", "T", "P", "E"];
    let step = ((value.abs().log10() / 3.0).floor().max(0.0) as usize).min(prefixes.len() - 1);
    figures(value / 1e3_f64.powi(step as i32), &format!("{}{unit}", prefixes[step]))
}

pub(crate) fn angle(radians: f64) -> String {
    format!("{}°", number(radians.to_degrees(), 1))
}

pub(crate) fn spin(radians_per_second: f64) -> String {
    format!("{}°/s", number(radians_per_second.to_degrees(), 2))
}

pub(crate) fn percent(share: f64) -> String {
    format!("{}%", number(share * 100.0, 0))
}

/// A span of time in its two largest units.
pub fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        _ if !seconds.is_finite() => NONE.into(),
        _ if seconds < 9.95 => format!("{} s", number(seconds.max(0.0), 1)),
        whole @ ..MINUTE => format!("{whole} s"),
        whole @ ..HOUR => format!("{} min {:02} s", whole / MINUTE, whole % MINUTE),
        whole @ ..DAY => format!("{} h {:02} min", whole / HOUR, whole % HOUR / MINUTE),
        whole @ ..YEAR => format!("{} d {:02} h", whole / DAY, whole % DAY / HOUR),
        whole => format!("{} y {} d", number((whole / YEAR) as f64, 0), whole % YEAR / DAY),
    }
}

/// A time that is a result. It is the one way in which any is shown, so that no result seems to be two.
pub fn stopwatch(seconds: f64) -> String {
    let hundredths = (seconds.max(0.0) * 100.0).round() as u64;
    match hundredths / 100 {
        whole @ ..MINUTE => format!("{whole}.{:02} s", hundredths % 100),
        whole @ ..HOUR => format!("{}:{:02}.{:02}", whole / MINUTE, whole % MINUTE, hundredths % 100),
        _ => duration(seconds),
    }
}

/// The figure that ranks a run of a challenge.
pub fn figure(ranking: Ranking, figure: f64) -> String {
    match ranking {
        Ranking::Propellant if figure < 1e5 => {
            format!("{} kg", number(figure, if figure < 1e3 { 2 } else { 1 }))
        }
        Ranking::Propellant => mass(figure),
        _ => stopwatch(figure),
    }
}

/// A count of points.
pub fn points(points: u32) -> String {
    number(points.into(), 0)
}

/// The time since the start.
pub(crate) fn clock(seconds: f64) -> String {
    let whole = seconds as u64;
    let time = format!("{:02}:{:02}:{:02}", whole % DAY / HOUR, whole % HOUR / MINUTE, whole % MINUTE);
    if whole < DAY { time } else { format!("{} d {time}", number((whole / DAY) as f64, 0)) }
}

pub(crate) fn warp(factor: f64) -> String {
    format!("{}×", number(factor, if factor < 1.0 { 2 } else { 0 }))
}

/// The text with its first letter a capital.
pub fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
pub(crate) fn round_down(most: f64) -> f64 {
    let decade = 10_f64.powf(most.log10().floor());
    [5.0, 2.0].into_iter().map(|step| step * decade).find(|&value| value <= most).unwrap_or(decade)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_carry_units_that_suit_their_size() {
        assert_eq!(distance(0.456), "0.46 m");
        assert_eq!(distance(-1234.4), "−1,234 m");
        assert_eq!(distance(384_400e3), "384,400 km");
        assert_eq!(distance(10.0 * AU), "10.000 AU");
        assert_eq!(mass(3_309_280e3), "3,309,280 t");
        assert_eq!(mass(5.972e24), "5.97×10²⁴ kg");
        assert_eq!(prefixed(3e8, "N"), "300.0 MN");
        assert_eq!(prefixed(0.0, "J"), "0.00 J");
        assert_eq!(warp(1e7), "10,000,000×");
    }

    #[test]
    fn a_value_that_rounds_to_zero_has_no_minus_to_flicker() {
        assert_eq!(speed(-0.001), "0.00 m/s");
        assert_eq!(signed(spin(-1e-9)), "+0.00°/s");
    }

    #[test]
    fn times_show_their_two_largest_units() {
        assert_eq!(duration(59.7), "1 min 00 s");
        assert_eq!(duration(5544.9), "1 h 32 min");
        assert_eq!(duration(f64::INFINITY), NONE);
        assert_eq!([10.6, 59.999, 75.5].map(stopwatch), ["10.60 s", "1:00.00", "1:15.50"]);
        assert_eq!(clock(90_061.9), "1 d 01:01:01");
    }
}
