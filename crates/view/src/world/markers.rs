//! Signs that help to fly: the ring round the ship, the target's bracket, arrows at the edge, and where to aim.

use glam::DVec2;
use periapse_canvas::{Color, Dash, Rect};
use periapse_game::{Craft, Object};

use super::craft::apparent_radius;
use super::{Painter, Rank};
use crate::choice::Choice;
use crate::context::DrawContext;
use crate::course::is_marked;
use crate::lookup::name_of;
use crate::vessel::leads;
use crate::{collision, course, format, site, symbols};

/// The least radius of the ring round the ship, in layout units.
const RING_RADIUS: f64 = 40.0;
/// Below this speed its direction means nothing, m/s.
const LEAST_SPEED: f64 = 0.02;

/// The most inbound shots that are marked on the ring.
const MOST_THREATS: usize = 6;

/// The ring that carries the nose, prograde, retrograde and target marks. `burn` is where a planned burn points.
pub(crate) fn compass(
    painter: &mut Painter<'_>,
    context: &DrawContext<'_>,
    ship: Craft<'_>,
    burn: Option<DVec2>,
) {
    let (theme, viewport) = (painter.theme, painter.viewport);
    let motion = context.motion(ship.object());
    let (middle, reach) = context.circle(ship.object());
    let middle = viewport.point(middle);
    let widest = 0.36 * viewport.area.size().min_element();
    let radius =
        (1.25 * viewport.pixels(reach) + painter.units(16.0)).min(widest).max(painter.units(RING_RADIUS));
    let on_ring = |world: DVec2| middle + viewport.direction(world).normalize_or_zero() * radius;
    let size = painter.units(7.0);

    let dots = Dash::new(0.0, painter.units(7.0));
    painter.canvas.dashed_circle(middle, radius, dots, theme.pen(theme.palette.dim).fade(0.45));
    let nose = viewport.direction(context.forward(ship.object()));
    let tip = middle + nose * (radius - 1.3 * size);
    symbols::chevron(painter.canvas, tip, nose, 0.8 * size, theme.pen(theme.palette.ship).fade(0.8));

    let velocity = context.velocity(ship.object());
    [velocity, -velocity].into_iter().for_each(|along| painter.labels.keep_clear(on_ring(along), size));
    if velocity.length() > LEAST_SPEED {
        symbols::prograde(painter.canvas, on_ring(velocity), size, theme.pen(theme.palette.good));
        symbols::retrograde(
            painter.canvas,
            on_ring(-velocity),
            size,
            theme.pen(theme.palette.good).fade(0.8),
        );
    }
    let is_apart = |target: &Object<'_>| target.id().craft().is_none_or(|id| !ship.stack().contains(&id));
    let to_target = context.target_object().filter(is_apart).map(|target| {
        let place = context.site.and_then(|id| site::as_drawn(context, id));
        place.unwrap_or(context.motion(target).position) - motion.position
    });
    let to_goal = course::way_on(context).filter(|_| course::open_goals(context.game).any(is_marked));
    for (towards, color) in [(to_target, theme.palette.target), (to_goal, theme.palette.good)] {
        let Some(towards) = towards else { continue };
        let along = viewport.direction(towards).normalize_or_zero();
        symbols::pointer(
            painter.canvas,
            on_ring(towards) + along * 2.4 * size,
            along,
            size,
            theme.pen(color),
        );
    }
    // A wedge points in from where each shot comes, and is doubled for one that will strike.
    for threat in ship.threats().into_iter().take(MOST_THREATS) {
        let (inward, pen) =
            (-viewport.direction(threat.offset).normalize_or_zero(), theme.pen(theme.palette.danger));
        for step in 0..=u8::from(threat.strikes) {
            let tip = on_ring(threat.offset) - inward * size * (0.6 + 0.9 * f64::from(step));
            symbols::chevron(
                painter.canvas,
                tip,
                inward,
                1.3 * size,
                if threat.strikes { pen.widen(1.6) } else { pen.fade(0.6) },
            );
        }
    }
    if let Some(aim) = aim(context, ship).map(|(offset, _)| offset) {
        symbols::reticle(painter.canvas, on_ring(aim), 1.3 * size, theme.pen(theme.palette.caution));
    }
    if let Some(burn) = burn {
        symbols::diamond(painter.canvas, on_ring(burn), 1.2 * size, theme.pen(theme.palette.plan).widen(1.3));
    }
}

