//! A bounding volume hierarchy of circles that stand still.

use glam::DVec2;

/// The most circles in a node that has no children.
const BUCKET_SIZE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub(crate) centre: DVec2,
    pub(crate) radius: f64,
}

impl Circle {
    /// One that holds all of some circles, of which there must be at least one.
    pub(crate) fn holding(circles: impl Iterator<Item = Self> + Clone) -> Self {
        let [least, most] = extremes(circles.clone());
        let centre = least.midpoint(most);
        Self {
            centre,
            radius: circles.map(|circle| circle.centre.distance(centre) + circle.radius).fold(0.0, f64::max),
        }
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) <= reach * reach
    }

    /// Whether it meets another as it moves by `travel` against that.
    #[inline]
    pub(crate) fn meets_moving(self, travel: DVec2, other: Self) -> bool {
        let share = (other.centre - self.centre).dot(travel) / (travel.length_squared() + f64::MIN_POSITIVE);
        Self { centre: self.centre + travel * share.clamp(0.0, 1.0), ..self }.meets(other)
    }

    #[inline]
    pub(crate) fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }
}

/// The least and the greatest corner of the box round the centres.
fn extremes(circles: impl Iterator<Item = Circle>) -> [DVec2; 2] {
    circles.fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[least, most], circle| {
        [least.min(circle.centre), most.max(circle.centre)]
    })
}

/// Each circle has a number, which is the caller's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct CircleTree {
    items: Vec<(Circle, u32)>,
    /// Parent first, so a walk goes on by one to enter a node, and by its `size` to skip it.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    circle: Circle,
    items: std::ops::Range<usize>,
    size: usize,
}

impl CircleTree {
    pub(crate) fn new(items: impl Iterator<Item = (Circle, u32)>) -> Self {
        let mut tree = Self { items: items.collect(), nodes: Vec::new() };
        if !tree.items.is_empty() {
            tree.split(0..tree.items.len());
        }
        tree
    }

    fn split(&mut self, range: std::ops::Range<usize>) {
        let (own, items) = (self.nodes.len(), &mut self.items[range.clone()]);
        let circle = Circle::holding(items.iter().map(|item| item.0));
        self.nodes.push(Node { circle, items: range.clone(), size: 1 });
        if items.len() > BUCKET_SIZE {
            let ([least, most], half) = (extremes(items.iter().map(|item| item.0)), items.len() / 2);
            let axis = (most - least).max_position();
            items.select_nth_unstable_by(half, |a, b| a.0.centre[axis].total_cmp(&b.0.centre[axis]));
            self.split(range.start..range.start + half);
            self.split(range.start + half..range.end);
            self.nodes[own].size = self.nodes.len() - own;
        }
    }

    pub(crate) fn items(&self) -> &[(Circle, u32)] {
        &self.items
    }

    /// Visits each circle that passes `test`. If a circle passes, any that holds it must.
    #[inline]
    pub(crate) fn for_each_where(&self, test: impl Fn(Circle) -> bool, mut visit: impl FnMut(Circle, u32)) {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            let passes = test(node.circle);
            if passes && node.size == 1 {
                let items = self.items[node.items.clone()].iter();
                items.filter(|item| test(item.0)).for_each(|&(circle, number)| visit(circle, number));
            }
            next += if passes { 1 } else { node.size };
        }
    }

    /// How far a point is from the nearest rim. It is negative inside a circle.
    pub(crate) fn distance_to(&self, point: DVec2) -> f64 {
        let least = std::cell::Cell::new(f64::INFINITY);
        let distance = |circle: Circle| circle.centre.distance(point) - circle.radius;
        self.for_each_where(|circle| distance(circle) < least.get(), |circle, _| least.set(distance(circle)));
        least.get()
    }
}
