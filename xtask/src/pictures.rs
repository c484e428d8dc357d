//! Draws the manual's pictures with `periapse shot`.

use std::fs;
use std::process::Command;

use crate::shell::{Result, cargo, game_binary, run, target_folder, workspace};

/// Each picture's name in docs/pictures, its source, and the time into it.
const PICTURES: &[(&str, &str, &str)] = &[
    ("orbit", "orbit", "20"),
    ("rendezvous", "rendezvous", "2"),
    ("saturn", "saturn", "8"),
    ("battleship", "battleship", "0"),
    ("challenge", "challenge-warren", "0"),
    ("liftoff", "liftoff", "0"),
    ("launch", "launch", "0"),
    ("entry", "xtask/pictures/entry.toml", "150"),
    ("earth", "xtask/pictures/earth.toml", "60"),
    ("moon", "xtask/pictures/moon.toml", "60"),
    ("mars", "xtask/pictures/mars.toml", "60"),
    ("saturn-rings", "xtask/pictures/saturn-rings.toml", "60"),
    ("tranquillity", "xtask/pictures/tranquillity.toml", "60"),
    ("tycho", "xtask/pictures/tycho.toml", "54"),
];

pub(crate) fn redraw() -> Result {
    run(&mut cargo("build -p periapse"))?;
    // A home of its own, so that the pictures show the default keys and colours whoever draws them.
    let home = target_folder().join("pictures");
    let folder = workspace().join("docs/pictures");
    fs::create_dir_all(&home)?;
    fs::create_dir_all(&folder)?;
    fs::write(home.join("settings.toml"), "glow = \"on\"\n")?;
    for (name, source, time) in PICTURES {
        let mut shot = Command::new(game_binary("debug"));
        shot.current_dir(workspace()).env("PERIAPSE_HOME", &home);
        run(shot.args(["shot", source, "--at", time, "-o"]).arg(folder.join(format!("{name}.png"))))?;
    }
    Ok(())
}
