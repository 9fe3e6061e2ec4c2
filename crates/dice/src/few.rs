//! The best half of a few small dice, as the judge has them.
//!
//! All picks get a [score](scores) from the same series as in the large search, and only those
//! near the best are counted. Two or four dice are compared [roll by roll](rolls).

mod rolls;
mod scores;

use oddsmith_core::UBig;

use crate::count::dense::rolls_up_to;

const MAX_DICE: usize = 16;
const MAX_FACES: usize = 32;
/// More picks near the best are mostly ties, which the large search groups.
const MAX_COUNTED: usize = 24;

/// The indices of the best half, if the dice are few and small enough.
pub(crate) fn best_half(
    dice: impl ExactSizeIterator<Item = impl Iterator<Item = i64>>,
) -> Option<Vec<usize>> {
    let bag = Bag::new(dice)?;
    let best = bag.best()?;
    let mut indices = Vec::with_capacity(bag.count / 2);
    indices.extend((0..bag.count).filter(|die| best >> die & 1 == 1));
    Some(indices)
}

/// The dice, with the lowest of all faces moved to 0. A pick is a mask of bits.
struct Bag {
    faces: [[u8; MAX_FACES]; MAX_DICE],
    lengths: [u8; MAX_DICE],
    count: usize,
    /// No face is above this.
    width: u8,
}

impl Bag {
    fn new(dice: impl ExactSizeIterator<Item = impl Iterator<Item = i64>>) -> Option<Self> {
        let count = dice.len();
        if count == 0 || count % 2 == 1 || count > MAX_DICE {
            return None;
        }
        let (mut faces, mut lengths) = ([[0; MAX_FACES]; MAX_DICE], [0; MAX_DICE]);
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for ((mut die, faces), length) in dice.zip(&mut faces).zip(&mut lengths) {
            *length = die.try_fold(0, |length: u8, face| {
                // The low byte is enough, once the width is known to fit one.
                *faces.get_mut(usize::from(length))? = face as u8;
                (lowest, highest) = (lowest.min(face), highest.max(face));
                Some(length + 1)
            })?;
        }
        for face in faces[..count].as_flattened_mut() {
            *face = face.wrapping_sub(lowest as u8);
        }
        let width = u8::try_from(highest.abs_diff(lowest)).ok()?;
        (!lengths[..count].contains(&0)).then_some(Self {
            faces,
            lengths,
            count,
            width,
        })
    }

    #[inline(always)]
    fn die(&self, die: usize) -> &[u8] {
        &self.faces[die][..self.lengths[die].into()]
    }

    #[inline(always)]
    fn dice(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count).map(|die| self.die(die))
    }

    fn best(&self) -> Option<u16> {
        if let Some(best) = self.best_by_rolls() {
            return Some(best);
        }
        match &self.finalists()?[..] {
            [(_, only)] => Some(*only),
            finalists if finalists.len() > MAX_COUNTED => None,
            finalists => {
                let picks = finalists.iter().map(|&(_, pick)| pick);
                picks.min_by_key(|&pick| (self.not_won(pick), !pick.reverse_bits()))
            }
        }
    }

    /// The rolls that a pick does not win, or `None` if it wins all.
    fn not_won(&self, pick: u16) -> Option<UBig> {
        let mut limit = usize::from(self.width) * self.count / 2;
        let mut dice = Vec::with_capacity(self.count);
        for (die, faces) in self.dice().enumerate() {
            let value = |&face: &u8| {
                if pick >> die & 1 == 1 {
                    face
                } else {
                    self.width - face
                }
            };
            let worst = faces.iter().map(value).min()?;
            limit = limit.checked_sub(worst.into())?;
            dice.push(
                faces
                    .iter()
                    .map(|face| ((value(face) - worst).into(), 1))
                    .collect(),
            );
        }
        let [at_most, _] = rolls_up_to(&dice, limit, false, &|| Ok(())).ok()?;
        Some(at_most)
    }
}
