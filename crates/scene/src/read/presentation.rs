//! The keys that change how a scene looks, and not how it moves.

use std::sync::Arc;

use periapse_game::limits::{MAX_FEATURES, Range};
use periapse_game::{Appearance, Presentation, Ring, Site};

use super::art::{ART, read_art};
use super::kinds::{ANGLE, DISTANCE, FRACTION, TIME, number};
use crate::quantity::Dimension;
use crate::toml_file::{Form, Key, Kind, Result, Table};

pub(super) const VIEW: Form = Form {
    name: "view",
    keys: &[&[
        Key::optional("span", DISTANCE, "From the bottom of the main view to its top."),
        Key::optional("radar_span", DISTANCE, "The same for the long-range panel."),
        Key::optional(
            "warp",
            number(Dimension::Ratio, Range::WARP),
            "The time warp to start at. 1 by default.",
        ),
        Key::optional(
            "follow",
            Kind::Name,
            "The body that the camera follows. The player's craft by default.",
        ),
        Key::optional("target", Kind::Name, "The body that starts selected."),
        Key::optional("site", Kind::Name, "A site of `target` that starts selected."),
        Key::optional("trails", TIME, "How long a trail named bodies leave."),
        Key::optional(
            "rotating",
            Kind::List(&Kind::Name, 2),
            "Two celestials: the view turns with the pair.",
        ),
        Key::optional("totals", Kind::Flag, "Shows total momentum and energy. false by default."),
        Key::optional("ports", Kind::Flag, "Ports and corridors start shown. false by default."),
        Key::optional("fixed", Kind::Flag, "The camera stays on the origin, at one zoom. false by default."),
        Key::optional(
            "steady",
            Kind::Flag,
            "The camera keeps to `span`, and looks ahead to the goal. false by default.",
        ),
        Key::optional("hint", Kind::Text, "A line on what to do or to look for."),
    ]],
};

pub(super) fn read_view(table: &Table) -> Result<Presentation> {
    let mut view = Presentation::default();
    view.span = table.get("span")?;
    view.radar_span = table.get("radar_span")?;
    view.warp = table.get("warp")?;
    view.follow = table.get("follow")?;
    view.target = table.get("target")?;
    view.site = table.get("site")?;
    view.trails = table.get("trails")?;
    view.hint = table.get("hint")?;
    table.set("totals", &mut view.totals)?;
    table.set("ports", &mut view.ports)?;
    table.set("steady", &mut view.steady)?;
    table.set("fixed", &mut view.fixed)?;
    if let Some(pair) = table.get::<Vec<String>>("rotating")? {
        view.rotating = Some(pair.try_into().map_err(|_| table.fault_at("rotating", "expected two names"))?);
    }
    Ok(view)
}

pub(super) const APPEARANCE: &[Key] = &[
    Key::optional("colour", Kind::Colour, "Of its outline."),
    Key::optional("art", Kind::Table(&ART), "The picture on its disc. By default one is made from the seed."),
    Key::optional(
        "ring",
        Kind::List(&Kind::Table(&RING), MAX_FEATURES),
        "Bands drawn round it. They are not solid.",
    ),
    Key::optional("site", Kind::List(&Kind::Table(&SITE), MAX_FEATURES), "Marked stretches of its surface."),
];

const RING: Form = Form {
    name: "ring",
    keys: &[&[
        Key::optional("name", Kind::Name, "What the screen calls it."),
        Key::required("inner", DISTANCE, "The radius of its inner edge."),
        Key::required("outer", DISTANCE, "The radius of its outer edge."),
        Key::optional("brightness", FRACTION, "0.5 by default."),
    ]],
};

const SITE: Form = Form {
    name: "site",
    keys: &[&[
        Key::required("name", Kind::Name, "What the screen calls it."),
        Key::required("angle_deg", ANGLE, "Its polar angle when the celestial's heading is 0."),
        Key::optional("width", DISTANCE, "Along the surface. 100 m by default."),
    ]],
};

/// Replaces whatever the table has a key for.
pub(super) fn read_appearance(celestial: &Table, appearance: &mut Appearance) -> Result<()> {
    celestial.set("colour", &mut appearance.colour)?;
    celestial.set_table("art", &mut appearance.art, |art| read_art(art).map(Arc::new))?;
    if celestial.has("ring") {
        appearance.rings = celestial.tables("ring", read_ring)?;
    }
    appearance.sites = celestial.tables("site", read_site)?;
    Ok(())
}

fn read_site(table: &Table) -> Result<Site> {
    let mut site = Site::new(table.need::<String>("name")?, table.need("angle_deg")?);
    table.set("width", &mut site.width)?;
    Ok(site)
}

fn read_ring(table: &Table) -> Result<Ring> {
    let mut ring = Ring::new(table.need("inner")?, table.need("outer")?);
    if ring.outer < ring.inner {
        return Err(table.fault_at("outer", "it is less than `inner`"));
    }
    ring.name = table.get("name")?;
    table.set("brightness", &mut ring.brightness)?;
    Ok(ring)
}
