//! Files that are read, and to what.

use periapse_game::{Attitude, CraftId, DVec2, Instruction, PortSize, WeaponKind, ticks_in};
use periapse_scene::{BuiltInKind, Source, built_ins};

use crate::{ENGINE, PLAIN, edited, scenario, start};

#[test]
fn the_plain_scene_flies_its_circle() {
    let mut game = start(PLAIN).unwrap();
    game.advance_until(ticks_in(100.0));
    let wren = game.craft(CraftId(0)).unwrap();
    let angle = 100.0 * (3.986004418e14 / 6.8e6_f64.powi(3)).sqrt();
    assert!(wren.motion().position.distance(6.8e6 * DVec2::from_angle(angle)) < 0.01);
    assert!((wren.inertia().unwrap() - 8000.0 * (100.0 + 16.0) / 12.0).abs() < 1e-6);
}

#[test]
fn every_spelling_gives_the_plain_scene() {
    let (planet, rest) = PLAIN.split_once("\n\n").unwrap();
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{PLAIN}").encode_utf16().flat_map(unit).collect();
    let texts = [
        PLAIN.replace(".0", ""),
        format!("{rest}\n{planet}"),
        format!("format = 1\n{PLAIN}\u{1a}"),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "\r\r\n"),
        edited("[[craft]]", "[craft]"),
        edited("8000.0", "\"8\u{a0}t\""),
        edited("8000.0", "8_000"),
        edited("6800000.0", "'6.8e3km'"),
    ];
    let unmarked = format!("# Земля\n{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        unmarked,
    ]) {
        assert_eq!(scenario(&bytes), scenario(PLAIN), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn names_may_be_in_any_script() {
    let game = start(PLAIN.replace("Earth", "Земля ø 地球")).unwrap();
    assert!(game.find("Земля ø 地球").is_some());
}

#[test]
fn an_accent_may_be_composed_or_not() {
    let composed = PLAIN.replace("Earth", "C\u{e9}r\u{e8}s");
    assert_eq!(scenario(composed.replacen('\u{e9}', "e\u{301}", 1)), scenario(composed));
}

#[test]
fn a_celestial_may_give_its_mass() {
    assert_eq!(
        scenario(edited("gm = 3.986004418e14", "mass = '1e21 t'")).celestials[0].gm,
        6.6743e-11 * 1e24
    );
}

#[test]
fn each_word_of_a_choice_means_what_it_says() {
    for attitude in Attitude::ALL {
        let order = format!("[[order]]\ncraft = 'Wren'\ndo = 'hold'\nattitude = '{}'", attitude.name());
        assert_eq!(scenario(format!("{PLAIN}{order}")).orders[0].instruction, Instruction::Hold { attitude });
    }
    for weapon in WeaponKind::ALL {
        let order = format!("[[order]]\ncraft = 'Wren'\ndo = 'fire'\nweapon = '{}'", weapon.name());
        assert_eq!(
            scenario(format!("{PLAIN}{order}")).orders[0].instruction,
            Instruction::Fire { weapon, target: None }
        );
    }
    for size in PortSize::ALL {
        let port = format!(
            "[[class.tug.port]]\nname = 'a'\nposition = [5, 0]\ndirection_deg = 0\nsize = '{}'",
            size.name()
        );
        assert_eq!(scenario(format!("{PLAIN}{port}")).classes["tug"].ports[0].size, Some(size));
    }
}

#[test]
fn an_order_takes_a_time_with_a_unit() {
    let order = "[[order]]\nat = '90 min'\ncraft = 'Wren'\ndo = 'throttle'\nthrusters = { main = '50 %' }";
    let order = &scenario(format!("{PLAIN}{ENGINE}{order}")).orders[0];
    assert_eq!(order.at, 5400.0);
    assert_eq!(order.instruction, Instruction::Throttle { thrusters: vec![("main".to_owned(), 0.5)] });
}

#[test]
fn every_built_in_is_read_as_its_kind() {
    for built_in in built_ins() {
        let source = Source::open(built_in.name).unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(
            matches!(source, Source::Class(_)),
            matches!(built_in.kind, BuiltInKind::Class | BuiltInKind::Design),
            "{}",
            built_in.name
        );
        if matches!(built_in.kind, BuiltInKind::Class | BuiltInKind::Design) {
            source.into_game().unwrap_or_else(|fault| panic!("{fault}"));
        }
    }
}
