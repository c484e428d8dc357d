//! Small questions about the game that the instruments, the messages and the keys share.

use periapse_game::{CelestialId, Craft, Game, Kind, Object, ObjectId, WeaponKind};
use periapse_orbits::State;

use crate::format;
use crate::frame::Frame;

/// A touch slower than this does no damage, m/s.
pub(crate) const SAFE_TOUCHDOWN: f64 = 2.0;
/// Above this gm a body is a star, m³/s²: about 75 Jupiters.
const STELLAR_GM: f64 = 1e19;

/// A body's name, or what kind of thing it is.
pub(crate) fn name_of(game: &Game, id: impl Into<ObjectId>) -> String {
    let id = id.into();
    let kind = || {
        let object = game.object(id)?;
        Some(object.round().map_or(object.kind().name(), |round| round.weapon().name()))
    };
    game.name(id).map_or_else(|| format::sentence(kind().unwrap_or("something")), str::to_owned)
}

/// A frame's name, as in "relative to ...".
pub(crate) fn frame_name(game: &Game, frame: Frame) -> String {
    match frame {
        Frame::Inertial => "the stars".into(),
        Frame::Centred(id) => name_of(game, id),
        Frame::Surface(id) => format!("{} surface", name_of(game, id)),
        Frame::Rotating(first, second) => format!("{}–{}", name_of(game, first), name_of(game, second)),
    }
}

/// Whether a craft is docked at another's berth, as against having others at its own.
pub(crate) fn is_visiting(craft: Craft<'_>) -> bool {
    craft.mooring().is_some_and(|link| link.own.craft == craft.id())
}

/// What to call a craft's Δv, which is small while it has a station to push.
pub(crate) fn delta_v_label(craft: Craft<'_>) -> &'static str {
    if craft.docked_to().is_some() { "Δv while docked" } else { "Δv left" }
}

/// The body that a scene without a ship is about.
pub(crate) fn first_rock(game: &Game) -> Option<Object<'_>> {
    game.named_objects().find(|object| object.kind() == Kind::Rock)
}

/// The pieces of the latest wreck.
pub(crate) fn newest_debris(game: &Game) -> Vec<Object<'_>> {
    let mut pieces: Vec<_> = game.objects().filter(|object| object.kind() == Kind::Debris).collect();
    let youngest = pieces.iter().map(|piece| piece.opacity()).fold(0.0, f64::max);
    pieces.retain(|piece| piece.opacity() > 0.98 * youngest);
    pieces
}

/// Their mean state.
pub(crate) fn newest_wreck(game: &Game) -> Option<State> {
    let pieces = newest_debris(game);
    let sum = pieces.iter().map(|piece| State::from(piece.motion())).reduce(|sum, piece| sum + piece)?;
    Some(State::new(sum.position / pieces.len() as f64, sum.velocity / pieces.len() as f64))
}

/// Whether a celestial shines by itself.
pub(crate) fn is_star(game: &Game, id: CelestialId) -> bool {
    game.world().celestial(id).gm > STELLAR_GM
}

/// The craft that the player flies, while it exists.
pub(crate) fn player_ship(game: &Game) -> Option<Craft<'_>> {
    game.craft(game.player()?)
}

/// What a weapon fires.
pub(crate) fn round_name(weapon: WeaponKind) -> &'static str {
    match weapon {
        WeaponKind::Homing => "homing missile",
        WeaponKind::Railgun => "railgun slug",
        other => other.name(),
    }
}
