//! Air: a glow round the globe from far off, and a haze over the horizon from within. It is brightest by day.

use glam::DVec2;
use periapse_canvas::Color;
use periapse_game::Art;

use super::Painter;
use super::disc::Disc;
use super::skyline::Skyline;
use crate::viewport::ramp;

/// The glow fades by e over at most this height, in layout units, so that from within it hugs the horizon.
const DEEPEST_FADE: f64 = 46.0;
/// How many such heights it reaches.
const REACH: f64 = 3.0;
/// The least and greatest gap between its lines, in layout units. At the least they merge.
const GAPS: [f64; 2] = [1.25, 6.0];
const NIGHT: f64 = 0.14;

/// The most that it reaches above the ground, in layout units.
pub(super) const TALLEST: f64 = REACH * DEEPEST_FADE;

pub(super) fn draw(painter: &mut Painter<'_>, skyline: &Skyline<'_>, art: &Art) {
    let disc = &skyline.disc;
    let Some((strength, fade)) = glow(disc, art) else { return };
    let gap = (fade / 6.0).clamp(GAPS[0], GAPS[1]);
    // Lines with gaps between them shout, where merged ones only glow.
    let strength = strength * (0.78 - 0.44 * ramp(gap, GAPS[0], 3.0));
    let (level, color) = (disc.level(), disc.tint(art.air_colour));
    // It starts below the usual level of the ground, to reach into the valleys.
    let first = if disc.terrain.is_some() && disc.size > 500.0 { -(fade / gap) as i32 } else { 1 };
    for line in first..=(REACH * fade / gap) as i32 {
        let height = (f64::from(line) - 0.3) * gap;
        let thickness =
            ((-height.max(0.0) / fade).exp() - (-REACH).exp() / 2.0) * ramp(height, -1.1 * fade, 0.0);
        let pen = painter
            .theme
            .pen(color.mix(Color::WHITE, 0.25 * thickness * thickness))
            .fade(strength * thickness);
        let radius = level + painter.units(height);
        for [from, to] in disc.chords(radius, painter.units(0.3), (disc.size / 1.5).clamp(14.0, 56.0)) {
            let shine = disc.light.on_limb(DVec2::from_angle(from.midpoint(to)), NIGHT);
            if shine * strength * thickness > 0.015 {
                for [from, to] in skyline.above(disc.polar(from, radius), disc.polar(to, radius)) {
                    painter.canvas.line(from, to, pen.fade(shine));
                }
            }
        }
    }
}

/// How bright it is, from 0 to 1, and the height over which it fades by e, in layout units.
fn glow(disc: &Disc<'_>, art: &Art) -> Option<(f64, f64)> {
    // True to scale it would be thinner than the outline until the globe filled the screen.
    let least = (0.02 * disc.size + 0.8).min(8.0);
    let (strength, fade) = match disc.air {
        _ if disc.light.is_own() => (1.0, 0.07 * disc.size + 1.0),
        Some(air) => {
            let density = air.density(0.0);
            let height = air.height_of(1e-3 * density) / 2.2;
            (ramp(density.log10(), -6.0, 0.0), least.max(height * disc.size / disc.body.radius()))
        }
        // A scene may leave a world's air out of the physics. From afar it still looks itself.
        None => (art.air_colour.map(|_| ramp(disc.size, 30_000.0, 5000.0))?, least),
    };
    let strength = strength * ramp(disc.size, 4.0, 20.0).max(f64::from(disc.light.is_own()));
    (strength > 0.0).then_some((strength, fade.min(DEEPEST_FADE)))
}
