//! Every few ticks a pile is looked over. It splits where its bodies have drawn apart. A part that is small or idle goes
//! back to exact contact, and one that has lain still comes to rest.

use glam::DVec2;

use super::frame::Frame;
use super::joining::{STAYING_SHARE, are_near};
use super::step::Report;
use crate::circles::CircleTree;
use crate::handle::Index;
use crate::pile::{Pile, SUBSTEPS};
use crate::state::State;

/// With fewer roots than this, a pile is given up.
pub(super) const MIN_ROOTS: usize = 8;
/// So is one that has held no load for so many ticks. But either goes on until no overlap is deep.
const MAX_IDLE_TICKS: u32 = 60;
/// The parts that go on as piles, and the roots that leave.
pub(super) fn review(
    state: &State,
    mut pile: Pile,
    frame: &Frame,
    report: &Report,
) -> (Vec<Pile>, Vec<Index>) {
    // Dents grow as the square of a substep. This aims at three quarters of what is allowed.
    let share = (pile.strain / 0.75).sqrt().clamp(0.5, 1.0);
    pile.substeps = ((f64::from(pile.substeps) * share).ceil() as u32).max(*SUBSTEPS.start());
    pile.strain = 0.0;

    let (labels, mut sizes) = (components(frame, report), vec![(0, false); frame.roots]);
    for (member, &label) in labels.iter().enumerate() {
        sizes[label] = (sizes[label].0 + 1, sizes[label].1 || report.is_deep[member]);
    }
    let is_kept =
        |label: usize| sizes[label].1 || sizes[label].0 >= MIN_ROOTS && pile.idle_ticks < MAX_IDLE_TICKS;
    if sizes[labels[0]].0 == frame.roots && frame.roots >= MIN_ROOTS && pile.idle_ticks < MAX_IDLE_TICKS {
        return (vec![pile], Vec::new());
    }
    let (mut parts, mut places, mut leaving) = (Vec::<Pile>::new(), vec![None; frame.roots], Vec::new());
    for (&root, &label) in pile.roots.iter().zip(&labels) {
        if !is_kept(label) {
            leaving.push(root);
            continue;
        }
        let place = *places[label].get_or_insert_with(|| {
            // One that stays only for its overlaps is stiffened until they are gone.
            let is_staying = sizes[label].0 >= MIN_ROOTS && pile.idle_ticks < MAX_IDLE_TICKS;
            let substeps = if is_staying { pile.substeps } else { (2 * pile.substeps).min(*SUBSTEPS.end()) };
            parts.push(Pile { substeps, idle_ticks: pile.idle_ticks, ..Pile::default() });
            parts.len() - 1
        });
        parts[place].roots.push(root);
    }
    for load in pile.loads {
        let member = |side: usize| pile.roots.binary_search(&state.root(load.key[side].0.as_body()?)).ok();
        if let Some(place) = member(0).or_else(|| member(1)).and_then(|member| places[labels[member]]) {
            parts[place].loads.push(load);
        }
    }
    (parts, leaving)
}

/// By member: one member of those that are near it, directly or by way of others (union-find).
fn components(frame: &Frame, report: &Report) -> Vec<usize> {
    fn find(labels: &mut [usize], mut member: usize) -> usize {
        while labels[member] != member {
            labels[member] = labels[labels[member]];
            member = labels[member];
        }
        member
    }
    fn unite(labels: &mut [usize], a: usize, b: usize) {
        let (a, b) = (find(labels, a), find(labels, b));
        labels[a.max(b)] = a.min(b);
    }
    let (members, mut labels) = (frame.members(), Vec::from_iter(0..frame.roots));
    report.touching.iter().for_each(|&[a, b]| unite(&mut labels, a, b));
    let label_all =
        |labels: &mut [usize]| (0..labels.len()).for_each(|member| labels[member] = find(labels, member));
    label_all(&mut labels);
    // Most are joined by touching alone, and only the others need look round.
    let mut counts = vec![0; frame.roots];
    labels.iter().for_each(|&label| counts[label] += 1);
    let largest = (0..frame.roots).max_by_key(|&label| counts[label]).unwrap_or_default();
    let others: Vec<_> = (0..frame.roots).filter(|&member| labels[member] != largest).collect();
    if !others.is_empty() {
        let tree = CircleTree::new(members.iter().map(|body| body.circle()).zip(0..));
        for member in others {
            let is_near = |other| are_near(members[member].circle(), DVec2::ZERO, other, STAYING_SHARE);
            tree.for_each_where(is_near, |_, other| unite(&mut labels, member, other as usize));
        }
        label_all(&mut labels);
    }
    labels
}
