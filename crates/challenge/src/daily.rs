//! The daily challenge: a scene file that is drawn from the date, by arithmetic that is the same everywhere.

use std::f64::consts::TAU;
use std::fmt::Write;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use periapse_game::DVec2;
use periapse_geometry::direction;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

const NAME: &str = "daily";
const GATES: u32 = 7;
/// Silver and bronze, as multiples of gold.
const MEDALS: [f64; 3] = [1.0, 1.4, 2.3];
/// The world of the valleys: its radius in metres, and its gravity in m/s².
const RADIUS: f64 = 1e6;
const GRAVITY: f64 = 1.7;

/// The challenge of one day. Days are those of UTC, so that everyone has the same at the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Daily(Date);

impl Daily {
    /// That of the present day.
    pub fn today() -> Self {
        Self(TimeZone::UTC.to_datetime(Timestamp::now()).date())
    }

    /// The one that `daily` or `daily-2026-12-31` names. None if the name is not of that form, and an error if it has
    /// a date that there is not.
    pub fn named(name: &str) -> Option<Result<Self, String>> {
        match name.strip_prefix(NAME)? {
            "" => Some(Ok(Self::today())),
            rest => {
                let date = rest
                    .strip_prefix('-')
                    .filter(|date| date.chars().all(|c| c.is_ascii_digit() || c == '-'))?;
                Some(
                    date.parse()
                        .map(Self)
                        .map_err(|_| format!("{date} is no date: write it as in {NAME}-2026-12-31")),
                )
            }
        }
    }

    /// What [`named`](Self::named) takes.
    pub fn name(self) -> String {
        format!("{NAME}-{}", self.0)
    }

    /// This one, and then that of each day before.
    pub fn and_before(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |day| day.0.yesterday().ok().map(Self))
    }

    /// Its scene file: a slalom among rocks on one day, and a run along a valley on the next.
    pub fn text(self) -> String {
        let (year, day) = (u64::from(self.0.year().unsigned_abs()), self.0.day_of_year().unsigned_abs());
        let mut dice = Dice(Pcg32::seed_from_u64(1000 * year + u64::from(day)));
        let Course { about, scene, frame, gates, gold } =
            if day % 2 == 0 { slalom(&mut dice) } else { valley(&mut dice) };
        let mut text = format!("title = \"Daily, {}\"\ndescription = \"{about}\"\n{scene}", self.0);
        for (number, [left, right]) in (1..).zip(gates) {
            let name = if number == GATES { "Finish".into() } else { format!("Gate {number}") };
            _ = write!(
                text,
                "\n[[mission.goal]]\ntext = \"{name}\"\n{frame}gate = {}\n",
                points([left, right])
            );
        }
        let medals = MEDALS.map(|share| (share * gold).ceil());
        _ = write!(text, "\n[mission.challenge]\nkind = \"gates\"\ntime = {medals:?}\n");
        text + "\n[mission]\nbriefing = \"Everyone has this course today. Fly through each gate in turn.\"\ntime_limit = 180\n"
    }
}

struct Course {
    about: &'static str,
    /// The view and the bodies.
    scene: String,
    /// The keys that say what the gates are fixed to.
    frame: &'static str,
    gates: Vec<[DVec2; 2]>,
    /// Seconds. It is a fit to what the pacer takes, with a margin.
    gold: f64,
}

struct Dice(Pcg32);

impl Dice {
    /// A whole number, so that the file holds exactly what was drawn.
    fn between(&mut self, least: f64, greatest: f64) -> f64 {
        (least + (greatest - least) * (f64::from(self.0.next_u32()) / f64::from(u32::MAX))).round()
    }

    /// The start, and then the middle of each gate: each so much farther on, and so much higher or lower.
    fn line(&mut self, ahead: [f64; 2], aside: [f64; 2]) -> Vec<DVec2> {
        let mut line = vec![DVec2::ZERO];
        let mut side = if self.between(0.0, 1.0) == 0.0 { -1.0 } else { 1.0 };
        for _ in 0..GATES {
            line.push(
                line[line.len() - 1]
                    + DVec2::new(self.between(ahead[0], ahead[1]), side * self.between(aside[0], aside[1])),
            );
            // It turns back three times in four.
            side *= if self.between(0.0, 2.0) == 0.0 { 1.0 } else { -1.0 };
        }
        line
    }
}

