//! Aligned columns and short numbers, for a terminal.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::printable;
use crate::quantity::Dimension;

/// Writes rows with each column as wide as its widest cell. The first row is the heading, and a column that is
/// empty below it is left out.
pub(super) fn write_table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    heading: [&str; N],
    rows: &[[String; N]],
) -> fmt::Result {
    let used: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
    let heading =
        Some(heading.map(str::to_owned)).filter(|heading| heading.iter().any(|title| !title.is_empty()));
    let rows: Vec<[String; N]> =
        heading.iter().chain(rows).map(|row| row.each_ref().map(|cell| printable(cell))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for row in &rows {
        let padded = used
            .iter()
            .map(|&column| row[column].clone() + &" ".repeat(widths[column] + 2 - row[column].width()));
        writeln!(f, "{}", padded.collect::<String>().trim_end())?;
    }
    Ok(())
}

/// A quantity to five figures, in the unit that suits its size. A scene file would take it as it stands.
pub(super) fn short(value: f64, dimension: Dimension) -> String {
    let larger: &[(f64, f64, &str)] = match dimension {
        Dimension::Length => &[(1e10, 149_597_870_700.0, "AU"), (1e4, 1e3, "km")],
        Dimension::Mass => &[(1e12, 1.0, "kg"), (1e4, 1e3, "t")],
        Dimension::Pressure => &[(1e3, 1e3, "kPa")],
        Dimension::HeatFlux => &[(1e6, 1e6, "MW/m2"), (1e3, 1e3, "kW/m2")],
        Dimension::Speed => &[(1e4, 1e3, "km/s")],
        Dimension::Time => &[(172_800.0, 86_400.0, "d"), (10_800.0, 3600.0, "h"), (1000.0, 60.0, "min")],
        _ => &[],
    };
    let fitting = larger.iter().find(|(from, ..)| value.abs() >= *from);
    let (worth, unit) = fitting.map_or((1.0, dimension.base_unit()), |&(_, worth, unit)| (worth, unit));
    format!("{} {unit}", figures(value / worth)).trim_end().to_owned()
}

/// Five significant figures, without trailing zeros.
pub(super) fn figures(value: f64) -> String {
    let rounded = format!("{value:.4e}").parse::<f64>().unwrap_or(value) + 0.0;
    match rounded.abs() {
        0.0 | 1e-4..1e9 => format!("{rounded}"),
        _ => format!("{rounded:e}"),
    }
}
