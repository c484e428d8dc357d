//! Which parts hold which. Parts are named by their places in the design.

use std::cmp::Reverse;

use crate::{Face, Outline, Part, Role};

/// Where a part lies against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joint {
    /// The other part.
    pub part: usize,
    /// The length that the two share, facing the other.
    pub seam: Face,
}

/// The joints of some parts, and the groups that those make.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    outlines: Vec<Outline>,
    joints: Vec<Vec<Joint>>,
    is_overlapping: Vec<bool>,
    /// For each part, the root of its group.
    roots: Vec<usize>,
    root: Option<usize>,
}

impl Structure {
    /// Finds every joint and overlap.
    pub fn of(parts: &[Part]) -> Self {
        let mut structure = Self {
            outlines: parts.iter().map(Part::outline).collect(),
            joints: vec![Vec::new(); parts.len()],
            is_overlapping: vec![false; parts.len()],
            roots: vec![usize::MAX; parts.len()],
            root: None,
        };
        structure.find_contacts();
        let mut largest = 0;
        for first in 0..parts.len() {
            if structure.roots[first] == usize::MAX {
                let group = structure.reach(first, None);
                let root = structure.root_among(&group, parts);
                group.iter().for_each(|&part| structure.roots[part] = root);
                if group.len() > largest {
                    (largest, structure.root) = (group.len(), Some(root));
                }
            }
        }
        structure
    }

    /// Sweep and prune along the length of the ship.
    fn find_contacts(&mut self) {
        let mut order: Vec<usize> = (0..self.outlines.len()).collect();
        order.sort_by_key(|&part| self.outlines[part].bounds().min.x);
        for (place, &a) in order.iter().enumerate() {
            let own = &self.outlines[a];
            let later = order[place + 1..].iter().map(|&b| (b, &self.outlines[b]));
            let beside = later.take_while(|(_, other)| other.bounds().min.x <= own.bounds().max.x);
            for (b, other) in beside.filter(|(_, other)| own.bounds().gap(other.bounds()).y <= 0) {
                // A heap of parts in one place would cost an intersection for each pair of them.
                let is_heap = self.is_overlapping[a] && self.is_overlapping[b];
                if is_heap && own.bounds().gap(other.bounds()).max_element() < 0 {
                    continue;
                }
                if own.overlaps(other) {
                    (self.is_overlapping[a], self.is_overlapping[b]) = (true, true);
                } else if let Some(seam) =
                    own.faces().find_map(|face| other.faces().find_map(|it| face.seam(it)))
                {
                    self.joints[a].push(Joint { part: b, seam });
                    self.joints[b].push(Joint { part: a, seam: Face { normal: -seam.normal, ..seam } });
                }
            }
        }
    }

    /// The foremost part that flies the ship; with none, the foremost on or near the axis that is no stage's start.
    fn root_among(&self, group: &[usize], parts: &[Part]) -> usize {
        let rank = |&part: &usize| {
            let (role, bounds) = (&parts[part].kind.role, self.outlines[part].bounds());
            let aside = bounds.min.y.max(-bounds.max.y).max(0);
            (*role != Role::Crew, !role.commands(), role.separates(), aside, Reverse(bounds.max.x), part)
        };
        group.iter().copied().min_by_key(rank).expect("a group has a part")
    }

    /// All that is joined with `from`, other than by way of `without`.
    fn reach(&self, from: usize, without: Option<usize>) -> Vec<usize> {
        let (mut found, mut is_seen) = (vec![from], vec![false; self.joints.len()]);
        without.into_iter().chain([from]).for_each(|part| is_seen[part] = true);
        let mut next = 0;
        while let Some(&part) = found.get(next) {
            let neighbours = self.joints[part].iter().map(|joint| joint.part);
            found.extend(neighbours.filter(|&other| !std::mem::replace(&mut is_seen[other], true)));
            next += 1;
        }
        found
    }

    /// The part that holds the whole ship, which is the largest group. None if there are no parts.
    pub fn root(&self) -> Option<usize> {
        self.root
    }

    /// Whether a part is joined with the root.
    pub fn is_aboard(&self, part: usize) -> bool {
        Some(self.roots[part]) == self.root
    }

    /// Whether a part shares area with another.
    pub(crate) fn is_overlapping(&self, part: usize) -> bool {
        self.is_overlapping[part]
    }

    /// That of each part.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// Those of one part.
    pub fn joints(&self, part: usize) -> &[Joint] {
        &self.joints[part]
    }

    /// A part, followed by all that it alone holds to the root of its group.
    pub fn section(&self, part: usize) -> Vec<usize> {
        let (root, mut is_held_elsewhere) = (self.roots[part], vec![false; self.joints.len()]);
        if root != part {
            self.reach(root, Some(part)).into_iter().for_each(|other| is_held_elsewhere[other] = true);
        }
        self.reach(part, None).into_iter().filter(|&other| !is_held_elsewhere[other]).collect()
    }

    /// What hangs from one of a part's joints, and would come loose if the part were gone. It may be nothing.
    pub fn beyond(&self, part: usize, joint: Joint) -> Vec<usize> {
        Some(self.reach(joint.part, Some(part)))
            .filter(|it| !it.contains(&self.roots[part]))
            .unwrap_or_default()
    }
}
