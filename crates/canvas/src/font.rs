//! The glyphs of `glyphs.txt`, read on first use.

use std::sync::LazyLock;

use glam::{DVec2, dvec2};

/// The height of a capital, in font units.
pub(crate) const CAP_HEIGHT: f64 = 21.0;

/// The height of a small letter, in font units.
pub(crate) const X_HEIGHT: f64 = 14.0;

/// Spaces and their advances. The figure space is as wide as a digit.
const SPACES: [(char, f64); 6] =
    [('\t', 13.0), (' ', 13.0), ('\u{a0}', 13.0), ('\u{2007}', 20.0), ('\u{2009}', 7.0), ('\u{202f}', 7.0)];

/// The shortest upright stroke that counts as a stem, in font units.
const SHORTEST_STEM: f64 = 7.0;

#[derive(Default)]
pub(crate) struct Glyph {
    pub(crate) advance: f64,
    /// Polylines, from the left end of the baseline, y up.
    pub(crate) strokes: Vec<Vec<DVec2>>,
    /// The x of the first long upright stroke, which is what looks blurred when it misses a pixel's centre.
    pub(crate) stem: Option<f64>,
}

/// Sorted by character. The last is the replacement character.
static GLYPHS: LazyLock<Vec<(char, Glyph)>> = LazyLock::new(|| {
    let drawn = include_str!("glyphs.txt").lines().filter(|line| !line.starts_with("//"));
    let drawn = drawn.map(|line| parse(line).expect("glyphs.txt is well formed"));
    let spaces = SPACES.map(|(space, advance)| (space, Glyph { advance, ..Glyph::default() }));
    let mut glyphs: Vec<_> = drawn.chain(spaces).collect();
    glyphs.sort_by_key(|(character, _)| *character);
    glyphs
});

pub(crate) fn find(character: char) -> Option<&'static Glyph> {
    GLYPHS.binary_search_by_key(&character, |(key, _)| *key).ok().map(|index| &GLYPHS[index].1)
}

/// The character's glyph, or a box if the font lacks it.
pub(crate) fn glyph(character: char) -> &'static Glyph {
    find(character).unwrap_or_else(|| &GLYPHS[GLYPHS.len() - 1].1)
}

fn parse(line: &str) -> Option<(char, Glyph)> {
    let (character, rest) = line.split_once(' ')?;
    let (advance, strokes) = rest.split_once(' ')?;
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(dvec2(x.parse().ok()?, y.parse().ok()?))
    };
    let strokes: Vec<Vec<DVec2>> =
        strokes.split(';').map(|stroke| stroke.split(' ').map(point).collect()).collect::<Option<_>>()?;
    let stem = strokes
        .iter()
        .flat_map(|stroke| stroke.windows(2))
        .find(|pair| pair[0].x == pair[1].x && (pair[0].y - pair[1].y).abs() >= SHORTEST_STEM)
        .map(|pair| pair[0].x);
    Some((character.parse().ok()?, Glyph { advance: advance.parse().ok()?, strokes, stem }))
}
