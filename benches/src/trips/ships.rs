//! Random ships, each built to give a change of speed and an acceleration.

use super::Dice;

const G0: f64 = 9.80665;

/// What a trip asks of its ship.
pub(super) struct Needs {
    /// m/s.
    pub(super) delta_v: f64,
    /// m/s².
    pub(super) acceleration: f64,
    pub(super) meets_air: bool,
}

/// The class `ship`, and any craft that goes with the ship `A`.
pub(super) fn ship(dice: &mut Dice, needs: &Needs, may_carry: bool) -> (String, &'static str) {
    let (dry, length, width) = (dice.scale(2e3, 6e4), dice.between(2.5, 6.0), dice.between(2.0, 4.0));
    let (is_staged, has_cargo) = (dice.chance(0.25), may_carry && dice.chance(0.2));
    let cargo = if has_cargo { dry * dice.between(0.05, 1.0) } else { 0.0 };
    let ratio = dice.between(1.5, 2.5);
    let full = (dry + cargo) * ratio;
    let share = if is_staged { dice.between(0.4, 0.8) } else { 1.0 };
    let isp = (share * needs.delta_v / (G0 * ratio.ln())).max(20.0);
    let (thrust, jet) = (needs.acceleration * full, full * dice.scale(0.03, 0.4));
    let gimbal = if dice.chance(0.4) { dice.between(2.0, 8.0) } else { 0.0 };
    let aero = match (needs.meets_air, dice.chance(0.6)) {
        (false, _) => String::new(),
        (true, true) => {
            format!("aero = {{ drag_area = {}, heat_limit = 2e7 }}\n", full / dice.scale(200.0, 4000.0))
        }
        (true, false) => format!("aero = {{ drag_area = {} }}\n", full / dice.scale(200.0, 2000.0)),
    };
    let mut text = hull("ship", (length, width), dry, full - dry - cargo) + &aero;
    text += &format!("port = [{{ name = \"nose\", position = [{length}, 0], direction_deg = 0 }}]\n");
    text += &format!("thruster = [\n{}", engine(length, thrust, isp, gimbal));
    let lopsided = dice.between(0.5, 1.0);
    let jets = [(0.8, -1.0, 90), (-0.8 * lopsided, -1.0, 90), (0.8 * lopsided, 1.0, 270), (-0.8, 1.0, 270)];
    let jets = jets.into_iter().chain([(-1.0, 0.7, 0), (-1.0, -0.7, 0), (1.0, 0.7, 180), (1.0, -0.7, 180)]);
    for (index, (x, y, direction)) in jets.enumerate() {
        let (x, y, isp) = (x * length, y * width, (0.7 * isp).max(250.0));
        text += &format!(
            "{{ name = \"j{index}\", position = [{x}, {y}], direction_deg = {direction}, thrust = {jet}, isp = {isp} }},\n"
        );
    }
    text += "]\n";
    if needs.meets_air && dice.chance(0.3) {
        text += &format!(
            "parachute = [{{ name = \"main\", drag_area = {}, opens_at = 3000, limit = 1e5 }}]\n",
            0.4 * full
        );
    }
    if is_staged {
        let (own, propellant) = (0.15 * full, 1.15 * full * (ratio - 1.0));
        let isp = ((1.0 - share) * needs.delta_v / (G0 * ratio.ln())).max(20.0);
        text += &format!(
            "stage = [{{ name = \"booster\", class = \"booster\", position = [{}, 0] }}]\n",
            -length - 3.0
        );
        text += &(hull("booster", (3.0, 1.3 * width), own, propellant) + &aero);
        text += &format!("thruster = [\n{}]\n", engine(3.0, 1.15 * ratio * thrust, isp, 5.0));
    }
    if has_cargo {
        text += &(hull("crate", (1.5, 1.5), cargo, 0.0) + &aero);
        text += "port = [{ name = \"a\", position = [-1.5, 0], direction_deg = 180 }, { name = \"b\", position = [1.5, 0], direction_deg = 0 }]\n";
        text += "[[craft]]\nname = \"C\"\nclass = \"crate\"\ndocked = { to = \"A\", port = \"nose\", own_port = \"a\" }\n";
    }
    (text, [["plain", "cargo"], ["staged", "staged, cargo"]][usize::from(is_staged)][usize::from(has_cargo)])
}

fn hull(name: &str, (x, y): (f64, f64), dry: f64, propellant: f64) -> String {
    format!(
        "[class.{name}]\nhull = [[{x}, -{y}], [{x}, {y}], [-{x}, {y}], [-{x}, -{y}]]\ndry_mass = {dry}\npropellant = {propellant}\n"
    )
}

fn engine(length: f64, thrust: f64, isp: f64, gimbal: f64) -> String {
    format!(
        "{{ name = \"main\", kind = \"main\", position = [-{length}, 0], direction_deg = 0, thrust = {thrust}, isp = {isp}, gimbal_deg = {gimbal} }},\n"
    )
}
