//! `periapse shot`.

use std::path::Path;
use std::thread;
use std::time::Duration;

use periapse_canvas::Canvas;
use periapse_career::Career;
use periapse_game::ticks_in;
use periapse_menu::{Layout, Settings};
use periapse_office::Office;
use periapse_render::{Blend, Offscreen, RenderError};
use periapse_scene::{Diagnostic, Source, check_export_destination};
use periapse_timeline::Timeline;
use periapse_view::{Action, View, blueprint};

use crate::failure::{Failure, print_to_stderr};
use crate::home::{Home, read_settings};
use crate::picture::{glow, write_png};
use crate::play::Yard;
use crate::status::status_of;

/// How many times the view sees the flight on the way to the picture, as it would in frames, to lay its trails.
const OBSERVATIONS: u64 = 600;

/// What a picture is of.
#[derive(Clone, Copy)]
pub(crate) enum Sight {
    /// A flight, so many seconds after its start; of a class, its blueprint.
    At(f64),
    Shipyard,
    Office,
}

/// Writes the frame that the window would show of `source`.
pub(crate) fn shot(source: &str, sight: Sight, size: [u32; 2], out: &Path) -> Result<(), Failure> {
    check_export_destination(out)?;
    let settings = read_settings(&Home::find()).unwrap_or_else(|warning| {
        print_to_stderr(format_args!("warning: {warning}"));
        Settings::default()
    });
    let mut canvas = Canvas::new(size[0], size[1]);
    match sight {
        Sight::Shipyard => {
            draw_shipyard(&mut canvas, Yard::open(&Home::find(), Path::new(source))?, &settings)
        }
        Sight::Office => {
            let game = crate::source::open(Path::new(source))?.into_game()?;
            let career =
                Career::of(&game).ok_or_else(|| Diagnostic::new(source, "it is not the save of a career"))?;
            draw_office(&mut canvas, career, &settings)
        }
        Sight::At(at_seconds) => match crate::source::open(Path::new(source))? {
            Source::Class(file) => {
                file.test_range().start()?;
                blueprint(&mut canvas, &file.name, &file.class, &settings.style());
            }
            source => draw_flight(&mut canvas, Timeline::open(source)?, ticks_in(at_seconds), &settings),
        },
    }
    let mut offscreen = Offscreen::new(Blend::Light).map_err(Failure::other)?;
    let glow = glow(&settings, &canvas, offscreen.is_software());
    let picture = offscreen.draw(canvas.segments(), size, glow).map_err(|error| match error {
        RenderError::BadSize { .. } => Failure::input(error),
        _ => Failure::other(error),
    })?;
    write_png(&picture, out).map_err(Failure::other)
}

fn draw_flight(canvas: &mut Canvas, mut timeline: Timeline, ticks: u64, settings: &Settings) {
    let mut view = View::new(timeline.game());
    view.style = settings.style();
    view.keys = settings.bindings.names(&Layout::default(), false);
    let start = timeline.game().tick();
    for left in (0..OBSERVATIONS).rev() {
        let before = timeline.game().time();
        let events = timeline.advance_until(start.saturating_add(ticks - ticks / OBSERVATIONS * left));
        view.wait((timeline.game().time() - before) / timeline.pace().warp());
        view.observe(timeline.game(), &events);
    }
    view.draw(canvas, timeline.game(), &status_of(&timeline));
}

fn draw_shipyard(canvas: &mut Canvas, mut yard: Yard, settings: &Settings) {
    yard.screen.style = settings.style();
    yard.name_keys(settings.bindings.names(&Layout::default(), false).of(Action::Shipyard), false);
    draw_settled(canvas, |canvas| {
        yard.screen.draw(canvas, 1.0);
        yard.screen.is_animating()
    });
}

fn draw_office(canvas: &mut Canvas, career: Career<'_>, settings: &Settings) {
    let mut office = Office::default();
    office.style = settings.style();
    office.refresh(career);
    draw_settled(canvas, |canvas| {
        office.draw(canvas, career);
        office.is_working()
    });
}

/// Draws a screen until it says that the flights which it makes on other threads have ended.
fn draw_settled(canvas: &mut Canvas, mut draw: impl FnMut(&mut Canvas) -> bool) {
    let size = canvas.size();
    while draw(canvas) {
        thread::sleep(Duration::from_millis(20));
        canvas.reset(size.x as u32, size.y as u32);
    }
}
