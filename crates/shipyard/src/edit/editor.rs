//! A design with its history, the part that is chosen, and any change that is under way.

use std::sync::Arc;

use periapse_design::{
    Design, I64Vec2, MAX_DESIGN_PARTS, MAX_REACH_MM, Part, PartId, PartKind, Role, Structure, Survey,
};
use periapse_game::limits::MAX_STAGES;

use super::hand::Hand;
use super::mirror::{twin, twin_section};
use super::{reshape, sequence};

/// Why nothing was changed, for the player.
pub(crate) type Refused = &'static str;

const NOTHING_CHOSEN: Refused = "Choose a part first.";

pub(crate) struct Editor {
    design: Design,
    /// Whole designs, at some 50 bytes a part: their kinds are shared.
    past: Vec<Design>,
    future: Vec<Design>,
    /// Handles are never used again, so that a file's comments stay with their parts.
    next_id: u32,
    hand: Option<Hand>,
    /// The design as the change that is under way would leave it.
    preview: Option<Design>,
    chosen: Option<PartId>,
    is_mirroring: bool,
}

impl Editor {
    pub(crate) fn new(design: Design) -> Self {
        let next_id = design.next_id().0;
        Self {
            design,
            past: Vec::new(),
            future: Vec::new(),
            next_id,
            hand: None,
            preview: None,
            chosen: None,
            is_mirroring: true,
        }
    }

    /// Without the change that is under way.
    pub(crate) fn design(&self) -> &Design {
        &self.design
    }

    /// With it.
    pub(crate) fn shown(&self) -> &Design {
        self.preview.as_ref().unwrap_or(&self.design)
    }

    pub(crate) fn is_changing(&self) -> bool {
        self.preview.is_some()
    }

    pub(crate) fn is_holding(&self) -> bool {
        self.hand.is_some()
    }

    pub(crate) fn holds(&self, id: PartId) -> bool {
        self.hand.as_ref().is_some_and(|hand| hand.holds(id))
    }

    pub(crate) fn is_mirroring(&self) -> bool {
        self.is_mirroring
    }

    /// Whether there is a change to undo, and one to redo.
    pub(crate) fn has_history(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }

    /// The part in hand, or else the one that is chosen, by its place in the design that is [shown](Self::shown).
    pub(crate) fn subject(&self) -> Option<usize> {
        self.shown().index_of(self.hand.as_ref().map(|hand| hand.handle().id).or(self.chosen)?)
    }

    /// That part itself.
    pub(crate) fn subject_part(&self) -> Option<&Part> {
        self.subject().map(|part| &self.shown().parts[part])
    }

    pub(crate) fn choose(&mut self, id: Option<PartId>) {
        self.chosen = id;
    }

    pub(crate) fn toggle_mirror(&mut self) {
        self.is_mirroring ^= true;
        self.with_hand(|_| {});
    }

    /// Makes a change that can be undone.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Design)) -> Result<(), Refused> {
        self.cancel();
        change(self.preview.insert(self.design.clone()));
        self.commit()
    }

    /// Keeps the change that is under way.
    pub(crate) fn commit(&mut self) -> Result<(), Refused> {
        self.chosen = self.hand.take().map(|hand| hand.handle().id).or(self.chosen);
        let Some(design) = self.preview.take().filter(|design| *design != self.design) else { return Ok(()) };
        if design.parts.len() > MAX_DESIGN_PARTS {
            return Err("A design has 2,000 parts at most.");
        }
        if design.parts.iter().any(|part| part.position_mm.abs().max_element() > MAX_REACH_MM) {
            return Err("That is beyond the edge of the yard.");
        }
        self.past.push(std::mem::replace(&mut self.design, design));
        self.future.clear();
        Ok(())
    }

    /// Drops the change that is under way, and returns whether there was one.
    pub(crate) fn cancel(&mut self) -> bool {
        self.hand = None;
        self.preview.take().is_some()
    }

    /// Makes a design from elsewhere the one that undo leads back to.
    pub(crate) fn remember(&mut self, mut earlier: Design) {
        let ids = self.fresh_ids(earlier.parts.len());
        earlier.parts.iter_mut().zip(ids).for_each(|(part, id)| part.id = id);
        self.past.push(earlier);
    }

    pub(crate) fn undo(&mut self) -> Result<(), Refused> {
        if !self.cancel() {
            let earlier = self.past.pop().ok_or("There is nothing to undo.")?;
            self.future.push(std::mem::replace(&mut self.design, earlier));
        }
        Ok(())
    }

    pub(crate) fn redo(&mut self) -> Result<(), Refused> {
        self.cancel();
        let later = self.future.pop().ok_or("There is nothing to redo.")?;
        self.past.push(std::mem::replace(&mut self.design, later));
        Ok(())
    }
}