fn points(points: impl IntoIterator<Item = DVec2>) -> String {
    format!(
        "{:?}",
        points
            .into_iter()
            .map(|point| point.round().to_array().map(|metres| metres as i64))
            .collect::<Vec<_>>()
    )
}

/// The sum of the changes of slope along a line.
fn winding(line: &[DVec2]) -> f64 {
    let slope = |from: DVec2, to: DVec2| (to.y - from.y) / (to.x - from.x);
    line.windows(3).map(|three| (slope(three[1], three[2]) - slope(three[0], three[1])).abs()).sum()
}

fn slalom(dice: &mut Dice) -> Course {
    let line = dice.line([360.0, 520.0], [60.0, 230.0]);
    let mut scene = String::from(
        "\n[view]\nspan = 900\nradar_span = \"5 km\"\nsteady = true\n\n[[craft]]\nname = \"Swift\"\nclass = \"skiff\"\n",
    );
    // Each leg has a rock to either side, clear of the straight way and of those of the next leg.
    for (leg, side) in line.windows(2).flat_map(|leg| [(leg, -1.0), (leg, 1.0)]) {
        let radius = dice.between(25.0, 70.0);
        let place = leg[0].lerp(leg[1], dice.between(30.0, 70.0) / 100.0)
            + DVec2::Y * (side * (radius + dice.between(100.0, 190.0)));
        let hull =
            points((0..10).map(|corner| {
                direction(TAU * f64::from(corner) / 10.0) * dice.between(0.75 * radius, radius)
            }));
        let [x, y] = place.round().to_array();
        _ = write!(scene, "\n[[rock]]\nhull = {hull}\nmass = \"100000 t\"\nposition = [{x}, {y}]\n");
    }
    Course {
        about: "Today's slalom, the same for everyone.",
        scene,
        frame: "",
        gates: line[1..].iter().map(|&middle| [65.0, -65.0].map(|y| middle + DVec2::Y * y)).collect(),
        gold: 17.0 + line[line.len() - 1].x / 250.0 + 3.1 * winding(&line),
    }
}

fn valley(dice: &mut Dice) -> Course {
    let line = dice.line([330.0, 470.0], [30.0, 120.0]);
    let mut ground = vec![DVec2::new(-600.0, 150.0), DVec2::new(-90.0, 0.0), DVec2::new(90.0, 0.0)];
    for leg in line.windows(2) {
        ground.extend([leg[0].midpoint(leg[1]) - DVec2::Y * dice.between(0.0, 35.0), leg[1]]);
    }
    let end = line[line.len() - 1];
    ground.extend([end + DVec2::new(500.0, -60.0), end + DVec2::new(1500.0, 120.0)]);
    let corner =
        |point: &DVec2| format!("[{:.6}, {}]", 90.0 - (point.x / RADIUS).to_degrees(), point.y.round());
    let profile = ground.iter().rev().map(corner).collect::<Vec<_>>().join(", ");
    let scene = format!(
        "\n[view]\nspan = 700\nradar_span = \"5 km\"\nsteady = true\ntarget = \"Vale\"\n\n\
         [[celestial]]\nname = \"Vale\"\ngm = {:e}\nradius = {RADIUS:e}\nterrain.profile = [{profile}]\n\
         site = [{{ name = \"Start\", angle_deg = 90, width = 60 }}]\n\n\
         [[craft]]\nname = \"Cricket\"\nclass = \"hopper\"\nlanded = {{ on = \"Vale\", site = \"Start\" }}\n",
        GRAVITY * RADIUS * RADIUS
    );
    // The ground falls away from the site's axes by x²/2R.
    let foot = |point: DVec2| point - DVec2::Y * (point.x * point.x / (2.0 * RADIUS));
    Course {
        about: "Today's valley, the same for everyone.",
        scene,
        frame: "target = \"Vale\"\nsite = \"Start\"\n",
        gates: line[1..].iter().map(|&point| [foot(point) + DVec2::Y * 95.0, foot(point)]).collect(),
        gold: 24.0 + end.x / 165.0 + 4.8 * winding(&line),
    }
}
