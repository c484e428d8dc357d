//! The text of one TOML file, however an editor saved it.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use periapse_game::PathStep;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, TomlError};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Diagnostic, printable, quoted};

/// Largest scene or class file: room for 100,000 rocks written out with their hulls.
const MAX_TEXT_BYTES: usize = 32 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Document {
    /// What messages call it.
    pub(crate) name: String,
    /// Where the paths in it start from. Without one it may not refer to other files.
    pub(crate) folder: Option<PathBuf>,
    text: String,
}

impl Document {
    pub(crate) fn blank(name: &str) -> Self {
        Self { name: name.to_owned(), folder: None, text: String::new() }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Diagnostic::unreadable(&name, &error))?;
        Self::read_from(path, file)
    }

    /// Reads no further than it takes to see that the text is over the limit.
    pub(crate) fn read_from(path: &Path, reader: impl Read) -> Result<Self, Diagnostic> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let mut limited = reader.take(MAX_TEXT_BYTES as u64 + 1);
        limited.read_to_end(&mut bytes).map_err(|error| Diagnostic::unreadable(&name, &error))?;
        Self::decode(&name, path.parent().map(Path::to_owned), &bytes)
    }

    pub(crate) fn decode(name: &str, folder: Option<PathBuf>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if bytes.len() > MAX_TEXT_BYTES {
            let cause =
                format!("the file is too large: the limit on its size is {} MiB", MAX_TEXT_BYTES >> 20);
            return Err(Diagnostic::new(name, cause));
        }
        let text = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(name, rest, u16::from_le_bytes)?,
            [0xfe, 0xff, rest @ ..] => utf16(name, rest, u16::from_be_bytes)?,
            [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(name, bytes, u16::from_le_bytes)?,
            _ => utf8(name, bytes)?,
        };
        // DOS tools end a file with Ctrl+Z.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
        let text = if text.contains('\n') { text.replace('\r', "") } else { text.replace('\r', "\n") };
        // macOS pastes `é` as two characters, and it must still be the name that was typed as one.
        let text = if text.is_ascii() { text } else { text.nfc().collect() };
        Ok(Self { name: name.to_owned(), folder, text })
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

    pub(crate) fn fault(&self, span: Range<usize>, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.name, cause).at(&self.text, span)
    }

    /// A fault at the value that `path` leads to, or as far along it as the document goes.
    pub(crate) fn fault_at_path(&self, path: &[PathStep], cause: impl Into<String>) -> Diagnostic {
        let Ok(root) = self.parse() else { return Diagnostic::new(&self.name, cause) };
        let root = DeValue::Table(root.into_inner());
        let (mut value, mut span) = (&root, None);
        for step in path {
            let next = match step {
                PathStep::Key(key) => value.get(key.as_str()),
                // A lone table may stand for a list of one.
                PathStep::Index(_) if value.is_table() => continue,
                PathStep::Index(index) => value.get(*index),
            };
            let Some(next) = next else { break };
            (value, span) = (next.get_ref(), Some(next.span()));
        }
        match span {
            Some(span) => self.fault(span, cause),
            None => Diagnostic::new(&self.name, cause),
        }
    }

    /// The text with its comments and layout, to be changed and written again.
    pub(crate) fn editable(&self) -> Result<DocumentMut, Diagnostic> {
        self.text.parse().map_err(|error: TomlError| Diagnostic::new(&self.name, printable(error.message())))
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

fn utf8(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let at = error.valid_up_to();
        if bytes.contains(&0) {
            return Diagnostic::new(
                name,
                "this is not a scene, class, save or recording, or its start is damaged",
            );
        }
        Diagnostic::new(name, "the text is not in UTF-8")
            .at(&String::from_utf8_lossy(bytes), at..at + char::REPLACEMENT_CHARACTER.len_utf8())
            .with_help("save the file again with the encoding UTF-8".to_owned())
    })
}

/// Windows PowerShell's `>` writes UTF-16, so `periapse export` often ends up in it.
fn utf16(name: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<Result<String, _>>()
        .ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| Diagnostic::new(name, "the text starts as UTF-16, but is damaged"))
}
