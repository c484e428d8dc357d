//! Typing a number into the flight computer.

use periapse_widgets::TextField;

/// The most characters in a field.
const LONGEST: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    /// From now to the selected burn.
    Time,
    Prograde,
    Radial,
    Altitude,
    /// Of a flyby.
    PassHeight,
}

impl Field {
    /// The units that may follow a number, with their sizes in SI. The first is meant where none does.
    fn units(self) -> &'static [(&'static str, f64)] {
        match self {
            Self::Time => &[("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0)],
            Self::Prograde | Self::Radial => &[("m/s", 1.0), ("km/s", 1e3)],
            Self::Altitude | Self::PassHeight => &[("km", 1e3), ("m", 1.0)],
        }
    }

    /// The least and greatest values that it takes, in SI.
    fn range(self) -> std::ops::RangeInclusive<f64> {
        match self {
            Self::Time => 0.0..=1e9,
            Self::Prograde | Self::Radial => -1e6..=1e6,
            Self::Altitude | Self::PassHeight => 0.0..=1e14,
        }
    }

    /// Where Tab leads.
    pub(crate) fn next(self) -> Option<Self> {
        match self {
            Self::Time => Some(Self::Prograde),
            Self::Prograde => Some(Self::Radial),
            Self::Radial => Some(Self::Time),
            Self::Altitude | Self::PassHeight => None,
        }
    }
}

pub(crate) struct Editor {
    pub field: Field,
    text: TextField,
}

impl Editor {
    pub(crate) fn new(field: Field) -> Self {
        Self { field, text: TextField::new("", LONGEST) }
    }

    pub(crate) fn push(&mut self, character: char) {
        if character.is_ascii_graphic() || character == ' ' {
            self.text.push(character.to_ascii_lowercase());
        }
    }

    pub(crate) fn pop(&mut self) {
        self.text.pop();
    }

    /// The text with a cursor, and the unit that will be taken if it names none.
    pub(crate) fn shown(&self) -> String {
        let has_unit = self.text.text().contains(|character: char| character.is_ascii_alphabetic());
        format!("{} {}", self.text, if has_unit { "" } else { self.field.units()[0].0 })
    }

    /// What was typed, in SI; `None` if nothing was.
    pub(crate) fn value(&self) -> Result<Option<f64>, String> {
        let text = self.text.text().replace(' ', "");
        if text.is_empty() {
            return Ok(None);
        }
        let units = self.field.units();
        let (number, unit) =
            text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
        let size = units.iter().find(|(name, _)| unit.is_empty() || *name == unit).map(|(_, size)| size);
        let Some((number, size)) = number.parse::<f64>().ok().zip(size) else {
            return Err(format!(
                "“{}” is not a number such as 12.5 or 12.5 {}",
                self.text.text(),
                units[1].0
            ));
        };
        let value = number * size;
        if self.field.range().contains(&value) {
            Ok(Some(value))
        } else {
            Err(format!("“{}” is out of range", self.text.text()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(field: Field, text: &str) -> Result<Option<f64>, String> {
        let mut editor = Editor::new(field);
        text.chars().for_each(|character| editor.push(character));
        editor.value()
    }

    #[test]
    fn a_number_takes_the_unit_given_or_the_usual_one() {
        assert_eq!(typed(Field::Prograde, "-3.1 km/s"), Ok(Some(-3100.0)));
        assert_eq!(typed(Field::Altitude, "400"), Ok(Some(400e3)));
        assert_eq!(typed(Field::Time, "1.5H"), Ok(Some(5400.0)));
        assert_eq!(typed(Field::Radial, " "), Ok(None));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["1,5", "nan", "inf", "12 kg", "-1", "99999999999999"] {
            assert!(typed(Field::Time, text).is_err(), "{text}");
        }
    }
}
