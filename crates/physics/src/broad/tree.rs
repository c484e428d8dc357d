//! A bounding volume hierarchy of tubes. It splits on where bodies start, where they end or how large they are,
//! whichever is most spread, so a slug or a station is parted from the rocks round it before it can swell their
//! nodes.
//!
//! Its invariant is about straight lines only: throughout the epoch, each leaf's circle, moved along its line, lies
//! within the circle of every node above it, moved along that node's line. The distance between two such lines is
//! convex in time, so it is enough that this holds at the start and at the end. [`Tube::may_meet`] adds what the
//! tide can do to the leaves.

use glam::DVec2;

use super::tube::{Tube, Window};
use crate::handle::Index;

/// The most leaves in a node that has no children.
const BUCKET_SIZE: usize = 12;
/// Past this depth nodes are cut in half by count, so that no spread of bodies can overflow the stack.
const MAX_MIDPOINT_DEPTH: u32 = 64;
/// Subtrees with fewer leaves than this are not worth another thread.
const LEAVES_WORTH_THREADS: usize = 8192;
/// A tree that grows a little at a time builds a subtree of up to so many at once.
const LEAVES_AT_A_TIME: usize = 4096;
/// A new tube may swell its bucket by this factor. One that needs more goes loose.
const MAX_BUCKET_GROWTH: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub(super) tube: Tube,
    /// `NONE` once the leaf is given up.
    pub(super) body: Index,
    pub(super) is_riding: bool,
}

impl Leaf {
    pub(super) const NONE: u32 = u32::MAX;
}

/// Nodes are stored parent first, so a walk needs no stack: go on by one to enter, by `size` to skip.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) tube: Tube,
    first: u32,
    count: u32,
    /// Nodes in its subtree, itself included.
    pub(super) size: u32,
}

impl Node {
    #[inline]
    pub(super) fn leaves(&self) -> std::ops::Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    #[inline]
    pub(super) fn is_bucket(&self) -> bool {
        self.size == 1
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    /// Those under the nodes, then the *loose* ones, which every query tries.
    pub(super) leaves: Vec<Leaf>,
    pub(super) nodes: Vec<Node>,
    /// How long the tubes hold, s.
    length: f64,
}

impl Tree {
    /// Builds the nodes over `leaves`, which it reorders.
    pub(super) fn build(&mut self, length: f64) {
        self.length = length;
        self.nodes.clear();
        let threads =
            if self.leaves.len() >= LEAVES_WORTH_THREADS { rayon::current_num_threads() } else { 1 };
        let split = Split { first: 0, depth: 0, length, use_threads: threads > 1 };
        if !self.leaves.is_empty() {
            split.build(&mut self.leaves, &mut self.nodes);
        }
    }

    /// Begins the same, to be done a little at a time by [`grow`](Self::grow).
    pub(super) fn start_growing(&mut self, length: f64) -> Growth {
        self.length = length;
        self.nodes.clear();
        let root = Split { first: 0, depth: 0, length, use_threads: false };
        Growth(Vec::from_iter((!self.leaves.is_empty()).then_some(Task::Build(root, self.leaves.len()))))
    }

    /// Cuts one large node, or builds a small one's whole subtree. Returns whether there was any left.
    pub(super) fn grow(&mut self, Growth(tasks): &mut Growth) -> bool {
        let (split, count) = loop {
            match tasks.pop() {
                Some(Task::Build(split, count)) => break (split, count),
                Some(Task::Close(own)) => self.nodes[own].size = (self.nodes.len() - own) as u32,
                None => return false,
            }
        };
        let leaves = &mut self.leaves[split.first..][..count];
        if count <= LEAVES_AT_A_TIME {
            split.build(leaves, &mut self.nodes);
            return true;
        }
        tasks.push(Task::Close(self.nodes.len()));
        let bounds = split.add_node(leaves, &mut self.nodes);
        let cut = split.partition(leaves, &bounds);
        let [low, high] = split.children(cut);
        tasks.extend([Task::Build(high, count - cut), Task::Build(low, cut)]);
        true
    }

    pub(super) fn loose(&self) -> &[Leaf] {
        &self.leaves[self.nodes.first().map_or(0, |root| root.count as usize)..]
    }

