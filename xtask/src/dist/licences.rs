//! The texts that the licences of others' work require to go with the program.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::gamepads::DATABASE;
use crate::packages::{Package, linked_into_game};
use crate::shell::{Result, files_under, workspace};

const PREFACE: &str = "Periapse is built with these works, under these licences. The source of each crate is published on crates.io.\n";
/// How the names of such files begin.
const NAMES: &[&str] = &["licen", "copying", "copyright", "notice", "unlicense", "ofl"];

/// Each text once, under all that it covers.
pub(super) fn of_dependencies(target: &str) -> Result<String> {
    let mut covered: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in linked_into_game(target)? {
        // It draws title bars in a font whose licence it does not ship.
        if package.title.starts_with("sctk-adwaita ") {
            covered.insert(
                own_text("xtask/desktop/LICENSE-Cantarell")?,
                vec!["The font Cantarell (OFL-1.1)".into()],
            );
        }
        for text in texts_of(&package)? {
            covered.entry(text).or_default().push(format!("{} ({})", package.title, package.licence));
        }
    }
    covered
        .entry(own_text("LICENSE-APACHE")?)
        .or_default()
        .push("Rust's standard library (MIT OR Apache-2.0)".into());
    let database = fs::read_to_string(workspace().join(DATABASE))?;
    let notice = database.lines().map_while(|line| Some(line.strip_prefix('#')?.trim_start()));
    covered.insert(notice.collect::<Vec<_>>().join("\n"), vec!["The layouts of gamepads (Zlib)".into()]);

    let mut sections: Vec<_> = covered.into_iter().map(|(text, works)| (works.join("\n"), text)).collect();
    sections.sort();
    let rule = "=".repeat(79);
    let sections = sections.into_iter().map(|(works, text)| format!("\n{rule}\n{works}\n{rule}\n\n{text}\n"));
    Ok(sections.fold(PREFACE.to_owned(), |all, it| all + &it))
}

/// Those that it ships, at any depth, since a font or a table within it may have its own.
fn texts_of(package: &Package) -> Result<Vec<String>> {
    let is_licence = |file: &Path| {
        let mut names =
            file.strip_prefix(&package.folder).into_iter().flatten().map(|it| it.to_ascii_lowercase());
        file.extension().is_none_or(|extension| extension != "rs")
            && names.any(|name| NAMES.iter().any(|start| name.to_string_lossy().starts_with(start)))
    };
    let files = files_under(&package.folder)?.into_iter().filter(|file| is_licence(file));
    let texts = files
        .map(|file| Ok(plain(&String::from_utf8_lossy(&fs::read(file)?))))
        .collect::<Result<Vec<_>>>()?;
    if texts.is_empty() { Ok(vec![standard_text(package)?]) } else { Ok(texts) }
}

/// For a crate that names its licence and ships no copy.
fn standard_text(package: &Package) -> Result<String> {
    let choices: Vec<_> =
        package.licence.split(" OR ").flat_map(|choice| choice.split('/')).map(str::trim).collect();
    if choices.contains(&"Apache-2.0") {
        return own_text("LICENSE-APACHE");
    } else if !choices.contains(&"MIT") {
        return Err(format!("{} ships no text of its licence, {}", package.title, package.licence).into());
    }
    let holders = match &package.authors[..] {
        [] => format!("the authors of {}", package.title),
        authors => authors.join(", "),
    };
    let ours = own_text("LICENSE-MIT")?;
    let terms = &ours[ours.find("Permission is").ok_or("LICENSE-MIT has no terms")?..];
    Ok(format!("Copyright (c) {holders}\n\n{terms}"))
}

fn own_text(name: &str) -> Result<String> {
    Ok(plain(&fs::read_to_string(workspace().join(name))?))
}

fn plain(text: &str) -> String {
    text.replace('\r', "").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_gets_the_texts_that_it_ships_or_else_the_standard_one_or_else_stops_the_release() {
        let folder = tempfile::tempdir().unwrap();
        let texts = |licence: &str| {
            let (title, folder) = ("wire v1.0.0".into(), folder.path().into());
            texts_of(&Package { title, licence: licence.into(), authors: Vec::new(), folder })
        };
        assert!(texts("Zlib OR Apache-2.0").unwrap()[0].contains("Version 2.0, January 2004"));
        assert!(
            texts("MIT").unwrap()[0].starts_with("Copyright (c) the authors of wire v1.0.0\n\nPermission")
        );
        assert!(texts("MIT AND Zlib").is_err());

        fs::create_dir(folder.path().join("font")).unwrap();
        for (name, text) in
            [("LICENSE-MIT", "Ours\r\n"), ("font/OFL.txt", "The font's"), ("license.rs", "code")]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        assert_eq!(texts("MIT").unwrap(), ["Ours", "The font's"]);
    }
}
