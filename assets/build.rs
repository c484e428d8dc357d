//! Lists the TOML files of each folder, so that adding a built-in is adding a file.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for folder in
        ["scenes", "classes", "missions", "challenges", "worlds", "parts", "designs", "lessons", "jobs"]
    {
        println!("cargo::rerun-if-changed={folder}");
        fs::write(Path::new(&out).join(format!("{folder}.rs")), table_of(folder)?)?;
    }
    Ok(())
}

/// Rust source for a slice of assets. A file `20-orbit.toml` is named `orbit`: the number only sets the order.
fn table_of(folder: &str) -> io::Result<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        files.extend(entry?.file_name().into_string().ok().filter(|file| file.ends_with(".toml")));
    }
    files.sort();
    let rows = files.iter().map(|file| {
        let name =
            file.trim_end_matches(".toml").trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{file}\"))");
        format!("Asset {{ name: {name:?}, text: {text} }},\n")
    });
    Ok(format!("&[\n{}]\n", rows.collect::<String>()))
}
