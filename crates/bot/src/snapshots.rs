//! The flights that a bot has asked to keep.

use std::collections::BTreeMap;

use periapse_timeline::Branch;

use crate::fault::Fault;

/// The memory that they may take. One is kept even if it alone takes more.
const BUDGET_GIB: u64 = 2;

#[derive(Default)]
pub(crate) struct Snapshots {
    kept: BTreeMap<u64, Branch>,
    /// A number is never used twice, so a stale one cannot bring back another flight.
    last_number: u64,
    bytes: u64,
}

impl Snapshots {
    pub(crate) fn keep(&mut self, branch: &Branch) -> Result<u64, Fault> {
        let bytes = self.bytes + branch.bytes() as u64;
        if bytes > BUDGET_GIB << 30 && !self.kept.is_empty() {
            return Err(Fault::SnapshotsFull { count: self.kept.len(), gib: BUDGET_GIB });
        }
        (self.bytes, self.last_number) = (bytes, self.last_number + 1);
        self.kept.insert(self.last_number, branch.clone());
        Ok(self.last_number)
    }

    pub(crate) fn get(&self, number: u64) -> Result<&Branch, Fault> {
        self.kept.get(&number).ok_or_else(|| self.missing(number))
    }

    pub(crate) fn forget(&mut self, number: u64) -> Result<(), Fault> {
        self.bytes -= self.kept.remove(&number).ok_or_else(|| self.missing(number))?.bytes() as u64;
        Ok(())
    }

    fn missing(&self, number: u64) -> Fault {
        let was_kept = (1..=self.last_number).contains(&number);
        Fault::NoSuchSnapshot(number, if was_kept { ": it has been forgotten" } else { "" })
    }
}
