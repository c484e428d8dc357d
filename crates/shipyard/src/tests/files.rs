//! Designs as files: what the reader makes of them, and what the writer keeps.

use std::fs;
use std::path::PathBuf;

use periapse_design::{PartId, Role, Trouble};
use periapse_scene::{DesignFile, PartCatalogue, Source};
use tempfile::TempDir;

use super::rig::{Build, stock, survey};
use crate::edit::Editor;

const WRITTEN: &str = r#"# My first rocket.
title = "Kite"   # for now
description = "It flies."

[[part]]
kind = "probe"
position = [0, 0]

# The tank could be longer.
[[part]]
kind = "tank-24"
position = [ "-60 cm", 0 ]  # just below
length = "4 m" # or so

[[part]] # the engine
kind = "merlin"
position = [-4.6, 0]
"#;

const OWN_PART: &str = r#"
# A lump of lead.
[part_kind.ballast]
dry_mass = "1 t"
hull = [[0, 1], [-1, 1], [-1, -1], [0, -1]]

[[part_kind.ballast.port]]
name = "top"
position = [0, 0]
direction_deg = 0
"#;

fn put(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    fs::write(folder.path().join(name), bytes).unwrap();
    folder.path().join(name)
}

fn open(bytes: impl AsRef<[u8]>) -> DesignFile {
    DesignFile::open(&put(&TempDir::new().unwrap(), "a.toml", bytes), &PartCatalogue::default())
        .unwrap()
        .unwrap()
}

fn text(file: &DesignFile, editor: &Editor) -> String {
    file.text(editor.design(), &PartCatalogue::default())
}

fn refusal(text: &str) -> String {
    Source::from_bytes("a.toml", text.as_bytes()).and_then(Source::into_game).err().unwrap().to_string()
}

#[test]
fn only_what_changes_is_rewritten() {
    let file = open(WRITTEN);
    let mut editor = Editor::new(file.design().clone());
    assert_eq!(text(&file, &editor), WRITTEN);
    editor.choose(Some(PartId(1)));
    editor.stretch_by(1).unwrap();
    editor.change(|design| design.title = Some("Say \"hi\" # [x]".into())).unwrap();
    let expected =
        WRITTEN.replace("\"4 m\"", "4.5").replace("-4.6", "-5.1").replace("\"Kite\"", "'Say \"hi\" # [x]'");
    assert_eq!(text(&file, &editor), expected);
    editor.delete().unwrap();
    assert!(!text(&file, &editor).contains("longer"));
    editor.undo().unwrap();
    assert_eq!(text(&file, &editor), expected);
}

#[test]
fn every_way_to_write_a_design_is_edited_in_its_own_form() {
    let tables = "[[class.a.part]] # kept\nkind = 'probe'\nposition = [0, 0]\n";
    for written in [
        "part = [\n    # kept\n    { kind = 'probe', position = [0, 0] },\n]\n",
        "part = [{ kind = 'probe', position = [0, 0] }] # kept",
        "# kept\npart = { kind = 'probe', position = [0, 0] }",
        "[part] # kept\nkind = 'probe'\nposition = [0, 0]\n[launch]\nworld = 'mars'",
        "# kept\npart = []",
        "part.kind = 'probe' # kept\npart.position = [0, 0]",
        "part = [ # kept\n{ kind = 'probe', position = [0, 0] } # no comma\n]",
        &format!("title = 'A'\n{tables}"),
        "# kept\nclass.a = { part = [{ kind = 'probe', position = [0, 0] }] }",
    ] {
        let file = open(written);
        let mut editor = Editor::new(file.design().clone());
        editor.add("tank-12 rutherford small-fin");
        editor
            .change(|design| (design.title, design.launch.world) = (Some("B".into()), Some("moon".into())))
            .unwrap();
        let new = text(&file, &editor);
        assert!(new.contains("# kept"), "{new}");
        assert_eq!(survey(open(&new).design()).class, survey(editor.design()).class, "{new}");
        assert_eq!(open(&new).design().launch, editor.design().launch);
        editor.change(|design| design.parts.clear()).unwrap();
        assert_eq!(open(text(&file, &editor)).design().parts, []);
    }
}

