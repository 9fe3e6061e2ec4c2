//! Each die's factor in the terms: G(z_k)/G(λ) on my opponent's side, and G(−z_k)/G(−λ) on mine.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use num_complex::{Complex, Complex64};
use oddsmith_core::walk::Tilted;

use crate::{Error, clock::Clock, kernel::Kernel, search::levels::Face};

/// The terms whose sizes are found together.
const BLOCK: usize = 16;

/// Real and imaginary parts lie apart, for vector instructions.
type Block = Complex<[f64; BLOCK]>;

/// A die under the tilts λ and −λ.
pub(super) struct TiltedDie {
    /// Each level with its two chances.
    faces: Vec<(i64, [f64; 2])>,
    pub(super) sides: [Tilted; 2],
    /// Without a tilt, the two factors are conjugates.
    is_tilted: bool,
    /// Bounds the error of a factor, and that of `ln_scale`. It is η in the README.
    pub(super) rounding: f64,
}

impl TiltedDie {
    pub(super) fn new(levels: &[Face], tilt: f64) -> Self {
        let sides = [Tilted::new(levels, tilt), Tilted::new(levels, -tilt)];
        let (mut faces, mut exponent) = (Vec::new(), 0f64);
        for &(level, ln_chance) in levels {
            let chance = |tilt: f64, side: Tilted| (ln_chance + tilt * level - side.ln_scale).exp();
            let chances = [chance(tilt, sides[0]), chance(-tilt, sides[1])];
            faces.push((level as i64, chances));
            exponent = exponent.max((tilt * level).abs() - ln_chance);
        }
        Self {
            faces,
            sides,
            is_tilted: tilt != 0.0,
            rounding: f64::EPSILON * (2.0 * levels.len() as f64 + 32.0 + 8.0 * exponent),
        }
    }

    /// The logarithms of the two factors in term k.
    pub(super) fn ln_factors(&self, kernel: &Kernel, k: usize) -> [Complex64; 2] {
        let [mut theirs, mut mine] = [Complex64::ZERO; 2];
        for &(level, chances) in &self.faces {
            let wave = kernel.wave(k, level);
            theirs += wave * chances[0];
            mine += wave.conj() * chances[1];
        }
        let ln = |factor: Complex64| {
            // A factor of 0 has no logarithm, and one of ε is as true.
            let square = factor.norm_sqr().max(f64::EPSILON.powi(2));
            Complex64::new(square.ln() / 2.0, factor.arg())
        };
        match ln(theirs) {
            theirs if self.is_tilted => [theirs, ln(mine)],
            theirs => [theirs, theirs.conj()],
        }
    }
}

/// For each term, a bound on the product of the dice's factors, whichever sides they have.
///
/// No factor is above 1, so a block of terms is left as it is once all are `negligible`.
pub(super) fn product_sizes(
    dice: &[TiltedDie],
    kernel: &Kernel,
    negligible: f64,
    clock: &Clock,
) -> Result<Vec<f64>, Error> {
    let mut squares = vec![[1.0; BLOCK]; kernel.len().div_ceil(BLOCK)];
    let mut live = Vec::from_iter(0..squares.len());
    for die in dice {
        if live.is_empty() {
            break;
        }
        // A wave is that of its block's first term times a turn that is the same in all blocks.
        let mut turns = vec![Block::default(); die.faces.len()];
        for (turns, &(level, _)) in turns.iter_mut().zip(&die.faces) {
            for term in 0..BLOCK {
                let turn = kernel.root(2 * term as i64 * level);
                (turns.re[term], turns.im[term]) = (turn.re, turn.im);
            }
        }
        for blocks in live.chunks(256) {
            clock.check()?;
            dispatch!(Level::new(), simd => for &block in blocks {
                multiply(simd, &mut squares[block], die, &turns, kernel, block * BLOCK);
            });
        }
        let is_large = |&square: &f64| square > negligible * negligible;
        live.retain(|&block| squares[block].iter().any(is_large));
    }
    let mut sizes = squares.into_flattened();
    sizes.truncate(kernel.len());
    sizes.iter_mut().for_each(|size| *size = size.sqrt());
    Ok(sizes)
}

/// Multiplies the squared sizes of the terms from `k` on by those of a die's larger factors.
#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    squares: &mut [f64; BLOCK],
    die: &TiltedDie,
    turns: &[Block],
    kernel: &Kernel,
    k: usize,
) {
    let zero = f64x8::splat(simd, 0.0);
    let mut factors = [[Complex::new(zero, zero); 2]; BLOCK / 8];
    for (&(level, chances), turns) in die.faces.iter().zip(turns) {
        let wave = kernel.wave(k, level);
        let (first, second) = (wave * chances[0], wave * chances[1]);
        for (part, factors) in factors.iter_mut().enumerate() {
            let re = f64x8::from_slice(simd, &turns.re[8 * part..][..8]);
            let im = f64x8::from_slice(simd, &turns.im[8 * part..][..8]);
            factors[0].re += re * first.re - im * first.im;
            factors[0].im += im * first.re + re * first.im;
            if die.is_tilted {
                factors[1].re += re * second.re - im * second.im;
                factors[1].im += im * second.re + re * second.im;
            }
        }
    }
    for (part, squares) in squares.as_chunks_mut().0.iter_mut().enumerate() {
        let [a, b] = factors[part];
        let larger = (a.re * a.re + a.im * a.im).max(b.re * b.re + b.im * b.im);
        let product = f64x8::load_array_ref(simd, squares) * (larger + 3.0 * die.rounding);
        // Subnormal numbers are slow.
        product.max(1e-200).store_array(squares);
    }
}
