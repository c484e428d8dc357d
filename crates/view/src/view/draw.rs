//! One frame: the world, then the instruments over it, then labels in what room is left.

use glam::{DVec2, dvec2};
use periapse_canvas::{Canvas, Dash, Rect};
use periapse_game::{Craft, Game, ObjectId};
use periapse_orbits::State;

use super::View;
use crate::assembly::is_berthed;
use crate::context::DrawContext;
use crate::forecast::{PathQuery, Rigging};
use crate::frame::Axes;
use crate::hud::{Arrangement, Hud, Layout, Placed, help};
use crate::lookup::player_ship;
use crate::viewport::Viewport;
use crate::world::{
    Cover, Labels, Painter, Scenery, celestials, craft, diagnostics, ghosts, goals, lagrange, markers, path,
    ports, route, sites, sky, storm, touchdown, waypoints,
};
use crate::{Status, Theme, overflight};

/// How much of the world shows behind the help page.
const BEHIND_HELP: f64 = 0.35;

impl View {
    /// Adds the picture of `game` to `canvas`, and moves the view's own animations on by `status.elapsed`.
    pub fn draw(&mut self, canvas: &mut Canvas, game: &Game, status: &Status<'_>) {
        // The theme shrinks no further, so below this nothing would fit.
        if canvas.size().x < 200.0 || canvas.size().y < 150.0 {
            return;
        }
        self.age += status.elapsed;
        self.messages.expire(self.age);
        self.follow_change_of_ship(game, status);
        self.collect_planning(game, status.elapsed);
        self.par.advance(game, status.elapsed == 0.0);
        if self.map.computer.plan.drop_missed(game.tick()) {
            self.refuse("The plan was dropped: its first burn went by without being flown");
        }

        // Lent to the frame, so that the rest of the view can change while the frame reads them.
        let keys = std::mem::take(&mut self.keys);
        let mut atlas = std::mem::take(&mut self.atlas);
        atlas.refresh(game);
        let frame = self.frame(game);
        let context = DrawContext {
            game,
            status,
            keys: &keys,
            atlas: &atlas,
            theme: self.style.theme(canvas.size()),
            age: self.age,
            ship: player_ship(game),
            subject: self.subject(game),
            target: self.target(game),
            frame,
            is_map: self.map.is_open,
            overflight: None,
            site: player_ship(game).and_then(Craft::site).filter(|_| self.picked.is_none()),
            axes: frame.axes_in(game, status.fraction).unwrap_or(Axes::level(State::default())),
        };
        self.draw_frame(canvas, &context);
        self.keys = keys;
        self.atlas = atlas;
    }

    /// The camera goes with the player to another ship, and back to one that a rewind has restored.
    fn follow_change_of_ship(&mut self, game: &Game, status: &Status<'_>) {
        let ship = self.craft(game);
        let previous = std::mem::replace(&mut self.last.ship, ship);
        if let Some(ship) = ship.and_then(|id| game.object(id)).filter(|_| previous != ship) {
            self.map.computer.plan.take();
            self.map.computer.close_sheet();
            self.messages.has_moved_on = true;
            self.look_at(game, ship);
        }
        self.last.is_playback = status.playback.is_some();
        if ship.is_some() && !self.last.is_playback {
            self.picked = None;
        }
    }

