//! Numbers as digits. Nothing possible becomes 0, and nothing uncertain 100%.

use oddsmith_core::{Probability, Real, visible};

use crate::{Cell, Fact, cell::listed, sheet::Entry};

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

/// A number with the 15 digits that programs get.
///
/// The digits of 1/18 go on with 555…, so the last bit of its double would decide how they are
/// rounded. A number that is a simple fraction but for such bits gets that fraction's digits.
pub(super) fn full(real: Real) -> Real {
    let double = real.to_f64();
    let Some((numerator, denominator)) = simple_fraction(double.abs()) else {
        return real;
    };
    let scale = 10u128.pow((14.0 - double.abs().log10().floor()) as u32);
    let digits = (2 * u128::from(numerator) * scale / u128::from(denominator)).div_ceil(2);
    Real::from((digits as f64 / scale as f64).copysign(double))
}

/// A convergent of the continued fraction that is too near, for its size, to be so by chance.
fn simple_fraction(number: f64) -> Option<(u64, u64)> {
    let (mut rest, mut last, mut before) = (number, (1.0, 0.0), (0.0, 1.0));
    while (1e-13..1e13).contains(&rest) {
        let whole = rest as i64 as f64;
        let (p, q) = (whole * last.0 + before.0, whole * last.1 + before.1);
        if p * q > 1e13 {
            break;
        } else if (number * q - p).abs() <= 6e-16 * p {
            return Some((p as u64, q as u64));
        }
        (rest, last, before) = (1.0 / (rest - whole), (p, q), last);
    }
    None
}

/// An entry as a table shows it. Its exact and modular forms follow on lines of their own.
pub(super) fn cell(entry: &Entry, is_exact: bool) -> String {
    let mut cell = match &entry.cell {
        Cell::Chance(chance) => percent(*chance).unwrap_or_else(|| extreme_percent(*chance)),
        Cell::Value(real) => value(*real, CELL_DIGITS),
        Cell::Fact(Fact::Count(count)) if !is_exact && *count > LONGEST_COUNT.into() => {
            Real::from(count).significant(CELL_DIGITS)
        }
        Cell::Fact(fact) => words(fact),
    };
    if let Some(exact) = &entry.exact {
        cell += &format!("\n= {exact}");
    }
    if let Some(residue) = entry.residue {
        cell += &format!("\n≡ {residue}");
    }
    cell
}

/// A number that is no chance. A large one gets more digits, so that its units still show.
pub(super) fn value(real: Real, least_digits: usize) -> String {
    let whole_digits = (real.to_f64().abs() as u64)
        .checked_ilog10()
        .map_or(0, |log| log as usize + 1);
    real.significant((whole_digits + 1).clamp(least_digits, MOST_DIGITS))
}

/// A fact as one would write it in a sentence.
pub(crate) fn words(fact: &Fact) -> String {
    match fact {
        Fact::Flag(true) => "yes".to_owned(),
        Fact::Flag(false) => "no".to_owned(),
        Fact::Text(text) => visible(text).into_owned(),
        Fact::List(facts) if facts.is_empty() => "none".to_owned(),
        Fact::List(facts) => listed(facts, words),
        _ => fact.to_string(),
    }
}

/// A percentage with three decimals, or as many as three digits of the smaller tail need.
pub(super) fn percent(chance: Probability) -> Option<String> {
    let decimals = if chance.is_impossible() || chance.is_certain() {
        0
    } else {
        let tail = chance.to_f64().min(chance.complement().to_f64());
        if tail < LEAST_FOR_PERCENT {
            return None;
        }
        3 + usize::from(tail < 1e-3) + usize::from(tail < 1e-4) + usize::from(tail < 1e-5)
    };
    // Whole numbers print several times faster than doubles do.
    let unit = 10u64.pow(decimals as u32);
    let units = (100.0 * chance.to_f64() * unit as f64).round() as u64;
    Some(match decimals {
        0 => format!("{units}%"),
        _ => format!("{}.{:0decimals$}%", units / unit, units % unit),
    })
}

/// A percentage too near to 0 or 100 for decimals, so that its column keeps to one unit.
fn extreme_percent(chance: Probability) -> String {
    let (lead, tail) = match chance.to_f64() {
        ..0.5 => ("", chance.value()),
        _ => ("100-", chance.complement()),
    };
    format!("{lead}{}%", (tail * Real::from(100.0)).significant(3))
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
    let cases = Real::from(cases / size).significant(3);
    Some(format!("{lead}1 in {cases} {word}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn odds(yes: f64, no: f64) -> Probability {
        Probability::from_odds(yes.into(), no.into()).unwrap()
    }

    fn in_table(chance: Probability) -> String {
        cell(&Cell::Chance(chance).into(), false)
    }

    #[test]
    fn each_size_of_chance_is_a_percentage() {
        for (yes, no, shown) in [
            (0.0, 1.0, "0%"),
            (1.0, 0.0, "100%"),
            (5.0, 3.0, "62.500%"),
            (1.0, 215.0, "0.463%"),
            (1.0, 7775.0, "0.0129%"),
            (7775.0, 1.0, "99.9871%"),
            (2e-6, 1.0, "0.000200%"),
            (1.5e-8, 1.0, "1.5e-6%"),
            (1.0, 1.5e-300, "100-1.5e-298%"),
        ] {
            assert_eq!(in_table(odds(yes, no)), shown);
        }
    }

    #[test]
    fn only_the_impossible_is_0_and_only_the_certain_100() {
        for step in 0..3000 {
            let rare = odds(0.99f64.powi(step), 1.0);
            for shown in [in_table(rare), in_table(!rare)] {
                let percent = shown.trim_end_matches('%').parse();
                assert!(percent != Ok(0.0) && percent != Ok(100.0), "{shown}");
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

    #[test]
    fn the_last_bits_of_a_simple_fraction_do_not_change_its_digits() {
        for denominator in [18u64, 22, 216, 1800, 7776, 279_936] {
            for numerator in (1..denominator).step_by(1 + denominator as usize / 500) {
                // Long division to 15 digits, and one more to round by.
                let (mut scaled, mut zeros) = (u128::from(numerator), 0);
                while scaled / u128::from(denominator) < 10u128.pow(15) {
                    (scaled, zeros) = (scaled * 10, zeros + 1);
                }
                let digits = (scaled / u128::from(denominator) + 5) / 10;
                let expected = format!("{digits}e-{}", zeros - 1).parse::<f64>();
                let double = numerator as f64 / denominator as f64;
                for near in [double.next_down(), double, double.next_up()] {
                    assert_eq!(full(near.into()).to_string().parse(), expected, "{near}");
                }
            }
        }
    }
}
