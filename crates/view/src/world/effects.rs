//! Brief flashes where something happened.

use glam::DVec2;
use periapse_canvas::Align;
use periapse_game::{CraftId, Event, EventKind, Game, ObjectId, seconds_in};

use super::{Painter, Rank};
use crate::context::DrawContext;
use crate::lookup::{name_of, newest_debris, newest_wreck};
use crate::symbols;

/// How long a flash lasts, in real seconds.
const LIFETIME: f64 = 0.8;
/// The most at once. The oldest give way.
const MOST_FLASHES: usize = 48;

#[derive(Clone, Copy)]
enum Look {
    Impact,
    /// One of the player's shots struck.
    Hit,
    Deflection,
    Latch,
    /// A stage came away.
    Parting,
    /// A craft was destroyed, or lost a life.
    Blast(Option<CraftId>),
    /// A missile was shot down.
    Burst,
    /// A storm's rock of that radius was broken, for so many points.
    Score(f64, u32),
}

impl Look {
    /// In real seconds.
    fn lifetime(self) -> f64 {
        if matches!(self, Self::Blast(_)) { 3.0 * LIFETIME } else { LIFETIME }
    }
}

struct Flash {
    look: Look,
    /// The flash rides with this body, since in orbit the place itself is soon far behind. A storm's stays put.
    on: Option<ObjectId>,
    offset: DVec2,
    born: f64,
}

#[derive(Default)]
pub(crate) struct Effects(Vec<Flash>);

impl Effects {
    /// `age` is the view's, in real seconds.
    pub(crate) fn observe(&mut self, game: &Game, event: &Event, age: f64) {
        let since = seconds_in(game.tick().saturating_sub(event.tick));
        let (look, point) = match event.kind {
            EventKind::Impact { .. } | EventKind::Hit { .. } if game.storm().is_some() => return,
            EventKind::Impact { point, .. } | EventKind::Split { point, .. } => (Look::Impact, Some(point)),
            EventKind::Hit { shooter, point, .. } if game.player() == Some(shooter) => {
                (Look::Hit, Some(point))
            }
            EventKind::Intercepted { point, .. } => (Look::Burst, Some(point)),
            EventKind::Scored { points, point, radius, .. } => {
                return self.add(Flash {
                    look: Look::Score(radius, points),
                    on: None,
                    offset: point,
                    born: age,
                });
            }
            EventKind::LifeLost { point, .. } => {
                return self.add(Flash { look: Look::Blast(None), on: None, offset: point, born: age });
            }
            EventKind::Destroyed { craft, .. } if since < 1.0 && game.storm().is_none() => {
                return blast(game, craft, age).into_iter().for_each(|flash| self.add(flash));
            }
            EventKind::Deflected { point, .. } => (Look::Deflection, Some(point)),
            EventKind::Docked { .. } | EventKind::Undocked { .. } | EventKind::Returned { .. } => {
                (Look::Latch, None)
            }
            EventKind::Staged { craft, ref dropped, .. } if since < 1.0 => {
                return dropped
                    .iter()
                    .filter_map(|&stage| parting(game, craft, stage, age))
                    .for_each(|flash| self.add(flash));
            }
            _ => return,
        };
        let mut bodies = event.kind.objects();
        if matches!(look, Look::Hit) {
            bodies.reverse();
        }
        let Some(body) = bodies.into_iter().find_map(|id| game.object(id)).filter(|_| since < 1.0) else {
            return;
        };
        let then = body.motion().position - body.motion().velocity * since;
        let port = || Some(game.port(body.craft()?.mooring()?.own)?.position() - body.motion().position);
        let offset = point.map(|point| point - then).or_else(port).unwrap_or_default();
        if matches!(look, Look::Hit) {
            self.0.retain(|flash| !(matches!(flash.look, Look::Hit) && flash.on == Some(body.id())));
        }
        self.add(Flash { look, on: Some(body.id()), offset, born: age });
    }

