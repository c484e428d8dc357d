use periapse_canvas::{Align, Canvas, TextStyle, dvec2};

use crate::{PEN, ends};

const STYLE: TextStyle = TextStyle::new(12.0, PEN);

#[test]
fn latin_greek_and_cyrillic_are_covered() {
    let letters = (' '..='~').chain('À'..='ž').chain('Ά'..='ώ').chain('Ѐ'..='џ');
    let signs = "°±×·−–—…←→↑↓²³µ≤≥≈∞✓✗€“”’".chars();
    let unassigned = ['\u{38b}', '\u{38d}', '\u{3a2}'];
    let missing: String =
        letters.chain(signs).filter(|c| !TextStyle::has_glyph(*c) && !unassigned.contains(c)).collect();
    assert_eq!(missing, "");
}

#[test]
fn numbers_do_not_change_width() {
    for character in "123456789+−\u{2007}".chars() {
        assert_eq!(STYLE.width(&character.to_string()), STYLE.width("0"));
    }
}

#[test]
fn strokes_stay_in_the_measured_box() {
    for align in [Align::Left, Align::Centre, Align::Right] {
        let mut canvas = Canvas::new(800, 600);
        let text = "Ångström Λόγος Щука gjy ↓² 漢";
        let area = canvas.text(dvec2(400.0, 300.0), text, STYLE.aligned(align));
        assert!(ends(&canvas).into_iter().flatten().all(|point| area.grow(1.0).contains(point)));
        assert_eq!(canvas.texts().collect::<Vec<_>>(), [(text, area)]);
    }
}

#[test]
fn wrapping_breaks_at_spaces_and_newlines_and_loses_nothing() {
    let width = STYLE.width("flip and burn");
    assert_eq!(STYLE.wrap("flip and burn to halt\n\nnow", width), ["flip and burn", "to halt", "", "now"]);
    for width in [0.0, 30.0] {
        assert_eq!(STYLE.wrap("Überschallflug", width).concat(), "Überschallflug");
    }
}

#[test]
fn elided_text_fits() {
    assert_eq!(STYLE.elide("Wren", STYLE.width("Wren")), "Wren");
    for width in 0..100 {
        let short = STYLE.elide("Международная станция", width.into());
        assert!(STYLE.width(&short) <= f64::from(width) && (short.is_empty() || short.ends_with('…')));
    }
}
