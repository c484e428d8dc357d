//! The canvas, through its public interface.

mod lines;
mod text;

use periapse_canvas::{Canvas, Color, DVec2, Pen, dvec2};

const PEN: Pen = Pen::new(1.0, Color::WHITE);

fn ends(canvas: &Canvas) -> Vec<[DVec2; 2]> {
    let point = |[x, y]: [f32; 2]| dvec2(x.into(), y.into());
    canvas.segments().iter().map(|segment| [point(segment.from), point(segment.to)]).collect()
}
