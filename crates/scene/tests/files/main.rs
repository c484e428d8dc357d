//! Scene and class files, and what is written about a run.

mod catalogue;
mod classes;
mod generated;
mod limits;
mod manual;
mod reading;
mod refusals;
mod reports;
mod upgrades;
mod writing;

use periapse_game::{Game, Scenario};
use periapse_scene::{Diagnostic, Source};

const PLAIN: &str = r#"[[celestial]]
name = "Earth"
gm = 3.986004418e14
radius = 6371000.0

[[craft]]
name = "Wren"
class = "tug"
orbit = { around = "Earth", radius = 6800000.0 }

[class.tug]
hull = [[5.0, -2.0], [5.0, 2.0], [-5.0, 2.0], [-5.0, -2.0]]
dry_mass = 8000.0
"#;

const ENGINE: &str = r#"
[[class.tug.thruster]]
name = "main"
position = [-5, 0]
direction_deg = 0
thrust = "40 kN"
isp = 320
"#;

/// The plain scene with one piece of its text replaced.
fn edited(old: &str, new: &str) -> String {
    assert!(PLAIN.contains(old), "{old}");
    PLAIN.replace(old, new)
}

fn start(text: impl AsRef<[u8]>) -> Result<Game, Diagnostic> {
    Source::from_bytes("scene.toml", text.as_ref())?.into_game()
}

fn scenario(text: impl AsRef<[u8]>) -> Scenario {
    start(text).unwrap_or_else(|fault| panic!("{fault}")).scenario().clone()
}
