//! How a layout came about, for the reasons and the problems of its plan.

use std::collections::BTreeSet;

use crate::breaks::Break;
use crate::crossing::Crossing;
use crate::exports::Need;
use crate::layout::Side;

#[derive(Default)]
pub struct Record<'w> {
    /// The libraries that have one copy because both sides have the same version.
    pub shared: BTreeSet<usize>,
    pub exports: Vec<(usize, Need<'w>)>,
    pub decisions: Vec<Decision<'w>>,
}

pub struct Decision<'w> {
    pub library: usize,
    /// The strongest of those that were weighed.
    pub crossing: Crossing<'w>,
    /// The parts whose types cross.
    pub parts: BTreeSet<usize>,
    /// Why a side's copy could not serve both.
    pub faults: Vec<(Side, Break<'w>)>,
    pub outcome: Outcome<'w>,
}

pub enum Outcome<'w> {
    OneCopy {
        winner: Side,
        moved: Vec<usize>,
        unreached: Option<Break<'w>>,
    },
    /// `to_declare` are the plugin's parts that would serve both sides, if the app had their version.
    Apart {
        to_declare: Vec<usize>,
    },
}

impl Decision<'_> {
    /// Whether a crossing of this library adds nothing to what was weighed.
    pub fn covers(&self, crossing: &Crossing, library: usize) -> bool {
        self.library == library
            && self.crossing.strength >= crossing.strength
            && self.parts.contains(&crossing.part())
    }
}
