//! The states that have been found, with their numbers, in one layer for each rank.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

use ahash::RandomState;

use super::graph::Target;

pub(super) struct Layers<S> {
    layers: Vec<Layer<S>>,
    /// The layer of each rank that is still to come.
    ranks: BTreeMap<u64, usize>,
    strays: Strays<S>,
    /// The next state to take.
    next: Cursor,
    /// How many numbers have been given out.
    pub(super) count: usize,
    /// What forgotten ranks have left, to serve again.
    free_layers: Vec<usize>,
    free_numbers: Vec<Target>,
}

/// Where in its layer each state is that came out of order.
type Strays<S> = HashMap<S, usize, RandomState>;

/// States, mostly in the order in which they were found.
struct Layer<S> {
    states: Vec<(S, Target)>,
    /// So many at the start ascend, and need no hashing.
    ascending: usize,
}

/// Where a state is. The default is the start of the layer for states without a rank.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cursor {
    rank: Option<u64>,
    layer: usize,
    index: usize,
}

impl<S: Clone + Ord + Hash> Layers<S> {
    pub(super) fn new() -> Self {
        Self {
            layers: vec![Layer::new()],
            ranks: BTreeMap::new(),
            strays: HashMap::default(),
            next: Cursor::default(),
            count: 0,
            free_layers: Vec::new(),
            free_numbers: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn get(&self, layer: usize, index: usize) -> Option<&(S, Target)> {
        self.layers[layer].states.get(index)
    }

    /// The number of a state, if it stands right after `cursor`, which moves on.
    ///
    /// Neighbours mostly lead to neighbours, so this mostly saves the search.
    #[inline(always)]
    pub(super) fn guess(&self, state: &S, cursor: &mut Cursor) -> Option<Target> {
        cursor.index += 1;
        let (guess, number) = self.get(cursor.layer, cursor.index)?;
        (guess == state).then_some(*number)
    }

    /// The number of a state, which is added if it is new. `cursor` moves to where it is.
    #[inline(always)]
    pub(super) fn number(&mut self, state: &S, rank: Option<u64>, cursor: &mut Cursor) -> Target {
        if cursor.rank != rank {
            (cursor.rank, cursor.layer) = (rank, self.layer_of(rank.unwrap_or(0)));
        }
        let layer = &mut self.layers[cursor.layer];
        let found = layer.find(state, rank.is_some(), &mut self.strays);
        cursor.index = found.unwrap_or_else(|index| index);
        if let Ok(index) = found {
            return layer.states[index].1;
        }
        let number = self.free_numbers.pop().unwrap_or_else(|| {
            self.count += 1;
            Target(self.count as u32 - 1)
        });
        layer.states.insert(cursor.index, (state.clone(), number));
        number
    }

    #[inline(never)]
    fn layer_of(&mut self, rank: u64) -> usize {
        *self.ranks.entry(rank).or_insert_with(|| {
            self.free_layers.pop().unwrap_or_else(|| {
                self.layers.push(Layer::new());
                self.layers.len() - 1
            })
        })
    }

    /// The rank that is being taken.
    pub(super) fn rank(&self) -> Option<u64> {
        self.next.rank
    }

    pub(super) fn is_all_taken(&self) -> bool {
        self.ranks.is_empty() && self.get(self.next.layer, self.next.index).is_none()
    }

    /// The next state: those without a rank as they were found, and the others rank by rank.
    #[inline]
    pub(super) fn take(&mut self) -> Option<(S, Target)> {
        if self.get(self.next.layer, self.next.index).is_none() {
            self.next_rank()?;
        }
        self.next.index += 1;
        self.get(self.next.layer, self.next.index - 1).cloned()
    }

    /// Forgets the rank that has been taken, and sorts the lowest of the rest.
    #[inline(never)]
    fn next_rank(&mut self) -> Option<()> {
        let (rank, layer) = self.ranks.pop_first()?;
        if self.next.rank.is_some() {
            let done = &mut self.layers[self.next.layer];
            self.free_numbers
                .extend(done.states.drain(..).rev().map(|(_, number)| number));
            done.ascending = 0;
            self.free_layers.push(self.next.layer);
        }
        self.next = Cursor {
            rank: Some(rank),
            layer,
            index: 0,
        };
        let Layer {
            states, ascending, ..
        } = &mut self.layers[layer];
        if *ascending < states.len() {
            for (state, _) in &states[*ascending..] {
                self.strays.remove(state);
            }
            states.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        }
        Some(())
    }

    pub(super) fn bytes(&self) -> f64 {
        // A rank with one state has a list to itself.
        (self.count + 4 * self.layers.len()) as f64 * (2.0 * size_of::<S>() as f64 + 20.0)
    }
}

impl<S: Clone + Ord + Hash> Layer<S> {
    fn new() -> Self {
        Self {
            states: Vec::new(),
            ascending: 0,
        }
    }

    /// Where a state is, or else where it must be added. Others may shift only in a rank.
    #[inline]
    fn find(&mut self, state: &S, may_shift: bool, strays: &mut Strays<S>) -> Result<usize, usize> {
        let end = self.states.len();
        if self.ascending == end && self.states.last().is_none_or(|last| last.0 < *state) {
            self.ascending += 1;
            return Err(end);
        }
        self.search(state, may_shift, strays)
    }

    #[inline(never)]
    fn search(
        &mut self,
        state: &S,
        may_shift: bool,
        strays: &mut Strays<S>,
    ) -> Result<usize, usize> {
        let end = self.states.len();
        match self.states[..self.ascending].binary_search_by(|known| known.0.cmp(state)) {
            Ok(index) => Ok(index),
            // Shifting a few keeps the order.
            Err(index) if may_shift && self.ascending == end && end - index <= 8 => {
                self.ascending += 1;
                Err(index)
            }
            Err(_) => match *strays.entry(state.clone()).or_insert(end) {
                index if index < end => Ok(index),
                _ => Err(end),
            },
        }
    }
}
