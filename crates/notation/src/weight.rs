//! Weights and chances, and how a list of them becomes whole numbers.

use oddsmith_core::{
    Error as CoreError, Fraction, UBig,
    ops::{BitTest, Gcd},
};

use crate::{Error, error::shown, limits::MAX_NUMBER_BITS, scanner::Scanner};

/// A weight as it was written.
pub(crate) struct Weight {
    numerator: UBig,
    denominator: UBig,
    /// Whether it is written as `60%`, `.6` or `3/5`.
    is_chance: bool,
}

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
        let weight = scanner.weight()?;
        if weight.numerator > weight.denominator {
            let message = "a chance is at most 1; for a percentage, add %";
            return Err(Error::invalid(start, message));
        }
        let chance = Fraction::new(weight.numerator, weight.denominator)?;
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
    let (mut amounts, mut weights) = (Vec::new(), Vec::new());
    // It reads nothing, but counts the length of all the weights together.
    let mut tally = Scanner::new("");
    for text in texts {
        let (a, b, weight) = Scanner::read(text.as_ref(), Scanner::serving)?;
        if let Some(weight) = &weight {
            let bits = weight.numerator.bit_len() + weight.denominator.bit_len();
            tally.grow(bits as f64).map_err(Error::anywhere)?;
        }
        amounts.push((a, b));
        weights.push((1, weight));
    }
    let weights = tally.resolve(weights).map_err(Error::anywhere)?;
    let servings = amounts.into_iter().zip(weights);
    Ok(servings.map(|((a, b), weight)| (a, b, weight)).collect())
}

impl Scanner<'_> {
    fn serving(&mut self) -> Result<(u64, u64, Option<Weight>), Error> {
        let a = self.whole()?;
        if !self.eat(",") {
            return Err(self.expected("a comma and the amount for B, as in 75,25"));
        }
        Ok((a, self.whole()?, self.optional_weight()?))
    }

    /// Reads `:WEIGHT` if it follows.
    pub(crate) fn optional_weight(&mut self) -> Result<Option<Weight>, Error> {
        self.eat(":").then(|| self.weight()).transpose()
    }

    fn weight(&mut self) -> Result<Weight, Error> {
        let start = self.start();
        if self.take('-') {
            let message = "a weight or a chance cannot be negative";
            return Err(Error::invalid(start, message));
        }
        let (mut numerator, mut denominator) = self.number("a number such as 3, 60%, .6 or 3/5")?;
        let is_ratio = self.eat("/");
        if is_ratio {
            let (below, scale) = self.number("a denominator")?;
            (numerator, denominator) = (numerator * scale, denominator * below);
        } else if self.eat("%") {
            denominator *= 100u8;
        }
        if denominator.is_zero() {
            return Err(Error::core(start, CoreError::DivisionByZero));
        }
        Ok(Weight {
            is_chance: is_ratio || !denominator.is_one(),
            numerator,
            denominator,
        })
    }

    /// The whole weight of each entry of a list, in which an entry may stand for many copies.
    /// Chances are put over their least common denominator.
    pub(crate) fn resolve(
        &mut self,
        entries: Vec<(u128, Option<Weight>)>,
    ) -> Result<Vec<UBig>, Error> {
        let (mut common, mut sharers, mut has_chance) = (UBig::ONE, UBig::ZERO, false);
        for (copies, weight) in &entries {
            let Some(Weight {
                denominator,
                is_chance,
                ..
            }) = weight
            else {
                sharers += *copies;
                continue;
            };
            // A greatest common divisor costs as much as dozens of products.
            self.grow((common.bit_len() + 32 * denominator.bit_len().saturating_sub(128)) as f64)?;
            common *= denominator / (&common).gcd(denominator);
            self.check(&MAX_NUMBER_BITS, common.bit_len() as f64)?;
            has_chance |= is_chance;
        }
        self.grow(common.bit_len() as f64 * entries.len() as f64)?;
        let over_common = |weight: &Weight| &weight.numerator * (&common / &weight.denominator);
        let (mut weights, mut given) = (Vec::new(), UBig::ZERO);
        for (copies, weight) in &entries {
            weights.push(weight.as_ref().map_or(UBig::ONE, over_common));
            given += &weights[weights.len() - 1] * if weight.is_some() { *copies } else { 0 };
        }
        if !has_chance {
            return Ok(weights);
        }
        if given > common || (given < common && sharers.is_zero()) {
            let remedy = if given > common {
                "lower them, or write every weight as a whole number"
            } else {
                "raise them, or leave one without a weight to take the rest"
            };
            let sum = shown(&Fraction::new(given, common)?.to_string());
            let message = format!("the chances sum to {sum}, not 1; {remedy}");
            return Err(Error::invalid(self.at, message));
        }
        // Those without a weight share the rest.
        let (rest, sharers) = (&common - given, sharers.max(UBig::ONE));
        let mut divisor = common * &sharers;
        for (whole, (_, weight)) in weights.iter_mut().zip(&entries) {
            *whole *= if weight.is_some() { &sharers } else { &rest };
            divisor = divisor.gcd(&*whole);
        }
        weights.iter_mut().for_each(|weight| *weight /= &divisor);
        Ok(weights)
    }
}
