//! Draws the manual's pictures with `periapse shot`.

use std::fs;
use std::process::Command;

use crate::shell::{Result, cargo, game_binary, run, target_folder, workspace};

/// Each picture's name in docs/pictures, and the arguments that draw it.
const PICTURES: &[(&str, &str)] = &[
    ("orbit", "orbit --at 20"),
    ("rendezvous", "rendezvous --at 2"),
    ("saturn", "saturn --at 8"),
    ("battleship", "battleship"),
    ("challenge", "challenge-warren"),
    ("shipyard", "heavy-lifter --shipyard"),
    ("career", "crates/career/src/tests/kept/revision-2.save --office"),
    ("liftoff", "liftoff"),
    ("launch", "launch"),
    ("entry", "xtask/pictures/entry.toml --at 150"),
    ("earth", "xtask/pictures/earth.toml --at 60"),
    ("moon", "xtask/pictures/moon.toml --at 60"),
    ("mars", "xtask/pictures/mars.toml --at 60"),
    ("saturn-rings", "xtask/pictures/saturn-rings.toml --at 60"),
    ("tranquillity", "xtask/pictures/tranquillity.toml --at 60"),
    ("tycho", "xtask/pictures/tycho.toml --at 54"),
];

pub(crate) fn redraw() -> Result {
    run(&mut cargo("build -p periapse"))?;
    // A home of its own, so that the pictures show the default keys and colours whoever draws them.
    let home = target_folder().join("pictures");
    let folder = workspace().join("docs/pictures");
    fs::create_dir_all(&home)?;
    fs::create_dir_all(&folder)?;
    fs::write(home.join("settings.toml"), "glow = \"on\"\n")?;
    for (name, arguments) in PICTURES {
        let mut shot = Command::new(game_binary("debug"));
        shot.current_dir(workspace()).env("PERIAPSE_HOME", &home);
        run(shot.arg("shot").args(arguments.split(' ')).arg("-o").arg(folder.join(format!("{name}.png"))))?;
    }
    Ok(())
}
