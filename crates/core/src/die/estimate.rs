//! What a die will cost, known before it is made.

use dashu_int::ops::EstimatedLog2;

use crate::{
    Die, Error, Run,
    limits::{MAX_BYTES, MAX_EXACT_BITS, MAX_WORK},
    walk::{gcd, multisets},
};

/// The size of a die that is yet to be made, and the cost of all the steps that lead to it.
///
/// Each operation of [`Die`] refuses what is too much for one step. This lets a caller refuse a
/// whole calculation before its first step.
///
/// ```
/// use oddsmith_core::{Die, Estimate};
///
/// let d6 = Estimate::of(&Die::uniform(1..=6)?);
/// assert!(d6.repeated(1000).check().is_ok());
/// assert!(d6.repeated(1000).repeated(1000).check().is_err());
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The highest face less the lowest.
    span: f64,
    /// Divides the difference of any two faces, and is 0 for a single face.
    stride: u64,
    faces: f64,
    runs: f64,
    /// The length of the total weight.
    bits: f64,
    /// The lowest face, which only mixtures need.
    lowest: i128,
    work: f64,
    bytes: f64,
}

impl Estimate {
    /// A die that is already made, and so has cost nothing.
    pub fn of(die: &Die) -> Self {
        Self {
            span: die.highest().abs_diff(die.lowest()) as f64,
            stride: die.stride(),
            faces: die.face_count() as f64,
            runs: die.runs().len() as f64,
            bits: die.total_weight().log2_bounds().1.into(),
            lowest: die.lowest().into(),
            work: 0.0,
            bytes: 0.0,
        }
    }

    /// For [`Die::negated`].
    pub fn negated(self) -> Self {
        // The span is rounded, but the stride divides it: take the nearest multiple.
        let span = ((self.steps().round() as i128).saturating_mul(self.stride.into())).max(0);
        let lowest = self.lowest.saturating_add(span).saturating_neg();
        Self { lowest, ..self }.made(1.0)
    }

    /// For [`Die::sum`].
    pub fn sum(dice: &[Self]) -> Self {
        let mut sum = Self {
            faces: 1.0,
            runs: 1.0,
            ..Self::all(dice)
        };
        for die in dice {
            sum.span += die.span;
            sum.bits += die.bits;
            sum.stride = gcd(sum.stride, die.stride);
            sum.lowest = sum.lowest.saturating_add(die.lowest);
            let faces = (sum.faces * die.faces).min(sum.steps() + 1.0);
            // A constant only moves the other die's runs.
            let moves = sum.faces == 1.0 || die.faces == 1.0;
            sum.runs = if moves { sum.runs * die.runs } else { faces };
            sum.faces = faces;
        }
        sum.made(PRODUCT_WORK)
    }

    /// For [`Die::repeated`].
    pub fn repeated(self, count: u64) -> Self {
        self.totals(count, count).made(PRODUCT_WORK)
    }

    /// For [`Die::keep_highest`] and [`Die::keep_lowest`].
    pub fn kept(self, count: u64, keep: u64) -> Self {
        if keep >= count || self.faces == 1.0 {
            return self.totals(count, keep.min(count)).made(PRODUCT_WORK);
        }
        let mut kept = self.totals(count, keep);
        let (dense, sparse) = self.keep_work(count, keep);
        kept.runs = if dense < sparse {
            kept.steps() + 1.0
        } else {
            self.hands(keep)
        };
        kept.work += dense.min(sparse);
        // Each face takes a few powers, and a few products for each die kept.
        let word_products = (kept.bits / 64.0 + 1.0).powf(1.5);
        kept.work += self.faces * (keep as f64 + 3.0) * (100.0 + 3.0 * word_products);
        kept.made(1.0)
    }

    /// For [`Die::mixture`], with weights whose sum is `weight_bits` long.
    pub fn mixture(dice: &[Self], weight_bits: usize) -> Self {
        let lowest = dice.iter().map(|die| die.lowest).min().unwrap_or(0);
        let mut mixture = Self {
            lowest,
            bits: weight_bits as f64,
            ..Self::all(dice)
        };
        for die in dice {
            let offset = u64::try_from(die.lowest.abs_diff(lowest)).unwrap_or(1);
            mixture.span = mixture.span.max(offset as f64 + die.span);
            mixture.stride = gcd(mixture.stride, gcd(die.stride, offset));
            mixture.faces += die.faces;
            mixture.runs += die.runs;
        }
        // Equal totals add nothing to their least common multiple.
        let mut lengths: Vec<f64> = dice.iter().map(|die| die.bits).collect();
        lengths.sort_by(f64::total_cmp);
        lengths.dedup_by(|a, b| a == b && *a < 20.0);
        mixture.bits += lengths.iter().sum::<f64>();
        // Each die takes a greatest common divisor.
        mixture.work += dice.len() as f64 * 200.0 * (mixture.bits / 64.0 + 1.0).powf(1.3);
        mixture.faces = mixture.faces.min(mixture.steps() + 1.0);
        mixture.made(PRODUCT_WORK / 4.0)
    }

    /// For making all these dice and holding them. Only its cost means anything.
    pub fn all(dice: &[Self]) -> Self {
        Self {
            work: dice.iter().map(|die| die.work).sum(),
            bytes: dice.iter().map(|die| die.bytes).sum(),
            ..Self::default()
        }
    }

    /// Allows the calculation.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] if it would pass one of the [`limits`](crate::limits).
    pub fn check(&self) -> Result<(), Error> {
        MAX_EXACT_BITS.check(self.bits)?;
        MAX_BYTES.check(self.bytes)?;
        MAX_WORK.check(self.work)
    }

    /// The work of the two ways to keep dice: over every total in reach, or over every hand.
    pub(super) fn keep_work(&self, count: u64, keep: u64) -> (f64, f64) {
        let (keep_f, words) = (keep as f64, self.bits * count as f64 / 64.0);
        let weight_words = 1.0 + self.bits / 64.0;
        let cells = self.faces * (keep_f * keep_f / 4.0) * self.steps();
        let dense = cells * (1.0 + self.runs / 2.0) * (25.0 + words * weight_words);
        let sparse = self.hands(keep) * keep_f * (200.0 + 4.0 * words * weight_words);
        (dense, sparse)
    }

    /// The shape of the total of `added` dice out of `rolled`.
    fn totals(self, rolled: u64, added: u64) -> Self {
        let span = self.span * added as f64;
        let faces = self.hands(added).min(self.steps() * added as f64 + 1.0);
        Self {
            span,
            faces,
            runs: if rolled == 1 { self.runs } else { faces },
            bits: self.bits * rolled as f64,
            lowest: self.lowest.saturating_mul(added.into()),
            ..self
        }
    }

    /// The ways to choose `size` faces with repeats.
    fn hands(&self, size: u64) -> f64 {
        multisets(size as f64, self.faces as u64)
    }

    fn steps(&self) -> f64 {
        self.span / self.stride.max(1) as f64
    }

    /// Adds the cost of this die itself.
    fn made(mut self, work_per_byte: f64) -> Self {
        let bytes = self.runs * (size_of::<Run>() as f64 + self.bits / 8.0);
        self.bytes += bytes;
        self.work += bytes * work_per_byte;
        self
    }
}

/// The work for each byte of a product of two dice.
const PRODUCT_WORK: f64 = 40.0;
