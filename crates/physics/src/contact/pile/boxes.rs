//! Which of a pile's boxes overlap, by sweep and prune.
//!
//! The search is made with fattened boxes, and holds until a box leaves its fat one. The pairs are then tried with the
//! true boxes, so when it was made changes nothing.

use glam::DVec2;

/// A fat box has room for this many ticks of its own motion, and for this share of its size.
const FAT_TICKS: f64 = 6.0;
const FAT_SHARE: f64 = 0.04;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) least: DVec2,
    pub(super) most: DVec2,
}

impl Bounds {
    pub(super) const ALL: Self = Self { least: DVec2::NEG_INFINITY, most: DVec2::INFINITY };

    #[inline]
    pub(super) fn meets(&self, other: &Self) -> bool {
        (self.least.cmple(other.most) & other.least.cmple(self.most)).all()
    }

    #[inline]
    pub(super) fn swept(self, travel: DVec2, margin: f64) -> Self {
        Self {
            least: self.least + travel.min(DVec2::ZERO) - margin,
            most: self.most + travel.max(DVec2::ZERO) + margin,
        }
    }
}

/// One box, and the body that it belongs to. Boxes of one body make no pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub(super) bounds: Bounds,
    /// In a tick.
    pub(super) travel: DVec2,
    /// All walls have the same.
    pub(super) owner: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Boxes {
    /// Measured from the middle of the pile, which moves less than any one body.
    fat: Vec<(Bounds, u32)>,
    /// In order.
    pairs: Vec<[u32; 2]>,
    sorted: Vec<(Bounds, u32, u32)>,
}

impl Boxes {
    /// Each pair that overlaps, in order.
    pub(super) fn pairs<'a>(
        &'a mut self,
        items: &'a [Item],
        middle: DVec2,
    ) -> impl Iterator<Item = [usize; 2]> + 'a {
        let holds = |(item, (fat, owner)): (&Item, &(Bounds, u32))| {
            let is_inside =
                fat.least.cmple(item.bounds.least - middle) & fat.most.cmpge(item.bounds.most - middle);
            is_inside.all() && item.owner == *owner
        };
        if self.fat.len() != items.len() || !items.iter().zip(&self.fat).all(holds) {
            self.search(items, middle);
        }
        let pairs = self.pairs.iter().map(|pair| pair.map(|item| item as usize));
        pairs.filter(|&[a, b]| items[a].bounds.meets(&items[b].bounds))
    }

    fn search(&mut self, items: &[Item], middle: DVec2) {
        self.fat.clear();
        self.fat.extend(items.iter().map(|&Item { bounds: Bounds { least, most }, travel, owner }| {
            let room = FAT_SHARE * (most - least).min_element() + travel.abs().element_sum();
            (Bounds { least: least - middle, most: most - middle }.swept(travel * FAT_TICKS, room), owner)
        }));
        // The sweep goes along the axis on which the boxes are more spread.
        let spread = |(bounds, _): &(Bounds, u32)| {
            if bounds.least.is_finite() { bounds.least.abs() } else { DVec2::ZERO }
        };
        let is_tall = self.fat.iter().map(spread).sum::<DVec2>().max_position() == 1;
        let turned = |corner: DVec2| if is_tall { DVec2::new(corner.y, corner.x) } else { corner };
        // The last order is nearly right, which a stable sort makes use of.
        if self.sorted.len() != items.len() {
            self.sorted = (0..items.len() as u32).map(|item| (Bounds::ALL, 0, item)).collect();
        }
        for (bounds, owner, item) in &mut self.sorted {
            let (fat, own) = self.fat[*item as usize];
            (*bounds, *owner) = (Bounds { least: turned(fat.least), most: turned(fat.most) }, own);
        }
        self.sorted.sort_by(|a, b| a.0.least.x.total_cmp(&b.0.least.x));
        self.pairs.clear();
        for (place, &(bounds, owner, item)) in self.sorted.iter().enumerate() {
            for (other, own, second) in
                self.sorted[place + 1..].iter().take_while(|other| other.0.least.x <= bounds.most.x)
            {
                if (other.least.y <= bounds.most.y) & (bounds.least.y <= other.most.y) && *own != owner {
                    self.pairs.push([item.min(*second), item.max(*second)]);
                }
            }
        }
        self.pairs.sort_unstable_by_key(|&[a, b]| u64::from(a) << 32 | u64::from(b));
    }
}
