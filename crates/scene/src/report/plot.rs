//! The paths of named bodies, as SVG.

use glam::DVec2;
use periapse_game::{Game, Kind, Object, ObjectId, Tick, ticks_in};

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

struct Track {
    id: ObjectId,
    name: String,
    /// Of a celestial, m.
    disc: Option<f64>,
    points: Vec<DVec2>,
}

/// Gathers paths during a run. They are drawn relative to the celestial that the first craft orbits, since in
/// the scene's own frame a moon's motion would smear out an orbit round it.
pub struct Plot {
    title: String,
    centre: Option<ObjectId>,
    tracks: Vec<Track>,
    /// The least and the greatest gap between samples.
    gaps: [Tick; 2],
}

impl Plot {
    /// For a run of so many ticks from the game's present state.
    pub fn new(game: &Game, ticks: Tick) -> Self {
        let mut named: Vec<Object> = game.named_objects().collect();
        named.sort_by_key(|object| object.kind() != Kind::Craft);
        named.truncate(MAX_TRACKS);
        let centre = named.iter().find_map(|object| object.primary()).map(ObjectId::from);
        let around = centre.and_then(|id| game.name(id)).map(|name| format!(", relative to {name}"));
        let title = game.scenario().title.as_deref().unwrap_or("Paths");
        let tracks = named.iter().map(|object| Track {
            id: object.id(),
            name: object.name().unwrap_or_default().to_owned(),
            disc: (object.kind() == Kind::Celestial).then(|| object.radius()),
            points: Vec::new(),
        });
        Self {
            title: format!("{title}{}", around.unwrap_or_default()),
            centre,
            tracks: tracks.collect(),
            gaps: [ticks * named.len() as Tick / MOST_POINTS, ticks / LEAST_SAMPLES].map(|gap| gap.max(1)),
        }
    }

    /// Notes where each body is, and returns the tick at which it should next be called.
    pub fn sample(&mut self, game: &Game) -> Tick {
        let centre = self.centre.and_then(|id| game.object(id)).map(Object::motion).unwrap_or_default();
        let mut gap = self.gaps[1];
        for track in &mut self.tracks {
            let Some(motion) = game.object(track.id).map(Object::motion) else { continue };
            let (position, speed) =
                (motion.position - centre.position, motion.velocity.distance(centre.velocity));
            track.points.push(position);
            if speed > 0.0 {
                gap = gap.min(ticks_in(SAMPLE_ANGLE * position.length() / speed));
            }
        }
        game.tick() + gap.max(self.gaps[0])
    }

    /// The picture.
    pub fn to_svg(&self) -> String {
        let (middle, extent) = self.frame();
        let (width, height, far) = (SIDE + 2.0 * MARGIN + LEGEND_WIDTH, SIDE + 2.0 * MARGIN, MARGIN + SIDE);
        let to_screen =
            |point: DVec2| (point - middle) * DVec2::new(1.0, -1.0) * (SIDE / extent) + MARGIN + SIDE / 2.0;
        let (title, scale) = (escaped(&self.title), short(extent, Dimension::Length));
        let (mut paths, mut legend) = (String::new(), String::new());
        for (index, track) in self.tracks.iter().enumerate() {
            let (colour, dashes) =
                (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
            let stroke = format!(r#"stroke="{colour}" stroke-dasharray="{dashes}""#);
            paths += &track.to_svg(&stroke, to_screen, SIDE / extent);
            let (x, y) = (far + 16.0, MARGIN + LINE_HEIGHT * (index as f64 + 0.5));
            let label = match track.name.char_indices().nth(MAX_LABEL) {
                Some((end, _)) => escaped(&track.name[..end]) + "…",
                None => escaped(&track.name),
            };
            legend += &format!(
                "<path d=\"M{x} {y}h32\" {stroke}/><text x=\"{}\" y=\"{}\">{label}</text>\n",
                x + 40.0,
                y + 5.0
            );
        }
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#05080d"/>
<clipPath id="frame"><rect x="{MARGIN}" y="{MARGIN}" width="{SIDE}" height="{SIDE}"/></clipPath>
<rect x="{MARGIN}" y="{MARGIN}" width="{SIDE}" height="{SIDE}" fill="none" stroke="#2a3644"/>
<g clip-path="url(#frame)" fill="none" stroke-width="1.5" stroke-linejoin="round">
{paths}</g>
<g fill="#c9d6e2" stroke-width="1.5">
<text x="{MARGIN}" y="{}">{title}</text>
<text x="{MARGIN}" y="{}">{scale} across. A ring marks where each path ends.</text>
{legend}</g>
</svg>
"##,
            MARGIN - 16.0,
            far + 26.0,
        )
    }

    /// The middle and the side of a square round the paths of craft and rocks, or of celestials if there are none.
    fn frame(&self) -> (DVec2, f64) {
        let has_small_bodies = self.tracks.iter().any(|track| track.disc.is_none());
        let framed = self.tracks.iter().filter(|track| track.disc.is_none() == has_small_bodies);
        let corners = framed.flat_map(|track| {
            let reach = track.disc.unwrap_or(0.0);
            track.points.iter().map(move |&point| (point - reach, point + reach))
        });
        let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        (low.midpoint(high), (1.15 * (high - low).max_element()).max(10.0))
    }
}

impl Track {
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
