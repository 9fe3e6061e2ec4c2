//! Sums of dice against adding one die at a time, face by face.

use std::{collections::BTreeMap, sync::mpsc};

use fastrand::Rng;
use oddsmith_core::{Die, Error, Keep, Pool, UBig, Watch};
use oddsmith_tests::survey::{any_size, uneven_weight};

fn plain_sum<'a>(dice: impl IntoIterator<Item = &'a Die>) -> Die {
    let mut totals = BTreeMap::from([(0, UBig::ONE)]);
    for die in dice {
        for (total, ways) in std::mem::take(&mut totals) {
            for (face, weight) in die.faces() {
                *totals.entry(total + face).or_default() += &ways * weight;
            }
        }
    }
    Die::from_weights(totals).unwrap()
}

/// Dice that send a sum each of its ways: constant, in runs, strided, far apart, light or heavy.
fn any_die(rng: &mut Rng, width: i64, digits: usize) -> Die {
    let (lowest, stride) = (rng.i64(-9..9), [1, 1, 3][rng.usize(..3)]);
    match rng.u8(..6) {
        0 => Die::from_weights([(lowest, rng.u8(1..4))]),
        1 => Die::uniform(lowest..=lowest + rng.i64(0..=width.min(40))),
        _ => Die::from_weights((0..rng.u8(2..9)).map(|_| {
            (
                lowest + stride * rng.i64(0..=width),
                uneven_weight(rng, digits),
            )
        })),
    }
    .unwrap()
}

#[test]
fn sums_and_powers_are_the_plain_ones() {
    let mut rng = Rng::with_seed(9);
    for round in 0..300 {
        let (width, most) = [(6, 40), (40, 15), (1 << 40, 4)][round % 3];
        let digits = [0, 0, 5, 30][rng.usize(..4)];
        let dice: Vec<_> = (0..any_size(&mut rng, most))
            .map(|_| any_die(&mut rng, width, digits))
            .collect();
        assert_eq!(Die::sum(&dice).unwrap(), plain_sum(&dice), "{dice:?}");
        let count = rng.u64(..=most);
        assert_eq!(
            dice[0].repeated(count).unwrap(),
            plain_sum(vec![&dice[0]; count as usize]),
            "{count} of {}",
            dice[0]
        );
    }
}

#[test]
fn each_method_answers_the_sum_that_needs_it() {
    let die = |faces: Vec<i64>| Die::from_weights(faces.into_iter().zip(1u8..)).unwrap();
    let far_apart = [1, 2, 3].map(|n| die(vec![0, n << 40, 7 << 50]));
    let loaded = [90, 95, 100].map(|faces| die((1..=faces).collect()));
    for (method, dice, copies) in [
        ("sum by runs", &far_apart[..], 1),
        ("sum by Kronecker substitution", &loaded, 1),
        (
            "sum by the recurrence for a power",
            &[die(vec![1, 2, 3])],
            100,
        ),
    ] {
        let (sender, names) = mpsc::channel();
        let watch = Watch::default().on_method(move |name| sender.send(name.to_owned()).unwrap());
        let pool = Pool::new(dice.iter().map(|die| (die, copies as u64)));
        let sum = pool.with_watch(watch).total(Keep::All).unwrap();
        assert_eq!(names.try_iter().last().as_deref(), Some(method));
        assert_eq!(
            sum,
            plain_sum(dice.iter().flat_map(|die| vec![die; copies]))
        );
    }
}

#[test]
fn a_constant_moves_a_huge_die_without_writing_it_out() {
    let moved = Die::uniform(1..=1 << 40)
        .unwrap()
        .plus(&Die::from_faces([5, 5]).unwrap())
        .unwrap();
    assert_eq!(
        moved.negated().unwrap().to_string(),
        "d{-1099511627781..-6:2}"
    );
}

#[test]
fn sums_that_are_too_large_are_refused() {
    let huge = Die::uniform(1..=1_000_000_000).unwrap();
    assert!(matches!(
        huge.repeated(1_000_000_000),
        Err(Error::PastLimit(_))
    ));
    assert!(matches!(huge.plus(&huge), Err(Error::PastLimit(_))));
    assert_eq!(huge.repeated(u64::MAX), Err(Error::FaceOverflow));
    assert_eq!(
        Die::from_faces([i64::MIN]).unwrap().negated(),
        Err(Error::FaceOverflow)
    );
    assert_eq!(
        Die::from_faces([0]).unwrap().repeated(u64::MAX),
        Die::from_faces([0])
    );
}
