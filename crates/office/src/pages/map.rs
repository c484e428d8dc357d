//! The whole system, and each world that has moons or craft.

use periapse_career::Career;
use periapse_game::{CelestialId, Game};
use periapse_widgets::{Panel, Theme};

use crate::Office;
use crate::chart::{is_within, vessels};
use crate::sheet::{Picture, Row, Sheet};

pub(crate) fn listed(career: Career<'_>) -> Vec<CelestialId> {
    let (game, ephemeris) = (career.game(), career.game().world().ephemeris());
    let all = || ephemeris.celestials().map(|(id, _)| id);
    let primaries: Vec<_> = vessels(game).filter_map(|craft| craft.primary()).collect();
    let parents: Vec<_> = all().filter_map(|id| ephemeris.parent_of(id)).collect();
    all().filter(|id| primaries.contains(id) || parents.contains(id)).collect()
}

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let (game, worlds) = (career.game(), listed(career));
    let row = |&world: &CelestialId| {
        let here: Vec<_> =
            vessels(game).filter(|it| it.primary().is_some_and(|it| is_within(game, it, world))).collect();
        let names: Vec<_> = here.iter().rev().map(|craft| craft.name()).collect();
        let (figure, color) = match here.len() {
            0 => (String::new(), theme.palette.dim),
            count => (format!("{count} craft"), theme.palette.text),
        };
        Row { sign: '○', label: title(game, world), figure, detail: names.join(", "), color }
    };
    let chosen = worlds.get(office.cursor.row).copied();
    let card = Panel::new(theme, &chosen.map(|world| title(game, world)).unwrap_or_default());
    let advice =
        "Distances are squeezed, so that everything fits. Click a world to look closer, or a ship of yours.";
    Sheet {
        picture: chosen.map(|world| Picture::Chart(world, None)),
        ..Sheet::new(advice, worlds.iter().map(row).collect(), card)
    }
}

fn title(game: &Game, world: CelestialId) -> String {
    let is_star = game.world().ephemeris().parent_of(world).is_none();
    if is_star { "The whole system" } else { game.name(world).unwrap_or_default() }.into()
}
