//! What goes where in each system's archive.

use std::fs;
use std::path::Path;

use crate::shell::{Result, files_under, workspace};

pub(super) const BUNDLE: &str = "Periapse.app";

/// Files and folders of the workspace that every archive has, in the same places.
const MANUAL: &[&str] = &["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "crates/bot/examples"];

const COMPLETIONS: &[(&str, &str)] = &[
    ("bash", "share/bash-completion/completions/periapse"),
    ("zsh", "share/zsh/site-functions/_periapse"),
    ("fish", "share/fish/vendor_completions.d/periapse.fish"),
    ("powershell", "share/powershell/periapse.ps1"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    /// Laid out like `~/.local`.
    Linux,
    /// An app bundle, with the same program in `bin` for a shell.
    MacOs,
    /// The program, which holds its own icon, at the top.
    Windows,
}

impl System {
    pub(super) fn of(target: &str) -> Self {
        if target.contains("windows") {
            Self::Windows
        } else if target.contains("apple") {
            Self::MacOs
        } else {
            Self::Linux
        }
    }

    pub(super) fn program(self) -> &'static str {
        if self == Self::Windows { "periapse.exe" } else { "periapse" }
    }
}

/// Puts all but the dependencies' licences in `stage`. `completions` gives the script for a shell.
pub(super) fn fill(
    stage: &Path,
    system: System,
    binary: &Path,
    completions: impl Fn(&str) -> Result<String>,
) -> Result {
    for part in MANUAL {
        for file in files_under(&workspace().join(part))? {
            copy(&file, &stage.join(file.strip_prefix(workspace())?))?;
        }
    }
    for (shell, place) in
        COMPLETIONS.iter().filter(|(shell, _)| system != System::Windows || *shell == "powershell")
    {
        fs::write(with_folder(&stage.join(place))?, completions(shell)?)?;
    }
    let desktop = workspace().join("xtask/desktop");
    let program = if system == System::Windows { stage.to_owned() } else { stage.join("bin") };
    copy(binary, &program.join(system.program()))?;
    match system {
        System::Linux => {
            copy(&desktop.join("periapse.desktop"), &stage.join("share/applications/periapse.desktop"))?;
            copy(&desktop.join("periapse.svg"), &stage.join("share/icons/hicolor/scalable/apps/periapse.svg"))
        }
        System::MacOs => {
            let contents = stage.join(BUNDLE).join("Contents");
            copy(binary, &contents.join("MacOS/periapse"))?;
            copy(&desktop.join("periapse.icns"), &contents.join("Resources/periapse.icns"))?;
            let list = fs::read_to_string(desktop.join("Info.plist"))?;
            Ok(fs::write(contents.join("Info.plist"), list.replace("VERSION", env!("CARGO_PKG_VERSION")))?)
        }
        System::Windows => Ok(()),
    }
}

fn copy(source: &Path, place: &Path) -> Result {
    fs::copy(source, with_folder(place)?).map_err(|error| format!("{}: {error}", source.display()))?;
    Ok(())
}

/// `file`, once its folder exists.
fn with_folder(file: &Path) -> Result<&Path> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_gets_a_bundle_with_the_program_and_the_icon_that_its_list_names() {
        let folder = tempfile::tempdir().unwrap();
        let (binary, stage) = (folder.path().join("program"), folder.path().join("stage"));
        fs::write(&binary, "the game").unwrap();
        fill(&stage, System::of("aarch64-apple-darwin"), &binary, |shell| Ok(shell.into())).unwrap();

        let contents = stage.join("Periapse.app/Contents");
        let list = fs::read_to_string(contents.join("Info.plist")).unwrap();
        let value = |key: &str| {
            list.split_once(&format!("{key}</key><string>")).unwrap().1.split('<').next().unwrap()
        };
        assert_eq!(fs::read(contents.join("MacOS").join(value("CFBundleExecutable"))).unwrap(), b"the game");
        assert!(
            fs::read(contents.join("Resources").join(value("CFBundleIconFile")))
                .unwrap()
                .starts_with(b"icns")
        );
        assert_eq!(value("CFBundleVersion"), env!("CARGO_PKG_VERSION"));
        assert!(stage.join("docs/playing.md").exists() && stage.join("bin/periapse").exists());
    }
}
