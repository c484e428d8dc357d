//! A section that has been taken up, and the design as it would be if that were put down now.

use periapse_design::{Bounds, Design, I64Vec2, Outline, Part, PartId, PartKind, Role, Structure};

use super::mirror::{flipped, moved};
use super::snap::{ANYWHERE, Placing, base, snap};

/// How far an arrow key moves it at the least, mm.
const NUDGE_MM: i64 = 500;
/// The most steps in which an arrow key looks for the next place.
const MOST_NUDGES: i64 = 60;

pub(super) struct Hand {
    /// The design without it.
    ship: Design,
    structure: Structure,
    /// Where it is held, which is not where it would rest. The first is the part that was taken hold of.
    section: Vec<Part>,
    /// The handles that their mirror images get.
    twin_ids: Vec<PartId>,
    /// From the middle of the first part to the pointer.
    grip: I64Vec2,
    reach: i64,
    placing: Placing,
}

impl Hand {
    /// It rests at the nearest place to where it lies. `pointer` is where it was taken hold of.
    pub(super) fn new(
        ship: Design,
        section: Vec<Part>,
        twin_ids: Vec<PartId>,
        pointer: Option<I64Vec2>,
    ) -> Self {
        let structure = Structure::of(&ship.parts);
        let grip = pointer.map_or(I64Vec2::ZERO, |pointer| pointer - middle(&section));
        let placing = Placing { parts: section.clone(), ..Placing::default() };
        let mut hand = Self { ship, structure, section, twin_ids, grip, reach: ANYWHERE, placing };
        hand.placing.is_joined = hand.touches_ship(&hand.section[0].outline());
        hand
    }

    pub(super) fn handle(&self) -> &Part {
        &self.placing.parts[0]
    }

    pub(super) fn holds(&self, id: PartId) -> bool {
        self.section.iter().any(|part| part.id == id) || self.twin_ids.contains(&id)
    }

    pub(super) fn ship(&self) -> &Design {
        &self.ship
    }

    /// Brings it to the pointer, from where it snaps to what is within `reach`.
    pub(super) fn move_to(&mut self, pointer: I64Vec2, reach: i64) {
        // A long part is often held with the pointer on the joint, and so half its length away.
        let reach = reach.saturating_add(self.section[0].outline().bounds().size().x / 4);
        (self.section, self.reach) =
            (moved(&self.section, pointer - self.grip - middle(&self.section)), reach);
        self.settle();
    }

    /// Moves it to the next place on the ship in a direction, if there is one.
    pub(super) fn nudge(&mut self, direction: I64Vec2) {
        let (start, from) = (self.placing.parts.clone(), middle(&self.placing.parts));
        // The steps lengthen, so that a long tank is soon passed.
        for distance in (1..=MOST_NUDGES).map(|step| NUDGE_MM * step + 10 * (step - 1).pow(3) / 4) {
            let section = moved(&start, direction * distance);
            let placing = snap(&self.structure, &section, ANYWHERE);
            if (middle(&placing.parts) - from).dot(direction) > 0 {
                (self.section, self.placing, self.reach) = (placing.parts.clone(), placing, ANYWHERE);
                return;
            }
        }
    }

