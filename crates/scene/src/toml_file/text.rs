//! The text of one TOML file, however an editor saved it.

use std::io::Read;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, printable, quoted};

/// Largest file: room for 100,000 rocks written out with their hulls.
const MAX_TEXT_BYTES: usize = 32 << 20;

/// A TOML file's text, read as a scene's is: from UTF-8 or UTF-16, with any line ends, and with the usual slips named.
#[derive(Clone, Debug)]
pub struct TomlText {
    /// What messages call it.
    pub(crate) name: String,
    text: String,
}

impl TomlText {
    /// Reads no further than it takes to see that the file is over the limit of 32 MiB. Messages will call it `name`.
    pub fn read(name: &str, file: impl Read) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        let mut limited = file.take(MAX_TEXT_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(|error| Diagnostic::unreadable(name, &error))?;
        if bytes.len() > MAX_TEXT_BYTES {
            let cause =
                format!("the file is too large: the limit on its size is {} MiB", MAX_TEXT_BYTES >> 20);
            return Err(Diagnostic::new(name, cause));
        }
        match lines_of(&bytes) {
            (text, None) => Ok(Self { name: name.to_owned(), text }),
            (_, Some(encoding)) if encoding != UTF_8 => {
                Err(Diagnostic::new(name, "the text starts as UTF-16, but is damaged"))
            }
            (text, _) if text.contains('\0') => Err(Diagnostic::new(
                name,
                "this is not a scene, class, save or recording, or its start is damaged",
            )),
            (text, _) => {
                let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
                Err(Diagnostic::new(name, "the text is not in UTF-8")
                    .at(&text, at..at + char::REPLACEMENT_CHARACTER.len_utf8())
                    .with_help("save the file again with the encoding UTF-8".to_owned()))
            }
        }
    }

    /// The text, with Unix line ends.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The file as a `T`. Give its numbers the type [`Number`](crate::Number).
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        T::deserialize(Deserializer::from(self.parse()?))
            .map_err(|error| self.fault(error.span().unwrap_or(0..0), error.message()))
    }

    /// A fault at these bytes of the text.
    pub fn fault(&self, span: Range<usize>, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.name, cause).at(&self.text, span)
    }

    pub(super) fn blank(name: &str) -> Self {
        Self { name: name.to_owned(), text: String::new() }
    }

    /// macOS pastes `é` as two characters, and it must still be the name that was typed as one.
    pub(super) fn composed(self) -> Self {
        if self.text.is_ascii() { self } else { Self { text: self.text.nfc().collect(), ..self } }
    }

    pub(crate) fn parse(&self) -> Result<Spanned<DeTable<'_>>, Diagnostic> {
        DeTable::parse(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let found = Some(self.slice(span.clone())).filter(|found| !found.trim().is_empty());
            let place = found.map(|found| format!(" at {}", quoted(found))).unwrap_or_default();
            let cause = format!("not valid TOML{place}: {}", printable(error.message()));
            self.fault(span.clone(), cause).with_help(self.syntax_help(span.start).map(str::to_owned))
        })
    }

    pub(crate) fn slice(&self, span: Range<usize>) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    /// Names the usual slips, which the parser's own words do not.
    fn syntax_help(&self, offset: usize) -> Option<&'static str> {
        let offset = self.text.floor_char_boundary(offset);
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[start..].lines().next()?.split('#').next()?;
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let is_bare_number = value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if line.contains(['“', '”', '‘', '’', '„']) {
            Some("this line has curly quotes: write straight ones (\")")
        } else if line.contains(|c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{200b}') {
            Some("this line has a no-break or other special space: retype it as a plain one")
        } else if is_bare_number && value.contains(',') {
            Some("a number takes no comma: write 8000 for thousands, and 0.5 for decimals")
        } else if is_bare_number && value.contains(|c: char| c.is_alphabetic() || c == ' ') {
            Some("a number with a unit or spaces goes in quotes, as in \"6371 km\"")
        } else if value.starts_with('"') && value.contains('\\') {
            Some("in a path write / for \\, or put the path in single quotes")
        } else {
            None
        }
    }
}

/// A file's text with Unix line ends, and its encoding if some of its bytes break that.
pub(crate) fn lines_of(bytes: &[u8]) -> (String, Option<&'static Encoding>) {
    // A byte-order mark overrules this. Format 1 also takes UTF-16 that has none, whose second byte is zero.
    let unmarked = if bytes.get(1) == Some(&0) { UTF_16LE } else { UTF_8 };
    let (text, encoding, has_errors) = unmarked.decode(bytes);
    // A file that has been converted may have a second mark, and DOS tools end one with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    (
        if text.contains('\n') { text.replace('\r', "") } else { text.replace('\r', "\n") },
        has_errors.then_some(encoding),
    )
}
