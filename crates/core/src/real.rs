use std::fmt;

use crate::{
    Error,
    number::{Precise, Wide},
};

/// A floating number with a double's 53 bits and an exponent that reaches past 10^(±10^18).
///
/// ```
/// use oddsmith_core::Real;
///
/// let tiny = Real::from(0.5).pow(10_000);
/// assert_eq!(tiny.to_f64(), 0.0);
/// assert_eq!(format!("{tiny:.5}"), "5.0124e-3011");
/// ```
pub type Real = Wide<f64>;

impl Real {
    /// The significant digits that `Display` writes unless it is given a precision.
    pub const DIGITS: usize = 15;

    /// The number as `significand × 10^exponent`, with 1 ≤ |significand| < 10 up to rounding, or
    /// (0, 0).
    pub fn to_scientific(self) -> (f64, i64) {
        if self.is_zero() {
            return (0.0, 0);
        }
        let mut scaled = Precise::from(self);
        let mut exponent = 0;
        // A logarithm near 10^18 is off by hundreds, so the first guess may need a second.
        for _ in 0..2 {
            let shift = (scaled.ln_magnitude() / std::f64::consts::LN_10).floor() as i64;
            let power = Precise::from(10.0).pow(shift.unsigned_abs());
            scaled = if shift < 0 {
                scaled * power
            } else {
                scaled / power
            };
            exponent += shift;
        }
        (scaled.to_f64(), exponent)
    }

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

/// Writes significant digits (15, or the given precision) without trailing zeros: `0.625`, `12`,
/// and from 10^15 up or below 10^−4 with an exponent, as in `2.5e-400`.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0");
        }
        let double = self.to_f64();
        let (significand, shift) = if double.is_normal() {
            (double, 0)
        } else {
            self.to_scientific()
        };
        let decimals = f.precision().unwrap_or(Self::DIGITS).clamp(1, 17) - 1;
        let rounded = format!("{:.decimals$e}", significand.abs());
        let (digits, exponent) = rounded.split_once('e').ok_or(fmt::Error)?;
        let exponent = exponent.parse::<i64>().map_err(|_| fmt::Error)? + shift;
        let (head, tail) = digits.split_once('.').unwrap_or((digits, ""));
        let tail = tail.trim_end_matches('0');
        if significand < 0.0 {
            f.write_str("-")?;
        }
        let places = exponent.unsigned_abs() as usize;
        match exponent {
            -4..0 => write!(f, "{}{head}{tail}", &"0.000"[..=places]),
            0..15 if tail.len() <= places => write!(f, "{head}{tail:0<places$}"),
            0..15 => write!(f, "{head}{}.{}", &tail[..places], &tail[places..]),
            _ if tail.is_empty() => write!(f, "{head}e{exponent}"),
            _ => write!(f, "{head}.{tail}e{exponent}"),
        }
    }
}
