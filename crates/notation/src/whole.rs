//! Whole numbers as problem statements write them, and ranges of them.

use std::{fmt, str::FromStr};

use oddsmith_core::{IBig, ops::BitTest};

use crate::{
    Error,
    error::shown,
    scanner::{Scanner, is_space},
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
            let invalid = |message: &str| Error::invalid(start, message);
            let width = to.checked_sub(from).ok_or_else(|| {
                invalid(&format!("this range runs backwards; write {to}..{from}"))
            })?;
            let steps = width
                .checked_div(step)
                .ok_or_else(|| invalid("a step must be 1 or more"))?;
            let len = steps.checked_add(1);
            let len = len.ok_or_else(|| invalid("this range is too long to count; add a :STEP"))?;
            Ok(Self::Range(Range { from, step, len }))
        })
    }
}

impl fmt::Display for Wholes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::One(whole) => write!(f, "{whole}"),
            Self::Range(range) => {
                write!(f, "{}..{}:{}", range.from, range.nth(u64::MAX), range.step)
            }
        }
    }
}

impl Scanner<'_> {
    /// Reads a product, and after a power such as `10^9` one more term such as `+ 7`. Without a
    /// power, `20-10` is more likely a mistyped range than 10.
    #[inline]
    pub(crate) fn whole(&mut self) -> Result<u64, Error> {
        let start = self.start();
        self.short().map_or_else(|| self.long_whole(start), Ok)
    }

    fn long_whole(&mut self, start: usize) -> Result<u64, Error> {
        let is_negative = !self.take('+') && self.take('-');
        let (mut value, mut has_power) = (IBig::from(if is_negative { -1 } else { 1 }), false);
        loop {
            let (factor, is_power) = self.natural(WANTED)?;
            value *= factor;
            has_power |= is_power;
            if value.bit_len() > 128 || !self.eat("*") {
                break;
            }
        }
        if has_power && let Some(sign) = self.operator() {
            value += self.natural(WANTED)?.0 * IBig::from(sign);
        }
        u64::try_from(&value).map_err(|_| {
            let text = shown(self.since(start));
            Error::invalid(
                start,
                if value < IBig::ZERO {
                    format!("{text} is negative; give a whole number of 0 or more")
                } else {
                    format!("{text} is too large; the largest whole number is 2^64-1")
                },
            )
        })
    }

    /// Takes a plus or minus, unless it is the sign of the next number, as in `1e4 -5`.
    fn operator(&mut self) -> Option<i8> {
        let before = self.at;
        let is_spaced = self.start() > before;
        let sign = if self.take('+') {
            Some(1)
        } else {
            self.take('-').then_some(-1)
        };
        let sign = sign.filter(|_| !is_spaced || self.peek().is_some_and(is_space));
        if sign.is_none() {
            self.at = before;
        }
        sign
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
