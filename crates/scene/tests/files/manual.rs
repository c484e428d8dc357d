//! The manual's examples are real files.

use std::fs;

use periapse_game::ticks_in;

use crate::start;

#[test]
fn every_toml_example_starts_and_no_order_in_it_fails() {
    let read =
        |name| fs::read_to_string(format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let page =
        ["scenes", "worlds", "air", "terrain", "missions", "challenges", "shipyard"].map(read).concat();
    let examples: Vec<&str> =
        page.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let mut game = start(example).unwrap_or_else(|fault| panic!("{fault}"));
        game.advance_until(ticks_in(60.0));
        let failures: Vec<_> =
            game.take_events().into_iter().filter(|event| event.kind.reason().is_some()).collect();
        assert!(failures.is_empty(), "{failures:?} in {example}");
    }
}
