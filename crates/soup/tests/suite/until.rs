//! The least amount that reaches a score.

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_soup::{Error, Exact, Fraction, Menu, Race, Trend, Watch};

use super::{COIN, any_menu, servings};

#[test]
fn the_least_amount_is_the_first_of_a_plain_scan() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..25 {
        let (menu, _) = any_menu(&mut rng);
        let scores = (0..40)
            .map(|n| {
                Race::new(n, n, menu.clone())
                    .unwrap()
                    .odds(Exact)
                    .unwrap()
                    .score
            })
            .collect_vec();
        // Each target is a score itself, so that "at least" is tested at equality.
        for target in scores.iter().step_by(9) {
            let first = scores.iter().position(|score| score >= target).unwrap() as u64;
            assert_eq!(
                menu.least_amount(target, &Watch::default()),
                Ok(first),
                "{menu}"
            );
        }
    }
}

#[test]
fn a_score_that_is_never_reached_is_refused_with_its_trend() {
    let search = |steps: &[_], percent| {
        Menu::new(servings(steps))
            .unwrap()
            .least_amount(&Fraction::new(percent, 100u8).unwrap(), &Watch::default())
    };
    assert!(matches!(
        search(&COIN, 90),
        Err(Error::NotReached {
            trend: Trend::Half,
            ..
        })
    ));
    assert!(matches!(
        search(&[(1, 0, 1), (0, 1, 2)], 90),
        Err(Error::NotReached {
            trend: Trend::Zero,
            ..
        })
    ));
    assert!(matches!(
        search(&[(1, 0, 2), (0, 1, 1)], 100),
        Err(Error::NotReached {
            trend: Trend::One,
            ..
        })
    ));
    assert!(matches!(search(&COIN, 101), Err(Error::NoSuchScore(_))));
}

#[test]
fn a_nearly_fair_series_is_searched_to_its_end() {
    let menu = Menu::new(servings(&[(1, 0, 5001), (0, 1, 4999)])).unwrap();
    let score = Fraction::new(95, 100).unwrap();
    assert_eq!(menu.least_amount(&score, &Watch::default()), Ok(33_819_293));
}

#[test]
fn a_series_is_bisected_to_the_amount_of_a_plain_scan() {
    let menu = Menu::new(servings(&[(3, 0, 6), (0, 3, 5), (0, 0, 2)])).unwrap();
    let score = |n| {
        Race::new(n, n, menu.clone())
            .unwrap()
            .odds(Exact)
            .unwrap()
            .score
    };
    for percent in [51, 60, 75, 90] {
        let target = Fraction::new(percent, 100).unwrap();
        let first = (0..).find(|&n| score(n) >= target).unwrap();
        assert_eq!(menu.least_amount(&target, &Watch::default()), Ok(first));
    }
}
