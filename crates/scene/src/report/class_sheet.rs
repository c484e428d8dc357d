//! What a design can do, for `periapse check`.

use std::fmt;

use periapse_game::{Craft, FlightModel};
use periapse_pilot::{Authority, Axis};

use super::columns::{figures, short, write_table};
use crate::quantity::Dimension::{Acceleration, AngularAcceleration, Length, Mass, Speed, Spin, Time};

/// A craft's mass, inertia, Δv and handling, as a table, with a warning for each way in which it cannot move.
#[derive(Clone, Copy)]
pub struct ClassSheet<'a>(pub Craft<'a>);

impl fmt::Display for ClassSheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (craft, class) = (self.0, self.0.class());
        let (mass, inertia) = (craft.mass(), craft.assembly().inertia);
        let masses =
            [mass, class.dry_mass, craft.propellant(), class.ammunition_mass()].map(|mass| short(mass, Mass));
        let mut rows = vec![
            row(
                "mass",
                format!(
                    "{} ({} dry, {} propellant, {} ammunition)",
                    masses[0], masses[1], masses[2], masses[3]
                ),
            ),
            row("inertia", format!("{} kg m2", figures(inertia))),
            row("radius", short(craft.radius(), Length)),
            row("hit points", figures(class.hp)),
        ];
        if let FlightModel::Arcade(arcade) = class.flight {
            rows.push(row("acceleration forward", short(arcade.acceleration, Acceleration)));
            rows.push(row("braking", short(arcade.braking, Acceleration)));
            rows.push(row("top speed", short(arcade.top_speed, Speed)));
            rows.push(row("turning", format!("up to {}", short(arcade.top_spin_deg_s, Spin))));
            return write_table(f, ["", ""], &rows);
        }
        let authority = Authority::of(&craft.allocator());
        rows.push(row("delta-v", short(craft.delta_v(), Speed)));
        let names =
            ["acceleration forward", "acceleration backward", "acceleration left", "acceleration right"];
        for (axis, name) in
            Axis::ALL.into_iter().zip(names.into_iter().chain(["turning left", "turning right"]))
        {
            rows.push(match axis.direction() {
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
        write_table(f, ["", ""], &rows)?;
        if !class.thrusters.is_empty() && class.propellant == 0.0 {
            writeln!(f, "warning: it has thrusters, and no propellant")?;
        }
        // A station with no thrusters is not meant to move.
        for axis in authority.uncontrolled().filter(|_| !(class.station && class.thrusters.is_empty())) {
            writeln!(
                f,
                "warning: no control in one axis: it cannot {} without also moving in another",
                axis.verb()
            )?;
        }
        Ok(())
    }
}

fn row(name: &str, value: String) -> [String; 2] {
    [format!("  {name}"), value]
}
