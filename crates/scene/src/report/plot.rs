//! The paths of named bodies, as SVG.

use glam::DVec2;
use periapse_game::{Craft, CraftId, Game, Kind, Object, ObjectId, Tick, ticks_in};

use super::columns::short;
use crate::diagnostic::printable;
use crate::quantity::Dimension;

/// The side of the square that paths are drawn in, the margin round it, and the legend's width, px.
const SIDE: f64 = 720.0;
const MARGIN: f64 = 48.0;
const LEGEND_WIDTH: f64 = 220.0;
const LINE_HEIGHT: f64 = 20.0;
/// As many as the legend has room for. Craft come first, then celestials, then rocks.
const MAX_TRACKS: usize = 36;
/// Most characters of a name in the legend.
const MAX_LABEL: usize = 22;
/// Samples of a run: at least so many of each body, and at most so many in all.
const LEAST_SAMPLES: Tick = 1000;
const MOST_POINTS: Tick = 400_000;
/// The angle about the centre that a body may sweep between samples, radians.
const SAMPLE_ANGLE: f64 = 0.05;
const COLOURS: [&str; 6] = ["#56b4e9", "#e69f00", "#2fd1a3", "#f0e442", "#cc79a7", "#ff7a45"];
/// Tracks that share a colour differ by their dashes.
const DASHES: [&str; 6] = ["none", "8 4", "2 4", "12 4 2 4", "4 8", "16 8"];

#[derive(Clone)]
struct Track {
    id: ObjectId,
    name: String,
    /// Of a celestial, m.
    disc: Option<f64>,
    /// How many samples were taken before the body came.
    first_sample: usize,
    /// One for each sample from then on, until the body is gone.
    points: Vec<DVec2>,
}

/// Gathers paths during a run. They are drawn relative to the heaviest celestial that the first craft has had as
/// its primary, since in the scene's own frame a moon's motion would smear out an orbit round it.
pub struct Plot {
    title: String,
    /// With its mass.
    centre: Option<(ObjectId, f64)>,
    /// Those that are drawn, then any other celestial, which may yet become the centre.
    tracks: Vec<Track>,
    /// The least and the greatest gap between samples.
    gaps: [Tick; 2],
    samples: usize,
    /// The newest craft so far. Any with a later handle has been spawned since.
    last_craft: Option<CraftId>,
}

impl Plot {
    /// For a run of so many ticks from the game's present state.
    pub fn new(game: &Game, ticks: Tick) -> Self {
        let mut named: Vec<Object> = game.named_objects().collect();
        named.sort_by_key(|object| object.kind() != Kind::Craft);
        let tracks: Vec<Track> = (named.iter().enumerate())
            .filter(|(index, object)| *index < MAX_TRACKS || object.kind() == Kind::Celestial)
            .map(|(_, &object)| Track::new(object, 0))
            .collect();
        let gaps = [ticks / MOST_POINTS * tracks.len() as Tick, ticks / LEAST_SAMPLES].map(|gap| gap.max(1));
        Self {
            title: game.scenario().title.as_deref().unwrap_or("Paths").to_owned(),
            centre: None,
            tracks,
            gaps,
            samples: 0,
            last_craft: game.fleet().last().map(Craft::id),
        }
    }

    /// Notes where each body is, and returns the tick at which it should next be called.
    pub fn sample(&mut self, game: &Game) -> Tick {
        self.track_new_craft(game);
        self.samples += 1;
        let subject = self.tracks.iter().find(|track| track.disc.is_none());
        if let Some(primary) = subject.and_then(|track| game.object(game.object(track.id)?.primary()?))
            && self.centre.is_none_or(|(_, mass)| mass < primary.mass())
        {
            self.centre = Some((primary.id(), primary.mass()));
        }
        let centre = self.centre.and_then(|(id, _)| game.object(id)).map(Object::motion).unwrap_or_default();
        let mut gap = self.gaps[1];
        for track in &mut self.tracks {
            let Some(motion) = game.object(track.id).map(Object::motion) else { continue };
            track.points.push(motion.position);
            let speed = motion.velocity.distance(centre.velocity);
            if speed > 0.0 {
                gap = gap.min(ticks_in(SAMPLE_ANGLE * motion.position.distance(centre.position) / speed));
            }
        }
        game.tick() + gap.max(self.gaps[0])
    }

    fn track_new_craft(&mut self, game: &Game) {
        let known = self.last_craft;
        for craft in game.fleet().filter(|craft| Some(craft.id()) > known) {
            self.last_craft = Some(craft.id());
            if self.tracks.len() < MAX_TRACKS {
                self.tracks.push(Track::new(craft.object(), self.samples));
            }
        }
    }