#[test]
fn a_file_from_windows_is_the_same_design() {
    let windows = format!("\u{feff}{}", WRITTEN.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [open(&windows), open(wide)] {
        assert_eq!(file.design(), open(WRITTEN).design());
    }
}

#[test]
fn an_unknown_part_is_named_and_kept_with_the_rest_whole() {
    let written = WRITTEN.replace("tank-24", "tnak-24");
    let file = open(&written);
    let mut editor = Editor::new(file.design().clone());
    assert!(
        matches!(&editor.troubles()[0], Trouble::Unknown(name, why) if name == "tnak-24" && why.contains("`tank-24`"))
    );
    assert!(
        editor.troubles().len() == 1 && (0..3).all(|part| survey(editor.design()).structure.is_aboard(part))
    );
    editor.add("nose-12");
    assert!(text(&file, &editor).starts_with(&written));
    assert!(refusal(&written).contains("tnak-24") && refusal(&written).contains("a.toml:11"));

    let lost = open("part = [{ class = 'gone.toml', position = [0, 0] }]");
    assert!(matches!(&lost.design().parts[0].kind.role, Role::Unknown(why) if why.contains("gone.toml")));
}

#[test]
fn a_design_takes_a_copy_of_a_players_own_part_and_so_opens_anywhere() {
    let (folder, mut catalogue) = (TempDir::new().unwrap(), PartCatalogue::default());
    let parts = put(&folder, "mine.toml", OWN_PART);
    catalogue.add_file(&parts).unwrap();
    assert!(catalogue.add_file(&parts).unwrap_err().cause().contains("`ballast` already"));
    for written in [WRITTEN, "class.a = { part = [] }"] {
        let file = open(written);
        let mut editor = Editor::new(file.design().clone());
        editor.take(catalogue.kind("ballast").unwrap().clone());
        editor.commit().unwrap();
        let new = file.text(editor.design(), &catalogue);
        let Source::Class(read) = Source::from_bytes("a", new.as_bytes()).unwrap() else { panic!("{new}") };
        assert_eq!(
            (read.class.dry_mass, read.class.ports.len()),
            (survey(editor.design()).class.unwrap().dry_mass, 1)
        );
        // Once it has its copy, it gets no second.
        assert_eq!(open(&new).text(open(&new).design(), &catalogue), new);
    }
}

#[test]
fn a_design_is_a_class_like_any_other() {
    let folder = TempDir::new().unwrap();
    put(&folder, "kite.toml", WRITTEN);
    let scene = r#"
        craft = [{ name = "a", class = "kite.toml" }, { name = "b", class = "light", position = [0, 99] },
            { name = "c", class = "inline", position = [0, 200] }, { name = "d", class = "bare", position = [0, 300] }]
        order = [{ craft = "a", do = "throttle", thrusters = { main = 1 } }]
        class.light = { extends = "kite.toml", propellant = 5 }
        class.bare = { extends = "moon-lander", without = ["main"] }
        class.inline.part = [{ kind = "probe", position = [0, 0] }, { class = "kite.toml", position = [-0.6, 0] }]
    "#;
    let mut game = Source::open(put(&folder, "scene.toml", scene)).unwrap().into_game().unwrap();
    game.advance_until(120);
    let craft: Vec<_> = game.fleet().collect();
    assert!(
        craft[0].motion().velocity.x > 40.0 && craft[1].propellant() == 5.0 && craft[4].name() == "c payload"
    );
}

#[test]
fn a_fault_is_refused_at_its_line() {
    for (from, to, cause) in [
        ("[-4.6, 0]", "[-4.601, 0]", "`merlin`: loose"),
        ("[-4.6, 0]", "[-4.5, 0]", "overlaps another part"),
        ("\"4 m\"", "\"400 m\"", "30 m long at most"),
        ("[-4.6, 0]", "[-4.6, 0]\nheading_deg = 30", "multiple of 90"),
        ("[-4.6, 0]", "[-4.6, 0]\nlength = 3", "2.2 m long at most"),
        ("[-4.6, 0]", "[-4.6e9, 0]", "out of range"),
        ("description", "dry_mass = 1\ndescription", "its parts decide this"),
        ("description", "launch.world = 'jupiter'\ndescription", "no ground"),
        ("description", "launch.world = 'erth'\ndescription", "did you mean `earth`"),
    ] {
        let said = refusal(&WRITTEN.replace(from, to));
        assert!(said.contains(cause) && said.contains("a.toml:"), "{said}");
    }
    assert!(refusal("part = []").contains("no parts"));
    assert!(refusal("[class.a]\npart = [{ class = 'a', position = [0, 0] }]").contains("loop"));
}

#[test]
fn the_built_in_designs_are_as_the_shipyard_writes_them() {
    for asset in periapse_assets::DESIGNS {
        let written = DesignFile::default().text(stock(asset.name).design(), &PartCatalogue::default());
        let lines = asset.text.lines().filter(|line| !line.starts_with("description"));
        assert!(lines.eq(written.lines()), "{}", asset.name);
    }
}

#[test]
fn comments_stay_with_their_parts_and_those_set_apart_outlast_them() {
    let listed = "part = [ # all\n    { kind = 'probe', position = [0, 0] }, # brain\n    # section\n\n    # about the tank\n    \
        { kind = 'tank-12', position = [-0.6, 0] }, # tank\n    { kind = 'aj10', position = [-2.6, 0] }, # engine\n]\n";
    let file = open(listed);
    let mut editor = Editor::new(file.design().clone());
    assert_eq!(text(&file, &editor), listed);
    editor.choose(Some(PartId(1)));
    editor.delete().unwrap();
    editor.add("nose-12");
    let expected = "part = [ # all\n    { kind = 'probe', position = [0, 0] }, # brain\n    # section\n\n    \
        { kind = 'aj10', position = [-0.6, 0] }, # engine\n    { kind = \"nose-12\", position = [1.8, 0] },\n]\n";
    assert_eq!(text(&file, &editor), expected);

    let file = open(WRITTEN.replace("[[part]] # the engine", "# Engines\n\n# Its own\n[[part]]"));
    let mut editor = Editor::new(file.design().clone());
    editor.choose(Some(PartId(2)));
    editor.delete().unwrap();
    assert!(text(&file, &editor).ends_with("# or so\n\n# Engines\n"), "{}", text(&file, &editor));
}