    fn draw_frame(&mut self, canvas: &mut Canvas, context: &DrawContext<'_>) {
        let (game, theme) = (context.game, context.theme);
        let query = self.query(context);
        self.forecaster.advance(game, query.clone(), self.age, context.status.elapsed == 0.0);
        let context =
            &DrawContext { overflight: overflight::of(context, self.forecaster.forecast()), ..*context };
        if self.map.is_open && self.forecaster.has_answered(query.as_ref()) {
            self.map.fit(context, self.forecaster.forecast());
        }
        self.trails.record(game, self.flight_frame(game));
        let draft = self.hud(context).draft(canvas.bounds());
        let is_fixed = game.scenario().view.fixed;
        if self.map.is_open || context.status.backdrop || is_fixed {
            self.director.stand_by(context);
        } else {
            self.director.direct(&mut self.camera, context, self.forecaster.forecast(), draft.stage);
        }
        let viewport = self.viewport(context, canvas.bounds());
        self.last.viewport = viewport;
        let scenery = Scenery::new(context, viewport);
        // The map's controls must stay under the pointer.
        if is_fixed || self.map.is_open && self.map.computer.sheet.is_some() {
            self.arrangement = Arrangement::default();
        } else {
            self.arrangement.revise(&draft, &scenery, self.age, context.status.elapsed == 0.0);
        }

        let mut labels = Labels::default();
        let mut picks = std::mem::take(&mut self.last.picks);
        picks.clear();
        let mut painter = Painter { canvas, viewport, theme, labels: &mut labels, picks: &mut picks };
        self.draw_world(&mut painter, context);
        self.last.placed = Placed::default();
        if self.toggles.help && !context.status.backdrop {
            painter.canvas.fade(BEHIND_HELP);
            help::draw(painter.canvas, &theme, context.keys);
            self.last.placed.areas.push(painter.canvas.bounds());
        } else if !context.status.backdrop {
            self.draw_aids(&mut painter, context);
            self.last.placed = self.draw_instruments(painter.canvas, context);
            if !is_fixed {
                markers::edge_arrows(&mut painter, context, &self.last.placed.areas);
            }
            labels.draw(canvas, &theme, &self.last.placed.areas, |area| scenery.is_under(area));
        }
        self.last.picks = picks;
    }

    fn query(&self, context: &DrawContext<'_>) -> Option<PathQuery> {
        let subject = context.subject.filter(|subject| subject.resting_on().is_none())?;
        let assembly = subject.craft().map(Craft::stack).unwrap_or_default();
        let is_apart =
            |id: &ObjectId| *id != subject.id() && id.craft().is_none_or(|craft| !assembly.contains(&craft));
        let target = context.target.map(|target| target.object).filter(is_apart);
        let is_wanted = context.game.scenario().rules.wrap.is_none() && !context.status.backdrop;
        let draft = self.map.computer.plan.draft().map(<[_]>::to_vec);
        let revolutions = if self.map.is_open { self.map.revolutions } else { 1.0 };
        let rigging = subject.craft().map(Rigging::of).unwrap_or_default();
        is_wanted.then(|| PathQuery {
            subject: subject.id(),
            target,
            draft,
            revolutions,
            rigging,
            is_far: self.map.is_open,
        })
    }

    fn viewport(&mut self, context: &DrawContext<'_>, area: Rect) -> Viewport {
        let scenario = context.game.scenario();
        if self.map.is_open {
            let lean = self.map.lean(context);
            return self.map.camera.advance(context, area, lean);
        }
        if !scenario.view.fixed {
            return self.camera.advance(context, area, DVec2::ZERO);
        }
        let whole_field = scenario.rules.wrap.map(|field| (field / area.size()).max_element());
        let metres_per_pixel = whole_field.unwrap_or(self.camera.zoom.span() / area.size().y);
        Viewport { metres_per_pixel, area, ..Viewport::default() }
    }

    fn draw_world(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        let (viewport, cover) = (painter.viewport, Cover::new(painter, context));
        let passing = context.axes.velocity_of(State::new(viewport.centre, self.camera().velocity(context)));
        if context.pace() > 0.0 {
            self.stars.drift(viewport.direction(passing), context.status.elapsed);
        }
        self.stars.draw(painter, &cover);
        if let Some(field) = context.game.scenario().rules.wrap {
            return self.draw_wrapped(painter, context, field);
        }
        if !context.status.backdrop && !self.map.is_open {
            sky::grid(painter, context, passing.length() * context.pace(), &cover);
        }
        celestials::draw(painter, context);
        self.trails.draw(painter, context);
        self.draw_bodies(painter, context);
    }

    fn draw_bodies(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        self.rocks.draw(painter, context, f64::INFINITY);
        craft::draw(painter, context);
        storm::draw(painter, context);
        self.effects.draw(painter, context);
    }

