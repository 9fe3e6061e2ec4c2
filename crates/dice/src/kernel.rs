//! The identity behind both searches: a step as a finite series.
//!
//! Take an even period N, any tilt λ, ρ = e^(−λN), and z_k = λ + iπ(2k + 1)/N. For every whole
//! number D with −N < D ≤ N,
//!
//! [D ≤ 0] = ρ/(1 + ρ) + Re Σ_{k < N/2} K_k · e^(−z_k·D),  where K_k = 2/(N·(1 − e^(−z_k))).
//!
//! To see it, expand K_k as a geometric series: the sum over k leaves only the powers of e^(−z_k)
//! that are multiples of N, and each e^(−z_k·N) is −ρ. The mean over all rolls turns the left side
//! into the chance of no win, and e^(−z_k·D) into a product with one factor for each die.

use std::f64::consts::PI;

use num_complex::Complex64;

/// The points z_k of one period and tilt. The period is below 2^30, so every index fits 32 bits.
pub(crate) struct Kernel {
    period: u64,
    /// 1 − e^(−λ) and e^(−λ).
    gap: f64,
    damping: f64,
    /// e^(iπj/N) is the product of an entry for j's low bits and one for its high bits.
    fine: Vec<Complex64>,
    coarse: Vec<Complex64>,
}

impl Kernel {
    pub(crate) fn new(period: u64, tilt: f64) -> Self {
        let root = |j: u64| Complex64::cis(PI * j as f64 / period as f64);
        let step = period.isqrt().next_power_of_two();
        Self {
            period,
            gap: -(-tilt).exp_m1(),
            damping: (-tilt).exp(),
            fine: (0..step).map(root).collect(),
            coarse: (0..(2 * period).div_ceil(step))
                .map(|j| root(j * step))
                .collect(),
        }
    }

    /// The number of terms.
    pub(crate) fn len(&self) -> usize {
        self.period as usize / 2
    }

    /// Im z_k.
    pub(crate) fn frequency(&self, k: usize) -> f64 {
        PI * (2 * k + 1) as f64 / self.period as f64
    }

    /// K_k.
    pub(crate) fn weight(&self, k: usize) -> Complex64 {
        let (sine, cosine) = (self.frequency(k) / 2.0).sin_cos();
        let turn = Complex64::new(sine, cosine) * (2.0 * sine * self.damping);
        2.0 / self.period as f64 / (self.gap + turn)
    }

    /// e^(iπj/N). The angle is reduced in whole numbers, so a large j costs no digits.
    #[inline(always)]
    pub(crate) fn root(&self, j: i64) -> Complex64 {
        let (j, step) = (
            j.rem_euclid(2 * self.period as i64) as usize,
            self.fine.len(),
        );
        self.coarse[j >> step.trailing_zeros()] * self.fine[j & (step - 1)]
    }

    /// The wave of a face in term k: e^(i·Im z_k·face).
    #[inline(always)]
    pub(crate) fn wave(&self, k: usize, face: i64) -> Complex64 {
        self.root((2 * k + 1) as i64 * face)
    }
}
