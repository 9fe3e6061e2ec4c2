//! What a die will cost, known before it is made. Each operation's own estimate stands beside it.

use dashu_int::ops::EstimatedLog2;

use crate::{
    Die, Error, Run, Watch,
    limits::{MAX_BYTES, MAX_EXACT_BITS},
    walk::gcd,
};

/// Bounds on a die that is yet to be made, and the cost of making it.
///
/// Each operation on dice has an estimate, by which it chooses its method and refuses what is too
/// much. Chained with [`Estimate::after`], they refuse a whole calculation before its first step.
///
/// ```
/// use oddsmith_core::{Die, Estimate, Keep, Watch};
///
/// let thousand = |die| Estimate::pool(&[(die, 1000)], Keep::All, i64::MAX).after(&[die]);
/// let d6 = Estimate::of(&Die::uniform(1..=6)?);
/// assert!(thousand(d6).check(&Watch::default()).is_ok());
/// assert!(thousand(thousand(d6)).check(&Watch::default()).is_err());
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub(super) lowest: i64,
    pub(super) highest: i64,
    /// Divides each face's distance from `lowest`, and is 0 for a single face.
    pub(super) stride: u64,
    pub(super) faces: f64,
    pub(super) runs: f64,
    /// The length of the total weight.
    pub(super) bits: f64,
    pub(super) work: f64,
    /// The bytes of the finished die and of all those that lead to it.
    pub(super) held: f64,
    /// The most bytes in use at one time.
    pub(super) peak: f64,
}

impl Estimate {
    /// A die that is already made, and so costs nothing.
    pub fn of(die: &Die) -> Self {
        Self {
            lowest: die.lowest(),
            highest: die.highest(),
            stride: die.stride(),
            faces: die.face_count() as f64,
            runs: die.runs().len() as f64,
            bits: die.total_weight().log2_bounds().1.into(),
            ..Self::default()
        }
    }

    /// A die that may have every face from `lowest` to `highest` in steps of `stride`, but has no
    /// more than `most_faces`. Its total weight has so many `bits`.
    pub(super) fn spanning(ends: [i64; 2], stride: u64, most_faces: f64, bits: f64) -> Self {
        let [lowest, highest] = ends;
        let faces = most_faces.min((highest.abs_diff(lowest) / stride.max(1)) as f64 + 1.0);
        Self {
            lowest,
            highest,
            stride,
            faces,
            runs: faces,
            bits,
            ..Self::default()
        }
    }

    /// A die that has the faces of all these.
    pub(super) fn union(dice: &[Self], bits: f64) -> Self {
        let lowest = dice.iter().map(Self::lowest).min().unwrap_or(0);
        let (mut highest, mut stride, mut faces) = (lowest, 0, 0.0);
        for die in dice {
            highest = highest.max(die.highest);
            stride = gcd(gcd(stride, die.stride), die.lowest.abs_diff(lowest));
            faces += die.faces;
        }
        Self::spanning([lowest, highest], stride, faces, bits)
    }

    /// No face is lower than this.
    pub fn lowest(&self) -> i64 {
        self.lowest
    }

    /// No face is higher than this.
    pub fn highest(&self) -> i64 {
        self.highest
    }

    /// Adds the cost of first making these dice and holding them.
    #[must_use]
    pub fn after(mut self, dice: &[Self]) -> Self {
        let held: f64 = dice.iter().map(|die| die.held).sum();
        self.held += held;
        self.peak += held;
        for die in dice {
            self.work += die.work;
            self.peak = self.peak.max(die.peak);
        }
        self
    }

    /// Allows the calculation.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] if it would pass one of the [`limits`](crate::limits), and
    /// [`Error::OverBudget`] if it would pass the budget of `watch`.
    pub fn check(&self, watch: &Watch) -> Result<(), Error> {
        MAX_EXACT_BITS.check(self.bits)?;
        watch.allow(self.work, self.peak)
    }

    /// The number of strides from the lowest face to the highest.
    pub(super) fn steps(&self) -> f64 {
        self.highest.abs_diff(self.lowest) as f64 / self.stride.max(1) as f64
    }

    /// The machine words of a weight.
    pub(super) fn words(&self) -> f64 {
        self.bits / 64.0 + 1.0
    }

    pub(super) fn run_bytes(&self) -> f64 {
        size_of::<Run>() as f64 + self.bits / 8.0
    }

    /// The same die, with no more runs than these.
    pub(super) fn in_runs(mut self, runs: f64) -> Self {
        self.runs = runs.min(self.faces);
        self
    }

    /// The same die, made with so much work, and so many bytes besides its own.
    pub(super) fn costing(mut self, work: f64, working_bytes: f64) -> Self {
        self.held = self.runs * self.run_bytes();
        self.work = work + 2.0 * self.held;
        self.peak = self.held + working_bytes;
        self
    }
}

/// The method that takes the least work, of those that fit in memory if any do.
pub(super) fn cheapest<M: Copy>(
    mut best: (M, Estimate),
    others: &[(M, Option<Estimate>)],
) -> (M, Estimate) {
    let rank = |cost: Estimate| (MAX_BYTES.check(cost.peak).is_err(), cost.work);
    for &(method, cost) in others {
        if let Some(cost) = cost.filter(|&cost| rank(cost) < rank(best.1)) {
            best = (method, cost);
        }
    }
    best
}

/// The work of multiplying two numbers of so many words.
pub(super) fn product_work(words: f64, other_words: f64) -> f64 {
    let (short, long) = (words.min(other_words), words.max(other_words));
    30.0 + long * short.min(5.0 * short.sqrt())
}
