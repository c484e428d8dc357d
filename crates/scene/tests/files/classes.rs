//! Class files, `extends`, and what is said of a class.

use std::fs;

use periapse_game::{Class, CraftId};
use periapse_scene::{ClassSheet, Diagnostic, Source};

use crate::{ENGINE, PLAIN, edited, scenario, start};

const BARE: &str = "hull = [[5, -2], [5, 2], [-5, 2], [-5, -2]]\ndry_mass = '8 t'\n";

/// Writes the files into a folder, and starts the first.
fn class_of_first_craft(files: &[(&str, &str)]) -> Result<Class, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("ships")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let game = Source::open(folder.path().join(files[0].0))?.into_game()?;
    Ok(game.scenario().classes[&game.scenario().craft[0].class].clone())
}

fn scene_with(class: &str) -> String {
    format!("[[craft]]\nname = 'a'\nclass = '{class}'")
}

#[test]
fn a_class_file_is_found_beside_the_file_that_names_it() {
    let tug = &scenario(PLAIN).classes["tug"];
    for (name, text) in
        [("ships/tug.toml", BARE.to_owned()), ("ships\\tug.toml", format!("[class.tug]\n{BARE}"))]
    {
        assert_eq!(
            &class_of_first_craft(&[("scene.toml", &scene_with(name)), ("ships/tug.toml", &text)]).unwrap(),
            tug
        );
    }
    let files = [
        ("scene.toml", &*scene_with("ships/a.toml")),
        ("ships/a.toml", "extends = 'b.toml'"),
        ("ships/b.toml", BARE),
    ];
    assert_eq!(&class_of_first_craft(&files).unwrap(), tug);
}

#[test]
fn a_fault_in_a_class_file_is_shown_in_that_file() {
    let flat = "dry_mass = 1\nhull = [[0, 0], [1, 0], [2, 0]]";
    let fault =
        class_of_first_craft(&[("scene.toml", &scene_with("flat.toml")), ("flat.toml", flat)]).unwrap_err();
    assert!(fault.file().ends_with("flat.toml") && fault.line() == Some(2), "{fault}");
    let fault = class_of_first_craft(&[("scene.toml", &scene_with("gone.toml"))]).unwrap_err();
    assert!(fault.cause().contains("no class file") && fault.line() == Some(3), "{fault}");
}

#[test]
fn an_extension_changes_what_it_names_and_keeps_the_rest() {
    let spares = ENGINE.replace("main", "spare") + &ENGINE.replace("main", "third");
    let own = ENGINE.replace("tug", "fast").replace("40 kN", "90 kN");
    let text = format!(
        "{PLAIN}hp = 7\n{ENGINE}{spares}[class.fast]\nextends = 'tug'\ndry_mass = 500\nwithout = ['spare']\n{own}"
    );
    let classes = scenario(text).classes;
    let (tug, fast) = (&classes["tug"], &classes["fast"]);
    assert_eq!((&fast.hull, fast.hp, fast.dry_mass, fast.energy_per_hp()), (&tug.hull, 7.0, 500.0, 250.0));
    let thrusters: Vec<_> =
        fast.thrusters.iter().map(|thruster| (&*thruster.name, thruster.thrust)).collect();
    assert_eq!(thrusters, [("main", 90e3), ("third", 40e3)]);
}

#[test]
fn a_class_may_extend_the_built_in_one_of_its_own_name() {
    let built_in = &scenario(scene_with("shuttle")).classes["shuttle"];
    let own = &scenario(scene_with("shuttle") + "\n[class.shuttle]\nextends = 'shuttle'\nhp = 3").classes["shuttle"];
    assert_eq!((own.hp, &own.thrusters), (3.0, &built_in.thrusters));
}

#[test]
fn a_fault_in_an_extension_is_shown_at_its_own_line() {
    let twice = ENGINE.replace("tug", "fast").replace("main", "new").repeat(2);
    let fault = start(format!("{PLAIN}{ENGINE}[class.fast]\nextends = 'tug'\n{twice}")).err().unwrap();
    assert_eq!(fault.line(), Some(32), "{fault}");
}

#[test]
fn classes_that_extend_each_other_are_refused() {
    let fault = start(edited("[class.tug]", "[class.hen]\nextends = 'tug'\n[class.tug]\nextends = 'hen'"))
        .err()
        .unwrap();
    assert!(fault.cause().contains("`hen`, `tug` extend each other"), "{fault}");
    let fault = class_of_first_craft(&[("a.toml", "extends = 'b.toml'"), ("b.toml", "extends = 'a.toml'")])
        .unwrap_err();
    assert!(fault.cause().contains("circle"), "{fault}");
}

#[test]
fn the_sheet_gives_the_closed_forms_and_warns_of_what_is_missing() {
    let game = start(format!("{BARE}propellant = '2 t'\n{}", ENGINE.replace("class.tug.", ""))).unwrap();
    let sheet = ClassSheet(game.craft(CraftId(0)).unwrap()).to_string();
    let words = sheet.split_whitespace().collect::<Vec<_>>().join(" ");
    // Δv is 320 g0 ln(10 / 8), and the inertia 10 t × (10² + 4²) m² / 12.
    for wanted in
        ["mass 10 t", "inertia 96667 kg m2", "delta-v 700.25 m/s", "forward 4 m/s2", "backward 0 m/s2"]
    {
        assert!(words.contains(wanted), "no {wanted:?} in\n{sheet}");
    }
    assert_eq!(sheet.matches("warning: no control").count(), 5, "{sheet}");

    let game = Source::open("shuttle").unwrap().into_game().unwrap();
    let sheet = ClassSheet(game.craft(CraftId(0)).unwrap()).to_string();
    assert!(sheet.contains("half turn") && !sheet.contains("warning"), "{sheet}");
}

#[test]
fn a_stage_is_found_from_the_folder_of_the_class_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    };
    let hull = "hull = [[0, 0], [4, 0], [4, 2], [0, 2]]";
    let stage = "stage = [{ name = 's', class = 'low.toml', position = [0, 0], heading_deg = 180 }]";
    write("rockets/top.toml", &format!("{hull}\ndry_mass = 1\n{stage}"));
    let low = write("rockets/low.toml", &format!("{hull}\ndry_mass = 20"));
    write("low.toml", &format!("{hull}\ndry_mass = 300"));
    let craft = "craft = [{ name = 'a', class = 'rockets/top.toml' }, { name = 'b', class = 'low.toml', position = [50, 0] }]";
    let Ok(Source::Scene(scene)) = Source::open(write("scene.toml", craft)) else { panic!("it is no scene") };
    assert!(scene.class_files().contains(&low));
    let game = scene.start().unwrap();
    assert_eq!(game.fleet().map(|craft| craft.mass()).collect::<Vec<_>>(), [1.0, 300.0, 20.0]);
    // Both hulls have their origin at a corner, and the stage is turned about that.
    assert!(game.find("a s").unwrap().motion().position.distance([-4.0, -2.0].into()) < 1e-12);
}