    fn add(&mut self, flash: Flash) {
        if self.0.len() == MOST_FLASHES {
            self.0.remove(0);
        }
        self.0.push(flash);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn draw(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        self.0.retain(|flash| context.age - flash.born < flash.look.lifetime());
        let theme = painter.theme;
        for flash in &self.0 {
            let carrier = |id| Some(context.motion(context.game.object(id)?).position);
            let Some(origin) = flash.on.map_or(Some(DVec2::ZERO), carrier) else { continue };
            let at = painter.viewport.point(origin + flash.offset);
            let left = 1.0 - (context.age - flash.born) / flash.look.lifetime();
            let spread = painter.units(6.0 + 24.0 * (1.0 - left * left));
            let pen = |color| theme.pen(color).fade(left);
            match flash.look {
                Look::Impact => {
                    symbols::rays(painter.canvas, at, [0.55 * spread, spread], 10, pen(theme.palette.flame))
                }
                Look::Hit => {
                    let reach = [7.0, 15.0].map(|units| painter.units(units));
                    symbols::rays(painter.canvas, at, reach, 4, pen(theme.palette.text).widen(1.8));
                    painter.labels.add(Rank::Mark, at, reach[1], "HIT", theme.palette.text.fade(left));
                }
                Look::Deflection => {
                    let (radius, outward) = (
                        painter.viewport.pixels(flash.offset.length()),
                        painter.viewport.direction(flash.offset),
                    );
                    let centre = painter.viewport.point(origin);
                    let half = (2.0 * spread / radius).min(0.6);
                    painter.canvas.arc(
                        centre,
                        radius,
                        outward.to_angle() - half,
                        2.0 * half,
                        pen(theme.palette.accent).widen(2.0),
                    );
                }
                Look::Parting => {
                    symbols::rays(painter.canvas, at, [0.5 * spread, spread], 12, pen(theme.palette.text))
                }
                Look::Blast(craft) => {
                    let reach = painter.units(75.0) * (1.0 - left.powi(4));
                    painter.canvas.circle(at, reach, pen(theme.palette.text).fade(left).widen(2.2));
                    painter.canvas.circle(at, 0.6 * reach, pen(theme.palette.flame).widen(1.5));
                    symbols::rays(
                        painter.canvas,
                        at,
                        [0.35 * reach, 0.85 * reach],
                        14,
                        pen(theme.palette.flame),
                    );
                    symbols::rays(
                        painter.canvas,
                        at,
                        [0.1 * reach, 0.45 * reach],
                        9,
                        pen(theme.palette.caution),
                    );
                    if let Some(craft) = craft.filter(|&craft| context.game.player() != Some(craft)) {
                        let text = format!("{} destroyed", name_of(context.game, craft));
                        painter.labels.add(
                            Rank::Warning,
                            at,
                            painter.units(45.0),
                            text,
                            theme.palette.flame.fade(2.0 * left),
                        );
                    }
                }
                Look::Burst => {
                    painter.canvas.circle(at, 0.6 * spread, pen(theme.palette.good));
                    symbols::rays(
                        painter.canvas,
                        at,
                        [0.3 * spread, 0.8 * spread],
                        6,
                        pen(theme.palette.flame),
                    );
                }
                Look::Score(radius, points) => {
                    let reach = painter.viewport.pixels(radius) * (1.8 - left * left);
                    symbols::rays(painter.canvas, at, [0.7 * reach, reach], 11, pen(theme.palette.flame));
                    let style = theme.text(9.0, theme.palette.text.fade(left)).aligned(Align::Centre);
                    painter.canvas.text(at - DVec2::Y * (spread / 2.0), &points.to_string(), style);
                }
                Look::Latch => painter.canvas.circle(at, spread, pen(theme.palette.good).widen(1.5)),
            }
        }
    }
}

/// A flash on the side of a dropped stage that faces what goes on.
fn parting(game: &Game, craft: CraftId, stage: CraftId, age: f64) -> Option<Flash> {
    let stage = game.object(stage)?;
    let towards = game.craft(craft)?.assembly().motion.position - stage.motion().position;
    let offset = towards.clamp_length_max(0.8 * stage.radius());
    Some(Flash { look: Look::Parting, on: Some(stage.id()), offset, born: age })
}

/// A flash in the middle of the wreck that a craft has just left.
fn blast(game: &Game, craft: CraftId, age: f64) -> Option<Flash> {
    let piece = *newest_debris(game).first()?;
    let offset = newest_wreck(game)?.position - piece.motion().position;
    Some(Flash { look: Look::Blast(Some(craft)), on: Some(piece.id()), offset, born: age })
}
