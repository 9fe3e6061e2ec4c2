//! Core's dice and numbers.

use dashu_ratio::RBig;
use fastrand::Rng;
use oddsmith_core::{
    Arithmetic, Die, Error, Exact, Floating, Fraction, Modular, Probability, Real, Run, UBig,
    number::{Field, Semiring},
};
use oddsmith_tests::plain::{Long, Plain, fraction, residue};

#[test]
fn reals_print_fifteen_digits_without_noise() {
    let cases = [
        (0.625, "0.625"),
        (0.1 + 0.2, "0.3"),
        (-12.0, "-12"),
        (1200.0, "1200"),
        (1234.5, "1234.5"),
        (0.0001, "0.0001"),
        (0.000_012_5, "1.25e-5"),
        (1e15, "1e15"),
        (0.999_999_999_999_999_9, "1"),
        (5e-324, "4.94065645841247e-324"),
    ];
    for (number, text) in cases {
        assert_eq!(Real::from(number).to_string(), text);
    }
    // log10(2) · 3·10^18 = 903089986991943585.6412…
    assert_eq!(
        Real::from(0.5)
            .pow(3_000_000_000_000_000_000)
            .significant(4),
        "2.284e-903089986991943586"
    );
}

#[test]
fn a_chance_below_the_floor_is_refused_and_never_zero() {
    let tiny = Real::from(0.5).pow(u64::MAX).pow(u64::MAX);
    assert!(!tiny.is_zero());
    assert_eq!(
        Probability::from_odds(tiny, Real::ONE),
        Err(Error::TooSmall)
    );
    assert_eq!(
        Probability::from_odds(Real::ONE, tiny),
        Err(Error::TooSmall)
    );
}

#[test]
fn a_probability_short_of_certain_never_prints_as_one() {
    let chance = Probability::from_odds(Real::ONE, 1e-4.into()).unwrap();
    assert_eq!(
        [chance.significant(3), chance.significant(8)],
        ["1 - 0.0001", "0.99990001"]
    );
    assert!(!chance < chance && chance < Probability::CERTAIN);
}

#[test]
fn only_primes_below_two_to_the_63_are_moduli() {
    for n in 0..2000 {
        assert_eq!(
            Modular::new(n).is_ok(),
            n > 1 && (2..n).all(|factor| n % factor != 0),
            "{n}"
        );
    }
    assert!(Modular::new((1 << 63) - 25).is_ok());
    // A strong pseudoprime to the first nine primes, and the largest 64-bit prime.
    for n in [3_825_123_056_546_413_051, u64::MAX - 58] {
        assert_eq!(Modular::new(n), Err(Error::NotPrime(n)));
    }
}

#[test]
fn the_three_arithmetics_agree_with_plain_fractions() {
    fn compute<A: Arithmetic>(arithmetic: A, terms: &[[UBig; 2]]) -> A::Value {
        let terms: Vec<_> = terms
            .iter()
            .map(|[top, bottom]| arithmetic.ratio(top, bottom).unwrap())
            .collect();
        let mut sums = terms[..4].to_vec();
        Semiring::add_scaled(&mut sums, &terms[4..], &terms[0]);
        let mut dot = arithmetic.power(&terms[1], 5);
        dot.add_dot(&sums, &terms[2..]);
        arithmetic
            .value(arithmetic.divide(dot, 6).unwrap())
            .unwrap()
    }
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let mut whole = |least| {
            UBig::from(rng.u8(least..13)).pow(if rng.bool() { 1 } else { rng.usize(1..400) })
        };
        let terms: Vec<_> = (0..8).map(|_| [whole(0), whole(1)]).collect();
        let plain: Vec<_> = terms
            .iter()
            .map(|[top, bottom]| RBig::quotient(top, bottom))
            .collect();
        let dot = (0..4).fold(plain[1].pow(5), |sum, i| {
            sum + (&plain[i] + &plain[i + 4] * &plain[0]) * &plain[i + 2]
        });
        let truth = dot / RBig::from(6);
        assert_eq!(compute(Exact, &terms), fraction(&truth));
        for prime in [13, 998_244_353, (1 << 63) - 25] {
            assert_eq!(
                compute(Modular::new(prime).unwrap(), &terms),
                residue(&truth, prime)
            );
        }
        let long = Long::quotient(truth.numerator().as_ubig().unwrap(), truth.denominator());
        assert!(long.error_of(compute(Floating, &terms)) < 1e-14);
    }
}

#[test]
fn overlapping_runs_add_up_face_by_face() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let runs: Vec<_> = (0..4)
            .map(|_| Run {
                first: rng.i64(-5..0),
                last: rng.i64(-3..5),
                weight: rng.u8(1..3).into(),
            })
            .collect();
        let weight = |face| {
            runs.iter()
                .filter(|run| (run.first..=run.last).contains(&face))
                .map(|run| &run.weight)
                .sum::<UBig>()
        };
        let die = Die::from_runs(runs.clone()).unwrap();
        assert_eq!(
            die,
            Die::from_weights((-5..5).map(|face| (face, weight(face)))).unwrap()
        );
        let moment = |power| {
            (-5..5i64)
                .map(|face| {
                    RBig::from(face.pow(power)) * RBig::quotient(&weight(face), die.total_weight())
                })
                .fold(RBig::ZERO, |a, b| a + b)
        };
        assert_eq!(die.mean(), fraction(&moment(1)));
        assert_eq!(die.variance(), fraction(&(moment(2) - moment(1).sqr())));
    }
}

#[test]
fn the_widest_die_is_one_run() {
    let die = Die::uniform(i64::MIN..=i64::MAX).unwrap();
    assert_eq!((die.runs().len(), die.face_count()), (1, 1 << 64));
    assert_eq!(die.mean(), Fraction::new(-1, 2u8).unwrap());
    assert_eq!(Die::from_weights([(1, 0u8)]), Err(Error::NoFaces));
}

#[test]
fn exact_chances_of_an_exploding_die_stay_short() -> Result<(), Error> {
    let total = UBig::from(6u8).pow(100) * 53u8;
    let chance = |depth: usize| Exact.ratio(&UBig::from(6u8).pow(100 - depth), &total);
    let sum = Exact.power(&chance(1)?, 3) + &chance(2)?;
    assert!(sum.words() < Some(1.0));
    let sum = Exact.value(sum + &chance(99)?)? - Exact.value(chance(99)?)?;
    assert_eq!(sum.to_string(), "16855/32157432");
    Ok(())
}
