//! What the tasks need of a Linux system. macOS and Windows have their own adapters, and run no window tests.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::shell::{Result, read, run};

pub(crate) enum Need {
    Program(&'static str),
    Library(&'static str),
    File(&'static str),
}

/// Each need with the Debian package that meets it.
pub(crate) type Needs = &'static [(Need, &'static str)];

/// A software Vulkan driver, an X server and a Wayland compositor to open the window on, a way to press its keys,
/// and ALSA.
pub(crate) const FOR_TESTS: Needs = &[
    (Need::Library("libvulkan_lvp.so"), "mesa-vulkan-drivers"),
    (Need::Library("libvulkan.so.1"), "libvulkan1"),
    (Need::Program("Xvfb"), "xvfb"),
    (Need::Program("sway"), "sway"),
    (Need::Program("xdotool"), "xdotool"),
    (Need::Program("python3"), "python3"),
    (Need::Library("libX11-xcb.so.1"), "libx11-xcb1"),
    (Need::Library("libxkbcommon-x11.so.0"), "libxkbcommon-x11-0"),
    (Need::Library("libXcursor.so.1"), "libxcursor1"),
    (Need::Library("libXi.so.6"), "libxi6"),
    // The library's own package has different names in different releases; this one depends on it in all.
    (Need::Library("libasound.so.2"), "alsa-utils"),
];

/// Installs whatever is missing if that is allowed, and otherwise fails with the line to run.
pub(crate) fn provide(needs: Needs) -> Result {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let packages = missing_packages(needs);
    if packages.is_empty() {
        return Ok(());
    }
    let Some(as_root) = way_to_be_root().filter(|_| on_path("apt-get")) else {
        return Err(format!(
            "this needs system packages that are not installed. Run this, or its like for your system:\n    \
             sudo apt-get install -y {}",
            packages.join(" ")
        )
        .into());
    };
    let apt = || {
        let mut command = Command::new("env");
        command.args(as_root).args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command
    };
    // One stale source fails the update, yet need not stop the installation.
    if let Err(error) = run(apt().arg("update")) {
        eprintln!("warning: {error}");
    }
    run(apt().args(["install", "-y", "--no-install-recommends"]).args(packages))
}

fn missing_packages(needs: Needs) -> Vec<&'static str> {
    let ldconfig = if on_path("ldconfig") { "ldconfig" } else { "/sbin/ldconfig" };
    let libraries = read(Command::new(ldconfig).arg("-p")).unwrap_or_default();
    let met = |need: &Need| match need {
        Need::Program(name) => on_path(name),
        Need::Library(name) => libraries.contains(name),
        Need::File(path) => Path::new(path).exists(),
    };
    needs.iter().filter(|(need, _)| !met(need)).map(|&(_, package)| package).collect()
}

/// The words to put before a command to run it as root without asking for a password.
fn way_to_be_root() -> Option<&'static [&'static str]> {
    if read(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0") {
        return Some(&[]);
    }
    let sudo = Command::new("sudo").args(["-n", "true"]).stderr(Stdio::null()).status();
    sudo.is_ok_and(|status| status.success()).then_some(&["sudo", "-n", "env"])
}

fn on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}