    /// Brings it to where a part of its kind is most often wanted. `chosen` is the part that was last worked on.
    pub(super) fn move_to_usual_place(&mut self, chosen: Option<PartId>) {
        let (handle, own) = (&self.section[0], self.section[0].outline());
        let aboard = || (0..self.ship.parts.len()).filter(|&part| self.structure.is_aboard(part));
        let bounds = |part: usize| self.structure.outlines()[part].bounds();
        let axial = || aboard().map(bounds).filter(|it| it.min.y < 0 && it.max.y > 0).reduce(Bounds::union);
        let (half, class) = (own.bounds().size() / 2, handle.kind.class());
        let chosen = chosen.and_then(|id| self.ship.index_of(id));
        let strap = chosen.filter(|&part| {
            self.ship.parts[part].kind.role.separates() && base(&self.ship.parts[part]).is_some()
        });
        let is_tank =
            |kind: &PartKind| kind.volume > 0.0 || kind.is_engine() && kind.class().propellant > 0.0;
        let tank = || {
            aboard()
                .filter(|&it| is_tank(&self.ship.parts[it].kind))
                .min_by_key(|&it| (bounds(it).min.x, -bounds(it).max.y))
        };
        let is_for_nose = handle.kind.role.commands()
            || handle.kind.role == Role::Payload
            || !(class.ports.is_empty() && class.parachutes.is_empty())
            || !own.faces().any(|face| face.normal.x > 0);
        let place = match (base(handle), strap) {
            (Some(base), _) => {
                let host = if class.parachutes.is_empty() { tank() } else { None }.or(self.structure.root());
                let above_base = own.bounds().centre().x - base.span.min.x;
                host.map(|host| I64Vec2::new(bounds(host).min.x + above_base, bounds(host).max.y + half.y))
            }
            (None, Some(strap)) => {
                let side = bounds(strap).centre().y.signum();
                Some(bounds(strap).centre() + I64Vec2::Y * side * (bounds(strap).size().y / 2 + half.y))
            }
            _ if is_for_nose => axial().map(|ship| I64Vec2::X * (ship.max.x + half.x)),
            _ => axial().map(|ship| I64Vec2::X * (ship.min.x - half.x)),
        };
        self.grip = I64Vec2::ZERO;
        self.move_to(place.unwrap_or(I64Vec2::NEG_X * half.x), ANYWHERE);
    }

    /// By a quarter, about the middle of its first part.
    pub(super) fn turn(&mut self) {
        let pivot = middle(&self.section);
        for part in &mut self.section {
            (part.position_mm, part.quarter_turns) =
                (pivot + (part.position_mm - pivot).perp(), (part.quarter_turns + 1) % 4);
        }
        self.settle();
    }

    pub(super) fn flip(&mut self) {
        self.section = flipped(&self.section);
        self.settle();
    }

    /// Changes the section where it is held.
    pub(super) fn reshape(&mut self, change: impl FnOnce(&mut Vec<Part>)) {
        let before = middle(&self.section);
        change(&mut self.section);
        self.section = moved(&self.section, before - middle(&self.section));
        self.settle();
    }

    /// A loose part that is turned where it lies must not leap to the ship.
    pub(super) fn stay_near(&mut self) {
        self.reach = if self.placing.is_joined { ANYWHERE } else { 0 };
    }

    fn settle(&mut self) {
        self.placing = snap(&self.structure, &self.section, self.reach);
    }

    /// The design with it put down, and with its image if that is wanted and has room.
    pub(super) fn design(&self, is_mirroring: bool) -> Design {
        let (mut design, placed) = (self.ship.clone(), &self.placing.parts);
        self.placing.pushed.iter().for_each(|&part| design.parts[part].position_mm += self.placing.push);
        design.parts.extend_from_slice(placed);
        let mut images: Vec<_> = placed.iter().map(Part::mirror_image).collect();
        images.iter_mut().zip(&self.twin_ids).for_each(|(image, &id)| image.id = id);
        if is_mirroring && self.has_room_for(&images) {
            design.parts.append(&mut images);
        }
        // The order of a file's parts is that of their handles, so a part that is moved keeps its place there.
        design.parts.sort_by_key(|part| part.id);
        design
    }

    fn has_room_for(&self, images: &[Part]) -> bool {
        let outlines = |parts: &[Part]| parts.iter().map(Part::outline).collect::<Vec<_>>();
        let (own, images) = (outlines(&self.placing.parts), outlines(images));
        self.placing.pushed.is_empty()
            && !images
                .iter()
                .any(|image| own.iter().chain(self.structure.outlines()).any(|it| it.overlaps(image)))
            && self.placing.is_joined == images.iter().any(|image| self.touches_ship(image))
            && self.structure.root().is_some()
    }

    fn touches_ship(&self, outline: &Outline) -> bool {
        let near = self
            .structure
            .outlines()
            .iter()
            .filter(|it| it.bounds().gap(outline.bounds()).max_element() <= 0);
        near.flat_map(Outline::faces).any(|fixed| outline.faces().any(|face| face.seam(fixed).is_some()))
    }
}

fn middle(section: &[Part]) -> I64Vec2 {
    section[0].outline().bounds().centre()
}
