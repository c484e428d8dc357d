//! The list of the fleet: what each wingman is doing, and the orders that can be given.

use periapse_game::CraftId;

use super::{Column, Control, End, Layout, Panel};
use crate::context::DrawContext;
use crate::{Action, format, wingmen};

/// The most wingmen that are listed at once.
const MOST_LISTED: usize = 4;

/// It shows in a fight, and otherwise once a wingman has been `chosen` or given an order.
pub(super) fn draw(layout: &mut Layout<'_>, context: &DrawContext<'_>, chosen: Option<CraftId>) {
    let (game, palette, all) = (context.game, context.theme.palette, wingmen::all(context.game));
    let is_fight = game.fleet().any(|craft| context.is_hostile(craft.object()));
    let is_wanted = |craft: &periapse_game::Craft<'_>| {
        is_fight && craft.armed().is_some() || craft.duty().is_some() || Some(craft.id()) == chosen
    };
    if !all.iter().any(is_wanted) || context.status.is_watching() {
        return;
    }
    let addressed = wingmen::addressed(game, chosen);
    let to = if let [one] = addressed[..] { one.name() } else { "all" };
    let mut panel = Panel::new(context.theme, &format!("Fleet · {to}"));
    // The buttons come first, so that they stay where they are when a ship is lost.
    let holds_fire = addressed.iter().all(|craft| craft.holds_fire());
    let labelled =
        |action: Action, word: &str| (format!("{} {word}", context.keys.of(action)), Control::Key(action));
    for row in [
        [labelled(Action::Attack, "attack"), labelled(Action::Escort, "escort")],
        [labelled(Action::HoldPosition, "hold here"), labelled(Action::Return, "go dock")],
        [
            labelled(Action::HoldFire, if holds_fire { "open fire" } else { "hold fire" }),
            labelled(Action::NextWingman, "choose"),
        ],
    ] {
        panel.buttons(&row.each_ref().map(|(label, control)| (&**label, *control)));
    }
    let place = all.iter().position(|craft| Some(craft.id()) == chosen).unwrap_or(0);
    for craft in all.iter().skip((place + 1).saturating_sub(MOST_LISTED)).take(MOST_LISTED) {
        let is_chosen = Some(craft.id()) == chosen;
        let name = format!("{}{}", if is_chosen { "▷ " } else { "" }, craft.name());
        let doing = wingmen::doing(game, *craft) + if craft.holds_fire() { " ✗" } else { "" };
        let (hull, color) = (
            format::percent(craft.hp() / craft.class().hp),
            if is_chosen { palette.target } else { palette.text },
        );
        panel.table_row(&name, [0.8, 1.0], [doing, hull], color, Some(Control::Wingman(craft.id())));
    }
    layout.panel(Column::Right, End::Top, &panel);
}
