//! Numbers without a sign, read exactly: `10_000`, `1e4`, `10^4`, `.6`.

use std::f64::consts::LOG2_10;

use oddsmith_core::{
    UBig,
    ops::{DivRem, EstimatedLog2},
};

use crate::{Error, error::shown, limits::MAX_NUMBER_BITS, scanner::Scanner};

impl Scanner<'_> {
    /// Reads a number, or says that it `wanted` one. It gives a numerator, and a denominator that
    /// is 1 unless the number has a point or a negative exponent.
    pub(crate) fn number(&mut self, wanted: &str) -> Result<(UBig, UBig), Error> {
        self.next();
        let integer = self.digits("").unwrap_or_default();
        let decimals = self.digits(".").unwrap_or_default();
        let mut numerator = self.value_of(&(integer + &decimals), wanted)?;
        let mut exponent = -(decimals.len() as f64);
        if let Some(digits) = self.digits("e").or_else(|| self.digits("e+")) {
            exponent += self.value_of(&digits, wanted)?.to_f64().value();
        } else if let Some(digits) = self.digits("e-") {
            exponent -= self.value_of(&digits, wanted)?.to_f64().value();
        } else if decimals.is_empty() && (self.eat("^") || self.eat("**")) {
            let power = self.plain_number("a whole exponent, as in 10^4")?;
            numerator = self.power(numerator, power.to_f64().value())?;
        }
        let scale = self.power(10u8.into(), exponent.abs())?;
        if exponent < 0.0 {
            return Ok((numerator, scale));
        }
        Ok((numerator * scale, UBig::ONE))
    }

    /// Reads a number that must be whole, as `3.0` is.
    pub(crate) fn natural(&mut self, wanted: &str) -> Result<UBig, Error> {
        let start = self.start();
        let (numerator, denominator) = self.number(wanted)?;
        let (text, (whole, rest)) = (self.since(start), numerator.div_rem(denominator));
        if !rest.is_zero() {
            let message = format!(
                "{} is not a whole number, and only those fit here",
                shown(text)
            );
            return Err(Error::invalid(start, message));
        }
        if text.len() <= "999.000".len() && text.ends_with(".000") && !whole.is_zero() {
            let message = format!("{text} may mean {whole} or {whole}000; write one of those");
            return Err(Error::ambiguous(start, message));
        }
        Ok(whole)
    }

    /// Reads digits alone, or says that it `wanted` them.
    pub(crate) fn plain_number(&mut self, wanted: &str) -> Result<UBig, Error> {
        self.next();
        let digits = self.digits("").unwrap_or_default();
        self.value_of(&digits, wanted)
    }

    /// Reads a whole number with an optional sign.
    pub(crate) fn face(&mut self) -> Result<i64, Error> {
        let start = self.start();
        let is_negative = !self.take('+') && self.take('-');
        let size = match self.short() {
            Some(size) => size.into(),
            None => self.natural("a face, which is a whole number")?,
        };
        signed(&size, is_negative, start)
    }

    /// Refuses the comma of `1,000`, where a comma may also part two numbers.
    pub(crate) fn refuse_thousands(&self) -> Result<(), Error> {
        if let [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..] = self.rest().as_bytes() {
            let message = "this comma may group thousands or part two numbers; write 1000 or 1, 0";
            return Err(Error::ambiguous(self.at, message));
        }
        Ok(())
    }

    /// The quick way with what nearly every number is: a few plain digits, then a separator.
    pub(crate) fn short(&mut self) -> Option<u64> {
        let (mut value, mut rest) = (0u64, self.rest().as_bytes());
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            value = value.checked_mul(10)?.checked_add((digit - b'0').into())?;
            rest = after;
        }
        let ends = match rest {
            [b' ' | b'\t', next, ..] => next.is_ascii_alphanumeric(),
            [] | [b',' | b';' | b']' | b'}' | b':', ..] => true,
            _ => false,
        };
        let length = self.rest().len() - rest.len();
        (length > 0 && ends).then(|| self.at += length)?;
        Some(value)
    }

    /// Takes `prefix` and digits, with single underscores between them, or else takes nothing.
    fn digits(&mut self, prefix: &str) -> Option<String> {
        let (mut ahead, mut digits) = (*self, String::new());
        prefix.chars().all(|sign| ahead.take(sign)).then_some(())?;
        while let Some(digit @ '0'..='9') = ahead.peek() {
            digits.push(digit);
            ahead.bump();
            self.at = ahead.at;
            ahead.take('_');
        }
        (!digits.is_empty()).then_some(digits)
    }

    fn value_of(&mut self, digits: &str, wanted: &str) -> Result<UBig, Error> {
        self.check(&MAX_NUMBER_BITS, digits.len() as f64 * LOG2_10)?;
        digits.parse().map_err(|_| self.expected(wanted))
    }

    fn power(&mut self, base: UBig, exponent: f64) -> Result<UBig, Error> {
        if base > UBig::ONE {
            let bits = f64::from(base.log2_bounds().1) * exponent;
            self.check(&MAX_NUMBER_BITS, bits)?;
            self.grow(bits)?;
        }
        Ok(base.pow(exponent as usize))
    }
}

/// The face of this size and sign, which stands at `start`.
pub(crate) fn signed(size: &UBig, is_negative: bool, start: usize) -> Result<i64, Error> {
    i128::try_from(size)
        .ok()
        .and_then(|size| i64::try_from(if is_negative { -size } else { size }).ok())
        .ok_or_else(|| Error::core(start, oddsmith_core::Error::FaceOverflow))
}