    /// The picture.
    pub fn to_svg(&self) -> String {
        let centre = self.tracks.iter().find(|track| self.centre.is_some_and(|(id, _)| id == track.id));
        let mut tracks: Vec<Track> = self.tracks.iter().take(MAX_TRACKS).cloned().collect();
        let Some(centre) = centre else { return picture(&self.title, &tracks) };
        for track in &mut tracks {
            track
                .points
                .iter_mut()
                .zip(&centre.points[track.first_sample..])
                .for_each(|(point, origin)| *point -= *origin);
        }
        picture(&format!("{}, relative to {}", self.title, centre.name), &tracks)
    }
}

/// The margins are painted over the paths, because simple viewers get a clipping path wrong.
fn picture(title: &str, tracks: &[Track]) -> String {
    let (middle, extent) = frame(tracks);
    let (width, height, far) = (SIDE + 2.0 * MARGIN + LEGEND_WIDTH, SIDE + 2.0 * MARGIN, MARGIN + SIDE);
    let to_screen =
        |point: DVec2| (point - middle) * DVec2::new(1.0, -1.0) * (SIDE / extent) + MARGIN + SIDE / 2.0;
    let (title, scale) = (escaped(title), short(extent, Dimension::Length));
    let (mut paths, mut legend) = (String::new(), String::new());
    for (index, track) in tracks.iter().enumerate() {
        let (colour, dashes) = (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
        let stroke =
            format!(r#"fill="none" stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dashes}""#);
        paths += &track.to_svg(&stroke, to_screen, SIDE / extent);
        let (x, y) = (far + 16.0, MARGIN + LINE_HEIGHT * (index as f64 + 0.5));
        let label = match track.name.char_indices().nth(MAX_LABEL) {
            Some((end, _)) => escaped(&track.name[..end]) + "…",
            None => escaped(&track.name),
        };
        legend += &format!("<path d=\"M{x} {y}h32\" {stroke}/>{}\n", text(x + 40.0, y + 5.0, &label));
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#05080d"/>
{paths}<path d="M0 0H{width}V{height}H0ZM{MARGIN} {MARGIN}V{far}H{far}V{MARGIN}Z" fill="#111822" fill-rule="evenodd"/>
{}
{}
{legend}</svg>
"##,
        text(MARGIN, MARGIN - 16.0, &title),
        text(MARGIN, far + 26.0, &format!("{scale} across. A ring marks where each path ends.")),
    )
}

fn text(x: f64, y: f64, escaped: &str) -> String {
    format!(
        r##"<text x="{x}" y="{y}" font-family="sans-serif" font-size="14" fill="#c9d6e2" stroke="none">{escaped}</text>"##
    )
}

/// The middle and the side of a square round the paths of craft and rocks, or of celestials if there are none.
fn frame(tracks: &[Track]) -> (DVec2, f64) {
    let has_small_bodies = tracks.iter().any(|track| track.disc.is_none());
    let framed = tracks.iter().filter(|track| track.disc.is_none() == has_small_bodies);
    let corners = framed.flat_map(|track| {
        let reach = track.disc.unwrap_or(0.0);
        track.points.iter().map(move |&point| (point - reach, point + reach))
    });
    let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    (low.midpoint(high), (1.15 * (high - low).max_element()).max(10.0))
}

impl Track {
    fn new(object: Object<'_>, first_sample: usize) -> Self {
        Self {
            id: object.id(),
            name: object.name().unwrap_or_default().to_owned(),
            disc: (object.kind() == Kind::Celestial).then(|| object.radius()),
            first_sample,
            points: Vec::new(),
        }
    }

    fn to_svg(&self, stroke: &str, to_screen: impl Fn(DVec2) -> DVec2, pixels_per_metre: f64) -> String {
        let mut points: Vec<DVec2> = self.points.iter().copied().map(to_screen).collect();
        let Some(&end) = points.last() else { return String::new() };
        points.dedup_by(|next, kept| next.distance(*kept) < 1.0);
        let points: Vec<String> =
            points.iter().chain([&end]).map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
        let radius = (self.disc.unwrap_or(0.0) * pixels_per_metre).max(4.0);
        format!(
            "<g {stroke}><title>{}</title><polyline points=\"{}\"/><circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"{radius:.1}\"/></g>\n",
            escaped(&self.name),
            points.join(" "),
            end.x,
            end.y,
        )
    }
}

fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
