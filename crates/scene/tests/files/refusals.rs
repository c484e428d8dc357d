//! Files that are refused, and what their authors are told.

use crate::{ENGINE, PLAIN, edited, start};

/// The message is short, names the file, points at `line`, and has each of `words`.
#[track_caller]
pub(crate) fn assert_refused(text: impl AsRef<[u8]>, line: usize, words: &[&str]) {
    let Err(fault) = start(text) else { panic!("it was accepted") };
    let message = fault.to_string();
    assert_eq!(fault.line(), Some(line), "{message}");
    assert!(message.len() < 1000 && message.lines().count() < 10, "{message}");
    for word in words.iter().chain(&["scene.toml"]) {
        assert!(message.contains(word), "no {word:?} in\n{message}");
    }
}

fn with(more: &str) -> String {
    format!("{PLAIN}{more}")
}

#[test]
fn a_message_shows_the_line_and_the_nearest_name() {
    let message = start(edited("dry_mass", "dry_mas")).err().unwrap().to_string();
    let wanted = "unknown key `dry_mas` in this class table
  --> scene.toml:13:1
   |
13 | dry_mas = 8000.0
   | ^^^^^^^
   |
   = help: did you mean `dry_mass`?";
    assert_eq!(message, wanted);
}

#[test]
fn unknown_keys_at_every_depth() {
    assert_refused(edited("[[craft]]", "[[crafts]]"), 6, &["crafts", "mean `craft`"]);
    assert_refused(edited("around", "arround"), 9, &["arround", "mean `around`"]);
    assert_refused(edited("class = \"tug\"", "class = \"tug\"\nheading = 3"), 9, &["mean `heading_deg`"]);
    assert_refused(with("[rules]\nzzz = 1"), 15, &["zzz", "`friction`"]);
    assert_refused(with(&ENGINE.replace("isp", "Isp")), 20, &["Isp", "mean `isp`"]);
}

#[test]
fn keys_that_would_be_ignored() {
    assert_refused(
        edited("class = \"tug\"", "class = \"tug\"\nvelocity = [1, 0]"),
        10,
        &["velocity", "orbit", "not both"],
    );
    assert_refused(edited("radius = 6371000.0", "radius = 6371000.0\nmass = 1"), 5, &["gm", "mass"]);
    assert_refused(edited("6800000.0", "6800000.0, apoapsis = 7e6"), 9, &["apoapsis", "no meaning"]);
    assert_refused(with("[[order]]\ncraft = 'Wren'\ndo = 'undock'\nradius = 3"), 17, &["radius", "transfer"]);
    assert_refused(
        with("[[order]]\ncraft = 'Wren'\ndo = 'undock'\nport = 'a'"),
        17,
        &["is for `capture`, `dock`"],
    );
    assert_refused(with("without = ['main']"), 14, &["without", "extends"]);
}

#[test]
fn missing_keys() {
    assert_refused(edited("dry_mass = 8000.0", ""), 11, &["dry_mass"]);
    assert_refused(edited("gm = 3.986004418e14", ""), 1, &["`gm` or `mass`"]);
    assert_refused(with("[[order]]\ncraft = 'Wren'\ndo = 'dock'"), 14, &["target"]);
}

#[test]
fn bad_numbers() {
    for (value, cause) in [
        ("-8000.0", "positive"),
        ("0", "positive"),
        ("1e300", "range"),
        ("nan", "finite"),
        ("-inf", "finite"),
        ("'8 km'", "unit of length"),
        ("'8,000 t'", "comma"),
        ("true", "expected a number"),
        ("2024-01-01", "expected a number"),
    ] {
        assert_refused(edited("8000.0", value), 13, &["dry_mass", value, cause]);
    }
    assert_refused(with("[rules]\nrestitution = 1.5"), 15, &["restitution", "0 to 1"]);
    assert_refused(format!("seed = 1.5\n{PLAIN}"), 1, &["seed", "whole"]);
    assert_refused(edited("[5.0, 2.0]", "[5.0, 2.0, 1.0]"), 12, &["hull", "two numbers"]);
    assert_refused(edited("radius = 6800000.0", "periapsis = 8e6, apoapsis = 7e6"), 9, &["swapped"]);
}

#[test]
fn slips_of_syntax_get_advice() {
    assert_refused(edited("8000.0", "8 t"), 13, &["in quotes"]);
    assert_refused(edited("8000.0", "8000,5"), 13, &["comma"]);
    assert_refused(edited("\"Wren\"", "“Wren”"), 7, &["curly"]);
    assert_refused(with("dry_mass = 1"), 14, &["dry_mass", "duplicate"]);
    assert_refused(b"title = 'a'\n# caf\xe9\n", 2, &["UTF-8"]);
    assert!(start(b"\xff\xfea\0b").err().unwrap().cause().contains("UTF-16"));
}

#[test]
fn a_later_format_is_named_before_its_new_keys() {
    assert_refused(format!("wormholes = 3\nformat = 99\n{PLAIN}"), 2, &["format", "99", "newer"]);
}

