//! Renaming the entries of the timetable and of the traffic.

use std::sync::Arc;

use super::Refusal;
use crate::level::{Edit, Entries, Kind, Level, Lot, Name, Object, Service};

/// Gives a timetable entry another name, also in the containers that are booked on it.
pub fn rename_service(level: &Level, old: &Name, new: &Name) -> Result<Edit, Refusal> {
    let is_booked = |lot: &Lot| lot.on.as_ref() == Some(old);
    let rebook =
        |lots: &mut [Lot]| lots.iter_mut().filter(|lot| is_booked(lot)).for_each(|lot| lot.on = Some(new.clone()));
    let mut renamed = level.clone();
    for (_, service) in renamed.timetable.iter_mut().filter(|(_, service)| service.cargo.iter().any(is_booked)) {
        rebook(&mut Arc::<Service>::make_mut(service).cargo);
    }
    for (_, object) in renamed.objects.iter_mut().filter(|(_, object)| matches!(object.kind, Kind::HoldingArea(_))) {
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

fn rename_key<T>(entries: &mut Entries<T>, old: &Name, new: &Name) -> Result<(), Refusal> {
    let entry = entries.remove(old).ok_or_else(|| Refusal::because(format!("nothing is named {old:?}")))?;
    entries.insert(new.clone(), entry).map_or(Ok(()), |_| Err(Refusal::taken(new)))
}
