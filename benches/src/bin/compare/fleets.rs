//! How the cost of the game's rules grows with the number of craft.

use std::fmt::Write;

use fastrand::Rng;
use periapse_benches::Heap;
use periapse_game::{Event, Game, ticks_in};
use periapse_scene::Source;

use crate::Outcome;
use crate::timing::{best_time, print_ratio, time};

const YEAR_S: f64 = 365.0 * 86_400.0;
const MOON_RADIUS: f64 = 1_737_400.0;
const MOON_SPIN_DEG_S: f64 = 0.0001527;

pub(crate) fn compare() -> Outcome {
    row("a battle for 60 s", [20, 200], battle, 60.0, "fired")?;
    row("undocking, 0.1 s apart, for 60 s", [50, 500], |count| chain(count, 0.1), 60.0, "undocked")?;
    row(
        "undocking, all in 5 s, for 20 s",
        [50, 500],
        |count| chain(count, 5.0 / count as f64),
        20.0,
        "undocked",
    )?;
    row("set-up, and a year at rest on the Moon", [1, 100], landed, YEAR_S, "impact")?;
    let alone = year_at_rest(1, 0)?;
    print_ratio("a year at rest, after the first minute: 1", alone, "100 craft", year_at_rest(100, 0)?);
    print_ratio(
        "a year at rest, after the first minute: 1",
        alone,
        "with a heap of 465",
        year_at_rest(1, 30)?,
    );
    Ok(())
}

/// Prints the cost of the larger fleet as a multiple of the smaller's, set-up included, and how many events of a kind each had.
fn row(work: &str, counts: [usize; 2], scene: fn(usize) -> String, seconds: f64, counted: &str) -> Outcome {
    let (mut times, mut events) = ([0.0; 2], [0; 2]);
    for (index, count) in counts.into_iter().enumerate() {
        let start = Source::from_bytes("fleet.toml", scene(count).as_bytes())?.into_game()?;
        times[index] = best_time(|| {
            let mut game = Game::new(start.scenario()).expect("it has been started once");
            game.advance_until(ticks_in(seconds));
            let is_counted = |event: &&Event| event.kind.report_name() == Some(counted);
            events[index] = game.take_events().iter().filter(is_counted).count();
        });
    }
    print_ratio(&format!("{work}: {}", counts[0]), times[0], &format!("{} craft", counts[1]), times[1]);
    println!("    {counted}: {} and {}", events[0], events[1]);
    Ok(())
}

/// The time for a year of landed craft and a pyramid of boxes, which have had a minute to settle.
fn year_at_rest(craft: usize, rows: u32) -> Result<f64, Box<dyn std::error::Error>> {
    let mut text = landed(craft);
    for &(_, place) in &Heap::pyramid(rows).bodies {
        let [x, y] = [place.x, place.y + MOON_RADIUS];
        let [along, up] = [-y, x].map(|arm| arm * MOON_SPIN_DEG_S.to_radians());
        _ = writeln!(
            text,
            "[[rock]]\nhull = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]\nmass = 100\n\
             position = [{x}, {y}]\nvelocity = [{along}, {up}]"
        );
    }
    let mut start = Source::from_bytes("heap.toml", text.as_bytes())?.into_game()?;
    start.advance_until(ticks_in(60.0));
    let mut copies = vec![start; 16];
    Ok(copies
        .iter_mut()
        .map(|game| time(|| game.advance_until(ticks_in(YEAR_S))))
        .fold(f64::INFINITY, f64::min))
}

/// Two ragged lines of interceptors, 12 km apart, with a ship about every 400 m.
fn battle(count: usize) -> String {
    let (mut rng, mut text) = (Rng::with_seed(1), String::new());
    for index in 0..count {
        let (side, x, heading) = [("red", -6000.0, 0), ("blue", 6000.0, 180)][index % 2];
        let [x, y] = [x, 400.0 * (index / 2) as f64].map(|place| place + 200.0 * rng.f64());
        _ = writeln!(
            text,
            "[[craft]]\nname = 'c{index}'\nclass = 'interceptor'\nbehaviour = 'hostile'\nside = '{side}'\n\
             position = [{x}, {y}]\nheading_deg = {heading}"
        );
    }
    text
}

/// Shuttles docked nose to tail in low orbit. They let go in turn from one end, about `interval` seconds apart.
fn chain(count: usize, interval: f64) -> String {
    let mut rng = Rng::with_seed(2);
    let mut text = String::from(
        "[class.link]\nextends = 'shuttle'\nport = [\n{ name = 'nose', position = [8, 0], direction_deg = 0 },\n\
         { name = 'tail', position = [-8.2, 0], direction_deg = 180 }]\n\
         [[celestial]]\nname = 'Earth'\ngm = 3.986004418e14\nradius = 6371e3\n\
         [[craft]]\nname = 'c0'\nclass = 'link'\norbit = { around = 'Earth', radius = 6771e3 }\nheading_deg = 90\n",
    );
    for index in 1..count {
        let (host, at) = (index - 1, interval * (index as f64 + 0.5 * rng.f64()));
        _ = writeln!(
            text,
            "[[craft]]\nname = 'c{index}'\nclass = 'link'\ndocked = {{ to = 'c{host}', port = 'tail' }}\n\
             [[order]]\nat = {at}\ncraft = 'c{index}'\ndo = 'undock'"
        );
    }
    text
}

/// Shuttles in a row on a spinning Moon, from 15 to 85 m apart.
fn landed(count: usize) -> String {
    let (mut rng, mut along) = (Rng::with_seed(3), 0.0);
    let mut text = format!(
        "[[celestial]]\nname = 'Moon'\ngm = 4.9048695e12\nradius = {MOON_RADIUS}\nspin_deg_s = {MOON_SPIN_DEG_S}\n"
    );
    for index in 0..count {
        along += 15.0 + 70.0 * rng.f64();
        let angle = (along / MOON_RADIUS).to_degrees();
        _ = writeln!(
            text,
            "[[craft]]\nname = 'c{index}'\nclass = 'shuttle'\nlanded = {{ on = 'Moon', angle_deg = {angle} }}"
        );
    }
    text
}
