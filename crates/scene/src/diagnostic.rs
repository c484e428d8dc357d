//! What is wrong with a file, said so that its author can mend it.

use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// Longest piece of a user's text that a message repeats, in characters.
const MAX_QUOTE: usize = 60;
/// A fault further along its line than this many bytes is given by column, without the line's text.
const MAX_EXCERPT: usize = 2000;
/// Most names listed where none is near the unknown one.
const MAX_LISTED: usize = 24;

/// Why a scene, class, save or recording was refused.
///
/// `Display` gives a few lines of plain text: the cause, the file and line, that line with the fault
/// underlined, and any advice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: String,
    cause: String,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    text: String,
    fault: Range<usize>,
}

impl Diagnostic {
    /// A refusal of a whole file, or of a name that stands for one.
    pub fn new(file: &str, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            file: printable(file),
            cause: printable(&cause.into()),
            help: None,
            excerpt: None,
        }))
    }

    pub(crate) fn unreadable(file: &str, error: &io::Error) -> Self {
        Self::new(file, format!("cannot read it: {error}"))
    }

    /// Points at `span` of `text`, or at the first line of a span that has several.
    pub(crate) fn at(mut self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let line_end = line_end.min(text.floor_char_boundary(start + 4 * MAX_QUOTE));
        let end = text.floor_char_boundary(span.end.clamp(start, line_end).min(start + MAX_QUOTE));
        let [before, fault, after] =
            [line_start..start, start..end, end..line_end].map(|part| printable(&text[part]));
        self.0.excerpt = Some(Excerpt {
            line: text[..start].matches('\n').count() + 1,
            fault: before.len()..before.len() + fault.len(),
            text: before + &fault + &after,
        });
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into();
        self
    }

    /// Says first in what part of a text without lines the fault is.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.cause = format!("{place}: {}", self.0.cause);
        self
    }

    /// The file's path as it was given, or the built-in's name.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line of the fault, counted from 1, where it has one.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// The cause in one sentence, with the key and value.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it, such as the nearest known name.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, cause, help, excerpt } = &*self.0;
        let title = Level::ERROR.no_name().primary_title(match excerpt {
            Some(_) => cause.clone(),
            None => format!("{file}: {cause}"),
        });
        let mut group = Group::with_title(title);
        if let Some(Excerpt { line, text, fault }) = excerpt {
            group = if fault.start > MAX_EXCERPT {
                let column = text[..fault.start].chars().count() + 1;
                group.element(Origin::path(file).line(*line).char_column(column))
            } else {
                let underline = AnnotationKind::Primary.span(fault.clone());
                group.element(Snippet::source(text).path(file).line_start(*line).annotation(underline))
            };
        }
        let group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().term_width(110).render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}

/// The text with nothing in it that a terminal would act on.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// A user's text in back quotes, cut to a length that can be read.
pub(crate) fn quoted(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    let end = line.char_indices().nth(MAX_QUOTE).map_or(line.len(), |(index, _)| index);
    format!("`{}{}`", printable(&line[..end]), if end < text.len() { "…" } else { "" })
}

/// Advice for an unknown name: the nearest of `known` if it could be a slip, or else some of them.
pub(crate) fn suggest<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let comparable = |name: &str| name.chars().take(MAX_QUOTE).collect::<String>().to_lowercase();
    let unknown = comparable(unknown);
    let mut known: Vec<(f64, &str)> = known
        .into_iter()
        .map(|name| {
            let other = comparable(name);
            let contained =
                unknown.len().min(other.len()) >= 3 && (other.contains(&unknown) || unknown.contains(&other));
            let likeness = strsim::normalized_damerau_levenshtein(&unknown, &other);
            (if contained { 0.5 + likeness / 2.0 } else { likeness }, name)
        })
        .collect();
    known.sort_by(|a, b| b.0.total_cmp(&a.0));
    let &(likeness, nearest) = known.first()?;
    if likeness >= 0.5 {
        return Some(format!("did you mean {}?", quoted(nearest)));
    }
    let listed: Vec<String> = known.iter().take(MAX_LISTED).map(|(_, name)| quoted(name)).collect();
    Some(format!("known here: {}{}", listed.join(", "), if known.len() > MAX_LISTED { ", …" } else { "" }))
}