/// Taking parts in hand, and moving them.
impl Editor {
    /// Takes a new part, and holds it where such a one usually goes.
    pub(crate) fn take(&mut self, kind: Arc<PartKind>) {
        self.take_new(vec![Part::new(PartId(0), kind, I64Vec2::ZERO)]);
        self.move_to_usual_place();
    }

    /// Takes a copy of the chosen part and all that it holds.
    pub(crate) fn copy(&mut self) -> Result<(), Refused> {
        self.commit()?;
        let section = Structure::of(&self.design.parts).section(self.subject().ok_or(NOTHING_CHOSEN)?);
        let section: Vec<_> = section.into_iter().map(|part| self.design.parts[part].clone()).collect();
        if section.iter().any(|part| matches!(part.kind.role, Role::Unknown(_))) {
            return Err("An unknown part cannot be copied.");
        }
        self.take_new(section);
        self.move_to_usual_place();
        Ok(())
    }

    /// Takes up the chosen part, with all that it holds and with their mirror images.
    pub(crate) fn grab(&mut self, pointer: Option<I64Vec2>) -> Result<(), Refused> {
        self.cancel();
        let (mut ship, structure) = (self.design.clone(), Structure::of(&self.design.parts));
        let section = structure.section(self.subject().ok_or(NOTHING_CHOSEN)?);
        let twins = twin_section(&ship.parts, &structure, &section).filter(|_| self.is_mirroring);
        let twin_ids = match twins {
            Some(twins) => twins.into_iter().map(|twin| ship.parts[twin].id).collect(),
            None => self.fresh_ids(section.len()),
        };
        let section: Vec<_> = section.into_iter().map(|part| ship.parts[part].clone()).collect();
        ship.parts
            .retain(|part| !twin_ids.contains(&part.id) && section.iter().all(|held| held.id != part.id));
        self.hand = Some(Hand::new(ship, section, twin_ids, pointer));
        // Until it is moved, nothing changes: a lone fin gains no twin from being touched.
        self.preview = Some(self.design.clone());
        Ok(())
    }

    pub(crate) fn move_to(&mut self, pointer: I64Vec2, reach: i64) {
        let limit = I64Vec2::splat(MAX_REACH_MM);
        self.with_hand(|hand| hand.move_to(pointer.clamp(-limit, limit), reach));
    }

    pub(crate) fn move_to_usual_place(&mut self) {
        let chosen = self.chosen;
        self.with_hand(|hand| hand.move_to_usual_place(chosen));
    }

    pub(crate) fn nudge(&mut self, direction: I64Vec2) {
        self.with_hand(|hand| hand.nudge(direction));
    }

    pub(crate) fn turn(&mut self) -> Result<(), Refused> {
        self.in_place(Hand::turn)
    }

    pub(crate) fn flip(&mut self) -> Result<(), Refused> {
        self.in_place(Hand::flip)
    }

    /// Changes what is in hand. With nothing there, it takes up the chosen part for that and puts it down again.
    fn in_place(&mut self, change: fn(&mut Hand)) -> Result<(), Refused> {
        if self.is_holding() {
            self.with_hand(change);
            return Ok(());
        }
        self.grab(None)?;
        let holders = self.holders();
        self.with_hand(|hand| {
            hand.stay_near();
            change(hand);
        });
        let is_in_place = holders.is_empty() || self.holders().iter().any(|holder| holders.contains(holder));
        let refusal = if !is_in_place || self.shown().parts.len() < self.design.parts.len() {
            "There is no room for that here. Pick the part up, and turn it in hand."
        } else if *self.shown() == self.design {
            "It must face the side that it is on. Drag it to the other."
        } else {
            return self.commit();
        };
        self.cancel();
        Err(refusal)
    }

