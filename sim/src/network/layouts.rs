//! The paths of objects, worked out once for all that differ only in where they stand.

use std::sync::Arc;

use super::junction::{JunctionPlan, RuleCache};
use crate::geom::Cell;
use crate::ids::Lookup;
use crate::lanes::Hand;
use crate::level::{End, Kind, Object, Way};

/// The ends that open into a junction, with their speed limits.
pub(super) type Arms = Vec<(End, Option<u32>)>;

/// A junction's plan, and any object's paths.
type Layout = (Option<Arc<JunctionPlan>>, Vec<Way>);

/// Each is laid out at cell 0,0 and then moved, so that no rounding depends on which came first.
#[derive(Default)]
pub(super) struct Layouts(Lookup<(Object, Arms), Layout>);

impl Layouts {
    pub(super) fn of(&mut self, object: &Object, arms: Arms, hand: Hand, rules: &mut RuleCache) -> Layout {
        let (there, back) = (object.at, Cell::new(-object.at.x, -object.at.y));
        let arms = arms.into_iter().map(|(end, speed)| (end.moved(back), speed)).collect();
        let shape = (Object { at: Cell::default(), ..object.clone() }, arms);
        let (plan, ways) = self.0.entry(shape).or_insert_with_key(|(object, arms)| match object.kind {
            Kind::Junction(_) => {
                let (plan, ways) = rules.lay_out(object, arms.clone(), hand);
                (Some(plan), ways)
            }
            _ => (None, object.ways(hand)),
        });
        let mut plan = plan.clone();
        if let Some(plan) = plan.as_mut().map(Arc::make_mut) {
            plan.arms.iter_mut().for_each(|end| *end = end.clone().moved(there));
        }
        (plan, ways.iter().map(|way| Way { path: way.path.moved(there), ..*way }).collect())
    }
}
