use std::hint::black_box;

use epaint::{Color32, Mesh, Stroke, TessellationOptions, Tessellator, pos2};
use periapse_benches::short_lines;
use periapse_canvas::{Canvas, Color, DVec2, Pen};

use crate::Outcome;
use crate::timing::{best_time, print_ratio};

/// Both sides reuse their buffers, which is epaint's fastest way.
pub(crate) fn compare() -> Outcome {
    let lines = short_lines(10_000);
    let mut canvas = Canvas::default();
    let ours = best_time(|| {
        canvas.reset(1920, 1080);
        black_box(&lines).iter().for_each(|&(from, to)| canvas.line(from, to, Pen::new(1.5, Color::WHITE)));
        black_box(canvas.segments());
    });

    let mut tessellator = Tessellator::new(1.0, TessellationOptions::default(), [1, 1], Vec::new());
    let mut mesh = Mesh::default();
    let point = |at: DVec2| pos2(at.x as f32, at.y as f32);
    let theirs = best_time(|| {
        mesh.vertices.clear();
        mesh.indices.clear();
        for &(from, to) in black_box(&lines) {
            tessellator.tessellate_line_segment(
                [point(from), point(to)],
                Stroke::new(1.5, Color32::WHITE),
                &mut mesh,
            );
        }
        black_box(&mesh);
    });
    print_ratio("10,000 segments", ours, "epaint", theirs);
    let their_bytes = size_of_val(&mesh.vertices[..]) + size_of_val(&mesh.indices[..]);
    println!(
        "    {} bytes a segment against {}",
        size_of_val(canvas.segments()) / lines.len(),
        their_bytes / lines.len()
    );
    Ok(())
}
