//! Joins a timeline to a view, neither of which knows the other.

use periapse_timeline::{Restraint, Timeline};
use periapse_view::{Playback, Status};

/// What the view needs to know of a timeline.
pub(crate) fn status_of(timeline: &Timeline) -> Status<'_> {
    let (pace, mut status) = (timeline.pace(), Status::default());
    status.warp = pace.warp();
    status.paused = pace.is_paused();
    status.lagging = pace.restraint() == Some(Restraint::Late);
    status.stalled_for = timeline.stalled_for();
    status.rewinding = timeline.is_rewinding();
    status.rewound = timeline.was_rewound();
    status.flown_by_bot = timeline.was_flown_by_bot();
    status.fraction = pace.fraction();
    status.playback = timeline.playback().map(|played| Playback {
        start: played.start(),
        end: played.end(),
        events: played.marks(),
    });
    status
}
