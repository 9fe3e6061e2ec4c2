//! The best half of a few small dice, as the judge has them.
//!
//! All picks get a [score](scores) from the same series as in the large search, and only those
//! near the best are [counted](counting).

mod counting;
mod scores;

use oddsmith_core::{Die, number::vectorized};

use crate::{Counts, Pick};

const MOST_DICE: usize = 12;
/// This keeps the rolls of one side within a `u32`.
const MOST_ROLLS: usize = 32;
/// The faces lie less far apart than this.
const WIDTH: usize = 256;
/// Enough for twelve dice of faces 1 to 100. Fewer or smaller dice take a half, a quarter or an eighth.
const PERIOD: usize = 640;
const HALVINGS: usize = 4;
/// More picks near the best are mostly ties, which the large search groups.
const MOST_COUNTED: usize = 24;

/// The indices of the best half, if the dice are few and small enough.
pub(crate) fn best_half(dice: &[impl AsRef<[i64]>]) -> Option<Vec<usize>> {
    let bag = Bag::new(dice.iter().map(|faces| faces.as_ref().iter().copied()))?;
    Some(indices(bag.best()?))
}

/// The best half with its counts, if the dice are few and small enough.
pub(crate) fn best_pick(dice: &[Die]) -> Option<Pick> {
    let bag = Bag::new(dice.iter().map(|die| {
        let copies = |(face, weight)| {
            std::iter::repeat_n(face, usize::try_from(weight).unwrap_or(usize::MAX))
        };
        die.faces().flat_map(copies)
    }))?;
    let best = bag.best()?;
    let [wins, draws] = bag.count(best);
    let rolls = bag.dice().map(|faces| faces.len() as u64).product::<u64>();
    let counts = Counts::among(rolls.into(), wins.into(), draws.into());
    Some(Pick {
        dice: indices(best),
        counts,
    })
}

fn indices(pick: u16) -> Vec<usize> {
    let mut indices = Vec::with_capacity(pick.count_ones() as usize);
    indices.extend((0..MOST_DICE).filter(|die| pick >> die & 1 == 1));
    indices
}

/// The dice, with the lowest of all faces moved to 0. A pick is a mask of bits.
struct Bag {
    faces: [[u8; MOST_ROLLS]; MOST_DICE],
    lengths: [usize; MOST_DICE],
    count: usize,
    halvings: usize,
}

impl Bag {
    fn new(dice: impl ExactSizeIterator<Item = impl Iterator<Item = i64>>) -> Option<Self> {
        let count = dice.len();
        if count == 0 || count % 2 == 1 || count > MOST_DICE {
            return None;
        }
        let (mut faces, mut lengths) = ([[0; MOST_ROLLS]; MOST_DICE], [0; MOST_DICE]);
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for ((mut die, faces), length) in dice.zip(&mut faces).zip(&mut lengths) {
            *length = die.try_fold(0, |length, face| {
                *faces.get_mut(length)? = face as u8;
                (lowest, highest) = (lowest.min(face), highest.max(face));
                Some(length + 1)
            })?;
        }
        faces
            .as_flattened_mut()
            .iter_mut()
            .for_each(|face| *face = face.wrapping_sub(lowest as u8));
        let width = usize::from(u8::try_from(highest.abs_diff(lowest)).ok()?);
        let fits =
            |&halvings: &usize| width < WIDTH >> halvings && width * count / 2 < PERIOD >> halvings;
        let halvings = (0..HALVINGS).rev().find(fits)?;
        (!lengths[..count].contains(&0)).then_some(Self {
            faces,
            lengths,
            count,
            halvings,
        })
    }

    #[inline(always)]
    fn dice(&self) -> impl Iterator<Item = &[u8]> {
        self.faces[..self.count]
            .iter()
            .zip(self.lengths)
            .map(|(faces, length)| &faces[..length])
    }

    fn best(&self) -> Option<u16> {
        let half = self.count / 2;
        if half <= 2
            && self
                .dice()
                .all(|faces| faces.len().pow(half as u32) <= counting::FEW_ROLLS)
        {
            return Some(vectorized(
                #[inline(always)]
                || self.best_by_rolls(),
            ));
        }
        let finalists = vectorized(
            #[inline(always)]
            || self.finalists(),
        );
        match finalists[..] {
            [(_, only)] => Some(only),
            _ if finalists.len() > MOST_COUNTED => None,
            _ => {
                let picks = finalists.into_iter().map(|(_, pick)| pick);
                picks.max_by_key(|&pick| (self.count(pick)[0], pick.reverse_bits()))
            }
        }
    }
}
