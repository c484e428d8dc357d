//! What a design can do, for `periapse check`.

use std::fmt;

use periapse_game::{Assembly, Craft, DVec2, FlightModel, STANDARD_GRAVITY, StageBudget, ThrusterKind};
use periapse_pilot::{Authority, Axis};

use super::columns::{figures, short, write_table};
use crate::quantity::Dimension::{
    Acceleration, Angle, AngularAcceleration, Area, HeatFlux, Length, Mass, Pressure, Speed, Spin, Time,
};

/// A craft's mass, inertia, Δv, handling and stages, as tables, with a warning for each way in which it cannot move.
#[derive(Clone, Copy)]
pub struct ClassSheet<'a>(pub Craft<'a>);

impl fmt::Display for ClassSheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (craft, class) = (self.0, self.0.class());
        let (vessel, Assembly { mass, inertia, .. }) = (craft.vessel(), craft.assembly());
        let sum = |of: fn(Craft<'_>) -> f64| vessel.iter().copied().map(of).sum::<f64>();
        let (dry, ammunition) =
            (sum(|part| part.class().dry_mass), sum(|part| part.class().ammunition_mass()));
        let masses = [sum(|part| part.mass()), dry, craft.vessel_propellant(), ammunition]
            .map(|mass| short(mass, Mass));
        let mut rows = vec![
            row(
                "mass",
                format!(
                    "{} ({} dry, {} propellant, {} ammunition)",
                    masses[0], masses[1], masses[2], masses[3]
                ),
            ),
            row("inertia", format!("{} kg m2", figures(inertia))),
            row("radius", short(craft.vessel_radius(), Length)),
            row("hit points", figures(class.hp)),
        ];
        if let FlightModel::Arcade(arcade) = class.flight {
            rows.push(row("acceleration forward", short(arcade.acceleration, Acceleration)));
            rows.push(row("braking", short(arcade.braking, Acceleration)));
            rows.push(row("top speed", short(arcade.top_speed, Speed)));
            rows.push(row("turning", format!("up to {}", short(arcade.top_spin_deg_s, Spin))));
            return write_table(f, ["", ""], &rows);
        }
        let (allocator, rocket) = (craft.allocator(), craft.rocket());
        let authority = Authority::of(&allocator);
        rows.push(row("delta-v", short(craft.delta_v(), Speed)));
        let kinds: Vec<_> =
            vessel.iter().flat_map(|part| &part.class().thrusters).map(|each| each.kind).collect();
        let trimmed = allocator.trimmed_thrust(|index| kinds.get(index) == Some(&ThrusterKind::Main));
        let names =
            ["acceleration forward", "acceleration backward", "acceleration left", "acceleration right"];
        for (axis, name) in
            Axis::ALL.into_iter().zip(names.into_iter().chain(["turning left", "turning right"]))
        {
            rows.push(match axis.direction() {
                Some(DVec2::X) if let Some(force) = trimmed => {
                    let (full, tilt) = (
                        short(rocket.acceleration(), Acceleration),
                        short(force.to_angle().to_degrees().abs(), Angle),
                    );
                    row(
                        name,
                        format!(
                            "{full}, which the gimbals tilt by {tilt} to pass through the centre of mass"
                        ),
                    )
                }
                Some(_) => row(name, short(authority.along(axis) / mass, Acceleration)),
                None => row(name, short((authority.along(axis) / inertia).to_degrees(), AngularAcceleration)),
            });
        }
        rows.extend(authority.flip_time(inertia).map(|time| {
            row(
                "half turn",
                format!("{} from rest to rest, at up to {}", short(time, Time), short(360.0 / time, Spin)),
            )
        }));
        rows.extend(air_rows(craft));
        write_table(f, ["", ""], &rows)?;
        if vessel.len() > 1 {
            write_stages(f, &craft.stage_budgets())?;
        }
        if !class.thrusters.is_empty() && sum(|part| part.class().propellant) == 0.0 {
            writeln!(f, "warning: it has thrusters, and no propellant")?;
        }
        // A station with no thrusters is not meant to move.
        let is_lacking = |&axis: &Axis| axis != Axis::Forward || trimmed.is_none();
        for axis in authority
            .uncontrolled()
            .filter(is_lacking)
            .filter(|_| !(class.station && class.thrusters.is_empty()))
        {
            writeln!(
                f,
                "warning: no control in one axis: it cannot {} without also moving in another",
                axis.verb()
            )?;
        }
        Ok(())
    }
}

/// Only what the class states.
fn air_rows(craft: Craft<'_>) -> Vec<[String; 2]> {
    let (class, mut rows) = (craft.class(), Vec::new());
    if let Some(aero) = class.aero {
        rows.push(row("drag area", aero.drag_area.map_or("by its outline".into(), |area| short(area, Area))));
        rows.push(row("heat limit", short(aero.heat_limit, HeatFlux)));
    }
    for parachute in &class.parachutes {
        let (area, altitude) = (short(parachute.drag_area, Area), short(parachute.opens_at, Length));
        let figures = format!("{area}, below {altitude} and up to {}", short(parachute.limit, Pressure));
        rows.push(row(&format!("parachute {}", parachute.name), figures));
    }
    rows
}

fn write_stages(f: &mut fmt::Formatter<'_>, stages: &[StageBudget]) -> fmt::Result {
    let row = |stage: &StageBudget| {
        [
            format!("  {}", stage.name),
            short(stage.propellant, Mass),
            short(stage.delta_v, Speed),
            short(stage.burn_time, Time),
            format!("{:.2}", stage.thrust_to_weight(STANDARD_GRAVITY)),
        ]
    };
    let heading = ["  stage", "propellant", "delta-v", "burn time", "thrust over weight at 1 g"];
    writeln!(f)?;
    write_table(f, heading, &stages.iter().map(row).collect::<Vec<_>>())
}

fn row(name: &str, value: String) -> [String; 2] {
    [format!("  {name}"), value]
}