/// The bracket round the target, doubled once weapons can lock on it.
pub(crate) fn bracket(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    let Some(target) = context.target_object() else { return };
    let (middle, reach) = context.circle(target);
    let (at, size) = (painter.viewport.point(middle), apparent_radius(painter, reach) + painter.units(6.0));
    if size > 0.45 * painter.viewport.area.size().y || context.site.is_some() && size > painter.units(36.0) {
        return;
    }
    let pen = painter.theme.pen(painter.theme.palette.target);
    symbols::target(painter.canvas, at, size, pen);
    if context.ship.is_some_and(|ship| ship.armed().is_some() && ship.can_lock(target))
        && context.is_hostile(target)
    {
        symbols::target(painter.canvas, at, size + painter.units(3.0), pen);
    }
    if target.body().is_some() {
        let caption = caption(context, target);
        painter
            .labels
            .add(Rank::Target, at, size + painter.units(2.0), caption, pen.color)
            .towards(DVec2::NEG_Y);
    }
}

/// Where to point the armed weapon, as an offset from the ship, if the target is something to shoot at.
fn aim<'a>(context: &DrawContext<'a>, ship: Craft<'_>) -> Option<(DVec2, Object<'a>)> {
    let is_quarry = |target: &Object<'_>| {
        target.body().is_some() && (target.craft().is_none() || context.is_hostile(*target))
    };
    let target = context.target_object().filter(is_quarry)?;
    Some((ship.lead_marker()?, target))
}

/// Where to point the armed weapon, and a thread from there to the target.
pub(crate) fn lead(painter: &mut Painter<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    let Some((offset, target)) = aim(context, ship) else { return };
    let at = painter.viewport.point(context.motion(ship.object()).position + offset);
    let pen = painter.theme.pen(painter.theme.palette.caution);
    // On a still target it would only hide what it is aimed at.
    let target_at = painter.viewport.point(context.motion(target).position);
    if at.distance(target_at) < painter.units(7.0) {
        return;
    }
    symbols::reticle(painter.canvas, at, painter.units(7.0), pen);
    let thread = Dash::new(0.0, painter.units(5.0));
    painter.canvas.dashed_line(at, target_at, thread, pen.fade(0.6));
}

