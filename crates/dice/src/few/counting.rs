//! Exact counts in machine words.

use oddsmith_core::number::vectorized;

use super::{Bag, PERIOD};

/// Two or four dice whose sides have so few rolls are compared roll by roll, with no series.
pub(super) const FEW_ROLLS: usize = 48;

impl Bag {
    /// Each way to split the dice gives the wins of two picks.
    #[inline(always)]
    pub(super) fn best_by_rolls(&self) -> u16 {
        let splits: &[u16] = if self.count == 2 {
            &[0b01]
        } else {
            &[0b0011, 0b0101, 0b1001]
        };
        let mut best = (0, 0);
        for &pick in splits {
            let rest = pick ^ ((1 << self.count) - 1);
            // No total of mine reaches the filling.
            let (mut theirs, mut their_rolls) = ([i16::MAX; FEW_ROLLS], 0);
            self.for_each_total(rest, |total| {
                theirs[their_rolls] = total;
                their_rolls += 1;
            });
            let (mut wins, mut not_lost, mut rolls) = ([0u16; FEW_ROLLS], [0u16; FEW_ROLLS], 0);
            self.for_each_total(
                pick,
                #[inline(always)]
                |total| {
                    for lane in 0..FEW_ROLLS {
                        wins[lane] += u16::from(theirs[lane] < total);
                        not_lost[lane] += u16::from(theirs[lane] <= total);
                    }
                    rolls += their_rolls as u16;
                },
            );
            let losses = rolls - not_lost.iter().sum::<u16>();
            best = best
                .max((wins.iter().sum(), pick.reverse_bits()))
                .max((losses, rest.reverse_bits()));
        }
        best.1.reverse_bits()
    }

    /// For a side of one die or two.
    #[inline(always)]
    fn for_each_total(&self, side: u16, mut visit: impl FnMut(i16)) {
        let [first, last] = [side.trailing_zeros(), side.ilog2()]
            .map(|die| &self.faces[die as usize][..self.lengths[die as usize]]);
        for &other in if side.is_power_of_two() { &[0] } else { last } {
            for &face in first {
                visit(i16::from(face) + i16::from(other));
            }
        }
    }

    /// The wins and the draws of a pick.
    pub(super) fn count(&self, pick: u16) -> [u64; 2] {
        vectorized(
            #[inline(always)]
            || {
                let side = |side| {
                    self.dice()
                        .enumerate()
                        .filter(move |(die, _)| pick >> die & 1 == side)
                };
                let (mine, theirs) = (histogram(side(1)), histogram(side(0)));
                let (mut wins, mut draws, mut below) = (0, 0, 0);
                for (&mine, &theirs) in mine.iter().zip(&theirs) {
                    wins += u64::from(mine) * below;
                    draws += u64::from(mine) * u64::from(theirs);
                    below += u64::from(theirs);
                }
                let beyond: u32 = mine.iter().skip(theirs.len()).sum();
                [wins + u64::from(beyond) * below, draws]
            },
        )
    }
}

/// The rolls of each total from 0.
#[inline(always)]
fn histogram<'a>(dice: impl Iterator<Item = (usize, &'a [u8])>) -> Vec<u32> {
    let [mut rolls, mut next] = [(); 2].map(|()| Vec::with_capacity(PERIOD));
    rolls.push(1);
    for (_, faces) in dice {
        next.clear();
        next.resize(
            rolls.len() + faces.iter().max().map_or(0, |&face| face.into()),
            0,
        );
        for &face in faces {
            next[face.into()..]
                .iter_mut()
                .zip(&rolls)
                .for_each(|(sum, rolls)| *sum += rolls);
        }
        std::mem::swap(&mut rolls, &mut next);
    }
    rolls
}
