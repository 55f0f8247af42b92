//! Typed ids, and the collections that they index.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A typed index into a [`Table`] or a [`Slab`].
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares an id type: `id!(/** Docs. */ pub TruckId);`.
macro_rules! id {
    ($(#[$docs:meta])* $visibility:vis $name:ident) => {
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(u32);

        impl $crate::ids::Id for $name {
            fn from_index(index: usize) -> Self {
                $name(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

/// A dense array with a value for every id.
#[derive(Clone, Debug)]
pub struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Table(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Table<I, T> {
    pub fn push(&mut self, value: T) -> I {
        self.0.push(value);
        I::from_index(self.0.len() - 1)
    }

    /// Makes room for every id below `bound`.
    pub fn grow(&mut self, bound: usize, fill: impl FnMut() -> T) {
        self.0.resize_with(bound.max(self.0.len()), fill);
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.0.iter().enumerate().map(|(index, value)| (I::from_index(index), value))
    }

    pub fn values(&self) -> &[T] {
        &self.0
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// Values that come and go. An id holds until its value is removed, and is then used again.
#[derive(Clone, Debug)]
pub struct Slab<I, T> {
    slots: Vec<Option<T>>,
    vacant: Vec<I>,
}

impl<I, T> Default for Slab<I, T> {
    fn default() -> Self {
        Slab { slots: Vec::new(), vacant: Vec::new() }
    }
}

impl<I: Id, T> Slab<I, T> {
    pub fn insert(&mut self, value: T) -> I {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            I::from_index(self.slots.len() - 1)
        });
        self.slots[id.index()] = Some(value);
        id
    }

    /// The id that the next value will get.
    pub fn next_id(&self) -> I {
        self.vacant.last().copied().unwrap_or(I::from_index(self.slots.len()))
    }

    pub fn remove(&mut self, id: I) -> T {
        self.vacant.push(id);
        self.slots[id.index()].take().expect("an id is removed only once")
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.slots.get(id.index())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| Some((I::from_index(index), slot.as_ref()?)))
    }

    pub fn count(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// Every id is below this.
    pub fn bound(&self) -> usize {
        self.slots.len()
    }
}

impl<I: Id, T> Index<I> for Slab<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        self.slots[id.index()].as_ref().expect("no id outlives its value")
    }
}

impl<I: Id, T> IndexMut<I> for Slab<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.slots[id.index()].as_mut().expect("no id outlives its value")
    }
}

/// A hash map that can't be iterated, so that hash order can't reach a result.
#[derive(Clone, Debug)]
pub struct Lookup<K, V>(rustc_hash::FxHashMap<K, V>);

impl<K, V> Default for Lookup<K, V> {
    fn default() -> Self {
        Lookup(Default::default())
    }
}

impl<K: Hash + Eq, V> Lookup<K, V> {
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: std::borrow::Borrow<Q>,
    {
        self.0.get(key)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.0.get_mut(key)
    }

    pub fn entry(&mut self, key: K) -> std::collections::hash_map::Entry<'_, K, V> {
        self.0.entry(key)
    }

    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.0.insert(key, value)
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.0.remove(key)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
