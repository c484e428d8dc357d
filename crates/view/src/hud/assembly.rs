//! The panel of what is docked with the ship, and of what can be done with it.

use periapse_game::{Craft, ObjectId};

use super::{Control, Layout, Panel};
use crate::context::DrawContext;
use crate::{Action, assembly, format};

/// The most craft listed. The list moves to keep the chosen one in it.
const MOST_LISTED: usize = 4;

pub(super) fn draw(layout: &mut Layout<'_>, context: &DrawContext<'_>, ship: Craft<'_>) {
    let (game, palette) = (context.game, context.theme.palette);
    let Some(partner) = assembly::partner(game, ship) else { return };
    let all = assembly::docked(game, ship);
    let title = if all.len() > 1 { format!("Docked · {} craft", all.len()) } else { "Docked".into() };
    let mut panel = Panel::new(context.theme, &title);

    let chosen = all.iter().position(|docked| docked.craft.id() == partner.craft.id()).unwrap_or(0);
    let first = chosen.saturating_sub(MOST_LISTED / 2).min(all.len().saturating_sub(MOST_LISTED));
    for (index, docked) in all.iter().enumerate().skip(first).take(MOST_LISTED) {
        let (sign, color) = if index == chosen { ('▷', palette.target) } else { ('○', palette.text) };
        panel.field(
            &format!("{sign} {}", docked.craft.name()),
            format::mass(docked.craft.vessel_propellant()),
            color,
            Control::Select(ObjectId::from(docked.craft.id())),
        );
    }
    panel.rule();
    let label = |action, what: &str| format!("{}  {what}", context.keys.of(action));
    let port = &partner.link[0].spec().name;
    let release = if assembly::key_releases(game, ship) {
        label(Action::Dock, "Release at")
    } else {
        "Release at".into()
    };
    panel.field(&release, port, palette.accent, Control::Release);
    let mut offer = |action, what: &str, value: &str, is_on: bool| {
        let color = if is_on { palette.caution } else { palette.accent };
        panel.field(&label(action, what), value, color, Control::Key(action));
    };
    offer(Action::Refuel, "Take propellant", "fill", false);
    offer(Action::Supply, "Give propellant", "10%", false);
    offer(Action::SteerFrom, "Steer", &assembly::steering_name(game, ship), ship.steering_port().is_some());
    let is_on = ship.uses_docked_thrusters();
    offer(Action::DockedThrusters, "Their thrusters", if is_on { "on" } else { "off" }, is_on);
    layout.side_panel(&panel);
}
