use std::fs;

use crate::desk::{Desk, on_each_desktop, ship};
use crate::waiting::wait_for;

fn a_ship_is_built_by_keys_flown_and_survives_a_kill(mut desk: Desk) {
    let file = desk.home.join("kite.toml");
    let holds = |what: &str, count: usize| {
        wait_for(what, || (fs::read_to_string(&file).ok()?.matches(what).count() == count).then_some(()))
    };
    desk.start("build kite.toml");
    desk.xdotool("key Return Return Next Return Return plus plus ctrl+z Next Return Return");
    holds("[[part]]", 3);
    holds("length = 7", 1);
    desk.xdotool("key F8");
    assert!(ship(&desk.look()).name() == "kite" && ship(&desk.look()).delta_v() > 5000.0);
    desk.xdotool("key F8 Delete");
    holds("[[part]]", 2);

    desk.kill();
    desk.start("build kite.toml");
    desk.xdotool("key F2 a b Return");
    holds("title = \"ab\"", 1);
    holds("[[part]]", 2);
}

on_each_desktop!(a_ship_is_built_by_keys_flown_and_survives_a_kill,);
