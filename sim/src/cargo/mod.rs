//! Containers and the stacks that hold them. Knows nothing of timetables, routes or motion.

mod ledger;
mod stacks;

pub(crate) use ledger::{AreaId, ContainerId, DestinationId, Ledger, Place};
pub(crate) use stacks::{Pile, Rank, Spot, Stacks};
