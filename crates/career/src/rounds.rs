//! Looking over the craft that nobody is flying: clearing away what is spent, and calling the player to the rest.

use periapse_game::{Craft, CraftId, seconds_in, ticks_in};

use crate::coasting::{cross, time_to_fall, time_unchanged};
use crate::desk::Desk;
use crate::{Career, Owner, disposal, stations};

/// A dropped stage stays for this long, so that it is seen to fall away and can be taken over, s.
pub(crate) const FALLING_AWAY: f64 = 45.0;
/// The player is called this long before a craft falls, s.
const WARNING: f64 = 180.0;
/// The least time between two looks at a craft, s.
const SHORTEST_LOOK: f64 = 60.0;

/// Does whatever of this is due.
pub(crate) fn run(desk: &mut Desk<'_>) {
    let now = desk.game.tick();
    if desk.books.next_round.take_if(|due| *due <= now).is_some() {
        look_over_all(desk);
    }
    for (id, _) in desk.books.looks.extract_if(.., |_, due| *due <= now).collect::<Vec<_>>() {
        if desk.game.craft(id).is_some_and(|craft| is_left_alone(desk.career(), craft)) {
            watch(desk, id);
        }
    }
}

fn look_over_all(desk: &mut Desk<'_>) {
    desk.books.looks.clear();
    stations::establish(desk);
    let career = desk.career();
    let hosts: Vec<_> = desk.game.fleet().filter(|craft| craft.class().station).collect();
    let (mut cleared, mut watched, mut is_early) = (Vec::new(), Vec::new(), false);
    for craft in desk.game.fleet().filter(|&craft| is_left_alone(career, craft)) {
        let dropped = career.books.assets.get(&craft.id()).and_then(|asset| asset.dropped);
        match career.owner(craft) {
            Owner::Company => watched.push(craft.id()),
            _ if dropped
                .is_some_and(|tick| seconds_in(desk.game.tick().saturating_sub(tick)) < FALLING_AWAY) =>
            {
                is_early = true
            }
            _ => cleared.extend(is_litter(career, craft, &hosts).then_some(craft.id())),
        }
    }
    cleared.into_iter().for_each(|id| disposal::remove(desk, id));
    watched.into_iter().for_each(|id| watch(desk, id));
    if is_early {
        desk.look_within(FALLING_AWAY / 3.0);
    }
}

/// Whether it leads a vessel, and nothing that it is docked with is flown, or is a public station.
fn is_left_alone(career: Career<'_>, craft: Craft<'_>) -> bool {
    let is_looked_after = |member: Craft<'_>| {
        let is_flown =
            career.game.player() == Some(member.id()) || member.is_steered() || member.duty().is_some();
        is_flown || career.owner(member) == Owner::Public
    };
    craft.stage_of().is_none()
        && !craft.stack().into_iter().filter_map(|id| career.game.craft(id)).any(is_looked_after)
}

/// Whether a spent stage or a client's craft falls back, or would sooner or later strike a station.
fn is_litter(career: Career<'_>, craft: Craft<'_>, hosts: &[Craft<'_>]) -> bool {
    let is_spent = career.owner(craft) == Owner::Spent;
    // One with parachutes may come home whole.
    let is_wanted = is_spent && craft.parachutes().next().is_some()
        || career.contracts().iter().any(|it| it.craft == craft.id() || it.props.contains(&craft.id()))
        || craft.stack().len() > craft.vessel().len();
    let is_down = !is_spent && craft.resting_on().is_some() && craft.resting_on() == career.home();
    let is_in_the_way = hosts.iter().any(|&host| host.id() != craft.id() && cross(career.game, craft, host));
    !is_wanted && (is_down || time_to_fall(career.game, craft).is_some() || is_spent && is_in_the_way)
}

/// Calls the player to a ship that has come to another world, or is about to fall.
fn watch(desk: &mut Desk<'_>, id: CraftId) {
    let Some((craft, asset)) = desk.game.craft(id).zip(desk.books.assets.get_mut(&id)) else { return };
    let (primary, fall) = (craft.primary(), time_to_fall(desk.game, craft));
    let before = std::mem::replace(&mut asset.primary, primary);
    let has_arrived =
        before.is_some() && primary.and_then(|it| desk.game.world().ephemeris().parent_of(it)) == before;
    // Half a second more, so that the look which was set for the warning gives it.
    let is_falling = fall.is_some_and(|seconds| seconds < WARNING + 0.5);
    let is_news = !std::mem::replace(&mut asset.is_known_to_fall, is_falling) && is_falling;

    let (name, world) = (craft.name(), primary.and_then(|world| desk.game.name(world)).unwrap_or_default());
    let text = match (is_news, has_arrived) {
        (true, _) => Some(format!("{name} is falling to {world}")),
        (_, true) => Some(format!("{name} has come within the pull of {world}")),
        _ => None,
    };
    let unchanged = time_unchanged(desk.game, craft).map(|seconds| seconds.max(SHORTEST_LOOK));
    // A conic drifts, so a fall that is far off is looked at again half way.
    let warning =
        fall.filter(|_| !is_falling).map(|seconds| (seconds - WARNING).min(SHORTEST_LOOK.max(seconds / 2.0)));
    let next = unchanged.into_iter().chain(warning).reduce(f64::min);
    desk.books
        .looks
        .extend(next.map(|seconds| (id, desk.game.tick().saturating_add(ticks_in(seconds).max(1)))));
    text.into_iter().for_each(|text| desk.call(id, text));
}
