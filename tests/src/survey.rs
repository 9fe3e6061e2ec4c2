//! Measures floating answers against an oracle, over seeded families of inputs.

use fastrand::Rng;
use oddsmith_core::UBig;

/// One kind of input, and how to measure the product on it.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// What the inputs are.
    pub name: &'static str,
    /// The largest error that the product promises here.
    pub promise: f64,
    /// Of every hundred inputs of its problem, this many are of this family.
    pub share: usize,
    /// Draws an input. Returns it in words with the worst error, or `None` if the method declined it.
    pub measure: fn(&mut Rng) -> (String, Option<f64>),
}

/// What a family's inputs came to.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// The errors of the inputs that were answered, ascending.
    pub errors: Vec<f64>,
    /// The input with the largest error.
    pub worst_input: String,
    /// The inputs that were not answered.
    pub declined: Vec<String>,
}

impl Finding {
    /// The largest error.
    pub fn worst(&self) -> f64 {
        self.errors.last().copied().unwrap_or(0.0)
    }
}

impl Family {
    /// Measures this family's share of `count` inputs. The same count gives the same inputs.
    pub fn survey(&self, count: usize) -> Finding {
        let mut finding = Finding::default();
        let mut worst = -1.0;
        for seed in 0..(count * self.share).div_ceil(100) {
            match (self.measure)(&mut Rng::with_seed(seed as u64)) {
                (input, None) => finding.declined.push(input),
                (input, Some(error)) => {
                    if error > worst {
                        (worst, finding.worst_input) = (error, input);
                    }
                    finding.errors.push(error);
                }
            }
        }
        finding.errors.sort_by(f64::total_cmp);
        finding
    }
}

/// A number in `1..=most` whose logarithm is about uniform.
pub fn any_size(rng: &mut Rng, most: u64) -> u64 {
    let size = (most as f64).powf(rng.f64()) as u64;
    rng.u64(size..=2 * size).min(most)
}

/// A weight that is mostly small, and otherwise up to 10^`digits`.
pub fn uneven_weight(rng: &mut Rng, digits: usize) -> UBig {
    UBig::from(10u8).pow(if rng.bool() { 0 } else { rng.usize(..=digits) }) * rng.u8(1..10)
}

/// Checks that each family keeps its promise on its share of `count` inputs, and mostly answers.
pub fn assert_promises(families: &[Family], count: usize) {
    for family in families {
        let finding = family.survey(count);
        assert!(
            finding.worst() <= family.promise,
            "{}: off by {:e} on {}",
            family.name,
            finding.worst(),
            finding.worst_input
        );
        assert!(
            finding.declined.len() < finding.errors.len(),
            "{}: mostly declined",
            family.name
        );
    }
}
