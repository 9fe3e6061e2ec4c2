//! Two or four dice, whose rolls are too few to repay a series.

use fearless_simd::{Level, dispatch, i16x16, prelude::*};

use super::Bag;

/// The most rolls of one side.
const LANES: usize = 48;

/// The total of each roll, and their number. No total reaches the filling behind them.
type Totals = ([i16; LANES], usize);

impl Bag {
    pub(super) fn best_by_rolls(&self) -> Option<u16> {
        let (splits, max_faces): (&[u16], _) = match self.count {
            2 => (&[0b01], LANES),
            4 => (&[0b0011, 0b0101, 0b1001], LANES.isqrt()),
            _ => return None,
        };
        if self.dice().any(|faces| faces.len() > max_faces) {
            return None;
        }
        let mut best = (0, 0);
        for &pick in splits {
            let rest = pick ^ ((1 << self.count) - 1);
            let (mine, theirs) = (self.totals(pick), self.totals(rest));
            let [wins, losses] = dispatch!(Level::new(), simd => compare(simd, &mine, &theirs));
            best = best
                .max((wins, pick.reverse_bits()))
                .max((losses, rest.reverse_bits()));
        }
        Some(best.1.reverse_bits())
    }

    /// For a side of one die or two.
    #[inline(always)]
    fn totals(&self, side: u16) -> Totals {
        let first = self.die(side.trailing_zeros() as usize);
        let last = self.die(side.ilog2() as usize);
        let (mut totals, mut rolls) = ([i16::MAX; LANES], 0);
        for &other in if side.is_power_of_two() { &[0] } else { last } {
            for (total, &face) in totals[rolls..].iter_mut().zip(first) {
                *total = i16::from(face) + i16::from(other);
            }
            rolls += first.len();
        }
        (totals, rolls)
    }
}

/// My wins and my losses.
#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    (mine, my_rolls): &Totals,
    (theirs, their_rolls): &Totals,
) -> [i16; 2] {
    let [mut wins, mut not_lost] = [i16x16::splat(simd, 0); 2];
    for theirs in theirs[..their_rolls.next_multiple_of(16)].as_chunks().0 {
        let theirs = i16x16::load_array_ref(simd, theirs);
        for &total in &mine[..*my_rolls] {
            // A true comparison is −1.
            wins -= theirs.simd_lt(total).to_vector();
            not_lost -= theirs.simd_le(total).to_vector();
        }
    }
    [
        wins.reduce_sum(),
        (my_rolls * their_rolls) as i16 - not_lost.reduce_sum(),
    ]
}
