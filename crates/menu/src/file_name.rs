//! Names that every system takes for a file.

pub(crate) const LONGEST_NAME: usize = 48;

/// `name` without what some system forbids in a file's name, and no longer than the field. A name that Windows keeps
/// for a device, such as `CON`, gains an underscore.
pub fn file_name(name: &str) -> String {
    let mut name = allowed_part(name);
    // Windows ignores an extension, and spaces before it.
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    if is_device(&stem.to_ascii_uppercase()) {
        name.insert(stem.len(), '_');
    }
    name
}

/// What may be typed of `name`. A device's name may be the start of another, as CON is of Convoy.
pub(crate) fn allowed_part(name: &str) -> String {
    let allowed = |character: &char| !character.is_control() && !r#"/\:*?"<>|"#.contains(*character);
    name.chars()
        .filter(allowed)
        .skip_while(|character| matches!(character, '.' | ' '))
        .take(LONGEST_NAME)
        .collect()
}

fn is_device(stem: &str) -> bool {
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).and_then(|rest| rest.parse().ok());
    matches!(port, Some('0'..='9' | '¹' | '²' | '³'))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_one_of_windows_devices() {
        let names = ["CON", "nul .x", "Com1", "LPT²", "Convoy", "COM10", "aux.é"].map(file_name);
        assert_eq!(names, ["CON_", "nul_ .x", "Com1_", "LPT²_", "Convoy", "COM10", "aux_.é"]);
        assert_eq!(allowed_part("CON"), "CON", "it can be typed");
    }
}