    /// A field whose edges wrap: what hangs over one edge shows at the other too.
    fn draw_wrapped(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>, field: DVec2) {
        let Painter { viewport, theme, .. } = *painter;
        let area = Rect::around(viewport.point(DVec2::ZERO), field / viewport.metres_per_pixel);
        edge_of_field(painter.canvas, &theme, area);
        celestials::draw(painter, context);
        painter.canvas.clipped(area, |canvas| {
            for (x, y) in [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| (x, y))) {
                let viewport = Viewport { centre: viewport.centre + field * dvec2(x, y), ..viewport };
                let labels = &mut Labels::default();
                self.draw_bodies(
                    &mut Painter { canvas, viewport, theme, labels, picks: painter.picks },
                    context,
                );
            }
        });
    }

    /// What is drawn in the world but is not of it.
    fn draw_aids(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        ports::draw(painter, context, self.toggles.ports || self.toggles.diagnostics);
        if self.toggles.path || self.map.is_open {
            self.draw_path(painter, context);
        }
        if self.map.is_open {
            lagrange::draw(painter, context);
            self.map.route(context).into_iter().for_each(|shown| route::draw(painter, context, shown));
        }
        if self.toggles.diagnostics {
            diagnostics::draw(
                painter,
                context,
                &self.rocks,
                self.camera().followed().and_then(|id| context.game.object(id)),
            );
        }
        goals::draw(painter, context);
        ghosts::draw(painter, context);
        if context.game.scenario().rules.wrap.is_some() {
            return;
        }
        sites::draw(painter, context);
        markers::bracket(painter, context);
        markers::collision(painter, context);
        let is_steered = |ship: Craft<'_>| ship.steering_port().is_some() || !is_berthed(context.game, ship);
        if let Some(ship) = context.ship.filter(|&ship| !self.map.is_open && is_steered(ship)) {
            let burn = self.forecaster.forecast().and_then(|forecast| forecast.path.burns().first());
            markers::compass(painter, context, ship, burn.map(|burn| burn.direction));
            markers::lead(painter, context, ship);
        }
        if let Some(pointer) = self.pointer.hovering() {
            markers::hover(painter, pointer);
        }
    }

    fn draw_path(&mut self, painter: &mut Painter<'_>, context: &DrawContext<'_>) {
        let Some(forecast) = self.forecaster.forecast() else { return };
        path::line(painter, context, forecast);
        if self.map.is_open {
            path::target_line(painter, context, forecast);
        }
        waypoints::draw(painter, context, forecast);
        touchdown::draw(painter, context, forecast);
        let planning = context.ship.filter(|_| self.map.is_open && !self.last.is_playback);
        let selected =
            planning.and_then(|ship| self.map.computer.plan.selected(ship)).map(|(index, _)| index);
        let burns = context.ship.map_or(Vec::new(), |ship| self.map.computer.plan.burns(ship));
        self.map.handles.draw(
            painter,
            context,
            forecast,
            (&burns, selected),
            planning.and(self.pointer.hovering()),
        );
    }

    fn draw_instruments(&mut self, canvas: &mut Canvas, context: &DrawContext<'_>) -> Placed {
        let mut layout = Layout::new(canvas, context.theme, self.pointer.at);
        let mut radar = std::mem::take(&mut self.radar);
        self.hud(context).draw(&mut layout, &mut radar, self.arrangement);
        self.radar = radar;
        layout.placed
    }

    fn hud<'a>(&'a self, context: &'a DrawContext<'a>) -> Hud<'a> {
        Hud {
            context,
            viewport: self.last.viewport,
            is_wide: self.director.is_wide,
            toggles: self.toggles,
            followed: self.camera().followed(),
            forecast: self.forecaster.forecast(),
            messages: &self.messages,
            par: &self.par,
            error: self.error.as_deref(),
            map: Some(&self.map).filter(|map| map.is_open),
        }
    }
}

fn edge_of_field(canvas: &mut Canvas, theme: &Theme, area: Rect) {
    let corners = area.grow(-1.0).corners();
    let dash = Dash::new(6.0 * theme.unit, 6.0 * theme.unit);
    canvas.dashed_polyline(corners.into_iter().chain([corners[0]]), dash, theme.pen(theme.palette.faint));
}
