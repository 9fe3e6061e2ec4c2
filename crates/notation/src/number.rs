//! Numbers without a sign, read exactly: `10_000`, `1e4`, `10^4`, `.6`.

use oddsmith_core::{
    UBig,
    ops::{BitTest, DivRem, EstimatedLog2},
};

use crate::{
    Error,
    error::shown,
    limits::MAX_NUMBER_BITS,
    scanner::{Scanner, plain},
};

/// A number as it was written.
pub(crate) struct Number {
    pub(crate) numerator: UBig,
    /// 1 unless the number has a point or a negative exponent.
    pub(crate) denominator: UBig,
    /// Whether it has an exponent, so that `+ 7` may follow.
    pub(crate) is_power: bool,
}

impl<'a> Scanner<'a> {
    /// Reads a number, or says that it `wanted` one.
    pub(crate) fn number(&mut self, wanted: &str) -> Result<Number, Error> {
        let start = self.start();
        self.digits();
        let mut decimals = "";
        let before_point = self.at;
        if self.take('.') {
            decimals = self.digits();
            if decimals.is_empty() {
                self.at = before_point;
            }
        }
        if self.at == start {
            return Err(self.expected(wanted));
        }
        let mut numerator = self.value_of(self.since(start))?;
        let mut exponent = -(decimals.chars().filter(|&digit| digit != '_').count() as f64);
        let mut is_power = true;
        if let Some(written) = self.exponent()? {
            exponent += written;
        } else if decimals.is_empty() && (self.eat("^") || self.eat("**")) {
            self.next();
            let digits = self.digits();
            if digits.is_empty() {
                return Err(self.expected("a whole exponent, as in 10^4"));
            }
            let power = self.value_of(digits)?.to_f64().value();
            numerator = self.power(&numerator, power)?;
        } else {
            is_power = false;
        }
        let mut denominator = UBig::ONE;
        if exponent < 0.0 {
            denominator = self.power(&UBig::from(10u8), -exponent)?;
        } else if exponent > 0.0 {
            numerator *= self.power(&UBig::from(10u8), exponent)?;
        }
        Ok(Number {
            numerator,
            denominator,
            is_power,
        })
    }

    /// Reads a number that must be whole, as `3.0` is. The flag is [`Number::is_power`].
    pub(crate) fn natural(&mut self, wanted: &str) -> Result<(UBig, bool), Error> {
        let start = self.start();
        let Number {
            numerator,
            denominator,
            is_power,
        } = self.number(wanted)?;
        if denominator.is_one() {
            return Ok((numerator, is_power));
        }
        let text = self.since(start);
        let (whole, rest) = numerator.div_rem(denominator);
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
        Ok((whole, is_power))
    }

    /// Reads digits alone, or says that it `wanted` them.
    pub(crate) fn plain_number(&mut self, wanted: &str) -> Result<UBig, Error> {
        self.next();
        match self.digits() {
            "" => Err(self.expected(wanted)),
            digits => self.value_of(digits),
        }
    }

    /// Reads a whole number with an optional sign.
    pub(crate) fn face(&mut self) -> Result<i64, Error> {
        let start = self.start();
        let is_negative = self.take('-');
        if !is_negative {
            self.take('+');
        }
        let size = match self.short() {
            Some(size) => size.into(),
            None => self.natural("a face, which is a whole number")?.0,
        };
        signed(&size, is_negative, start)
    }

    /// Refuses the comma of `1,000`, where a comma may also part two numbers.
    #[inline]
    pub(crate) fn refuse_thousands(&self) -> Result<(), Error> {
        if let [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..] = self.rest().as_bytes() {
            let message = "this comma may group thousands or part two numbers; write 1000 or 1, 0";
            return Err(Error::ambiguous(self.at, message));
        }
        Ok(())
    }

    /// The quick way with what nearly every number is: a few plain digits, then a separator.
    #[inline]
    pub(crate) fn short(&mut self) -> Option<u64> {
        let bytes = self.rest().as_bytes();
        let length = bytes
            .iter()
            .take(19)
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let (digits, rest) = bytes.split_at(length);
        let ends = match rest {
            [b' ' | b'\t', next, ..] => next.is_ascii_alphanumeric(),
            [] | [b',' | b';' | b']' | b'}' | b':', ..] => true,
            _ => false,
        };
        (length > 0 && ends).then(|| {
            self.at += length;
            digits
                .iter()
                .fold(0, |value, digit| value * 10 + u64::from(digit - b'0'))
        })
    }

    /// Digits, with single underscores between them.
    fn digits(&mut self) -> &'a str {
        let start = self.at;
        let mut end = start;
        while !self.take_while(|letter| letter.is_ascii_digit()).is_empty() {
            end = self.at;
            self.take('_');
        }
        self.at = end;
        self.since(start)
    }

    /// The exponent of `1e4`, `1E+04` or `1e-4`.
    fn exponent(&mut self) -> Result<Option<f64>, Error> {
        let start = self.at;
        if self.take('e') {
            let sign = if !self.take('+') && self.take('-') {
                -1.0
            } else {
                1.0
            };
            let digits = self.digits();
            if !digits.is_empty() {
                return Ok(Some(sign * self.value_of(digits)?.to_f64().value()));
            }
        }
        self.at = start;
        Ok(None)
    }

    /// The value of the digits in a text.
    fn value_of(&self, text: &str) -> Result<UBig, Error> {
        let digits = text.chars().map(plain).filter(char::is_ascii_digit);
        if text.len() < 20 {
            let value = digits.fold(0, |value, digit| value * 10 + u64::from(digit as u8 - b'0'));
            return Ok(value.into());
        }
        let digits: String = digits.collect();
        self.check(
            &MAX_NUMBER_BITS,
            digits.len() as f64 * std::f64::consts::LOG2_10,
        )?;
        Ok(digits.parse().unwrap_or_default())
    }

    fn power(&mut self, base: &UBig, exponent: f64) -> Result<UBig, Error> {
        if base.bit_len() <= 1 {
            return Ok(if exponent == 0.0 {
                UBig::ONE
            } else {
                base.clone()
            });
        }
        let bits = f64::from(base.log2_bounds().1) * exponent;
        self.check(&MAX_NUMBER_BITS, bits)?;
        self.grow(bits)?;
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
