//! Moving the camera at the player's word: panning, zooming, and choosing what to follow.

use glam::DVec2;
use periapse_game::{Craft, Game, Object};

use super::View;
use super::first_look::first_look;
use crate::vessel::{Extent, leads};

/// How fast held keys move the camera, in screen heights a real second.
const PAN_RATE: f64 = 0.9;
/// How many times held keys magnify the view in a real second.
const ZOOM_RATE: f64 = 12.0;
/// A body that is to be followed fills no more of the view than this, and no less than the second.
const FOLLOWED_SHARE: [f64; 2] = [0.6, 0.04];

impl View {
    /// Moves the camera as held keys or a stick ask. `pan` has y up, and it and `zoom` run from -1 to 1.
    pub fn move_camera(&mut self, pan: DVec2, zoom: f64, real_seconds: f64) {
        if pan != DVec2::ZERO {
            let pixels = PAN_RATE * self.last.viewport.area.size().y * real_seconds;
            self.camera_mut().drag(DVec2::new(-pan.x, pan.y) * pixels);
        }
        if zoom != 0.0 {
            self.magnify(ZOOM_RATE.powf(zoom * real_seconds), None);
        }
    }

    /// Zooms the radar if the pointer is on it, and otherwise the main view.
    pub(super) fn magnify(&mut self, factor: f64, pivot: Option<DVec2>) {
        if self.is_on_radar() { self.radar.magnify(factor) } else { self.camera_mut().magnify(factor, pivot) }
    }

    pub(super) fn is_on_radar(&self) -> bool {
        self.radar.area.zip(self.pointer.at).is_some_and(|(area, at)| area.contains(at))
    }

    /// Follows a body. A view from close by is resized to suit it; one of whole orbits is left as it is.
    pub(super) fn look_at(&mut self, game: &Game, body: Object<'_>) {
        let radius = Extent::of(body).radius;
        let followed = self.camera.followed().and_then(|id| game.object(id));
        let before = followed.map_or(radius, |followed| Extent::of(followed).radius);
        let span = self.camera.zoom.span();
        if span < 2.0 * before.max(radius) / FOLLOWED_SHARE[1] && body.round().is_none() {
            let [least, most] = FOLLOWED_SHARE.map(|share| 2.0 * radius / share);
            self.camera.zoom.ease_to(span.clamp(least, most));
        }
        self.camera.follow(body.id());
        self.map.camera.follow(body.id());
    }

    /// A mission ends on a view of where it got to, wherever the player was looking.
    pub(super) fn show_arrival(&mut self, game: &Game) {
        if let Some(ship) =
            self.craft(game).filter(|_| !game.scenario().view.fixed && !game.scenario().view.steady)
        {
            self.map.is_open = false;
            self.camera.follow(ship.into());
            self.camera.is_directed = true;
        }
    }

    pub(super) fn follow_subject(&mut self, game: &Game) {
        self.follow_or_refuse(game, self.subject(game));
    }

    /// Follows the subject, and gives up the player's own zoom.
    pub(super) fn go_home(&mut self, game: &Game) {
        self.follow_subject(game);
        if self.map.is_open {
            self.map.wants_fit = true;
        } else if self.craft(game).is_some() {
            self.camera.is_directed = true;
        } else {
            self.camera.zoom.ease_to(first_look(game).1);
        }
    }

    /// Follows the nearest station, or failing that the target.
    pub(super) fn follow_station(&mut self, game: &Game) {
        let here = self.subject(game).map_or(self.last.viewport.centre, |subject| subject.motion().position);
        let stations = leads(game).filter(|craft| craft.class().station).map(Craft::object);
        let distance = |station: &Object<'_>| station.motion().position.distance(here);
        let nearest = stations.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.follow_or_refuse(game, nearest.or_else(|| game.object(self.target(game)?.object)));
    }

    fn follow_or_refuse(&mut self, game: &Game, body: Option<Object<'_>>) {
        match body {
            Some(body) => self.look_at(game, body),
            None => self.refuse("There is nothing to follow"),
        }
    }
}
