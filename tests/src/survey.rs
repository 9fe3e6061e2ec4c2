//! Measures floating answers against an oracle, over seeded families of inputs.

use fastrand::Rng;
use oddsmith_core::UBig;

/// A hundredth of the promise: the margin for the inputs that no survey draws.
const WORST_ERROR: f64 = 1e-11;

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

    fn assert_promise(&self, finding: &Finding) {
        let (name, worst) = (self.name, finding.worst());
        assert!(
            worst <= self.promise.min(WORST_ERROR),
            "{name}: off by {worst:e} on {}",
            finding.worst_input
        );
        assert_eq!(finding.declined, [""; 0], "{name}: not answered");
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

/// Prints a row for each family, over as many inputs as `SURVEY_INPUTS` says, and checks them.
pub fn print_table(problem: &str, families: &[Family]) {
    let count = std::env::var("SURVEY_INPUTS").map_or(Ok(10_000), |count| count.parse());
    let count = count.expect("a number of inputs");
    let findings: Vec<Finding> = families.iter().map(|family| family.survey(count)).collect();
    for (family, finding) in families.iter().zip(&findings) {
        let median = finding.errors.get(finding.errors.len() / 2);
        println!(
            "| {problem} | {} | {} | {:.0e} | {:.1e} |",
            family.name,
            finding.errors.len(),
            median.unwrap_or(&0.0),
            finding.worst()
        );
    }
    for (family, finding) in families.iter().zip(&findings) {
        family.assert_promise(finding);
    }
}

/// Checks that each family answers its share of `count` inputs, and keeps its promise on them.
pub fn assert_promises(families: &[Family], count: usize) {
    for family in families {
        family.assert_promise(&family.survey(count));
    }
}
