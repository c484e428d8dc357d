//! What an output may replace.

use std::fs;

use periapse_scene::Save;

use crate::{Desk, FIELD};

#[test]
fn no_table_plot_or_picture_replaces_anybodys_work() {
    let desk = Desk::new();
    desk.write("tug.toml", "[class.tug]\nextends = 'shuttle'");
    desk.write("c.toml", "[[craft]]\nname = 'Tug'\nclass = 'tug.toml'");
    desk.write("unnamed", FIELD);
    desk.write("broken.TOML", format!("a slip\n{FIELD}"));
    desk.write("latin", b"# caf\xe9\n\ntitle = unquoted");
    desk.write(
        "wide.txt",
        format!("\u{feff}{FIELD}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
    );
    desk.json("run c.toml --for 1 --save a.save --record a.replay");
    desk.write("headless.save", &desk.read("a.save")[1..]);
    desk.write("notes.toml", "# Only a plan so far.");
    desk.write("cut.png", &desk.read("a.save")[..200]);
    for file in [
        "c.toml",
        "tug.toml",
        "unnamed",
        "broken.TOML",
        "latin",
        "wide.txt",
        "a.save",
        "a.replay",
        "cut.png",
        "headless.save",
        "notes.toml",
    ] {
        let before = desk.read(file);
        for command in ["shot c.toml -o", "run c.toml --for 1 --csv", "run c.toml --for 1 --plot"] {
            let (out, error) = desk.call(&format!("{command} {file}"), 2);
            assert!(
                out.is_empty() && error.contains(file) && desk.read(file) == before,
                "{command} {file}: {error}"
            );
        }
    }
}

#[test]
fn they_replace_each_other_and_files_of_no_kind() {
    let desk = Desk::new();
    for old in ["", "old", "[1, 2]", "a,b=c\n1,2", "<svg\n  width=\"3\"\n/>"] {
        desk.write("a", old);
        desk.write("b.toml", "");
        for options in ["--csv a --plot b.toml", "--csv b.toml --plot a", "--csv a --plot b.toml"] {
            desk.json(&format!("run field.toml --for 1 {options}"));
        }
        assert!(desk.read("a").starts_with(b"time,"));
    }
}

#[test]
fn one_file_is_known_by_any_path_before_it_exists() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("folder")).unwrap();
    assert!(desk.call("run orbit --for 1 --save new --csv folder/../new", 2).1.contains("same file"));
    desk.json("run orbit --for 1 --record a.replay");
    for command in ["run", "play"] {
        assert!(desk.call(&format!("{command} a.replay --record ./a.replay"), 2).1.contains("same file"));
    }
}

#[test]
fn a_save_over_a_career_is_refused_before_the_run() {
    let desk = Desk::new();
    desk.write("career.save", Save::new(periapse_career::found("Ours", 1)).to_bytes());
    let (_, error) = desk.call("run field.toml --for 1 --save career.save", 2);
    assert!(error.contains("another career") && !error.contains("simulated"), "{error}");
    desk.json("run career.save --for 1 --save career.save");
}

#[test]
fn every_output_can_go_to_the_null_device() {
    let (desk, null) = (Desk::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    desk.json(&format!("run field.toml --for 1 --csv {null} --plot {null} --save {null} --record {null}"));
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);
}
