//! Numbers rounded for people. Nothing possible becomes 0, and nothing uncertain 100%.

use std::fmt::{self, Display};

use itertools::Itertools;
use oddsmith_core::{Probability, Real};

use crate::{Fact, answer::Item, visible};

/// The significant digits of a value that stands alone.
pub(super) const VALUE_DIGITS: usize = 8;
/// The significant digits of a value in a table.
const CELL_DIGITS: usize = 6;
/// As many as are promised.
const MOST_DIGITS: usize = 9;
/// The longest count that is shown in full when exact numbers were not asked for.
const LONGEST_COUNT: u64 = 999_999_999_999;
/// Below this, or this near to 1, a percentage would be a row of zeros or nines.
const LEAST_FOR_PERCENT: f64 = 1e-6;

/// An item as a table shows it. Its exact and modular forms follow on lines of their own.
pub(super) fn cell(item: Item<'_>, is_exact: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let number = match item {
            Item::Number(number) => number,
            Item::Fact(Fact::Count(count)) if !is_exact && *count > LONGEST_COUNT.into() => {
                return write!(f, "{:.CELL_DIGITS$}", Real::from(count));
            }
            Item::Fact(fact) => return write!(f, "{}", words(fact)),
        };
        match number.chance.map(|chance| (chance, percent(chance))) {
            Some((_, Some(percent))) => write!(f, "{percent}")?,
            Some((chance, None)) => f.write_str(&chance.significant(3))?,
            None => write!(f, "{}", value(number.real, CELL_DIGITS))?,
        }
        if let Some(exact) = number.exact {
            write!(f, "\n= {exact}")?;
        }
        if let Some(residue) = number.residue {
            write!(f, "\n≡ {residue}")?;
        }
        Ok(())
    })
}

/// A number that is no chance. A large one gets more digits, so that its units still show.
pub(super) fn value(real: Real, least_digits: usize) -> impl Display {
    let whole_digits = (real.to_f64().abs() as u64)
        .checked_ilog10()
        .map_or(0, |log| log as usize + 1);
    let digits = (whole_digits + 1).clamp(least_digits, MOST_DIGITS);
    fmt::from_fn(move |f| f.write_str(&real.significant(digits)))
}

/// A fact as one would write it in a sentence.
pub(crate) fn words(fact: &Fact) -> impl Display {
    fmt::from_fn(move |f| write_words(fact, f))
}

fn write_words(fact: &Fact, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match fact {
        Fact::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
        Fact::Text(text) => f.write_str(&visible(text)),
        Fact::List(facts) => write!(
            f,
            "{}",
            facts
                .iter()
                .map(|fact| fact.listed(words(fact)))
                .format(", ")
        ),
        _ => fact.fmt(f),
    }
}

/// A percentage with three decimals, or as many as three digits of the smaller tail need.
pub(super) fn percent(chance: Probability) -> Option<impl Display> {
    let decimals = if chance.is_impossible() || chance.is_certain() {
        0
    } else {
        let tail = chance.to_f64().min(chance.complement().to_f64());
        if tail < LEAST_FOR_PERCENT {
            return None;
        }
        3 + [1e-3, 1e-4, 1e-5]
            .into_iter()
            .filter(|&step| tail < step)
            .count()
    };
    // Whole numbers print several times faster than doubles do.
    let unit = 10u64.pow(decimals as u32);
    let units = (100.0 * chance.to_f64() * unit as f64).round() as u64;
    Some(fmt::from_fn(move |f| match decimals {
        0 => write!(f, "{units}%"),
        _ => write!(f, "{}.{:0decimals$}%", units / unit, units % unit),
    }))
}

/// "1 in N", for a chance that is rare or all but sure and has an N that one can say.
pub(super) fn one_in(chance: Probability) -> Option<String> {
    let (lead, tail) = match chance.to_f64() {
        rare @ ..=0.1 => ("", rare),
        0.99.. => ("all but ", chance.complement().to_f64()),
        _ => return None,
    };
    let cases = (1.0 / tail).round();
    let (size, word) = match cases {
        ..1e6 => return Some(format!("{lead}1 in {cases}")),
        ..1e9 => (1e6, "million"),
        ..1e12 => (1e9, "billion"),
        ..1e15 => (1e12, "trillion"),
        _ => return None,
    };
    Some(format!(
        "{lead}1 in {} {word}",
        Real::from(cases / size).significant(3)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::Number;

    fn odds(yes: f64, no: f64) -> Probability {
        Probability::from_odds(yes.into(), no.into()).unwrap()
    }

    fn in_table(chance: Probability) -> String {
        let number = Number {
            real: chance.value(),
            chance: Some(chance),
            exact: None,
            residue: None,
        };
        cell(Item::Number(number), false).to_string()
    }

    #[test]
    fn each_size_of_chance_has_its_form() {
        for (yes, no, shown) in [
            (0.0, 1.0, "0%"),
            (1.0, 0.0, "100%"),
            (5.0, 3.0, "62.500%"),
            (1.0, 215.0, "0.463%"),
            (1.0, 7775.0, "0.0129%"),
            (7775.0, 1.0, "99.9871%"),
            (2e-6, 1.0, "0.000200%"),
            (1.5e-8, 1.0, "1.5e-8"),
            (1.0, 1.5e-300, "1 - 1.5e-300"),
        ] {
            assert_eq!(in_table(odds(yes, no)), shown);
        }
    }

    #[test]
    fn only_the_impossible_is_0_and_only_the_certain_100() {
        for step in 0..3000 {
            let rare = odds(0.99f64.powi(step), 1.0);
            for shown in [in_table(rare), in_table(!rare)] {
                let digits = shown.trim_end_matches('%').trim_end_matches(['0', '.']);
                assert!(
                    !["", "1"].contains(&digits)
                        || shown.starts_with("10.")
                        || shown.starts_with("1."),
                    "{shown}"
                );
            }
        }
    }

    #[test]
    fn one_in_n_appears_where_it_helps() {
        let said = |yes, no| one_in(odds(yes, no));
        assert_eq!(said(1.0, 215.0).unwrap(), "1 in 216");
        assert_eq!(said(2.5e9, 1.0).unwrap(), "all but 1 in 2.5 billion");
        for (yes, no) in [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0), (1e-20, 1.0)] {
            assert_eq!(said(yes, no), None);
        }
    }
}
