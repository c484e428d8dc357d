//! Slides a square past a hook, and asks at each step whether they overlap and how far apart they are.

use periapse_geometry::{DVec2, Polygon, PolygonError, Pose, Shape, distance, overlap};

fn main() -> Result<(), PolygonError> {
    let hook =
        [(0.0, 0.0), (6.0, 0.0), (6.0, 4.0), (5.0, 4.0), (5.0, 1.0), (1.0, 1.0), (1.0, 4.0), (0.0, 4.0)];
    let hook = Shape::polygon(Polygon::new(&hook.map(DVec2::from))?);
    let square = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    let square = Shape::polygon(Polygon::new(&square.map(DVec2::from))?.centred());

    for x in -2..=8 {
        let pose = Pose::new(DVec2::new(f64::from(x), 3.0), 0.3);
        if overlap(&hook, Pose::IDENTITY, &square, pose) {
            println!("x = {x:2}: overlapping");
        } else {
            println!("x = {x:2}: {:.3} m apart", distance(&hook, Pose::IDENTITY, &square, pose));
        }
    }
    Ok(())
}
