//! The best half of a few small dice, as the judge has them.
//!
//! All picks get a [score](scores) from the same series as in the large search, and only those
//! near the best are counted. Two or four dice are compared [roll by roll](rolls).

mod rolls;
mod scores;

const FEW: usize = 16;
const MAX_FACES: usize = 32;
/// More picks near the best are mostly ties, which the large search groups.
const MAX_COUNTED: usize = 24;

/// The indices of the best half and the name of the method, if the dice are few and small enough.
pub(crate) fn best_half(
    dice: impl ExactSizeIterator<Item = impl Iterator<Item = i64>>,
) -> Option<(Vec<usize>, &'static str)> {
    let bag = Bag::new(dice)?;
    let (best, method) = match bag.best_by_rolls() {
        Some(best) => (best, "few dice, roll by roll"),
        None => (bag.best_by_scores()?, "few dice"),
    };
    let mut indices = Vec::with_capacity(bag.count / 2);
    indices.extend((0..bag.count).filter(|die| best >> die & 1 == 1));
    Some((indices, method))
}

/// The dice, with the lowest of all faces moved to 0. A pick is a mask of bits.
struct Bag {
    faces: [[u8; MAX_FACES]; FEW],
    lengths: [u8; FEW],
    count: usize,
    /// No face is above this.
    width: u8,
}

impl Bag {
    fn new(dice: impl ExactSizeIterator<Item = impl Iterator<Item = i64>>) -> Option<Self> {
        let count = dice.len();
        if count == 0 || count % 2 == 1 || count > FEW {
            return None;
        }
        let (mut faces, mut lengths) = ([[0; MAX_FACES]; FEW], [0; FEW]);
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

    fn best_by_scores(&self) -> Option<u16> {
        match &self.finalists()?[..] {
            [(_, only)] => Some(*only),
            finalists if finalists.len() > MAX_COUNTED => None,
            finalists => {
                let mut best = (u64::MAX, 0);
                for &(_, pick) in finalists {
                    best = best.min((self.not_won(pick), !pick.reverse_bits()));
                }
                Some(!best.1.reverse_bits())
            }
        }
    }

    /// The rolls that a pick does not win, by the textbook count.
    ///
    /// A face of my opponent's is worth the width less that face to me. Then I do not win if the
    /// worths of all dice sum to at most the width times half their number.
    fn not_won(&self, pick: u16) -> u64 {
        let mut limit = usize::from(self.width) * self.count / 2;
        let (mut rolls, mut next) = (vec![1], Vec::new());
        for (die, faces) in self.dice().enumerate() {
            let worth = |&face: &u8| match pick >> die & 1 {
                1 => usize::from(face),
                _ => usize::from(self.width - face),
            };
            let least = faces.iter().map(worth).min().unwrap_or(0);
            let Some(rest) = limit.checked_sub(least) else {
                return 0;
            };
            limit = rest;
            next.clear();
            next.resize((rolls.len() + usize::from(self.width)).min(limit + 1), 0);
            for face in faces {
                let totals = next.get_mut(worth(face) - least..).unwrap_or_default();
                for (total, rolls) in totals.iter_mut().zip(&rolls) {
                    *total += rolls;
                }
            }
            std::mem::swap(&mut rolls, &mut next);
        }
        rolls.iter().sum()
    }
}