#[test]
fn unknown_and_repeated_names() {
    assert_refused(edited("around = \"Earth\"", "around = \"Erth\""), 9, &["Erth", "mean `Earth`"]);
    assert_refused(edited("class = \"tug\"", "class = \"tugg\""), 8, &["tugg", "mean `tug`"]);
    assert_refused(edited("\"Wren\"", "\"Earth\""), 7, &["Earth", "twice"]);
    assert_refused(with("[[order]]\ncraft = 'Wren'\ndo = 'trottle'"), 16, &["trottle", "mean `throttle`"]);
    assert_refused(with("[[order]]\ncraft = 'wren'\ndo = 'undock'"), 15, &["wren", "mean `Wren`"]);
    let order = "[[order]]\ncraft = 'Wren'\ndo = 'throttle'\nthrusters = { mian = 1 }";
    assert_refused(with(&format!("{ENGINE}{order}")), 24, &["mian", "mean `main`"]);
    assert_refused(with(&ENGINE.repeat(2)), 23, &["main", "twice"]);
}

#[test]
fn faults_that_only_the_game_can_see() {
    assert_refused(edited("[5.0, 2.0], [-5.0, 2.0]", "[-5.0, 2.0], [5.0, 3.0]"), 12, &["hull"]);
    let inside = start(edited("6800000.0", "400000.0")).err().unwrap();
    assert!(
        inside.line().is_some() && inside.cause().contains("Wren") && inside.cause().contains("Earth"),
        "{inside}"
    );
}

#[test]
fn limits_are_met_before_any_work() {
    let field = "[[field]]\ncenter = 'Wren'\nsize = [1e9, 1e9]\ncount = 1000000000000\nradius = [7, 22]\ndensity = 900";
    assert_refused(with(field), 17, &["count", "4000000"]);
    assert_refused(edited("[5.0, 2.0], ", &"[5.0, 2.0], ".repeat(5000)), 12, &["hull", "4096"]);
    assert_refused(edited("Wren", &"W".repeat(100_000)), 7, &["name", "200"]);
    assert_refused(format!("seed = {}", "[".repeat(100_000)), 1, &["TOML"]);
    assert!(start(vec![b'#'; 33 << 20]).err().unwrap().cause().contains("32 MiB"));
    assert!(start("# nothing\n").err().unwrap().cause().contains("empty"));
}

#[test]
fn a_message_holds_nothing_that_a_terminal_would_obey() {
    for text in [edited("Wren", "\\u001b[2J"), with("\"\\u001b[2J\" = 1"), with("\u{1b}[2J")] {
        assert!(!start(text).err().unwrap().to_string().contains('\u{1b}'));
    }
}

/// The tug with these lines in one stage of the class `pod`, which has `pod_lines`. The stage's lines start at 15.
fn staged(stage_lines: &str, pod_lines: &str) -> String {
    let pod = "[class.pod]\nhull = [[1, 1], [-1, 1], [-1, -1], [1, -1]]\ndry_mass = 10";
    with(&format!("[[class.tug.stage]]\n{stage_lines}\n{pod}\n{pod_lines}\n"))
}

#[test]
fn bad_stages() {
    let stage = "name = 's'\nclass = 'pod'\nposition = [-20, 0]";
    assert!(start(staged(stage, "")).is_ok());
    assert_refused(staged(&stage.replace("pod", "tug"), ""), 16, &["loop of classes", "tug"]);
    assert_refused(staged(&stage.replace("pod", "pid"), ""), 16, &["no such class", "mean `pod`"]);
    assert_refused(staged(&stage.replace("-20", "0"), ""), 17, &["the stage \"s\" and the hull overlap"]);
    assert_refused(staged(&format!("{stage}\ndrops = 2"), ""), 18, &["gap", "no stage on order 1"]);
    assert_refused(staged(&format!("{stage}\nlights = 2"), ""), 18, &["before it would light"]);
    assert_refused(staged(&format!("{stage}\nseparation = -1"), ""), 18, &["separation"]);
    assert_refused(with("lights = 2"), 14, &["gap before its engines light"]);
    let stripped = "[class.bare]\nextends = 'moon-rocket'\nwithout = ['left booster', 'right booster']";
    assert_refused(with(stripped), 16, &["gap"]);
    let own = "[class.shuttle]\nextends = 'shuttle'\nstage = [{ name = 's', class = 'shuttle', position = [-20, 0] }]";
    assert_refused(with(own), 16, &["loop of classes"]);
    let twice =
        format!("{stage}\n[[class.tug.stage]]\n{}", stage.replace("'s'", "'t'").replace("-20", "-21"));
    assert_refused(staged(&twice, ""), 21, &["the stage \"t\" and the stage \"s\" overlap"]);
    assert_refused(staged(stage, "[[craft]]\nname = 'Wren s'\nclass = 'pod'"), 22, &["used twice"]);
}

