//! Craft leaving the company.

use periapse_game::{Action, CraftId};

use crate::desk::Desk;

/// Takes a vessel back for its refund.
pub(crate) fn recover(desk: &mut Desk<'_>, id: CraftId) -> Result<(), String> {
    let craft = desk.game.craft(id).ok_or("there is no such craft")?;
    let refund = desk.career().refund(craft)?;
    let text =
        format!("{} {}", craft.name(), if craft.resting_on().is_some() { "recovered" } else { "sold" });
    remove(desk, id);
    desk.tell(format!("{text}, for {refund}"));
    desk.enter(text, refund);
    Ok(())
}

pub(crate) fn scrap(desk: &mut Desk<'_>, id: CraftId) -> Result<(), String> {
    let is_own =
        desk.career().is_own(id) && desk.game.craft(id).is_some_and(|craft| craft.stage_of().is_none());
    is_own.then(|| remove(desk, id)).ok_or_else(|| format!("{} is not yours to scrap", desk.name(id)))
}

/// Takes a vessel out of the game, if it is still there.
pub(crate) fn remove(desk: &mut Desk<'_>, id: CraftId) {
    disown(desk, id);
    if desk.game.craft(id).is_some() {
        desk.order(id, Action::Remove);
    }
}

/// Takes a vessel off the books, and leaves it flying.
pub(crate) fn disown(desk: &mut Desk<'_>, id: CraftId) {
    desk.members(id).iter().for_each(|member| _ = desk.books.assets.remove(member));
}
