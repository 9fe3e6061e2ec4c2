use crate::{Error, number::Wide};

/// A floating number with a double's 53 bits and an exponent that reaches past 10^(±10^18).
///
/// ```
/// use oddsmith_core::Real;
///
/// let tiny = Real::from(0.5).pow(10_000);
/// assert_eq!(tiny.to_f64(), 0.0);
/// assert_eq!(format!("{tiny:.4e}"), "5.0124e-3011");
/// assert_eq!(format!("{:>8.2}", Real::from(843.333)), "  843.33");
/// ```
pub type Real = Wide<f64>;

impl Real {
    /// Refuses a number that is above 0 but below the smallest that we promise.
    pub(crate) fn in_range(self) -> Result<Self, Error> {
        let floor = -1e18 * std::f64::consts::LN_10;
        if self.is_far_below_one() && self.ln_magnitude() < floor {
            Err(Error::TooSmall)
        } else {
            Ok(self)
        }
    }
}

impl From<Real> for f64 {
    fn from(real: Real) -> Self {
        real.to_f64()
    }
}

impl From<&Real> for f64 {
    fn from(real: &Real) -> Self {
        real.to_f64()
    }
}
