use std::fs;

use serde_json::json;

use crate::{Bot, kinds};

#[test]
fn a_bad_request_names_its_cause_and_changes_nothing() {
    let order = |order: &str| {
        format!(r#"{{"op":"step","for":1,"orders":[{{"craft":"Wren","do":"engines","level":1}},{order}]}}"#)
    };
    let mut bot = Bot::open("orbit");
    for (line, words) in [
        ("\n".to_owned(), &["not JSON"][..]),
        ("[1]".to_owned(), &["JSON object"]),
        ("{}".to_owned(), &["`op`"]),
        (r#"{"op":"stpe"}"#.to_owned(), &["stpe", "`step`"]),
        (r#"{"op":"step","untill":{}}"#.to_owned(), &["untill", "`until`"]),
        (r#"{"op":"step","for":NaN}"#.to_owned(), &["finite"]),
        (r#"{"op":"step","for":-Infinity}"#.to_owned(), &["finite"]),
        (r#"{"op":"step","for":-1}"#.to_owned(), &["for", "range"]),
        (r#"{"op":"step","until":{}}"#.to_owned(), &["until", "condition"]),
        (r#"{"op":"step","until":{"event":"landd"}}"#.to_owned(), &["landd", "`landed`"]),
        (r#"{"op":"step","bodies":["Wern"]}"#.to_owned(), &["Wern", "Wren"]),
        (r#"{"op":"snapshot","for":1}"#.to_owned(), &["`for`"]),
        (r#"{"op":"restore","snapshot":4}"#.to_owned(), &["no snapshot 4"]),
        (order(r#"{"craft":"Wren","do":"land","target":"Mon"}"#), &["Mon", "Moon"]),
        (order(r#"{"craft":"Wren","do":"engines","level":2}"#), &["orders[1]", "level"]),
        ("[".repeat(100_000), &["not JSON"]),
    ] {
        let cause = bot.refused(&line);
        assert!(words.iter().all(|word| cause.contains(word)), "{line:.80}: {cause}");
    }
}

#[test]
fn an_order_that_the_craft_cannot_carry_out_is_an_event() {
    let reply = Bot::open("orbit").ask(json!({"op": "step", "orders": [{"craft": "Wren", "do": "undock"}]}));
    assert_eq!(kinds(&reply), ["order_failed"]);
}

#[test]
fn lines_are_read_as_programs_write_them_and_a_long_one_is_skipped() {
    let long = format!(r#"{{"op":"step","for":1,"id":"{}"}}"#, "x".repeat(9 << 20));
    let lines = format!(
        "\u{feff}{{\"op\":\"step\",\"id\":\"é\"}}\r\n{long}\n{{\"op\":\"x\",\"id\":2}}\n{{\"op\":\"step\"}}"
    );
    let replies = Bot::open("orbit").send(lines.as_bytes());
    assert_eq!((replies.len(), &replies[0]["id"], &replies[2]["id"]), (4, &json!("é"), &json!(2)));
    assert_eq!(
        (&replies[1]["error"], &replies[3]["tick"]),
        (&json!("the line is longer than 4 MiB"), &json!(0))
    );
}

#[test]
fn snapshots_are_limited_and_forgetting_makes_room() {
    let mut bot = Bot::open("orbit");
    let replies = bot.send("{\"op\":\"snapshot\"}\n".repeat(33_000).as_bytes());
    assert!(
        replies[30_000]["snapshot"] == 30_001 && replies[32_999]["error"].as_str().unwrap().contains("2 GiB")
    );
    bot.ask(json!({"op": "forget", "snapshot": 7}));
    bot.ask(json!({"op": "snapshot"}));
    assert!(bot.refused(json!({"op": "restore", "snapshot": 7})).contains("forgotten"));
}

#[test]
fn save_and_record_replace_only_their_own_kind() {
    let (folder, mut bot) = (tempfile::tempdir().unwrap(), Bot::open("orbit"));
    let [notes, save, recording] = ["notes", "save", "recording"].map(|name| folder.path().join(name));
    fs::write(&notes, "mine").unwrap();
    for _ in 0..2 {
        bot.ask(json!({"op": "save", "file": save}));
        bot.ask(json!({"op": "record", "file": recording}));
    }
    let missing = folder.path().join("no/such");
    for (op, file) in
        [("save", &notes), ("record", &notes), ("save", &recording), ("record", &save), ("save", &missing)]
    {
        let before = fs::read(file).ok();
        assert!(bot.refused(json!({"op": op, "file": file})).contains(file.to_str().unwrap()));
        assert_eq!(fs::read(file).ok(), before);
    }
}
