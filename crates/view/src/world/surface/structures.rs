//! Pads, bases and cave walls. One with detail lines is a building, and one without is rock, and is hatched.

use glam::DVec2;
use periapse_canvas::Pen;
use periapse_game::Pose;

use super::land::Land;
use crate::viewport::ramp;
use crate::world::cover::{edges, is_inside, outline};
use crate::world::skyline::{crossing, pieces};
use crate::world::{Painter, Rank};

/// The least gap between the lines of hatching, in layout units.
const FINEST_HATCHING: f64 = 7.0;

pub(super) fn draw(painter: &mut Painter<'_>, land: &Land<'_>) {
    let disc = land.disc;
    let Some((terrain, spec)) = disc.terrain.zip(disc.spec) else { return };
    for ((hull, pose), structure) in terrain.structures().zip(&spec.structures) {
        let Some((width, corners)) = outline(disc, hull.vertices(), pose) else { continue };
        let (size, is_rock) = (width / painter.theme.unit, structure.detail.is_empty());
        let pen = painter.theme.pen(if is_rock { land.color } else { painter.theme.palette.friend });
        let bold = pen.widen(1.0 + 0.3 * ramp(size, 20.0, 100.0) as f32).fade(0.9 * ramp(size, 1.0, 6.0));
        edges(&corners).for_each(|edge| above_ground(painter, land, edge, bold));

        let place =
            |point: DVec2| disc.point(pose.transform_point(point + structure.offset) * disc.pixels_per_metre);
        let fine = pen.fade(0.5 * ramp(size, 12.0, 60.0));
        for edge in structure.detail.iter().filter(|_| size > 12.0).flat_map(|line| line.windows(2)) {
            above_ground(painter, land, [place(edge[0]), place(edge[1])], fine);
        }
        if is_rock && size > 12.0 {
            hatch(painter, land, &corners, pose, fine.fade(0.55));
        }
        if let Some(name) = structure.name.as_deref().filter(|_| (10.0..600.0).contains(&size)) {
            let up = disc.vector(pose.transform_vector(DVec2::Y));
            let top =
                corners.iter().copied().max_by(|a, b| a.dot(up).total_cmp(&b.dot(up))).unwrap_or_default();
            painter.labels.add(Rank::Detail, top, painter.units(5.0), name, pen.color.fade(0.8)).towards(up);
        }
    }
}

/// Foundations go into the ground, and are not shown there.
fn above_ground(painter: &mut Painter<'_>, land: &Land<'_>, [from, to]: [DVec2; 2], pen: Pen) {
    for [from, to] in land.skyline.above(from, to) {
        painter.canvas.line(from, to, pen);
    }
}

/// Slanting lines that are fixed to the structure. Every second one fades out as the view draws back.
fn hatch(painter: &mut Painter<'_>, land: &Land<'_>, corners: &[DVec2], pose: Pose, pen: Pen) {
    let disc = land.disc;
    let octave = (painter.units(FINEST_HATCHING) / disc.pixels_per_metre).log2();
    let gap = octave.ceil().exp2() * disc.pixels_per_metre;
    let origin = disc.point(pose.position * disc.pixels_per_metre);
    let across = disc.vector(pose.transform_vector(DVec2::new(1.0, -1.0).normalize()));
    let (middle, reach) = (disc.area.centre(), disc.area.size().length() / 2.0);
    let offset = (middle - origin).dot(across);
    for index in ((offset - reach) / gap).ceil() as i64..=((offset + reach) / gap).floor() as i64 {
        let foot = middle + across * (index as f64 * gap - offset);
        let line = [-reach, reach].map(|end| foot + across.perp() * end);
        let cuts = edges(corners).filter_map(|edge| crossing(line, edge)).collect();
        let pen = pen.fade(if index % 2 == 0 { 1.0 } else { octave.ceil() - octave });
        for piece in pieces(line, cuts, |point| is_inside(corners, point)) {
            above_ground(painter, land, piece, pen);
        }
    }
}
