//! A ship, and the ladder, as a card shows them.

use glam::{DVec2, dvec2};
use periapse_canvas::{Align, Rect};
use periapse_career::Career;
use periapse_game::Class;
use periapse_widgets::{Painter, TEXT_SIZE};

use crate::pages::ladder;
use crate::sheet::Control;

/// Lying on its side, as large as fits.
pub(crate) fn ship(painter: &mut Painter<'_, Control>, area: Rect, class: &Class) {
    let [least, most] = [DVec2::min, DVec2::max].map(|pick| class.corners().reduce(pick).unwrap_or_default());
    let scale = 0.88 * (area.size() / (most - least)).min_element();
    let pen = painter.theme.pen(painter.theme.palette.friend);
    for (part, pose) in class.parts() {
        let place = |point: &DVec2| {
            area.centre() + (pose.transform_point(*point) - least.midpoint(most)) * dvec2(scale, -scale)
        };
        painter.canvas.polygon(part.hull.iter().map(place), pen);
        part.detail.iter().for_each(|line| painter.canvas.polyline(line.iter().map(place), pen.fade(0.5)));
    }
}

/// The firsts as a tree from left to right. Each stands one column on from the last that it comes after.
pub(crate) fn rungs(painter: &mut Painter<'_, Control>, area: Rect, career: Career<'_>, marked: usize) {
    let (firsts, theme) = (career.ladder(), painter.theme);
    let mut columns: Vec<usize> = Vec::new();
    for first in &firsts {
        columns
            .push(first.after.iter().filter_map(|&before| Some(columns.get(before)? + 1)).max().unwrap_or(0));
    }
    let step = (area.size().x - 24.0 * theme.unit) / columns.iter().copied().fold(1, usize::max) as f64;
    let place = |index: usize| {
        let count = |range: &[usize]| range.iter().filter(|&&column| column == columns[index]).count() as f64;
        let down = (count(&columns[..index]) - (count(&columns) - 1.0) / 2.0)
            * (area.size().y / 4.0).min(60.0 * theme.unit);
        dvec2(area.min.x + 12.0 * theme.unit + step * columns[index] as f64, area.centre().y + down)
    };
    let reach = (0.3 * step).min(8.0 * theme.unit);
    for (index, first) in firsts.iter().enumerate() {
        let (at, (sign, color, _)) = (place(index), ladder::look(first.standing, theme.palette));
        for from in first.after.iter().map(|&before| place(before)) {
            let gap = (at - from).normalize_or_zero() * reach;
            painter.canvas.line(from + gap, at - gap, theme.pen(color).fade(0.4));
        }
        let spot = Rect::around(at, DVec2::splat(step.min(20.0 * theme.unit)));
        painter.label(spot, &sign.to_string(), theme.text(TEXT_SIZE, color).aligned(Align::Centre));
        if painter.claim(spot, Control::Row(index)) || index == marked {
            painter.cursor(spot);
        }
    }
}
