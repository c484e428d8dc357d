//! Checks the systems that this machine is not. It needs x86-64 Linux.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::shell::{Result, cargo, read, run, target_folder, workspace};
use crate::system::{Need, Needs, provide};

const LINTED: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// Another system whose programs can be linked and run here.
struct Emulated {
    target: &'static str,
    needs: Needs,
    linker: &'static str,
    runner: &'static str,
}

const ARM: Emulated = Emulated {
    target: "aarch64-unknown-linux-gnu",
    needs: &[
        (Need::Program("qemu-aarch64"), "qemu-user"),
        (Need::Program("aarch64-linux-gnu-gcc"), "gcc-aarch64-linux-gnu"),
        (Need::File("/usr/aarch64-linux-gnu/lib/crt1.o"), "libc6-dev-arm64-cross"),
    ],
    linker: "aarch64-linux-gnu-gcc",
    runner: "qemu-aarch64 -L /usr/aarch64-linux-gnu",
};

const WINDOWS: Emulated = Emulated {
    target: "x86_64-pc-windows-gnu",
    needs: &[
        (Need::Program("wine"), "wine"),
        (Need::Program("x86_64-w64-mingw32-gcc"), "gcc-mingw-w64-x86-64"),
    ],
    linker: "x86_64-w64-mingw32-gcc",
    runner: "wine",
};

/// The tests that pin bits: the hashes and the kept files of each revision, and the courses' fingerprints.
const PINNED: [&str; 2] =
    ["-p periapse-timeline --test flights generated::", "-p periapse-game --test rules fingerprints"];
/// Those in which Windows differs.
const FILES: [&str; 2] = ["-p periapse-scene --test files writing::", "-p periapse --test cli"];

pub(crate) fn check(with_wine: bool) -> Result {
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Err("the other systems are checked from x86-64 Linux. Here, `.ci/run` checks this one".into());
    }
    for target in LINTED {
        // The benchmarks' peers build C, which would need that system's compiler.
        run(cargo_for(target, "clippy --locked --workspace --exclude periapse-benches --all-targets")?
            .args(["--", "-D", "warnings"]))?;
    }
    provide(ARM.needs)?;
    PINNED.into_iter().try_for_each(|tests| ARM.test(tests))?;
    if with_wine {
        provide(WINDOWS.needs)?;
        complete_wine()?;
        PINNED.into_iter().chain(FILES).try_for_each(|tests| WINDOWS.test(tests))?;
    }
    Ok(())
}

/// Where Wine keeps its Windows, and looks last for a DLL.
fn wine_folder() -> PathBuf {
    target_folder().join("wine")
}

fn complete_wine() -> Result {
    fs::create_dir_all(wine_folder())?;
    let (source, library) =
        (workspace().join("xtask/wine/bcryptprimitives.c"), wine_folder().join("bcryptprimitives.dll"));
    run(Command::new(WINDOWS.linker).arg("-shared").arg(source).arg("-o").arg(library))
}

impl Emulated {
    fn test(&self, tests: &str) -> Result {
        let setting = |name| format!("CARGO_TARGET_{}_{name}", self.target.to_uppercase().replace('-', "_"));
        let command = || -> Result<Command> {
            let mut command = cargo_for(self.target, &format!("test --locked {tests}"))?;
            command.env(setting("LINKER"), self.linker).env(setting("RUNNER"), self.runner);
            command.env("WINEPREFIX", wine_folder()).env("WINEPATH", wine_folder()).env("WINEDEBUG", "-all");
            Ok(command)
        };
        // A filter that has gone stale would pass for ever.
        if !read(command()?.args(["--", "--list"]))?.contains(": test") {
            return Err(format!("no test matches `{tests}`").into());
        }
        // The example bots are in Python, which the emulated systems lack.
        run(command()?.args(["--", "--skip", "bots::the_example"]))
    }
}

/// Cargo, for a target whose standard library is there, or comes from rustup, or else is built from its source.
fn cargo_for(target: &str, arguments: &str) -> Result<Command> {
    let mut command = cargo(arguments);
    command.args(["--target", target]);
    let sysroot = read(Command::new("rustc").args(["--print", "sysroot"]))?;
    let libraries = Path::new(sysroot.trim()).join("lib/rustlib");
    if libraries.join(target).exists() || run(Command::new("rustup").args(["target", "add", target])).is_ok()
    {
        return Ok(command);
    } else if !libraries.join("src/rust/library").exists() {
        return Err(format!("the toolchain has no library for {target}: install that, or rust-src").into());
    }
    command.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    Ok(command)
}
