//! Floating numbers as decimal text, however far outside a double's range.

use std::{
    fmt::{self, Write},
    iter::repeat_n,
    str::FromStr,
};

use dashu_int::IBig;

use crate::{
    Error, Real,
    number::{Mantissa, Precise, Wide},
};

impl Real {
    /// The significant digits that `Display` writes when it is given no precision.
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
            scaled = times_ten_to(scaled, -shift);
            exponent += shift;
        }
        (scaled.to_f64(), exponent)
    }

    /// So many significant digits, without trailing zeros: `0.625`, `12`, and from 10^15 up or
    /// below 10^−4 with an exponent, as in `2.5e-400`.
    pub fn significant(self, digits: usize) -> String {
        let (mut text, exponent) = self.rounded(digits.clamp(1, 17) - 1);
        text.retain(|digit| digit != '.');
        text.truncate(text.trim_end_matches('0').len().max(1));
        let places = exponent.unsigned_abs().min(15) as usize;
        match exponent {
            -4..0 => text.insert_str(0, &"0.000"[..=places]),
            0..15 if text.len() <= places + 1 => {
                text.extend(repeat_n('0', places + 1 - text.len()))
            }
            0..15 => text.insert(places + 1, '.'),
            _ => {
                if text.len() > 1 {
                    text.insert(1, '.');
                }
                _ = write!(text, "e{exponent}");
            }
        }
        if self < Self::ZERO {
            text.insert(0, '-');
        }
        text
    }

    /// The magnitude's significand to so many decimal places, and its exponent.
    fn rounded(self, places: usize) -> (String, i64) {
        let (significand, shift) = self
            .as_double()
            .map_or_else(|| self.to_scientific(), |x| (x, 0));
        let mut text = String::with_capacity(40);
        _ = write!(text, "{:.places$e}", significand.abs());
        let end = text.rfind('e').unwrap_or(0);
        let exponent = text[end + 1..].parse().unwrap_or(0) + shift;
        text.truncate(end);
        (text, exponent)
    }

    /// The double that is this very number, if there is one.
    fn as_double(self) -> Option<f64> {
        Some(self.to_f64()).filter(|double| double.is_normal() || self.is_zero())
    }
}

fn times_ten_to(number: Precise, exponent: i64) -> Precise {
    let power = Precise::from(10.0).pow(exponent.unsigned_abs());
    if exponent < 0 {
        number / power
    } else {
        number * power
    }
}

/// Writes a number's text with the formatter's width, fill and sign, as `f64` would.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let magnitude = text.strip_prefix('-');
    f.pad_integral(magnitude.is_none(), "", magnitude.unwrap_or(text))
}

/// As for `f64`, a precision is the number of decimal places. Without one, this writes 15
/// [significant](Real::significant) digits.
impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            None => pad(f, &self.significant(Self::DIGITS)),
            Some(_) if self.to_f64().is_finite() => self.to_f64().fmt(f),
            Some(_) => fmt::LowerExp::fmt(self, f),
        }
    }
}

impl fmt::LowerExp for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_double(), f.precision()) {
            (Some(double), _) => fmt::LowerExp::fmt(&double, f),
            (None, None) => pad(f, &self.significant(Self::DIGITS)),
            (None, Some(places)) => {
                let (digits, exponent) = self.rounded(places);
                let sign = if *self < Self::ZERO { "-" } else { "" };
                pad(f, &format!("{sign}{digits}e{exponent}"))
            }
        }
    }
}

/// Writes digits enough to read back as the same [`Real`].
impl<M: Mantissa> fmt::Debug for Wide<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let real = self.nearest_real();
        if let Some(double) = real.as_double() {
            return fmt::Debug::fmt(&double, f);
        }
        let exponent = real.to_scientific().1 - 18;
        let scaled = times_ten_to(real.into(), -exponent).narrow();
        let digits = (scaled.0.abs() as i128 + (scaled.1 * scaled.0.signum()) as i128).to_string();
        let sign = if scaled.0 < 0.0 { "-" } else { "" };
        let (head, tail) = digits.split_at(1);
        pad(
            f,
            &format!("{sign}{head}.{tail}e{}", exponent + tail.len() as i64),
        )
    }
}

/// Reads a decimal such as `0.625` or `2.5e-400`.
impl FromStr for Real {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let double: f64 = text.parse().map_err(|_| Error::NotANumber)?;
        if double.is_normal() {
            return Ok(double.into());
        }
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (head, tail) = digits.split_once('.').unwrap_or((digits, ""));
        match (
            [head, tail].concat().parse::<IBig>(),
            exponent.parse::<i64>(),
        ) {
            (Ok(digits), Ok(exponent)) if exponent.unsigned_abs() <= 1 << 60 => {
                Ok(times_ten_to((&digits).into(), exponent - tail.len() as i64).into())
            }
            _ => Err(Error::NotANumber),
        }
    }
}
