//! Names that every system takes for a file.

pub(crate) const LONGEST_NAME: usize = 48;

/// `name` without what some system forbids in a file's name, and no longer than the field.
pub fn file_name(name: &str) -> String {
    let allowed = |character: &char| !character.is_control() && !r#"/\:*?"<>|"#.contains(*character);
    name.chars()
        .filter(allowed)
        .skip_while(|character| matches!(character, '.' | ' '))
        .take(LONGEST_NAME)
        .collect()
}
