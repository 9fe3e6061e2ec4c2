//! Weights and chances, and how a list of them becomes whole numbers.

use oddsmith_core::{
    Fraction, UBig,
    ops::{BitTest, Gcd, UnsignedAbs},
};

use crate::{Error, ErrorKind, error::shown, limits::MAX_NUMBER_BITS, scanner::Scanner};

/// Reads a chance from 0 to 1 exactly: `60%`, `.6`, `3/5`, `1e-9` or `1 - 1e-9`.
///
/// ```
/// assert_eq!(oddsmith_notation::chance("62.5%")?.to_string(), "5/8");
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If the text is no number, or lies outside 0 to 1.
pub fn chance(text: &str) -> Result<Fraction, Error> {
    Scanner::read(text, |scanner| {
        let start = scanner.start();
        let is_complement = scanner.eat("1-");
        let (numerator, denominator) = scanner.weight()?.into_ratio();
        if numerator > denominator {
            return Err(Error::invalid(
                start,
                "a chance is at most 1; for a percentage, add %",
            ));
        }
        let chance = Fraction::new(numerator, denominator)?;
        Ok(if is_complement {
            chance.complement()
        } else {
            chance
        })
    })
}

/// Reads servings `A,B[:WEIGHT]` as two amounts and a whole weight each.
///
/// ```
/// let servings = oddsmith_notation::servings(["1,0:60%", "0,1"])?;
/// assert_eq!(servings, [(1, 0, 3u8.into()), (0, 1, 2u8.into())]);
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If a serving is not of that form, or the chances do not sum to 1.
pub fn servings(
    texts: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<(u64, u64, UBig)>, Error> {
    let mut amounts = Vec::new();
    let mut weights = Vec::new();
    // It reads nothing, but counts the length of all the weights together.
    let mut tally = Scanner::new("");
    for text in texts {
        let weight = Scanner::read(text.as_ref(), |scanner| {
            let a = scanner.whole()?;
            if !scanner.eat(",") {
                return Err(scanner.expected("a comma and the amount for B, as in 75,25"));
            }
            amounts.push((a, scanner.whole()?));
            scanner.optional_weight()
        })?;
        if let Weight::Whole(size) | Weight::Chance(_, size) = &weight {
            tally.grow(size.bit_len() as f64).map_err(Error::anywhere)?;
        }
        weights.push((1, weight));
    }
    let weights = tally.resolve(weights).map_err(Error::anywhere)?;
    Ok(amounts
        .into_iter()
        .zip(weights)
        .map(|((a, b), weight)| (a, b, weight))
        .collect())
}

/// A weight as it was written.
pub(crate) enum Weight {
    Unwritten,
    Whole(UBig),
    /// A numerator and a denominator above 0.
    Chance(UBig, UBig),
}

impl Weight {
    fn into_ratio(self) -> (UBig, UBig) {
        match self {
            Self::Unwritten => (UBig::ONE, UBig::ONE),
            Self::Whole(whole) => (whole, UBig::ONE),
            Self::Chance(numerator, denominator) => (numerator, denominator),
        }
    }
}

impl Scanner<'_> {
    /// Reads `:WEIGHT` if it follows.
    pub(crate) fn optional_weight(&mut self) -> Result<Weight, Error> {
        if self.eat(":") {
            self.weight()
        } else {
            Ok(Weight::Unwritten)
        }
    }

    fn weight(&mut self) -> Result<Weight, Error> {
        let start = self.start();
        if self.take('-') {
            return Err(Error::invalid(
                start,
                "a weight or a chance cannot be negative",
            ));
        }
        let number = self.number("a number such as 3, 60%, .6 or 3/5")?;
        let (mut numerator, mut denominator) = (number.numerator, number.denominator);
        if self.eat("%") {
            denominator *= 100u8;
        } else if self.eat("/") {
            let below = self.number("a denominator")?;
            if below.numerator.is_zero() {
                return Err(Error::core(start, oddsmith_core::Error::DivisionByZero));
            }
            numerator *= below.denominator;
            denominator *= below.numerator;
        } else if denominator.is_one() {
            return Ok(Weight::Whole(numerator));
        }
        Ok(Weight::Chance(numerator, denominator))
    }

    /// The whole weight of each entry of a list, in which an entry may stand for many alike.
    /// Chances are put over their least common denominator.
    pub(crate) fn resolve(&mut self, entries: Vec<(u128, Weight)>) -> Result<Vec<UBig>, Error> {
        if !entries
            .iter()
            .any(|(_, weight)| matches!(weight, Weight::Chance(..)))
        {
            return Ok(entries
                .into_iter()
                .map(|(_, weight)| weight.into_ratio().0)
                .collect());
        }
        let mut common = UBig::ONE;
        let mut sharers = UBig::ZERO;
        let mut chances = Vec::with_capacity(entries.len());
        for (copies, weight) in entries {
            if let Weight::Unwritten = weight {
                sharers += copies;
                chances.push(None);
                continue;
            }
            let (numerator, denominator) = weight.into_ratio();
            // A greatest common divisor costs as much as dozens of products.
            self.grow((common.bit_len() + 32 * denominator.bit_len().saturating_sub(128)) as f64)?;
            let chance = Fraction::new(numerator, denominator)?;
            common *= chance.denominator() / (&common).gcd(chance.denominator());
            self.check(&MAX_NUMBER_BITS, common.bit_len() as f64)?;
            chances.push(Some((copies, chance)));
        }
        self.grow(common.bit_len() as f64 * chances.len() as f64)?;
        let over = |common: &UBig, chance: &Fraction| {
            chance.numerator().unsigned_abs() * (common / chance.denominator())
        };
        let given: UBig = chances
            .iter()
            .flatten()
            .map(|(copies, chance)| over(&common, chance) * copies)
            .sum();
        if given > common || (given < common && sharers.is_zero()) {
            let remedy = if given > common {
                "lower them, or write every weight as a whole number"
            } else {
                "raise them, or leave one without a weight to take the rest"
            };
            let sum = shown(&Fraction::new(given, common)?.to_string());
            let message = format!("the chances sum to {sum}, not 1; {remedy}");
            return Err(Error::new(ErrorKind::Invalid, message).at(self.at));
        }
        let share = Fraction::new(&common - given, &common * sharers.max(UBig::ONE))?;
        common *= share.denominator() / (&common).gcd(share.denominator());
        let weight = |entry: &Option<(u128, Fraction)>| {
            over(&common, entry.as_ref().map_or(&share, |(_, chance)| chance))
        };
        Ok(chances.iter().map(weight).collect())
    }
}
