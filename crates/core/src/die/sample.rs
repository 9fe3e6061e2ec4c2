//! Rolling a die.

use dashu_int::{UBig, rand::UniformBelow};
use rand::{Rng, distr::Distribution};

use crate::Die;

/// Gives each face with exactly its chance, however long the weights are.
impl Distribution<i64> for Die {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        let mut roll: UBig = Distribution::sample(&UniformBelow::new(&self.total_weight), rng);
        for run in self.runs() {
            if let Ok(step) = u64::try_from(&roll / &run.weight)
                && step <= run.last.abs_diff(run.first)
            {
                return run.first.wrapping_add_unsigned(step);
            }
            roll -= run.total_weight();
        }
        unreachable!("the roll is below the total weight")
    }
}
