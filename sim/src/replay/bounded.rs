//! Reading lists of limited length. A few compressed bytes can stand for millions of entries, so the limit must stop
//! the reading, and not follow it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// Reads at most `MOST` entries into any collection.
pub(super) fn at_most<'de, const MOST: usize, D, C>(deserializer: D) -> Result<C, D::Error>
where
    D: Deserializer<'de>,
    C: IntoIterator<Item: Deserialize<'de>> + FromIterator<C::Item>,
{
    Ok(deserializer.deserialize_seq(List::<MOST, C::Item>(PhantomData))?.into_iter().collect())
}

struct List<const MOST: usize, T>(PhantomData<T>);

impl<'de, const MOST: usize, T: Deserialize<'de>> Visitor<'de> for List<MOST, T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Vec<T>, A::Error> {
        let too_long = || A::Error::custom(format!("a list is longer than its limit of {MOST}"));
        let claimed = Some(entries.size_hint().unwrap_or(0)).filter(|claimed| *claimed <= MOST).ok_or_else(too_long)?;
        let mut list = Vec::with_capacity(claimed);
        while let Some(entry) = entries.next_element()? {
            if list.len() == MOST {
                return Err(too_long());
            }
            list.push(entry);
        }
        Ok(list)
    }
}