    /// Visits each bucket from node `from` on that `tube` may meet. Returns the number of nodes tried.
    #[inline]
    pub(super) fn for_each_bucket(
        &self,
        tube: &Tube,
        window: Window,
        from: usize,
        mut visit: impl FnMut(usize),
    ) -> usize {
        let (mut next, mut tried) = (0, 0);
        while let Some(node) = self.nodes.get(next) {
            let end = next + node.size as usize;
            tried += 1;
            if end <= from || !node.tube.may_meet(tube, window) {
                next = end;
                continue;
            }
            if node.is_bucket() {
                visit(next);
            }
            next += 1;
        }
        tried
    }

    /// Visits each body whose tube may meet `tube`. Returns the number of tubes tried.
    pub(super) fn query(&self, tube: &Tube, window: Window, mut visit: impl FnMut(Index)) -> usize {
        let mut try_all = |leaves: &[Leaf]| {
            for leaf in leaves {
                if leaf.tube.may_meet(tube, window) && leaf.body != Leaf::NONE {
                    visit(leaf.body);
                }
            }
            leaves.len()
        };
        let mut tried = try_all(self.loose());
        let nodes = self.for_each_bucket(tube, window, 0, |bucket| {
            tried += try_all(&self.leaves[self.nodes[bucket].leaves()])
        });
        tried + nodes
    }

    /// Visits each pair of leaves that may meet, of which one is in this bucket and the other in it or after it.
    #[inline]
    pub(super) fn for_each_pair(&self, bucket: usize, window: Window, mut visit: impl FnMut(&Leaf, &Leaf)) {
        let node = &self.nodes[bucket];
        let ours = &self.leaves[node.leaves()];
        self.for_each_bucket(&node.tube, window, bucket, |other| {
            let theirs = self.leaves[self.nodes[other].leaves()].iter().enumerate();
            for (number, leaf) in
                theirs.filter(|(_, leaf)| other == bucket || leaf.tube.may_meet(&node.tube, window))
            {
                for own in if other == bucket { &ours[..number] } else { ours } {
                    if own.tube.may_meet(&leaf.tube, window) {
                        visit(own, leaf);
                    }
                }
            }
        });
    }

    pub(super) fn remove(&mut self, place: u32) {
        if let Some(leaf) = self.leaves.get_mut(place as usize) {
            leaf.body = Leaf::NONE;
        }
    }

    /// Puts `leaf` in the place of an old one, which may be `NONE`, or else among the loose. Returns where.
    pub(super) fn replace(&mut self, place: u32, leaf: Leaf) -> u32 {
        let is_loose =
            (self.leaves.len() - self.loose().len()..self.leaves.len()).contains(&(place as usize));
        if is_loose || place != Leaf::NONE && self.refit(place as usize, &leaf.tube) {
            self.leaves[place as usize] = leaf;
            return place;
        }
        self.remove(place);
        if self.leaves.len() == self.leaves.capacity() {
            self.leaves.reserve_exact(self.leaves.len() / 64 + 16);
        }
        self.leaves.push(leaf);
        self.leaves.len() as u32 - 1
    }

    /// Swells the nodes above a place to hold `tube`, unless that would swell its bucket too much.
    fn refit(&mut self, place: usize, tube: &Tube) -> bool {
        let child = |nodes: &[Node], parent: usize| {
            let first = &nodes[parent + 1];
            parent + 1 + if first.leaves().contains(&place) { 0 } else { first.size as usize }
        };
        let needed = |node: &Node| tube.relative_to(&node.tube).farthest(self.length) + tube.radius;
        let mut bucket = 0;
        while !self.nodes[bucket].is_bucket() {
            bucket = child(&self.nodes, bucket);
        }
        if bucket > 0 && needed(&self.nodes[bucket]) > MAX_BUCKET_GROWTH * self.nodes[bucket].tube.radius {
            return false;
        }
        let mut above = 0;
        loop {
            self.nodes[above].tube.radius = self.nodes[above].tube.radius.max(needed(&self.nodes[above]));
            if above == bucket {
                return true;
            }
            above = child(&self.nodes, above);
        }
    }
}

/// The box round some leaves' starts, ends and diameters.
struct Bounds {
    least: [f64; 5],
    most: [f64; 5],
}

#[inline]
fn coordinates(tube: &Tube, length: f64) -> [f64; 5] {
    let end = tube.at(length);
    [tube.position.x, tube.position.y, end.x, end.y, 2.0 * tube.radius]
}

impl Bounds {
    fn of(leaves: &[Leaf], length: f64) -> Self {
        let mut bounds = Self { least: [f64::INFINITY; 5], most: [f64::NEG_INFINITY; 5] };
        for leaf in leaves {
            for (axis, value) in coordinates(&leaf.tube, length).into_iter().enumerate() {
                // Plain comparisons become single instructions, where `min` and `max` must mind NaN.
                bounds.least[axis] = if value < bounds.least[axis] { value } else { bounds.least[axis] };
                bounds.most[axis] = if value > bounds.most[axis] { value } else { bounds.most[axis] };
            }
        }
        bounds
    }

