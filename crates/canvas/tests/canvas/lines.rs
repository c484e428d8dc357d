use std::f64::consts::{PI, TAU};

use periapse_canvas::{Canvas, Dash, Rect, Segment, dvec2};

use crate::{PEN, ends};

fn length(canvas: &Canvas) -> f64 {
    ends(canvas).iter().map(|[from, to]| from.distance(*to)).sum()
}

#[test]
fn a_segment_is_24_bytes() {
    assert_eq!(size_of::<Segment>(), 24);
}

#[test]
fn a_line_from_very_far_away_keeps_its_slope() {
    let mut canvas = Canvas::new(800, 600);
    canvas.line(dvec2(-2e18, -1e18), dvec2(400.25, 300.0), PEN);
    let [from, to] = ends(&canvas)[0];
    assert_eq!(to, dvec2(400.25, 300.0));
    assert!(((to.y - from.y) / (to.x - from.x) - 0.5).abs() < 1e-6);
}

#[test]
fn what_is_off_screen_or_not_finite_is_not_drawn() {
    let mut canvas = Canvas::new(800, 600);
    canvas.line(dvec2(-500.0, 100.0), dvec2(100.0, -500.0), PEN);
    canvas.circle(dvec2(400.0, 300.0), 1e9, PEN);
    for bad in [f64::NAN, f64::INFINITY] {
        canvas.line(dvec2(bad, 0.0), dvec2(1.0, 1.0), PEN);
        canvas.dashed_line(dvec2(1.0, 1.0), dvec2(bad, 0.0), Dash::new(2.0, 2.0), PEN);
        canvas.circle(dvec2(bad, 0.0), 5.0, PEN);
        canvas.circle(dvec2(5.0, 5.0), bad, PEN);
        canvas.arc(dvec2(5.0, 5.0), 5.0, bad, 1.0, PEN);
    }
    assert!(canvas.segments().is_empty());
}

#[test]
fn a_huge_circle_costs_only_its_visible_arc_and_stays_true() {
    for radius in [500.0, 1e4, 1e7, 1e12] {
        let mut canvas = Canvas::new(800, 600);
        let centre = dvec2(400.0, 300.0 + radius);
        canvas.circle(centre, radius, PEN);
        assert!(canvas.segments().len() < 60 && length(&canvas) > 800.0, "{radius}");
        for [from, to] in ends(&canvas) {
            assert!((from.midpoint(to).distance(centre) - radius).abs() < 0.5, "{radius}");
        }
    }
}

#[test]
fn an_arc_covers_its_sweep_in_either_sense() {
    for (start, sweep) in [(0.0, PI), (PI, -PI), (5.0 * TAU, PI)] {
        let mut canvas = Canvas::new(800, 600);
        canvas.arc(dvec2(400.0, -100.0), 200.0, start, sweep, PEN);
        let visible = 2.0 * 200.0 * ((100.0 + canvas.clip().min.y) / 200.0_f64).acos();
        assert!((length(&canvas) - visible).abs() < 1.0);
    }
}

#[test]
fn dashes_carry_on_round_corners_and_skip_what_is_unseen() {
    let mut canvas = Canvas::new(800, 600);
    canvas.dashed_polyline([dvec2(0.0, 0.0), dvec2(13.0, 0.0), dvec2(13.0, 87.0)], Dash::new(6.0, 4.0), PEN);
    assert!((length(&canvas) - 60.0).abs() < 1e-4);
    canvas.reset(800, 600);
    canvas.dashed_line(dvec2(-1e15, 5.0), dvec2(1e15, 5.0), Dash::new(6.0, 4.0), PEN);
    canvas.dashed_circle(dvec2(400.0, 1e9), 1e9 - 300.0, Dash::new(6.0, 4.0), PEN);
    assert!((160..170).contains(&canvas.segments().len()));
}

#[test]
fn erasing_cuts_lines_at_the_edge() {
    let mut canvas = Canvas::new(800, 600);
    canvas.line(dvec2(0.0, 50.0), dvec2(300.0, 50.0), PEN);
    canvas.dot(dvec2(150.0, 60.0), PEN);
    canvas.erase(Rect::new(dvec2(100.0, 0.0), dvec2(200.0, 100.0)));
    assert_eq!(
        ends(&canvas),
        [[dvec2(0.0, 50.0), dvec2(100.0, 50.0)], [dvec2(200.0, 50.0), dvec2(300.0, 50.0)]]
    );
}

#[test]
fn clipping_lasts_only_for_its_closure() {
    let mut canvas = Canvas::new(800, 600);
    let draw = |canvas: &mut Canvas| canvas.line(dvec2(0.0, 5.0), dvec2(100.0, 5.0), PEN);
    canvas.clipped(Rect::at(dvec2(10.0, 0.0), dvec2(20.0, 20.0)), draw);
    draw(&mut canvas);
    assert_eq!(length(&canvas), 120.0);
}
