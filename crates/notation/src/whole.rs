//! Whole numbers as problem statements write them, and ranges of them.

use std::str::FromStr;

use oddsmith_core::{IBig, ops::BitTest};

use crate::{
    Error,
    error::shown,
    scanner::{Scanner, is_space, plain},
};

const WANTED: &str = "a whole number such as 10000, 10_000, 1e4 or 10^4";

/// Reads a whole number from 0 to `u64::MAX`.
///
/// ```
/// use oddsmith_notation::whole;
///
/// assert_eq!(whole("2*10^9")?, 2_000_000_000);
/// assert_eq!(whole("1e9+7")?, 1_000_000_007);
/// assert!(whole("-5").is_err());
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no number, or is negative, fractional or too large.
pub fn whole(text: &str) -> Result<u64, Error> {
    Scanner::read(text, |scanner| {
        let whole = scanner.whole()?;
        scanner.refuse_groups().map(|()| whole)
    })
}

/// One whole number, or a range `FROM..TO[:STEP]` of them.
///
/// ```
/// use oddsmith_notation::Wholes;
///
/// assert_eq!("1e4".parse(), Ok(Wholes::One(10_000)));
/// let Wholes::Range(range) = "50..200:50".parse()? else { panic!() };
/// assert!(range.iter().eq([50, 100, 150, 200]));
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wholes {
    /// A number.
    One(u64),
    /// A range, though it may hold only one number.
    Range(Range),
}

/// Evenly spaced whole numbers: at least one, and at most `u64::MAX`. See [`Wholes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    from: u64,
    step: u64,
    len: u64,
}

impl Range {
    /// How many numbers there are.
    #[expect(clippy::len_without_is_empty, reason = "a range is never empty")]
    pub fn len(self) -> u64 {
        self.len
    }

    /// The number at `index`, counted from 0. An index past the end gives the last.
    pub fn nth(self, index: u64) -> u64 {
        self.from + index.min(self.len - 1) * self.step
    }

    /// The numbers, ascending.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u64> + Clone {
        (0..self.len).map(move |index| self.nth(index))
    }
}

impl FromStr for Wholes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Scanner::read(text, |scanner| {
            let start = scanner.start();
            let from = scanner.whole()?;
            if !scanner.eat("..") {
                return scanner.refuse_groups().map(|()| Self::One(from));
            }
            scanner.take('=');
            let to = scanner.whole()?;
            let step = if scanner.eat(":") {
                scanner.whole()?
            } else {
                1
            };
            let message = if to < from {
                format!("this range runs backwards; write {to}..{from}")
            } else if step == 0 {
                "a step must be 1 or more".to_owned()
            } else if let Some(len) = ((to - from) / step).checked_add(1) {
                return Ok(Self::Range(Range { from, step, len }));
            } else {
                "this range is too long to count; add a :STEP".to_owned()
            };
            Err(Error::invalid(start, message))
        })
    }
}

impl Scanner<'_> {
    /// Reads a product, and after a power such as `10^9` one more term such as `+ 7`. Without a
    /// power, `20-10` is more likely a mistyped range than 10.
    pub(crate) fn whole(&mut self) -> Result<u64, Error> {
        let start = self.start();
        if let Some(whole) = self.short() {
            return Ok(whole);
        }
        let is_negative = !self.take('+') && self.take('-');
        let (mut value, mut has_power) = (IBig::from(if is_negative { -1 } else { 1 }), false);
        loop {
            let factor_start = self.start();
            value *= self.natural(WANTED)?;
            has_power |= self
                .since(factor_start)
                .contains(|sign| "e^*".contains(plain(sign)));
            if value.bit_len() > 128 || !self.eat("*") {
                break;
            }
        }
        let mut ahead = *self;
        if has_power && let Some(sign @ ('+' | '-')) = ahead.next() {
            let is_spaced = ahead.at > self.at;
            ahead.bump();
            // In `1e4 -5`, it is the sign of the next number.
            if !is_spaced || ahead.peek().is_some_and(is_space) {
                *self = ahead;
                value += self.natural(WANTED)? * IBig::from(if sign == '-' { -1 } else { 1 });
            }
        }
        let fault = match u64::try_from(&value) {
            Ok(whole) => return Ok(whole),
            Err(_) if value < IBig::ZERO => "negative; give a whole number of 0 or more",
            Err(_) => "too large; the largest whole number is 2^64-1",
        };
        let message = format!("{} is {fault}", shown(self.since(start)));
        Err(Error::invalid(start, message))
    }

    /// Names the two usual mistakes after a lone number.
    fn refuse_groups(&mut self) -> Result<(), Error> {
        let message = match self.next() {
            Some(',' | '.' | '\'' | '0'..='9') => "write one number, as 10000 or 10_000",
            Some('-') => "write one number; a range is written FROM..TO",
            _ => return Ok(()),
        };
        Err(Error::syntax(self.at, message))
    }
}
