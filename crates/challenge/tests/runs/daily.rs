//! The course of the day.

use std::collections::BTreeSet;

use periapse_challenge::Daily;
use periapse_game::{Game, ticks_in};
use periapse_scene::Source;

fn day(name: &str) -> Daily {
    Daily::named(name).unwrap().unwrap()
}

fn start(day: Daily) -> Game {
    let source = Source::from_bytes(&day.name(), day.text().as_bytes());
    source.and_then(Source::into_game).unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
fn every_day_of_two_years_has_a_course_of_its_own_that_is_not_won_by_waiting() {
    let mut courses = BTreeSet::new();
    for day in day("daily-2028-12-31").and_before().take(731) {
        let mut game = start(day);
        assert!(courses.insert(game.scenario().fingerprint()), "{day:?}");
        let mission = game.mission().unwrap();
        assert!(mission.challenge().unwrap().medals[2] < mission.time_left().unwrap(), "{day:?}");
        game.advance_until(ticks_in(3.0));
        assert!(
            game.mission().is_some_and(|mission| !mission.is_over() && mission.splits().is_empty()),
            "{day:?}"
        );
    }
}

/// Friends on other machines and other releases must draw the same.
#[test]
fn a_date_always_gives_the_same_course() {
    let courses = ["daily-2027-01-01", "daily-2027-01-02"]
        .map(|name| start(day(name)).scenario().fingerprint().to_string());
    assert_eq!(courses, ["9026e6c7e98e3c04", "82d2e615756ddbad"]);
}

#[test]
fn a_name_is_a_day_a_mistake_or_no_daily_at_all() {
    assert_eq!(day("daily-2028-02-29").name(), "daily-2028-02-29");
    assert!(Daily::named("daily").unwrap().is_ok());
    assert!(Daily::named("daily-2027-02-29").unwrap().unwrap_err().contains("no date"));
    assert!(
        ["daily.toml", "daily-grind", "dailyish", "orbit"].iter().all(|name| Daily::named(name).is_none())
    );
}
