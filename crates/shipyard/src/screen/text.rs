//! Parts and stages in words.

use periapse_design::{Dollars, Part, PartKind, Role};
use periapse_game::{Class, ThrusterKind};
use periapse_view::format;

pub(super) fn money(dollars: f64) -> String {
    Dollars::covering(dollars).to_string()
}

pub(super) fn length(millimetres: i64) -> String {
    format!("{} m", millimetres as f64 / 1e3)
}

/// The one figure that tells a kind from its neighbours in the list.
pub(super) fn headline(kind: &PartKind) -> String {
    match engine(kind) {
        Some((thrust, ..)) if kind.burns.density.is_none() => {
            format!("{} · solid", format::prefixed(thrust, "N").replace(".0 ", " "))
        }
        Some((thrust, isp, _)) => {
            format!("{} · {} s", format::prefixed(thrust, "N").replace(".0 ", " "), format::number(isp, 0))
        }
        None if kind.stretch_mm.is_some() => "stretches".into(),
        None => format::mass(full_mass(kind.class())),
    }
}

/// A part's figures, as labels and values.
pub(super) fn figures(part: &Part) -> Vec<(&'static str, String)> {
    let (kind, class) = (&part.kind, part.kind.class());
    let mut rows = vec![("Mass", format::mass(full_mass(class) * part.stretch()))];
    rows.extend(
        (kind.tankage > 0.0)
            .then(|| ("Walls add", format!("{}% of the load", format::number(100.0 * kind.tankage, 1)))),
    );
    if let Some((thrust, isp, share_in_air)) = engine(kind) {
        rows.push(("Thrust", format::prefixed(thrust, "N")));
        rows.push(("At sea level", format::prefixed(thrust * share_in_air, "N")));
        rows.push(("Specific impulse", format!("{} s", format::number(isp, 0))));
        rows.push(("Burns", kind.burns.name.clone()));
    }
    rows.extend(kind.stretch_mm.map(|_| ("Length", length(part.length_mm))));
    rows.extend(
        (kind.volume > 0.0)
            .then(|| ("Holds", format!("{} m³", format::number(kind.volume * part.stretch(), 1)))),
    );
    rows.extend((kind.cost > 0.0).then(|| ("Cost", money(kind.cost * part.stretch()))));
    if let Role::Unknown(_) = kind.role {
        rows.clear();
    }
    rows
}

fn full_mass(class: &Class) -> f64 {
    class.parts().iter().map(|(part, _)| part.full_mass()).sum()
}

/// Its thrust in a vacuum, its specific impulse, and the share of that thrust which the Earth's air leaves it.
fn engine(kind: &PartKind) -> Option<(f64, f64, f64)> {
    let mains = || kind.class().thrusters.iter().filter(|thruster| thruster.kind == ThrusterKind::Main);
    let first = mains().next().filter(|_| kind.is_engine())?;
    Some((
        mains().map(|engine| engine.thrust).sum(),
        first.isp,
        first.isp_air.unwrap_or(first.isp) / first.isp,
    ))
}