    fn width(&self, axis: usize) -> f64 {
        self.most[axis] - self.least[axis]
    }

    fn middle(&self, axis: usize) -> f64 {
        self.least[axis] + self.width(axis) / 2.0
    }

    /// A tube from the middle of the box of starts to that of the ends. No centre is farther from it than half of
    /// the longer diagonal, and the largest radius is added to that.
    fn tube(&self, length: f64) -> Tube {
        let (start, end) =
            (DVec2::new(self.middle(0), self.middle(1)), DVec2::new(self.middle(2), self.middle(3)));
        let diagonal = |axis: usize| DVec2::new(self.width(axis), self.width(axis + 1)).length_squared();
        let radius = (diagonal(0).max(diagonal(2)).sqrt() + self.most[4]) / 2.0;
        Tube { position: start, velocity: (end - start) / length, radius }
    }
}

/// What is left of building a tree, with the next task last.
#[derive(Debug)]
pub(super) struct Growth(Vec<Task>);

#[derive(Debug)]
enum Task {
    /// The subtree over so many leaves.
    Build(Split, usize),
    /// All that is under this node has been built.
    Close(usize),
}

#[derive(Clone, Copy, Debug)]
struct Split {
    first: usize,
    depth: u32,
    length: f64,
    use_threads: bool,
}

impl Split {
    /// Adds a node that has no children yet.
    #[inline]
    fn add_node(self, leaves: &[Leaf], nodes: &mut Vec<Node>) -> Bounds {
        let bounds = Bounds::of(leaves, self.length);
        nodes.push(Node {
            tube: bounds.tube(self.length),
            first: self.first as u32,
            count: leaves.len() as u32,
            size: 1,
        });
        bounds
    }

    fn children(self, cut: usize) -> [Self; 2] {
        [0, cut].map(|offset| Self { first: self.first + offset, depth: self.depth + 1, ..self })
    }

    fn build(self, leaves: &mut [Leaf], nodes: &mut Vec<Node>) {
        let (own, count) = (nodes.len(), leaves.len());
        let bounds = self.add_node(leaves, nodes);
        if count <= BUCKET_SIZE {
            let centre = nodes[own].tube;
            let needed =
                |leaf: &Leaf| leaf.tube.relative_to(&centre).farthest(self.length) + leaf.tube.radius;
            nodes[own].tube.radius = leaves.iter().map(needed).fold(0.0, f64::max);
            return;
        }
        let cut = self.partition(leaves, &bounds);
        let (low, high) = leaves.split_at_mut(cut);
        let [low_split, high_split] = self.children(cut);
        if self.use_threads && count >= LEAVES_WORTH_THREADS {
            let mut high_nodes = Vec::new();
            rayon::join(|| low_split.build(low, nodes), || high_split.build(high, &mut high_nodes));
            nodes.append(&mut high_nodes);
        } else {
            low_split.build(low, nodes);
            high_split.build(high, nodes);
        }
        nodes[own].size = (nodes.len() - own) as u32;
    }

    /// Moves the leaves below the middle of the widest axis to the front, and returns how many there are.
    fn partition(self, leaves: &mut [Leaf], bounds: &Bounds) -> usize {
        let axis = (1..5)
            .fold(0, |widest, axis| if bounds.width(axis) > bounds.width(widest) { axis } else { widest });
        let middle = bounds.middle(axis);
        let mut cut = 0;
        for next in 0..leaves.len() {
            // Swapping whether or not it is needed avoids a branch that would be a coin toss.
            let is_low = coordinates(&leaves[next].tube, self.length)[axis] < middle;
            leaves.swap(cut, next);
            cut += usize::from(is_low);
        }
        if cut == 0 || cut == leaves.len() || self.depth > MAX_MIDPOINT_DEPTH {
            leaves.len() / 2
        } else {
            cut
        }
    }
}