    /// The parts of the ship that the part in hand lies against.
    fn holders(&self) -> Vec<PartId> {
        let (parts, structure) = (&self.shown().parts, Structure::of(&self.shown().parts));
        let joints = self.subject().into_iter().flat_map(|part| structure.joints(part));
        joints.map(|joint| parts[joint.part].id).filter(|&id| !self.holds(id)).collect()
    }

    fn take_new(&mut self, mut section: Vec<Part>) {
        for (part, id) in section.iter_mut().zip(self.next_id..) {
            (part.id, part.drops, self.next_id) = (PartId(id), None, id + 1);
        }
        let twin_ids = self.fresh_ids(section.len());
        self.hand = Some(Hand::new(self.design.clone(), section, twin_ids, None));
    }

    fn fresh_ids(&mut self, count: usize) -> Vec<PartId> {
        self.next_id += count as u32;
        (self.next_id - count as u32..self.next_id).map(PartId).collect()
    }

    fn with_hand(&mut self, change: impl FnOnce(&mut Hand)) {
        if let Some(hand) = &mut self.hand {
            change(hand);
            self.preview = Some(hand.design(self.is_mirroring));
        }
    }
}

/// Changing parts where they are.
impl Editor {
    /// Gives the subject a length. If it is not in hand, the change is under way until it is committed.
    pub(crate) fn stretch_to(&mut self, length_mm: i64) -> Result<(), Refused> {
        let subject = self.subject().ok_or(NOTHING_CHOSEN)?;
        self.shown().parts[subject].kind.stretch_mm.ok_or("This part does not stretch.")?;
        if self.is_holding() {
            self.with_hand(|hand| hand.reshape(|section| reshape::stretch(section, 0, length_mm)));
        } else {
            let mut design = self.design.clone();
            self.with_twin(subject)
                .into_iter()
                .for_each(|part| reshape::stretch(&mut design.parts, part, length_mm));
            self.preview = Some(design);
        }
        Ok(())
    }

    /// Stretches the subject by so many steps.
    pub(crate) fn stretch_by(&mut self, steps: i64) -> Result<(), Refused> {
        let part = self.subject_part().ok_or(NOTHING_CHOSEN)?;
        self.stretch_to(part.length_mm + steps * reshape::stretch_step(&part.kind))?;
        if self.is_holding() { Ok(()) } else { self.commit() }
    }

    /// Throws away what is in hand, or else deletes the chosen part.
    pub(crate) fn delete(&mut self) -> Result<(), Refused> {
        if let Some(hand) = self.hand.take() {
            return self.change(|design| design.clone_from(hand.ship()));
        }
        self.cancel();
        let doomed = self.with_twin(self.subject().ok_or(NOTHING_CHOSEN)?);
        let ids: Vec<_> = doomed.into_iter().map(|part| self.design.parts[part].id).collect();
        self.change(|design| {
            for id in ids {
                design.index_of(id).into_iter().for_each(|part| reshape::delete(&mut design.parts, part));
            }
        })
    }

    /// Drops the chosen part's stage one order sooner, or later.
    pub(crate) fn reorder(&mut self, is_sooner: bool) -> Result<(), Refused> {
        self.commit()?;
        let (mut design, staging) = (self.design.clone(), Survey::of(&self.design, None).staging);
        if staging.orders() as usize > MAX_STAGES {
            return Err("It has too many stages.");
        }
        let stage = self.subject().and_then(|part| staging.stage_of(part)).ok_or("Choose a stage first.")?;
        sequence::swap_drops(&mut design, &staging, staging.stages()[stage].drops - u32::from(is_sooner))?;
        self.change(|old| *old = design)
    }

    fn with_twin(&self, part: usize) -> Vec<usize> {
        let twin =
            self.is_mirroring.then(|| twin(&self.design.parts, &Structure::of(&self.design.parts), part));
        [part].into_iter().chain(twin.flatten()).collect()
    }
}
