//! Renaming the entries of the timetable and of the traffic.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Refusal;
use crate::level::{Edit, Kind, Level, Lot, Name, Object, Service};

/// Gives a timetable entry another name, also in the containers that are booked on it.
pub fn rename_service(level: &Level, old: &Name, new: &Name) -> Result<Edit, Refusal> {
    let is_booked = |lot: &Lot| lot.on.as_ref() == Some(old);
    let rebook =
        |lots: &mut [Lot]| lots.iter_mut().filter(|lot| is_booked(lot)).for_each(|lot| lot.on = Some(new.clone()));
    let mut renamed = level.clone();
    for service in renamed.timetable.values_mut().filter(|service| service.cargo.iter().any(is_booked)) {
        rebook(&mut Arc::<Service>::make_mut(service).cargo);
    }
    for object in renamed.objects.values_mut().filter(|object| matches!(object.kind, Kind::HoldingArea(_))) {
        if let Object { kind: Kind::HoldingArea(area), .. } = Arc::make_mut(object) {
            rebook(&mut area.stock);
        }
    }
    rename_key(&mut renamed.timetable, old, new)?;
    Ok(Edit::between(level, &renamed))
}

pub fn rename_flow(level: &Level, old: &Name, new: &Name) -> Result<Edit, Refusal> {
    let mut renamed = level.clone();
    rename_key(&mut renamed.traffic, old, new)?;
    Ok(Edit::between(level, &renamed))
}

fn rename_key<T>(entries: &mut BTreeMap<Name, T>, old: &Name, new: &Name) -> Result<(), Refusal> {
    let entry = entries.remove(old).ok_or_else(|| Refusal::because(format!("nothing is named {old:?}")))?;
    entries.insert(new.clone(), entry).map_or(Ok(()), |_| Err(Refusal::taken(new)))
}
