//! Typed ids, and the collections that they index.

use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A typed index into a dense collection.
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

/// Has the processor start to bring a value into its cache, without waiting for it.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T) {
    const LINE: usize = 64;
    let start = std::ptr::from_ref(value).cast::<u8>();
    for line in 0..size_of::<T>().div_ceil(LINE) {
        branches::prefetch_read_data::<_, 0>(start.wrapping_add(line * LINE));
    }
    if size_of::<T>() > align_of::<T>() && align_of::<T>() < LINE {
        branches::prefetch_read_data::<_, 0>(start.wrapping_add(size_of::<T>() - 1));
    }
}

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

    /// The same with some to spare, even in a clone, so that a small edit doesn't move a large table.
    pub fn grow_ahead(&mut self, bound: usize, fill: impl FnMut() -> T) {
        if bound > self.0.len() {
            self.grow(bound + bound / 32, fill);
        }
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

/// A table whose clones share the pages that neither has changed, so that an edit copies only what it touches.
#[derive(Clone, Debug)]
pub struct Pages<I, T>(Vec<Arc<[T; PAGE]>>, PhantomData<I>);

const PAGE: usize = 256;

impl<I, T> Default for Pages<I, T> {
    fn default() -> Self {
        Pages(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Index<I> for Pages<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index() / PAGE][id.index() % PAGE]
    }
}

impl<I: Id, T: Clone> IndexMut<I> for Pages<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        let page = &mut self.0[id.index() / PAGE];
        if Arc::strong_count(page) > 1 {
            unshare(page);
        }
        &mut Arc::get_mut(page).expect("nothing else has the page")[id.index() % PAGE]
    }
}

/// Apart, since a copy needs so much stack that making room for it would slow every write.
#[cold]
#[inline(never)]
fn unshare<T: Clone>(page: &mut Arc<[T; PAGE]>) {
    Arc::make_mut(page);
}

/// A [`Table`] or [`Pages`].
pub trait Storage<I, T>: Default + IndexMut<I, Output = T> {
    /// Makes room for at least every id below `bound`.
    fn make_room(&mut self, bound: usize, fill: impl FnMut() -> T);
}

impl<I: Id, T> Storage<I, T> for Table<I, T> {
    fn make_room(&mut self, bound: usize, fill: impl FnMut() -> T) {
        self.grow(bound, fill);
    }
}

impl<I: Id, T: Clone> Storage<I, T> for Pages<I, T> {
    fn make_room(&mut self, bound: usize, mut fill: impl FnMut() -> T) {
        while self.0.len() * PAGE < bound {
            // An array would be built on the stack, and then copied.
            let page: Arc<[T]> = (0..PAGE).map(|_| fill()).collect();
            self.0.extend(page.try_into());
        }
    }
}

/// Values that come and go. An id holds until its value is removed, and is then used again.
#[derive(Clone, Debug)]
pub struct Slab<I, T, S = Table<I, Option<T>>> {
    slots: S,
    bound: usize,
    vacant: Vec<I>,
    values: PhantomData<T>,
}

/// A slab that is cheap to clone.
pub type PagedSlab<I, T> = Slab<I, T, Pages<I, Option<T>>>;

impl<I, T, S: Default> Default for Slab<I, T, S> {
    fn default() -> Self {
        Slab { slots: S::default(), bound: 0, vacant: Vec::new(), values: PhantomData }
    }
}

impl<I: Id, T, S: Storage<I, Option<T>>> Slab<I, T, S> {
    pub fn insert(&mut self, value: T) -> I {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.bound += 1;
            self.slots.make_room(self.bound, || None);
            I::from_index(self.bound - 1)
        });
        self.slots[id] = Some(value);
        id
    }

    /// The id that the next value will get.
    pub fn next_id(&self) -> I {
        self.vacant.last().copied().unwrap_or(I::from_index(self.bound))
    }

    pub fn remove(&mut self, id: I) -> T {
        self.vacant.push(id);
        self.slots[id].take().expect("an id is removed only once")
    }

    pub fn get(&self, id: I) -> Option<&T> {
        (id.index() < self.bound).then(|| self.slots[id].as_ref())?
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..self.bound).map(I::from_index).filter_map(|id| Some((id, self.slots[id].as_ref()?)))
    }

    pub fn count(&self) -> usize {
        self.bound - self.vacant.len()
    }

    /// Every id is below this.
    pub fn bound(&self) -> usize {
        self.bound
    }
}

impl<I: Id, T, S: Storage<I, Option<T>>> Index<I> for Slab<I, T, S> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        self.slots[id].as_ref().expect("no id outlives its value")
    }
}

impl<I: Id, T, S: Storage<I, Option<T>>> IndexMut<I> for Slab<I, T, S> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.slots[id].as_mut().expect("no id outlives its value")
    }
}

/// A hash map whose clones share what neither has changed. Like a [`Lookup`], it is not for iterating.
pub type SharedLookup<K, V> = imbl::GenericHashMap<K, V, rustc_hash::FxBuildHasher, imbl::shared_ptr::DefaultSharedPtr>;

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
}
