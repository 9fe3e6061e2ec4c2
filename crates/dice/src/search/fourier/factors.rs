//! Each die's factor in the terms: G(z_k)/G(λ) on my opponent's side, and G(−z_k)/G(−λ) on mine.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use itertools::Itertools;
use num_complex::{Complex, Complex64};
use oddsmith_core::walk::Tilted;

use crate::{Error, clock::Clock, kernel::Kernel, search::levels::Face};

/// The terms whose sizes are found together.
const LANES: usize = 16;

type Lanes = Complex<[f64; LANES]>;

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
    pub(super) fn new(faces: &[Face], tilt: f64) -> Self {
        let sides = [tilt, -tilt].map(|tilt| Tilted::new(faces, tilt));
        let face = |&(level, ln_chance): &Face| {
            let chance = |tilt: f64, side: Tilted| (ln_chance + tilt * level - side.ln_scale).exp();
            (
                level as i64,
                [chance(tilt, sides[0]), chance(-tilt, sides[1])],
            )
        };
        let exponents = faces
            .iter()
            .map(|(level, ln_chance)| (tilt * level).abs() - ln_chance);
        let exponent = exponents.fold(0.0, f64::max);
        Self {
            faces: faces.iter().map(face).collect(),
            sides,
            is_tilted: tilt != 0.0,
            rounding: f64::EPSILON * (2.0 * faces.len() as f64 + 32.0 + 8.0 * exponent),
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
        // A factor of 0 has no logarithm, and one of ε is as true.
        let ln = |factor: Complex64| {
            Complex64::new(
                factor.norm_sqr().max(f64::EPSILON.powi(2)).ln() / 2.0,
                factor.arg(),
            )
        };
        let theirs = ln(theirs);
        [
            theirs,
            if self.is_tilted {
                ln(mine)
            } else {
                theirs.conj()
            },
        ]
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
    let mut squares = vec![[1.0; LANES]; kernel.len().div_ceil(LANES)];
    let mut live = (0..squares.len()).collect_vec();
    for die in dice {
        // A wave is that of its block's first term times that of its lane.
        let lanes = |&(level, _): &(i64, _)| {
            let mut lanes = Lanes::default();
            for lane in 0..LANES {
                Complex {
                    re: lanes.re[lane],
                    im: lanes.im[lane],
                } = kernel.root(2 * lane as i64 * level);
            }
            lanes
        };
        let lanes = die.faces.iter().map(lanes).collect_vec();
        for blocks in live.chunks(256) {
            clock.check()?;
            dispatch!(Level::new(), simd => for &block in blocks {
                multiply(simd, &mut squares[block], die, &lanes, kernel, block * LANES);
            });
        }
        live.retain(|&block| {
            squares[block]
                .iter()
                .any(|&square| square > negligible * negligible)
        });
        if live.is_empty() {
            break;
        }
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
    squares: &mut [f64; LANES],
    die: &TiltedDie,
    lanes: &[Lanes],
    kernel: &Kernel,
    k: usize,
) {
    let zero = f64x8::splat(simd, 0.0);
    let mut factors = [[Complex::new(zero, zero); 2]; LANES / 8];
    for (&(level, chances), lanes) in die.faces.iter().zip(lanes) {
        let wave = kernel.wave(k, level);
        let (first, second) = (wave * chances[0], wave * chances[1]);
        for (part, factors) in factors.iter_mut().enumerate() {
            let re = f64x8::from_slice(simd, &lanes.re[8 * part..][..8]);
            let im = f64x8::from_slice(simd, &lanes.im[8 * part..][..8]);
            factors[0].re += re * first.re - im * first.im;
            factors[0].im += im * first.re + re * first.im;
            if die.is_tilted {
                factors[1].re += re * second.re - im * second.im;
                factors[1].im += im * second.re + re * second.im;
            }
        }
    }
    for (squares, [a, b]) in squares.as_chunks_mut().0.iter_mut().zip(factors) {
        let larger = (a.re * a.re + a.im * a.im).max(b.re * b.re + b.im * b.im);
        let product = f64x8::load_array_ref(simd, squares) * (larger + 3.0 * die.rounding);
        // Subnormal numbers are slow.
        product.max(1e-200).store_array(squares);
    }
}
