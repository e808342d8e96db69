//! Ids are serial numbers that are never handed out twice, so a stale one can never name something else.

use crate::{Error, Result};

pub(crate) trait Id: Copy + Ord {
    const KIND: &'static str;
    fn new(number: u32) -> Self;
    fn number(self) -> u32;
}

macro_rules! ids {
    ($($name:ident $kind:literal),*) => {$(
        #[doc = concat!("Names one ", $kind, " of a world. Ids count from 0 and are never reused.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl Id for $name {
            const KIND: &'static str = $kind;

            fn new(number: u32) -> Self {
                Self(number)
            }

            fn number(self) -> u32 {
                self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }
    )*};
}

ids!(BallId "ball", SpringId "spring", BodyId "body", ObstacleId "obstacle", MaterialId "material");
ids!(AttractorId "attractor", EmitterId "emitter", SinkId "sink", FluidId "fluid", HingeId "hinge");

/// Things of one kind, in id order.
#[derive(Clone, Debug)]
pub(crate) struct Table<I, T> {
    pub ids: Vec<I>,
    pub items: Vec<T>,
    pub next: u32,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { ids: Vec::new(), items: Vec::new(), next: 0 }
    }
}

impl<I: Id, T> Table<I, T> {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Checks that `count` more stay within `limit`, and that there are ids left for them.
    pub fn room_for(&self, count: usize, what: &'static str, limit: usize) -> Result<()> {
        if self.len().saturating_add(count) > limit {
            Err(Error::Limit { what, limit })
        } else if count > (u32::MAX - self.next) as usize {
            Err(Error::Limit { what: "ids handed out", limit: u32::MAX as usize })
        } else {
            Ok(())
        }
    }

    pub fn push(&mut self, item: T) -> Result<I> {
        self.room_for(1, I::KIND, usize::MAX)?;
        let id = I::new(self.next);
        self.next += 1;
        self.ids.push(id);
        self.items.push(item);
        Ok(id)
    }

    pub fn find(&self, id: I) -> Option<usize> {
        // Until something is removed, an id is its own index.
        let guess = id.number() as usize;
        if self.ids.get(guess) == Some(&id) { Some(guess) } else { self.ids.binary_search(&id).ok() }
    }

    pub fn index(&self, id: I) -> Result<usize> {
        self.find(id).ok_or(Error::UnknownId { kind: I::KIND, id: id.number() })
    }

    pub fn get(&self, id: I) -> Result<&T> {
        Ok(&self.items[self.index(id)?])
    }

    pub fn get_mut(&mut self, id: I) -> Result<&mut T> {
        let index = self.index(id)?;
        Ok(&mut self.items[index])
    }

    pub fn remove(&mut self, id: I) -> Result<T> {
        let index = self.index(id)?;
        self.ids.remove(index);
        Ok(self.items.remove(index))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (I, &T)> {
        self.ids.iter().copied().zip(&self.items)
    }

    pub fn keep(&mut self, kept: &[bool]) {
        keep(&mut self.ids, 1, kept);
        keep(&mut self.items, 1, kept);
    }
}

/// Drops the rows of `width` entries that are not `kept`.
pub(crate) fn keep<T>(column: &mut Vec<T>, width: usize, kept: &[bool]) {
    let mut flags = kept.iter().flat_map(|&flag| std::iter::repeat_n(flag, width));
    column.retain(|_| flags.next().unwrap_or(true));
}
