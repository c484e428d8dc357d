//! Draws a damped wave with axes and a caption, and prints the segments as SVG.

use periapse_canvas::{Align, Canvas, Color, Dash, Pen, Rect, Segment, TextStyle, dvec2};

fn main() {
    let mut canvas = Canvas::new(640, 360);
    let frame = canvas.bounds().grow(-40.0);
    let grey = Pen::new(1.0, Color::rgb(130, 150, 170));
    let middle = frame.centre().y;

    canvas.rect(frame, grey);
    canvas.dashed_line(dvec2(frame.min.x, middle), dvec2(frame.max.x, middle), Dash::new(4.0, 4.0), grey);
    canvas.clipped(frame, |canvas| {
        let height = |t: f64| 200.0 * (-t / 150.0).exp() * (t / 15.0).cos();
        let wave =
            (0..280).map(|step| f64::from(step) * 2.0).map(|t| dvec2(frame.min.x + t, middle - height(t)));
        canvas.polyline(wave, Pen::new(1.5, Color::rgb(120, 220, 255)));
    });

    let caption = TextStyle::new(12.0, grey).aligned(Align::Centre);
    let at = dvec2(frame.centre().x, frame.max.y - caption.line_height() / 2.0);
    let behind: Rect = caption.measure(at, "ζ = 0.1").grow(6.0);
    canvas.erase(behind);
    canvas.text(at, "ζ = 0.1", caption);

    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" stroke-linecap="round">"#);
    println!(r#"<rect width="640" height="360"/>"#);
    for &Segment { from: [x1, y1], to: [x2, y2], width, color: [r, g, b, _] } in canvas.segments() {
        println!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="rgb({r},{g},{b})" stroke-width="{width}"/>"#);
    }
    println!("</svg>");
}
