//! Filling in the gaps of a job.

use std::collections::BTreeMap;

/// Values by name. A number is kept as it is written.
pub(crate) type Values = BTreeMap<String, String>;

/// The text with each `${name}` replaced by its value, and each `${name+number}` by the sum.
pub(crate) fn fill(text: &str, values: &Values) -> Result<String, String> {
    let mut pieces = text.split("${");
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (gap, rest) = piece.split_once('}').ok_or("a gap is not closed")?;
        let value = match gap.split_once('+') {
            None => values.get(gap).cloned(),
            Some((name, more)) => {
                number(values, name).zip(more.parse::<f64>().ok()).map(|(a, b)| (a + b).to_string())
            }
        };
        filled.extend([&value.ok_or_else(|| format!("there is no value for ${{{gap}}}"))?, rest]);
    }
    Ok(filled)
}

pub(crate) fn number(values: &Values, name: &str) -> Option<f64> {
    values.get(name)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_filled_and_a_prompts_keys_are_left() {
        let values = Values::from([("height".into(), "100.5".into())]);
        assert_eq!(fill("${height} ${height+6371} {stage}", &values).unwrap(), "100.5 6471.5 {stage}");
        assert_eq!(fill("${width}", &values).unwrap_err(), "there is no value for ${width}");
    }
}
