//! Tilting: weighing each step by e^(slope · length), which moves a walk's mean where it is wanted.

/// The slope at which Σ weight · e^(slope · length) = 1, for pairs of a length above 0 and the
/// natural logarithm of a weight.
///
/// ```
/// // r/4 + r²/8 = 1 at r = 2.
/// let slope = oddsmith_core::walk::tilt_to_one(&[(1.0, 0.25_f64.ln()), (2.0, 0.125_f64.ln())]);
/// assert!((slope.exp() - 2.0).abs() < 1e-14);
/// ```
pub fn tilt_to_one(steps: &[(f64, f64)]) -> f64 {
    // Here the largest term is 1, so no term overflows. The sum's logarithm is convex and rising,
    // so from here Newton's method descends to the root without passing it.
    let mut slope = steps
        .iter()
        .map(|(length, log)| -log / length)
        .fold(f64::INFINITY, f64::min);
    for _ in 0..100 {
        let terms = steps
            .iter()
            .map(|(length, log)| (length, (log + slope * length).exp()));
        let (sum, moment) = terms.fold((0.0, 0.0), |(sum, moment), (length, term)| {
            (sum + term, moment + length * term)
        });
        slope -= sum.ln() * sum / moment;
        if sum.ln() < 1e-12 {
            break;
        }
    }
    slope
}
