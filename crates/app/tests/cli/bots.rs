//! `periapse bot` with the examples in Python, and `run --orders`.

use std::process::Command;

use crate::Desk;

/// What the example says at its end.
fn fly(desk: &Desk, example: &str, source: &str) -> String {
    let script = format!("{}/../bot/examples/{example}", env!("CARGO_MANIFEST_DIR"));
    let mut python = Command::new("python3");
    python.args(["-B", &script, env!("CARGO_BIN_EXE_periapse"), "bot", source]).current_dir(&desk.0);
    let output = python.output().expect("python3 is needed: `cargo xtask test` installs it");
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

fn number_before(unit: &str, said: &str) -> f64 {
    said.split_once(unit).unwrap().0.rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_example_lands_on_the_site() {
    for source in ["landing", "mission-crater"] {
        let said = fly(&Desk::new(), "land.py", source);
        assert!(number_before(" m from", &said) < 5.0, "{source}: {said}");
    }
}

#[test]
fn the_example_finds_a_way_to_the_moon() {
    let said = fly(&Desk::new(), "search.py", "orbit");
    assert!(number_before(" km of", &said) < 100.0, "{said}");
}

#[test]
fn a_bot_with_nothing_to_say_gets_the_greeting() {
    assert_eq!(Desk::new().call("bot orbit", 0).0, "{\"protocol\":1,\"tick\":0}\n");
}

#[test]
fn a_file_of_orders_gives_the_bits_of_a_scene_that_holds_them() {
    let (desk, orders) = (Desk::new(), "[[order]]\nat = 4\ncraft = 'Wren'\ndo = 'controls'\nturn = 1\n");
    desk.write("orders.toml", orders);
    desk.write("both.toml", format!("{}{orders}", crate::FIELD));
    let wanted = desk.json("run both.toml --for 6")["hash"].clone();
    assert_eq!(desk.json("run field.toml --for 6 --orders orders.toml --record a.replay")["hash"], wanted);
    assert_eq!(desk.json("run a.replay")["hash"], wanted);
    desk.call("run field.toml --for 3 --save a.save", 0);
    assert_eq!(desk.json("run a.save --for 3 --orders orders.toml --save b.save")["hash"], wanted);

    desk.write("wrong.toml", orders.replace("Wren", "Wern"));
    for (arguments, words) in [
        ("run b.save --for 1 --orders orders.toml", "that time has passed"),
        ("run a.save --for 1 --orders wrong.toml", "wrong.toml:3"),
        ("run a.replay --orders orders.toml", "is a recording"),
        ("run a.save --for 1 --orders orders.toml --csv orders.toml", "same file"),
    ] {
        let error = desk.call(arguments, 2).1;
        assert!(error.contains(words), "{error}");
    }
}
