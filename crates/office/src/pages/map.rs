//! The whole system, and each world that has moons or craft.

use periapse_career::Career;
use periapse_game::{CelestialId, Game};
use periapse_widgets::{Panel, Theme};

use crate::Office;
use crate::chart::Hierarchy;
use crate::sheet::{Picture, Row, Sheet};

pub(crate) fn listed(game: &Game, hierarchy: &Hierarchy<'_>) -> Vec<CelestialId> {
    game.world().celestials().map(|(id, _)| id).filter(|&id| hierarchy.is_centre(id)).collect()
}

pub(super) fn sheet(office: &Office, career: Career<'_>, theme: Theme) -> Sheet {
    let (game, hierarchy) = (career.game(), Hierarchy::of(career.game()));
    let worlds = listed(game, &hierarchy);
    let title =
        |world| hierarchy.parent(world).map_or("The whole system", |_| game.name(world).unwrap_or_default());
    let row = |&world: &CelestialId| {
        let names: Vec<_> = hierarchy.within(world).map(|craft| craft.name()).collect();
        let (figure, color) = match names.len() {
            0 => (String::new(), theme.palette.dim),
            count => (format!("{count} craft"), theme.palette.text),
        };
        Row { sign: '○', label: title(world).into(), figure, detail: names.join(", "), color }
    };
    let chosen = worlds.get(office.cursor.row).copied();
    let card = Panel::new(theme, chosen.map_or("", title));
    let advice =
        "Distances are squeezed, so that everything fits. Click a world to look closer, or a ship of yours.";
    Sheet {
        picture: chosen.map(|world| Picture::Chart(world, None)),
        ..Sheet::new(advice, worlds.iter().map(row).collect(), card)
    }
}
