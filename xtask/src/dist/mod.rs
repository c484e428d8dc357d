//! Packs the release for people who do not have Rust.

mod archive;
mod layout;
mod licences;

use std::fs;
use std::process::Command;

use self::layout::System;
use crate::shell::{Result, cargo, game_binary, host, read, run, target_folder};

/// For `target`, or else for this machine. The release for this machine must be built, since it writes the completions.
pub(crate) fn pack(target: Option<String>) -> Result {
    let (triple, binary) = match target {
        Some(triple) => {
            run(cargo("build --locked --release -p periapse --target").arg(&triple))?;
            let binary = target_folder().join(&triple).join("release").join(System::of(&triple).program());
            (triple, binary)
        }
        None => (host()?, game_binary("release")),
    };
    let system = System::of(&triple);

    let name = format!("periapse-{}-{triple}", env!("CARGO_PKG_VERSION"));
    let stage = target_folder().join("dist").join(name);
    if stage.exists() {
        fs::remove_dir_all(&stage)?;
    }
    let completions = |shell: &str| read(Command::new(game_binary("release")).args(["completions", shell]));
    layout::fill(&stage, system, &binary, completions)?;
    fs::write(stage.join("LICENSES-OF-DEPENDENCIES.txt"), licences::of_dependencies(&triple)?)?;
    if system == System::MacOs && cfg!(target_os = "macos") {
        // The linker has signed the program alone, and macOS calls a bundle with such a one damaged.
        run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(stage.join(layout::BUNDLE)))?;
    }
    let archive = if system == System::Windows { archive::zip(&stage) } else { archive::tar(&stage) }?;
    fs::remove_dir_all(&stage)?;
    println!("{}", archive.display());
    Ok(())
}
