//! Choosing a berth.

use periapse_geometry::{Polygon, Pose, Shape, angle_of, interpenetrate};

use crate::query::{display_name, expect_craft, nearest_offer, resolve_target};
use crate::{Berthing, Craft, CraftId, DVec2, Game, ObjectId, PortView, Refusal};

/// The named berth of the target if it will do, or with none named the nearest that will.
pub(crate) fn choose_berth(
    game: &Game,
    id: CraftId,
    target: ObjectId,
    port: Option<usize>,
) -> Result<Berthing, Refusal> {
    let (visitor, name) = (expect_craft(game, id), display_name(game, resolve_target(game, id, target)?));
    let Some(host) = target.craft().and_then(|host| game.craft(host)) else {
        return Err(Refusal::NoPorts { target: name });
    };
    let visitors = visitors(visitor)?;
    if game.world.joined(visitor.body(), host.body()) {
        return Err(Refusal::AlreadyDocked { target: name });
    }
    let berth_for = |visitor: &Craft<'_>| match port {
        Some(index) => check_berth(
            *visitor,
            host.ports().nth(index).ok_or(Refusal::NoSuchPort { target: name.clone() })?,
        ),
        None => nearest_offer(*visitor, host.ports().filter(|&berth| check_berth(*visitor, berth).is_ok()))
            .ok_or(Refusal::NoFittingPort { host: name.clone() }),
    };
    let no_port = Err(Refusal::NoFreePort { craft: visitor.name().into() });
    visitors.iter().map(berth_for).reduce(Result::or).unwrap_or(no_port)
}

/// Whose port may be used: the craft's own if it has one free, and otherwise that of any of its cargo, the farthest
/// out first. What is too large to be cargo is a host that it is moored at.
fn visitors(craft: Craft<'_>) -> Result<Vec<Craft<'_>>, Refusal> {
    let has_free_port = |member: &Craft<'_>| member.ports().any(|port| port.mate().is_none());
    let mut stack: Vec<_> = craft.stack().into_iter().rev().map(|id| expect_craft(craft.game, id)).collect();
    let is_at_station = stack.iter().any(|member| member.class().station);
    stack.retain(has_free_port);
    match craft.mooring().filter(|link| link.own.craft == craft.id()) {
        Some(mooring) if has_free_port(&craft) || is_at_station || stack.is_empty() => {
            Err(Refusal::StillDocked { host: display_name(craft.game, mooring.berth.craft) })
        }
        _ if has_free_port(&craft) => Ok(vec![craft]),
        _ => Ok(stack),
    }
}

fn check_berth(visitor: Craft<'_>, berth: PortView<'_>) -> Result<Berthing, Refusal> {
    let (port, name) = (|| berth.spec().name.clone(), |craft: CraftId| display_name(visitor.game, craft));
    if let Some(mate) = berth.mate() {
        return Err(Refusal::PortOccupied { port: port(), by: name(mate.craft) });
    }
    if let Some(holder) = berth.reserved_for().filter(|&holder| holder != visitor.id()) {
        return Err(Refusal::PortReserved { port: port(), by: name(holder) });
    }
    let berthing = berth.offer_to(visitor).ok_or_else(|| Refusal::PortTooSmall { port: port() })?;
    match corridor_occupant(berth, visitor) {
        Some(occupant) => Err(Refusal::CorridorOccupied { port: port(), by: name(occupant) }),
        None => Ok(berthing),
    }
}

/// A third craft that reaches into a berth's corridor.
fn corridor_occupant(berth: PortView<'_>, visitor: Craft<'_>) -> Option<CraftId> {
    let corridor = berth.spec().approach();
    let corners = [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)];
    let lane =
        Polygon::new(&corners.map(|(x, y)| DVec2::new(x * corridor.length, y * corridor.width))).ok()?;
    let (lane, pose) = (Shape::polygon(lane), Pose::new(berth.position(), angle_of(berth.outward())));
    let parties = [visitor.stack(), berth.craft().stack()].concat();
    let mut others = visitor.game.fleet().filter(|other| !parties.contains(&other.id()));
    let intrudes = |other: &Craft| {
        other.shape().is_some_and(|hull| interpenetrate(&lane, pose, hull, other.motion().pose()))
    };
    others.find(intrudes).map(Craft::id)
}
