//! Tilting: weighing each step by e^(tilt · length), which moves a walk's mean where it is wanted.

/// Steps whose weights are multiplied by e^(tilt · length), and then scaled to a sum of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tilted {
    /// ln Σ weight · e^(tilt · length). Its first two derivatives are the mean and the variance.
    pub ln_scale: f64,
    /// The mean length.
    pub mean: f64,
    /// The variance of the length.
    pub variance: f64,
}

impl Tilted {
    /// Tilts pairs of a length and the natural logarithm of a weight.
    pub fn new(steps: &[(f64, f64)], tilt: f64) -> Self {
        let exponents = steps
            .iter()
            .map(|&(length, log)| (length, log + tilt * length));
        // Measured from the heaviest step, no term overflows and the variance keeps its digits.
        let heaviest = exponents.clone().max_by(|a, b| a.1.total_cmp(&b.1));
        let (origin, largest) = heaviest.unwrap_or_default();
        let [mut sum, mut first, mut second] = [0.0; 3];
        for (length, exponent) in exponents {
            let (term, distance) = ((exponent - largest).exp(), length - origin);
            sum += term;
            first += term * distance;
            second += term * distance * distance;
        }
        Self {
            ln_scale: largest + sum.ln(),
            mean: origin + first / sum,
            variance: second / sum - (first / sum).powi(2),
        }
    }
}

/// The tilt at which a rising function is 0, by Newton's method from `tilt`. A step that would
/// leave the bracket halves it instead.
///
/// `function` gives its value, its slope, and the size of a value after which one more step will do.
pub fn solve_tilt(
    mut tilt: f64,
    [mut low, mut high]: [f64; 2],
    mut function: impl FnMut(f64) -> [f64; 3],
) -> f64 {
    for _ in 0..100 {
        let [value, slope, tolerance] = function(tilt);
        *(if value > 0.0 { &mut high } else { &mut low }) = tilt;
        let next = tilt - value / slope;
        let is_inside = low < next && next < high;
        if value.abs() <= tolerance || next == tilt {
            return if is_inside { next } else { tilt };
        }
        tilt = if is_inside { next } else { low.midpoint(high) };
    }
    tilt
}

/// The tilt at which Σ weight · e^(tilt · length) = 1, for pairs of a length above 0 and the
/// natural logarithm of a weight.
///
/// ```
/// // r/4 + r²/8 = 1 at r = 2.
/// let tilt = oddsmith_core::walk::tilt_to_one(&[(1.0, 0.25_f64.ln()), (2.0, 0.125_f64.ln())]);
/// assert!((tilt.exp() - 2.0).abs() < 1e-14);
/// ```
pub fn tilt_to_one(steps: &[(f64, f64)]) -> f64 {
    // Here the largest term is 1. The sum's logarithm is convex and rising, so from here Newton's
    // method descends to the root without passing it.
    let start = steps.iter().map(|(length, log)| -log / length);
    let start = start.fold(f64::INFINITY, f64::min);
    solve_tilt(start, [f64::NEG_INFINITY, f64::INFINITY], |tilt| {
        let Tilted { ln_scale, mean, .. } = Tilted::new(steps, tilt);
        // A value below 0 is rounding.
        [ln_scale, mean, f64::max(1e-12, -ln_scale)]
    })
}
