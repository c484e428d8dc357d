//! Where a section that is held near a ship comes to rest.
//!
//! Each face of the section is tried against each face of the ship that looks the other way. The nearest such place in
//! which nothing overlaps wins. Distances are weighted, since a part that is held near the end of a stack is nearly
//! always meant for that end, and seldom for its side.

use periapse_design::{Bounds, Face, I64Vec2, Outline, Part, Structure};

use super::mirror::{flipped, moved};

/// A reach within which some place is always found, mm.
pub(crate) const ANYWHERE: i64 = i64::MAX;
/// The pitch of places along a side or in the open, and across the end of a wider part, mm.
const GRID_MM: i64 = 250;
const CLUSTER_GRID_MM: i64 = 100;
/// The most places that are tested for overlaps.
const MOST_TRIES: usize = 300;

/// What a distance counts for: to the middle of a free end, to a joint that must be opened, and to a side for a part
/// that is made to be stacked.
const STACKED: f64 = 0.4;
const INSERTED: f64 = 1.2;
const SIDELONG: f64 = 1.5;

/// A place for the section.
#[derive(Default)]
pub(super) struct Placing {
    pub(super) parts: Vec<Part>,
    pub(super) is_joined: bool,
    /// Parts of the ship that move aft to let it in, and how far.
    pub(super) pushed: Vec<usize>,
    pub(super) push: I64Vec2,
}

struct Candidate {
    cost: f64,
    is_flipped: bool,
    offset: I64Vec2,
    /// The ship's part, if the section would hang from the middle of its aft end.
    above: Option<usize>,
}

/// `section` lies where it is held, and its first part is the one in hand. It goes no farther than about `reach`.
pub(super) fn snap(ship: &Structure, section: &[Part], reach: i64) -> Placing {
    let variants = [section.to_vec(), flipped(section)];
    let mut candidates = Vec::new();
    for (is_flipped, parts) in
        [false, true].into_iter().zip(&variants).take(1 + usize::from(base(&section[0]).is_some()))
    {
        gather(ship, parts, is_flipped, &mut candidates);
    }
    candidates.retain(|candidate| candidate.cost <= reach as f64);
    candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let tried = candidates.iter().take(MOST_TRIES).find_map(|candidate| {
        let parts = moved(&variants[usize::from(candidate.is_flipped)], candidate.offset);
        fit(ship, parts, candidate.above)
    });
    tried.unwrap_or_else(|| Placing {
        parts: moved(section, free_offset(ship, &section[0])),
        ..Placing::default()
    })
}

/// The one face that a part is fixed by, if it is drawn to stand out from a side.
pub(super) fn base(part: &Part) -> Option<Face> {
    let hull = &part.kind.class().hull;
    let outward = part.nose().perp() * if part.mirrored { -1 } else { 1 };
    let is_base =
        |face: &Face| face.normal == -outward && (face.span.min - part.position_mm).dot(outward) == 0;
    hull.iter().all(|corner| corner.y >= 0.0).then(|| part.outline().faces().find(is_base))?
}