/// Arrows towards the target, the open goals, enemies and the player's own ship, for those that are out of sight.
/// They stand at the edge of the screen, or of whichever of the `taken` areas is in the way.
pub(crate) fn edge_arrows(painter: &mut Painter<'_>, context: &DrawContext<'_>, taken: &[Rect]) {
    let palette = painter.theme.palette;
    let target = context.target_object();
    let of = |body: Object<'_>| (Some(body.id().into()), context.circle(body));
    for goal in course::open_goals(context.game) {
        let Some((at, reach)) = course::place(context.game, &goal, context.status.fraction) else { continue };
        let body = goal.target.and_then(|id| context.game.object(id)).filter(|_| goal.site.is_none());
        let has_own_arrow = match (goal.site, body) {
            (Some(site), _) => context.site == Some(site),
            (_, body) => body
                .is_some_and(|body| context.is_hostile(body) || target.is_some_and(|t| t.id() == body.id())),
        };
        let away = format::distance(
            context.subject.map_or(0.0, |subject| context.motion(subject).position.distance(at)),
        );
        let (choice, name) = match (goal.site, body) {
            _ if is_marked(goal) => (None, goal.text.to_owned()),
            _ if has_own_arrow => continue,
            (Some(site), _) => (Some(Choice::Site(site)), site::name(context.game, site).to_owned()),
            (_, body) => (
                body.map(|body| body.id().into()),
                body.map_or_else(String::new, |body| name_of(context.game, body.id())),
            ),
        };
        edge_arrow(painter, (choice, (at, reach)), palette.good, format!("{name}\n{away}"), taken);
    }
    if let Some((id, at)) = context.site.and_then(|id| Some((id, site::as_drawn(context, id)?))) {
        let away = context.subject.map_or(0.0, |subject| context.motion(subject).position.distance(at));
        let text = format!("{}\n{}", site::name(context.game, id), format::distance(away));
        let reach = context.game.site(id).map_or(0.0, |site| site.width / 2.0);
        edge_arrow(painter, (Some(Choice::Site(id)), (at, reach)), palette.target, text, taken);
    } else if let Some(target) = target.filter(|_| !course::open_goals(context.game).any(is_marked)) {
        edge_arrow(painter, of(target), palette.target, caption(context, target), taken);
    }
    for craft in
        leads(context.game).map(Craft::object).filter(|craft| target.is_none_or(|t| t.id() != craft.id()))
    {
        if context.ship.is_some_and(|ship| ship.object().id() == craft.id()) {
            edge_arrow(painter, of(craft), palette.ship, name_of(context.game, craft.id()), taken);
        } else if context.is_hostile(craft) && context.knows_of(craft) {
            edge_arrow(
                painter,
                of(craft),
                palette.danger,
                name_of(context.game, craft.id()) + "\nhostile",
                taken,
            );
        }
    }
}

fn edge_arrow(
    painter: &mut Painter<'_>,
    (choice, (position, reach)): (Option<Choice>, (DVec2, f64)),
    color: Color,
    text: String,
    taken: &[Rect],
) {
    let (viewport, at) = (painter.viewport, painter.viewport.point(position));
    let radius = viewport.pixels(reach);
    let covered = taken.iter().any(|area| area.grow(-radius).contains(at));
    if viewport.sees(position, reach) && !covered {
        return;
    }
    let middle = viewport.area.centre();
    let margin = painter.units(10.0);
    let Some((_, edge)) = viewport.area.grow(-margin).clip(middle, at) else { return };
    let blocked =
        taken.iter().filter_map(|area| area.grow(margin).clip(middle, edge)).map(|(enters, _)| enters);
    let tip = blocked
        .fold(edge, |tip, other| if other.distance(middle) < tip.distance(middle) { other } else { tip });
    let (along, size) = ((at - middle).normalize_or_zero(), painter.units(11.0));
    symbols::pointer(painter.canvas, tip, along, size, painter.theme.pen(color).widen(1.2));
    choice.into_iter().for_each(|choice| painter.picks.add(tip - along * size / 2.0, size, choice));
    painter.labels.add(Rank::Target, tip - along * size / 2.0, size, text, color).towards(-along);
}

/// A body's name, and how far it is from the subject.
fn caption(context: &DrawContext<'_>, object: Object<'_>) -> String {
    let name = name_of(context.game, object.id());
    match context.subject.filter(|subject| subject.id() != object.id()) {
        Some(subject) => format!(
            "{name}\n{}",
            format::distance(subject.motion().position.distance(object.motion().position))
        ),
        None => name,
    }
}

/// A faint ring round whatever a click would select.
pub(crate) fn hover(painter: &mut Painter<'_>, pointer: DVec2) {
    let Some(pick) = painter.picks.at(pointer, painter.theme.unit) else { return };
    if pick.radius < painter.units(80.0) {
        let pen = painter.theme.pen(painter.theme.palette.target).fade(0.4);
        painter.canvas.circle(pick.at, pick.radius + painter.units(6.0), pen);
    }
}

/// Where the ship will strike another body.
pub(crate) fn collision(painter: &mut Painter<'_>, context: &DrawContext<'_>) {
    if let Some(collision) = collision::ahead(context) {
        let pen = painter.theme.pen(painter.theme.palette.danger).widen(1.5);
        symbols::cross(painter.canvas, painter.viewport.point(collision.point), painter.units(8.0), pen);
    }
}