#[test]
fn a_fault_in_a_stage_is_shown_in_that_class() {
    let text = staged("name = 's'\nclass = 'pod'\nposition = [-20, 0]", "stores = 9");
    assert_refused(text.replace("pod", "zod"), 21, &["stores"]);
}

#[test]
fn stages_that_multiply_are_refused_at_once() {
    let level = |depth: usize| {
        let stage = |number| {
            format!("{{ name = '{number}', class = 'c{}', position = [0, {}] }}", depth + 1, 9 * number)
        };
        let stages: Vec<_> = (1..=if depth < 12 { 60 } else { 0 }).map(stage).collect();
        format!(
            "[class.c{depth}]\nhull = [[1, 1], [-1, 1], [0, -1]]\ndry_mass = 1\nstage = [\n{}]\n",
            stages.join(",\n")
        )
    };
    for (first, cause) in [(0, "more than 8 deep"), (5, "too many stages"), (10, "too many stages")] {
        let message = start(with(&(first..=12).map(level).collect::<String>())).err().unwrap().to_string();
        assert!(message.contains(cause) && message.contains("scene.toml:"), "{message}");
    }
}

#[test]
fn bad_tables_of_air_and_ground() {
    let planet = |keys: &str| edited("radius = 6371000.0", &format!("radius = 6371000.0\n{keys}"));
    let air = |last: &str| {
        planet(&format!("[celestial.atmosphere]\ndensity = [\n[0, 1.2],\n['5 km', 0.7],\n{last},\n]"))
    };
    assert_refused(air("['4 km', 0.5]"), 9, &["out of order", "4000 m", "5000 m"]);
    assert_refused(air("['9 km', 0]"), 9, &["must be positive"]);
    assert_refused(air("['9 km', '1 kPa']"), 9, &["kPa", "density"]);
    assert_refused(air("['9 km']"), 9, &["[height, density]"]);
    assert_refused(planet("atmosphere = { density = [[0, 1]] }"), 5, &["two rows"]);

    let ground = |last: &str| {
        planet(&format!("[celestial.terrain]\nprofile = [\n[10, 0],\n[20, '1 km'],\n{last},\n]"))
    };
    assert_refused(ground("[15, 0]"), 9, &["out of order"]);
    assert_refused(ground("[371, 0]"), 9, &["more than once round"]);
    assert_refused(ground("[30, '-6400 km']"), 9, &["below the centre"]);
    assert_refused(planet("terrain = { relief = '7000 km' }"), 5, &["below the centre"]);
    assert_refused(
        planet("terrain = { profile = [[0, '500 km']] }"),
        10,
        &["Wren", "inside the ground", "500000.0 m"],
    );
    assert_refused(
        planet("structure = [{ site = 'Pad', hull = [[0, 0], [1, 0], [0, 1]] }]"),
        5,
        &["no site named"],
    );
    assert!(start(ground("[370, 0]")).is_ok(), "a profile may end with its first corner");
}

#[test]
fn bad_parachutes_and_nozzles() {
    assert_refused(with(&format!("{ENGINE}isp_air = 400")), 21, &["isp_air", "320"]);
    assert_refused(with("parachute = [{ name = 'main', drag_area = '5 m' }]"), 14, &["drag_area", "area"]);
    let order = "parachute = [{ name = 'main', drag_area = 5 }]\n[[order]]\ncraft = 'Wren'\ndo = 'parachute'\nname = 'mian'";
    assert_refused(with(order), 18, &["no parachute named", "main"]);
}

#[test]
fn a_field_of_no_shape_or_an_impossible_one_is_refused() {
    let field =
        |shape: &str| format!("[[field]]\ncenter = 'Wren'\ncount = 900\nradius = 9\ndensity = 900\n{shape}");
    assert_refused(with(&field("")), 14, &["`size` or `annulus`"]);
    for (shape, words) in [
        ("annulus = { inner = 8e6, outer = 7e6 }", ["outer", "greater"]),
        ("annulus = { inner = 4e5, outer = 5e5 }", ["inside Earth", "centre"]),
        ("annulus = { inner = 7e6, outer = 8e6, arc_deg = 400 }", ["arc_deg", "360"]),
        ("soft_edge = 2\nsize = [1e5, 1e5]", ["soft_edge", "1"]),
    ] {
        assert_refused(with(&field(shape)), 19, &words);
    }
    assert_refused(
        with(&field("size = [9, 9]\nannulus = { inner = 7e6, outer = 8e6 }")),
        20,
        &["size", "annulus"],
    );
    assert_refused(
        with(&field("annulus = { inner = 7e6, outer = 7.00001e6, arc_deg = 1e-4 }")),
        16,
        &["cannot fit"],
    );
    let adrift = format!(
        "[[rock]]\nname = 'Wren'\nradius = 1\nmass = 1\n{}",
        field("annulus = { inner = 70, outer = 900 }")
    );
    assert_refused(adrift, 10, &["celestial"]);
}
