//! Flying a trip, and judging it by what became of the ship.

use cpu_time::ThreadTime;
use periapse_game::{Conic, Craft, CraftId, EventKind, Game, SiteId, seconds_in, ticks_in};
use periapse_scene::Source;

use super::Trip;

const SHIP: CraftId = CraftId(0);
/// A task that has not ended after this many seconds, sixty years, never will.
const PATIENCE: f64 = 1.9e9;

/// What came of a trip.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It is where it was sent, and whole.
    Done,
    /// It said why not, and left the ship no worse off.
    Refused(String),
    /// The ship was destroyed or damaged, or left to fall, where it need not have been.
    Lost(String),
    /// The task never ended, or ended somewhere else with no word.
    Silent(String),
}

/// One flown trip.
pub struct Flight {
    /// What came of it.
    pub verdict: Verdict,
    /// The seconds of processor time in which the order was accepted or refused.
    pub judging: f64,
}

/// Starts a trip, and has its order judged. Gives the game a tick on, and the seconds of processor time that that took.
///
/// # Panics
/// If the trip's scene is not valid.
pub fn start(trip: &Trip) -> (Game, f64) {
    let source = Source::from_bytes("trip.toml", trip.text.as_bytes());
    let (mut game, clock) =
        (source.and_then(Source::into_game).unwrap_or_else(|error| panic!("{error}")), ThreadTime::now());
    game.advance_until(1);
    (game, clock.elapsed().as_secs_f64())
}

/// Flies a trip to its end. `watch` is shown the game at each of the autopilot's decisions.
pub fn fly(trip: &Trip, mut watch: impl FnMut(&Game)) -> Flight {
    let (mut game, judging) = start(trip);
    let is_flying = |game: &Game| game.craft(SHIP).is_some_and(|ship| ship.autopilot().is_some());
    let was_accepted = is_flying(&game);
    while is_flying(&game) && game.time() < PATIENCE && game.halted_by().is_none() {
        watch(&game);
        game.advance_until_event(game.next_due().unwrap_or(ticks_in(PATIENCE)) + 1);
    }
    let events = game.take_events();
    let refusal = events.iter().find_map(|event| match &event.kind {
        EventKind::OrderFailed { craft: SHIP, reason } => {
            Some(format!("{reason} (at {:.0} s)", seconds_in(event.tick)))
        }
        _ => None,
    });
    let verdict = match refusal {
        // Such an order changes nothing, so whatever befalls the ship is not its doing.
        Some(reason) if !was_accepted => Verdict::Refused(reason),
        _ if is_flying(&game) => {
            Verdict::Silent(game.craft(SHIP).and_then(Craft::autopilot_status).unwrap_or_default())
        }
        refusal => judge(trip, game, refusal),
    };
    Flight { verdict, judging }
}

fn judge(trip: &Trip, mut game: Game, refusal: Option<String>) -> Verdict {
    let has_arrived = game.craft(SHIP).is_some_and(|ship| has_arrived(trip, &game, ship));
    // It must also be safe where it was left.
    let lap = game.craft(SHIP).and_then(|ship| ship.orbit()?.conic.period()).unwrap_or(1e4);
    game.advance_until(game.tick() + ticks_in(lap.min(1e6)));
    let said = refusal.clone().unwrap_or_default();
    let Some(ship) = game.craft(SHIP) else { return Verdict::Lost(format!("destroyed. {said}")) };
    // How hard parachutes set it down is the ship's own affair.
    let least = if ship.parachutes().next().is_some() { 0.5 } else { 1.0 } * ship.class().hp;
    match refusal {
        _ if ship.hp() < least => Verdict::Lost(format!("{:.1} hit points left. {said}", ship.hp())),
        Some(reason) => Verdict::Refused(reason),
        None if has_arrived => Verdict::Done,
        None => Verdict::Silent("it ended somewhere else".into()),
    }
}

fn has_arrived(trip: &Trip, game: &Game, ship: Craft<'_>) -> bool {
    let Some(goal) = game.find(&trip.destination).and_then(|goal| goal.id().celestial()) else {
        return false;
    };
    let orbit = (ship.primary() == Some(goal))
        .then(|| Conic::around(game.world().ephemeris(), goal, ship.assembly().motion.into()));
    let host = game.find("H");
    match trip.kinds[0] {
        "transfer" => orbit.zip(trip.radius).is_some_and(|(orbit, radius)| {
            [Some(orbit.periapsis()), orbit.apoapsis()]
                .iter()
                .all(|apsis| apsis.is_some_and(|r| (r / radius - 1.0).abs() < 0.01))
        }),
        "voyage" => orbit.is_some_and(|orbit| {
            orbit.apoapsis().is_some() && orbit.periapsis() > game.world().ephemeris().clear_radius(goal)
        }),
        "land" => ship.resting_on() == Some(goal),
        "site" => {
            let within =
                if ship.parachutes().next().is_some() { 2000.0 } else { 30.0 } + ship.vessel_radius();
            let site = game.site_motion(SiteId::new(goal, 0));
            // One that starts on the site has nowhere to go.
            let has_stayed = trip.kinds[1] == "ground" && ship.propellant() == ship.class().propellant;
            ship.resting_on() == Some(goal)
                && (has_stayed && ship.is_at_site(SiteId::new(goal, 0))
                    || site.is_some_and(|site| site.position.distance(ship.motion().position) < within))
        }
        "dock" => host.and_then(|host| host.craft()).is_some_and(|host| ship.stack().contains(&host.id())),
        _ => host.is_some_and(|host| {
            ship.gap_to(host) < 500.0 && host.motion().velocity.distance(ship.motion().velocity) < 0.5
        }),
    }
}
