use std::io::Write;
use std::process::{Command, Stdio};

use periapse_benches::{Field, TICKS_PER_SECOND};
use periapse_physics::{DVec2, Motion};

use crate::Outcome;
use crate::timing::{print_ratio, time_steps};

const TICKS: u64 = 200 * TICKS_PER_SECOND;
/// Both use second-order steps of the same length, so they should end this close, m.
const AGREEMENT: f64 = 0.01;

pub(crate) fn compare() -> Outcome {
    let field = Field::ring(10_000);
    let mut world = field.world(false);
    let ours = time_steps(&mut world, TICKS);

    let mut python = Command::new("python3")
        .args(["-c", include_str!("rebound_leapfrog.py"), &TICKS.to_string(), &TICKS_PER_SECOND.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("python3 did not start: {error}"))?;
    let attracting = field.celestials.iter().map(|celestial| (celestial.gm, celestial.motion));
    let line = |(gm, Motion { position, velocity, .. })| {
        format!("{gm} {} {} {} {}\n", position.x, position.y, velocity.x, velocity.y)
    };
    let input: String =
        attracting.chain(field.rocks.iter().map(|rock| (0.0, rock.motion))).map(line).collect();
    let sent = python.stdin.take().ok_or("python3 has no input")?.write_all(input.as_bytes());
    let output = python.wait_with_output()?;
    if sent.is_err() || !output.status.success() {
        return Err("it needs `pip install rebound`".into());
    }
    let numbers = String::from_utf8(output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<f64>, _>>()?;
    let [seconds, x, y] = numbers[..] else { return Err("the script's answer was not three numbers".into()) };

    let rocks = field.rocks.len() as f64;
    print_ratio(
        "10,000 rocks round the ring: a body's step",
        ours / rocks,
        "REBOUND's leapfrog",
        seconds / TICKS as f64 / rocks,
    );
    let last = world.bodies().last().ok_or("the ring is empty")?;
    let apart = world.motion(last).position.distance(DVec2::new(x, y));
    println!("    the last rock ends {apart:.5} m from where REBOUND puts it");
    if apart < AGREEMENT { Ok(()) } else { Err("the engines did different work".into()) }
}
