//! The tables under the map: the ways to intercept the target, and the routes with gravity assists.

use periapse_game::seconds_in;
use periapse_orbits::Route;

use super::{Column, Control, End, Layout, MapControl, Panel, porkchop};
use crate::context::DrawContext;
use crate::format;
use crate::lookup::name_of;
use crate::map::{Intercept, Map, Offer, Routes, Sheet};

/// Where the columns of each table end, as shares of its width.
const INTERCEPT_COLUMNS: [f64; 4] = [0.42, 0.61, 0.81, 1.0];
const ROUTE_COLUMNS: [f64; 3] = [0.58, 0.79, 1.0];
const CLOSE: (&str, Control) = ("Close", Control::Map(MapControl::CloseSheet));

pub(super) fn draw(layout: &mut Layout<'_>, context: &DrawContext<'_>, map: &Map) {
    let Some(sheet) = &map.computer.sheet else { return };
    layout.skip(Column::Middle, End::Bottom, 10.0);
    match sheet {
        Sheet::Intercept(intercept) => {
            let room = layout.panel(Column::Middle, End::Bottom, &intercepts(context, map, intercept));
            room.into_iter().for_each(|room| porkchop::draw(layout, context, intercept, room));
        }
        Sheet::Routes(offered) => _ = layout.panel(Column::Middle, End::Bottom, &routes(context, offered)),
    }
}

fn marked(name: &str, is_chosen: bool) -> String {
    format!("{name}{}", if is_chosen { " ◁" } else { "" })
}

fn intercepts(context: &DrawContext<'_>, map: &Map, intercept: &Intercept) -> Panel {
    let palette = context.theme.palette;
    let mut panel = Panel::new(context.theme, "Intercept");
    panel.table_row(
        "",
        INTERCEPT_COLUMNS,
        ["Leave in", "Burn", "Flight", "To stop"].map(String::from),
        palette.dim,
        None,
    );
    for (index, offer) in intercept.offers.iter().enumerate() {
        let color = match offer.burn {
            Some(Ok(_)) if index == intercept.chosen => palette.plan,
            Some(Ok(_)) => palette.accent,
            _ => palette.dim,
        };
        let (name, control) =
            (marked(offer.name, index == intercept.chosen), Control::Map(MapControl::Choose(index)));
        panel.table_row(&name, INTERCEPT_COLUMNS, figures(context, offer), color, Some(control));
    }
    // The plot comes last but for the buttons, and the panel grows upwards, so nothing moves from under the pointer.
    if map.shows_plot {
        panel.rule();
        panel.space(porkchop::HEIGHT);
    }
    let plot = if map.shows_plot { "Hide the plot" } else { "Plot every window" };
    panel.buttons(&[(plot, Control::Map(MapControl::TogglePlot)), CLOSE]);
    panel
}

/// The time and the cost are those of the burn itself, never the estimate's.
fn figures(context: &DrawContext<'_>, offer: &Offer) -> [String; 4] {
    let said = |word: &str| [word, "", "", ""].map(String::from);
    match &offer.burn {
        None => said("not yet"),
        Some(Err(_)) => said("no burn"),
        Some(Ok(burn)) => [
            context.countdown(burn.tick),
            format::speed(burn.delta_v()),
            format::duration(seconds_in(offer.window.arrival.saturating_sub(burn.tick))),
            format::speed(offer.window.arrival_delta_v),
        ],
    }
}

fn routes(context: &DrawContext<'_>, offered: &Routes) -> Panel {
    let (palette, route) = (context.theme.palette, offered.route());
    let mut panel = Panel::new(context.theme, "Gravity assists");
    // What is chosen comes first, so that the table stays where it is when that has more or fewer rows.
    itinerary(&mut panel, context, route);
    panel.rule();
    panel.table_row(
        "By way of",
        ROUTE_COLUMNS,
        ["Leave in", "Flight", "In all"].map(String::from),
        palette.dim,
        None,
    );
    for (index, route) in offered.routes.iter().enumerate() {
        let passed: Vec<_> =
            route.legs[..route.legs.len() - 1].iter().map(|leg| name_of(context.game, leg.to)).collect();
        let name = if passed.is_empty() { "Direct".into() } else { passed.join(", ") };
        let flight = format::duration(seconds_in(route.arrival() - route.departure));
        let cells = [context.countdown(route.departure), flight, format::speed(route.delta_v())];
        let color = if index == offered.chosen { palette.plan } else { palette.accent };
        let control = Control::Map(MapControl::Choose(index));
        panel.table_row(&marked(&name, index == offered.chosen), ROUTE_COLUMNS, cells, color, Some(control));
    }
    panel.buttons(&[("Fly the route", Control::Map(MapControl::FlyRoute)), CLOSE]);
    panel
}

fn itinerary(panel: &mut Panel, context: &DrawContext<'_>, route: &Route) {
    let palette = context.theme.palette;
    panel.table_row("", ROUTE_COLUMNS, ["In", "Height", "Burn"].map(String::from), palette.dim, None);
    let leaving = [context.countdown(route.departure), String::new(), format::speed(route.departure_delta_v)];
    panel.table_row("Leave", ROUTE_COLUMNS, leaving, palette.text, None);
    for (index, leg) in route.legs.iter().enumerate() {
        let name = name_of(context.game, leg.to);
        let what =
            if index + 1 < route.legs.len() { format!("Pass {name}") } else { format!("Capture at {name}") };
        let height = format::distance(leg.periapsis - context.game.world().celestial(leg.to).radius);
        let cells = [context.countdown(leg.arrival), height, format::speed(leg.delta_v)];
        panel.table_row(&what, ROUTE_COLUMNS, cells, palette.text, None);
    }
    if context.ship.is_some_and(|ship| ship.delta_v() < route.delta_v()) {
        panel.note("The tanks do not hold enough for it.", palette.danger);
    }
}
