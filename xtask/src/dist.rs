//! Packs the release for people who do not have Rust.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::shell::{Result, cargo, game_binary, read, run, target_folder, workspace};

/// Files of the workspace, and where each goes in the archive, which is laid out like `~/.local`.
const FILES: &[(&str, &str)] = &[
    ("README.md", "README.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("docs", "docs"),
    ("crates/bot/examples", "crates/bot/examples"),
    ("xtask/desktop/periapse.desktop", "share/applications/periapse.desktop"),
    ("xtask/desktop/periapse.svg", "share/icons/hicolor/scalable/apps/periapse.svg"),
];

const COMPLETIONS: &[(&str, &str)] = &[
    ("bash", "share/bash-completion/completions/periapse"),
    ("zsh", "share/zsh/site-functions/_periapse"),
    ("fish", "share/fish/vendor_completions.d/periapse.fish"),
    ("powershell", "share/powershell/periapse.ps1"),
];

pub(crate) fn pack() -> Result {
    let name = format!("periapse-{}-{}", env!("CARGO_PKG_VERSION"), host()?);
    let dist = target_folder().join("dist");
    let stage = dist.join(&name);
    if stage.exists() {
        fs::remove_dir_all(&stage)?;
    }

    let binary = game_binary("release");
    copy(&binary, &stage.join("bin").join(binary.file_name().unwrap_or_default()))?;
    for (source, place) in FILES {
        copy(&workspace().join(source), &stage.join(place))?;
    }
    for (shell, place) in COMPLETIONS {
        let script = read(Command::new(&binary).args(["completions", shell]))?;
        fs::write(with_folder(&stage.join(place))?, script)?;
    }
    fs::write(stage.join("LICENSES-OF-DEPENDENCIES"), dependency_licences()?)?;

    let archive = format!("{name}.tar.gz");
    run(Command::new("tar").current_dir(&dist).args(["-czf", &archive, &name]))?;
    fs::remove_dir_all(&stage)?;
    println!("{}", dist.join(archive).display());
    Ok(())
}

fn host() -> Result<String> {
    let about = read(Command::new("rustc").arg("-vV"))?;
    Ok(about.lines().find_map(|line| line.strip_prefix("host: ")).ok_or("rustc names no host")?.to_owned())
}

fn dependency_licences() -> Result<String> {
    let mut tree = cargo("tree --locked -p periapse -e normal,no-proc-macro --prefix none --format");
    let listing = read(tree.arg("{p}: {l} {r}"))?;
    let others = listing.lines().filter(|line| !line.starts_with("periapse"));
    let unique: BTreeSet<_> = others.map(|line| line.trim_end_matches(" (*)").trim_end()).collect();
    Ok(unique
        .into_iter()
        .fold("Periapse is built with these crates.\n\n".to_owned(), |text, line| text + line + "\n"))
}

fn copy(source: &Path, place: &Path) -> Result {
    if source.is_dir() {
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            copy(&source.join(&name), &place.join(&name))?;
        }
    } else {
        fs::copy(source, with_folder(place)?).map_err(|error| format!("{}: {error}", source.display()))?;
    }
    Ok(())
}

/// `file`, once its folder exists.
fn with_folder(file: &Path) -> Result<&Path> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(file)
}
