//! Sites: a bright stretch of ground between two posts.

use glam::DVec2;
use periapse_game::Site;

use crate::world::disc::Disc;
use crate::world::{Painter, Rank};

/// The least radius of a celestial whose sites are shown, and the least half-width of one, in layout units.
const SMALLEST_DISC: f64 = 30.0;
const NARROWEST: f64 = 4.0;
/// How far from the middle of the screen a wide site's name would rather stand, in layout units.
const NAME_ASIDE: f64 = 240.0;

pub(super) fn draw(painter: &mut Painter<'_>, disc: &Disc<'_>) {
    let sites = disc.body.appearance().map_or(&[][..], |look| &look.sites);
    sites.iter().filter(|_| disc.size > SMALLEST_DISC).for_each(|site| draw_site(painter, disc, site));
}

fn draw_site(painter: &mut Painter<'_>, disc: &Disc<'_>, site: &Site) {
    let pen = painter.theme.pen(painter.theme.palette.target);
    let angle = site.angle_deg.to_radians();
    let (up, ground) = (disc.vector(DVec2::from_angle(angle)), disc.ground_at(angle));
    let half = (site.width / 2.0 / disc.body.radius()).max(NARROWEST / disc.size);
    painter.canvas.arc(disc.centre, ground, up.to_angle() - half, 2.0 * half, pen.widen(2.2));
    let posts = [angle - half, angle + half]
        .map(|side| [0.0, 9.0].map(|height| disc.polar(side, ground + painter.units(height))));
    posts.iter().for_each(|&[foot, top]| painter.canvas.line(foot, top, pen));
    // A craft stands in the middle of the screen, so a wide site's name goes on a part of it to one side.
    let beside = DVec2::from_angle(angle).angle_to(disc.local(disc.area.centre())) + NAME_ASIDE / disc.size;
    let aside = if half * disc.size > 40.0 { beside.clamp(-half, half) } else { 0.0 };
    let (at, clearance) = (disc.polar(angle + aside, ground), painter.units(12.0));
    painter.labels.add(Rank::Mark, at, clearance, &*site.name, pen.color).towards(up);
}