fn gather(ship: &Structure, section: &[Part], is_flipped: bool, candidates: &mut Vec<Candidate>) {
    let outlines: Vec<_> = section.iter().map(Part::outline).collect();
    let (handle, base) = (outlines[0].bounds(), base(&section[0]));
    // A section may also be fixed by either of its ends.
    let ends = [
        outlines.iter().max_by_key(|it| it.bounds().max.x),
        outlines.iter().min_by_key(|it| it.bounds().min.x),
    ];
    let end_faces = ends.into_iter().flatten().filter(|&end| *end != outlines[0]).flat_map(Outline::faces);
    let own: Vec<Face> = match base {
        Some(base) => vec![base],
        None => outlines[0].faces().chain(end_faces.filter(|face| face.normal.y == 0)).collect(),
    };
    let half_width = handle.size().y / 2;
    for (part, outline) in ship.outlines().iter().enumerate() {
        for (fixed, held) in outline.faces().flat_map(|fixed| own.iter().map(move |&held| (fixed, held))) {
            if fixed.normal != -held.normal {
                continue;
            }
            let centred = fixed.span.centre() - held.span.centre();
            // How far it may slide from the middle with the shorter face still wholly on the longer.
            let slack = (fixed.span.size() - held.span.size()).abs() / 2;
            let mut offer = |offset: I64Vec2, weight: f64, above: Option<usize>| {
                let span = Bounds { min: held.span.min + offset, max: held.span.max + offset };
                if fixed.seam(Face { span, ..held }).is_some() {
                    let cost = weight * offset.as_dvec2().length() + f64::from(is_flipped);
                    candidates.push(Candidate { cost, is_flipped, offset, above });
                }
            };
            if fixed.normal.x == 0 {
                // Counted from the aft end, where fins and legs belong.
                let flush = fixed.span.min.x - held.span.min.x;
                let along = (flush - on_grid(flush, GRID_MM)).clamp(centred.x - slack.x, centred.x + slack.x);
                let along = if centred.x.abs() < GRID_MM / 2 { centred.x } else { along };
                let is_strap = ship.joints(part).iter().all(|joint| joint.seam.normal.x == 0)
                    && !ship.joints(part).is_empty();
                offer(
                    I64Vec2::new(along, centred.y),
                    if base.is_some() || is_strap { 1.0 } else { SIDELONG },
                    None,
                );
                continue;
            }
            // A ring under a cluster of engines belongs on the axis, not under one of them.
            let on_axis = I64Vec2::new(centred.x, -held.span.centre().y);
            let spans_axis = fixed.span.min.y.abs().max(fixed.span.max.y.abs()) <= held.span.size().y / 2;
            if spans_axis && on_axis != centred {
                offer(on_axis, STACKED, None);
                offer(centred, SIDELONG, None);
                continue;
            }
            let aside = on_grid(-centred.y, CLUSTER_GRID_MM).clamp(-slack.y, slack.y);
            let is_cluster =
                held.span.size().y < fixed.span.size().y && aside.abs() >= half_width.max(GRID_MM);
            if is_cluster {
                offer(centred + I64Vec2::Y * aside, STACKED, None);
                offer(centred + I64Vec2::Y * aside.signum() * slack.y, STACKED, None);
            }
            offer(centred, if is_cluster { 1.0 } else { STACKED }, None);
            if fixed.normal.x < 0 && fixed.span.centre().y == 0 {
                offer(centred, INSERTED, Some(part));
            }
        }
    }
}

/// The place, if nothing overlaps there. What hangs from the part `above` makes way.
fn fit(ship: &Structure, parts: Vec<Part>, above: Option<usize>) -> Option<Placing> {
    let outlines: Vec<_> = parts.iter().map(Part::outline).collect();
    let (mut pushed, mut push) = (Vec::new(), I64Vec2::ZERO);
    if let Some(above) = above {
        let joint =
            *ship.joints(above).iter().find(|it| it.seam.normal.x < 0 && it.seam.span.centre().y == 0)?;
        let end = outlines.iter().map(|outline| outline.bounds().min.x).min()?;
        outlines.iter().flat_map(Outline::faces).find(|face| face.normal.x < 0 && face.span.min.x == end)?;
        (pushed, push) = (ship.beyond(above, joint), I64Vec2::X * (end - joint.seam.span.min.x));
    }
    // To push the ship aft is to bring the section forward.
    let ahead: Vec<_> =
        if pushed.is_empty() { Vec::new() } else { moved(&parts, -push).iter().map(Part::outline).collect() };
    let is_clear = ship.outlines().iter().enumerate().all(|(part, fixed)| {
        !if pushed.contains(&part) { &ahead } else { &outlines }.iter().any(|held| held.overlaps(fixed))
    });
    is_clear.then_some(Placing { parts, is_joined: true, pushed, push })
}

/// On to the grid. The first part of a ship, and any near the axis, goes on that.
fn free_offset(ship: &Structure, handle: &Part) -> I64Vec2 {
    let (at, width) = (handle.position_mm, handle.outline().bounds().size().y);
    let is_central = ship.root().is_none() || at.y.abs() < width / 2;
    I64Vec2::new(on_grid(at.x, GRID_MM), if is_central { 0 } else { on_grid(at.y, GRID_MM) }) - at
}

fn on_grid(value: i64, pitch: i64) -> i64 {
    (value as f64 / pitch as f64).round() as i64 * pitch
}
