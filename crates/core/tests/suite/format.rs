//! Numbers print and convert as `f64` does, and read back unchanged.

use fastrand::Rng;
use oddsmith_core::{Arithmetic, Error, Fraction, Modular, Probability, Real, UBig, number::Field};

/// A number in every way that a program might print a double.
macro_rules! printed {
    ($x:expr) => {
        format!("{0:.2}|{0:>9.1}|{0:*<9.0}|{0:+010.3}|{0:^12.2e}|{0:e}", $x)
    };
}

#[test]
fn formatting_follows_f64() -> Result<(), Error> {
    for (numerator, denominator) in [
        (0, 1),
        (1, 8),
        (-5, 2),
        (3, 8),
        (6747, 8),
        (1, 1024),
        (7, 1),
    ] {
        let double = f64::from(numerator) / f64::from(denominator);
        let fraction = Fraction::new(numerator, denominator)?;
        assert_eq!(printed!(fraction), printed!(double));
        assert_eq!(printed!(Real::from(double)), printed!(double));
        assert_eq!(format!("{:?}", Real::from(double)), format!("{double:?}"));
        assert_eq!(f64::from(&fraction), double);
    }
    let eighth = Probability::from_odds(Real::ONE, Real::from(7.0))?;
    assert_eq!(printed!(eighth), printed!(0.125));
    assert_eq!(
        format!("{eighth:>6}|{:<5}|", Fraction::new(2, -6)?),
        " 0.125|-1/3 |"
    );
    Ok(())
}

#[test]
fn a_fraction_has_every_decimal_place_right() -> Result<(), Error> {
    assert_eq!(
        format!("{:.20}", Fraction::new(2, 3)?),
        "0.66666666666666666667"
    );
    Ok(())
}

#[test]
fn fractions_compute_and_compare() -> Result<(), Error> {
    let (half, third) = (Fraction::new(1, 2)?, Fraction::new(1, 3)?);
    let results = [
        &half + &third,
        &third - &half,
        &half * &third,
        &half / -third.clone(),
        &half * 4,
    ];
    assert_eq!(
        results.each_ref().map(Fraction::to_string),
        ["5/6", "-1/6", "1/6", "-3/2", "2"]
    );
    assert_eq!(results.iter().sum::<Fraction>(), "4/3".parse()?);
    assert_eq!(results.iter().min(), Some(&results[3]));
    Ok(())
}

#[test]
fn a_real_of_any_size_reads_back_from_its_debug_form() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let base = Real::from(if rng.bool() { 0.5 } else { 2.0 });
        let bits = rng.u32(..61);
        let real = Real::from(rng.f64() - 0.5) * base.pow(rng.u64(..1 << bits));
        assert_eq!(format!("{real:?}").parse(), Ok(real));
    }
    assert_eq!("inf".parse::<Real>(), Err(Error::NotANumber));
}

#[test]
fn a_modulus_may_divide_both_weights_many_times() -> Result<(), Error> {
    let (two, power) = (Modular::new(2)?, UBig::ONE << 50_000);
    assert_eq!(two.share(&power, &(&power * 3u8))?, 1);
    assert_eq!(
        two.ratio(&power, &(&power * 2u8)).err(),
        Some(Error::NotInvertible(2))
    );
    Ok(())
}
