//! Keeping dice against going through every hand, and the watch on dice.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use fastrand::Rng;
use oddsmith_core::{Budget, Die, Error, Estimate, Keep, Operator, Pool, UBig, Watch};

/// Rolls one die after another, and holds each hand of the highest `keep` so far.
fn plain_keep(kinds: &[(&Die, u64)], keep: u64, cap: i64) -> Die {
    let mut hands = BTreeMap::from([(Vec::new(), UBig::ONE)]);
    for &(die, count) in kinds {
        for _ in 0..count {
            for (hand, ways) in std::mem::take(&mut hands) {
                for (face, weight) in die.faces() {
                    let mut hand = [&hand[..], &[face]].concat();
                    hand.sort_by(|a, b| b.cmp(a));
                    hand.truncate(keep as usize);
                    *hands.entry(hand).or_default() += &ways * weight;
                }
            }
        }
    }
    let total = |(hand, ways): (Vec<i64>, _)| (hand.iter().sum::<i64>().min(cap), ways);
    Die::from_weights(hands.into_iter().map(total)).unwrap()
}

fn any_die(rng: &mut Rng, most_faces: i64) -> Die {
    let (lowest, stride) = (rng.i64(-4..5), [1, 1, 3][rng.usize(..3)]);
    let faces = 0..rng.i64(1..=most_faces);
    match rng.u8(..4) {
        0 | 1 => Die::from_weights(faces.map(|face| (lowest + stride * face, 2))),
        2 => Die::from_weights(faces.map(|_| (lowest + stride * rng.i64(0..6), rng.u8(1..5)))),
        _ => Die::from_faces(faces.map(|_| rng.i64(-1 << 40..1 << 40))),
    }
    .unwrap()
}

#[test]
fn every_method_of_keeping_agrees_with_going_through_the_hands() {
    let methods = Arc::new(Mutex::new(BTreeSet::new()));
    let heard = Arc::clone(&methods);
    let watch = Watch::default().on_method(move |name| {
        heard.lock().unwrap().insert(name.to_owned());
    });
    let mut rng = Rng::with_seed(1);
    for round in 0..900 {
        let (kinds, most_faces, most_dice) = [(3, 4, 3), (1, 7, 6), (1, 3, 40)][round % 3];
        let dice: Vec<_> = (0..kinds).map(|_| any_die(&mut rng, most_faces)).collect();
        let kinds: Vec<_> = dice
            .iter()
            .map(|die| (die, rng.u64(1..=most_dice)))
            .collect();
        let count: u64 = kinds.iter().map(|(_, count)| count).sum();
        let keep = if rng.bool() {
            rng.u64(..count)
        } else {
            count - 1
        };
        let cap = if rng.bool() {
            rng.i64(-5..30)
        } else {
            i64::MAX
        };
        let pool = Pool::new(kinds.clone())
            .with_cap(cap)
            .with_watch(watch.clone());
        let total = pool.total(Keep::Highest(keep)).unwrap();
        let expected = plain_keep(&kinds, keep, cap);
        assert_eq!(total, expected, "{keep} of {kinds:?} up to {cap:?}");
        assert_eq!(pool.total(Keep::DropLowest(count - keep)), Ok(expected));

        let shapes: Vec<_> = kinds
            .iter()
            .map(|&(die, n)| (Estimate::of(die), n))
            .collect();
        let bounds = Estimate::pool(&shapes, Keep::Highest(keep), cap);
        assert_eq!(
            (bounds.lowest(), bounds.highest()),
            (total.lowest(), total.highest())
        );
    }
    for method in [
        "keep by thresholds",
        "keep by thresholds, sparse",
        "keep from equal faces",
        "drop by powers",
    ] {
        assert!(methods.lock().unwrap().contains(method), "{method}");
    }
}

#[test]
fn large_pools_take_their_own_methods_and_their_two_parts_add_up() {
    let card = Die::from_weights((1..=10).map(|face| (face, 1 + face / 10 * 3))).unwrap();
    let d = |sides| Die::uniform(1..=sides).unwrap();
    for (die, count, keep, method) in [
        (d(6), 1000, 999, "drop by powers"),
        (card.clone(), 200, 197, "drop by powers"),
        (d(100), 60, 30, "keep from equal faces"),
        (d(300), 44, 43, "keep from equal faces"),
        (card, 40, 10, "keep by thresholds"),
    ] {
        let first = Arc::new(Mutex::new(None));
        let heard = Arc::clone(&first);
        let watch = Watch::default().on_method(move |name| {
            heard.lock().unwrap().get_or_insert(name.to_owned());
        });
        let pool = Pool::new([(&die, count)]).with_watch(watch);
        let high = pool.total(Keep::Highest(keep)).unwrap();
        assert_eq!(first.lock().unwrap().as_deref(), Some(method));
        let low = pool.total(Keep::DropHighest(keep)).unwrap();
        let whole = die.repeated(count).unwrap();
        assert_eq!(high.total_weight(), whole.total_weight());
        assert_eq!(high.mean() + low.mean(), whole.mean());
    }
}

#[test]
fn a_capped_sum_has_the_chances_of_the_whole_one() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..200 {
        let dice = [(); 2].map(|()| any_die(&mut rng, 3));
        let pool = Pool::new(dice.iter().map(|die| (die, rng.u64(..12))));
        let whole = pool.total(Keep::All).unwrap();
        let cap = rng.i64(whole.lowest() - 1..=whole.highest() + 1);
        let capped = pool.with_cap(cap).total(Keep::All).unwrap();
        assert_eq!(capped, whole.clamped(..=cap));
    }
}

#[test]
fn exploding_dice_have_the_chances_of_rolling_again_and_again() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let (stride, from) = (rng.i64(1..4), rng.i64(1..6));
        let faces = (0..5).map(|_| stride * rng.i64(-2..7));
        let die = Die::from_faces(faces.chain([0, 6 * stride])).unwrap();
        let (count, cap) = (rng.u64(..4), rng.i64(-5..25));
        // Each explosion adds at least 1, so after this many the total is past the cap.
        let depth = cap + 2 * stride * 3 + 6;
        let mut followed = Die::from_faces([depth]).unwrap();
        for _ in 0..depth {
            let next = |face| match Die::from_faces([face])? {
                shown if face >= from => shown.plus(&followed),
                shown => Ok(shown),
            };
            followed = die.and_then(next).unwrap().clamped(..=depth);
        }
        let expected = followed.repeated(count).unwrap().clamped(..=cap);
        let exploding = die.exploding(from..).unwrap();
        let total = exploding.capped(count, cap, &Watch::default()).unwrap();
        for face in -20..=cap {
            assert_eq!(total.exactly(face), expected.exactly(face), "{count} {die}");
        }
    }
}

#[test]
fn the_watch_refuses_or_cancels_each_long_operation() {
    let d100 = Die::uniform(1..=100).unwrap();
    let d99 = Die::uniform(1..=99).unwrap();
    let run = |watch: Watch| {
        let total = |dice: &[(&Die, u64)], keep| {
            Pool::new(dice.to_vec())
                .with_watch(watch.clone())
                .total(keep)
        };
        [
            total(&[(&d100, 500)], Keep::Highest(250)),
            total(&[(&d100, 500)], Keep::DropLowest(1)),
            total(&[(&d100, 500)], Keep::All),
            total(&[(&d100, 50), (&d99, 50)], Keep::All),
            total(&[(&d100, 50), (&d99, 50)], Keep::Lowest(20)),
            d100.combined(Operator::Times, &d99, &watch),
            d100.exploding(90..).unwrap().capped(1, 10_000, &watch),
        ]
    };
    let budget = Budget {
        work: 100_000,
        ..Budget::default()
    };
    for result in run(Watch::default().with_budget(budget)) {
        assert_eq!(result, Err(Error::OverBudget("work")));
    }
    for result in run(Watch::new(|_| ControlFlow::Break(()))) {
        assert_eq!(result, Err(Error::Cancelled));
    }
}

#[test]
fn a_die_tells_its_chances_and_takes_any_whole_weight() {
    let die = Die::from_weights([(1, 3), (6, 1)]).unwrap();
    let chances = [
        die.at_least(2),
        die.at_most(5),
        die.exactly(6),
        die.exactly(7),
    ];
    assert_eq!(
        chances.map(|chance| chance.to_string()),
        ["1/4", "3/4", "1/4", "0"]
    );
    assert_eq!(
        Die::from_weights([(1, UBig::from(3u8)), (6, UBig::ONE)]),
        Ok(die)
    );
    assert_eq!(
        Die::from_weights([(1, 3), (6, -1)]),
        Err(Error::NegativeWeight)
    );
    let widest = Die::uniform(i64::MIN..=i64::MAX).unwrap();
    assert_eq!(widest.at_least(0).to_string(), "1/2");
    assert_eq!(widest.clamped(..), widest);
    assert_eq!(widest.rerolled(..), Err(Error::NoFaces));
    assert_eq!(widest.exploding(0..), Err(Error::ExplodesDownward));
}

#[cfg(feature = "serde")]
#[test]
fn a_die_is_saved_whole_and_checked_when_it_is_loaded() {
    let die = Die::uniform(-2..=3).unwrap().repeated(40).unwrap();
    let json = serde_json::to_string(&die).unwrap();
    assert_eq!(serde_json::from_str::<Die>(&json).unwrap(), die);
    for json in [
        "[]",
        r#"[{"first": 1, "last": 6, "weight": "0"}]"#,
        r#"[{"first": 1, "last": 6, "weight": "-1"}]"#,
        r#"[{"first": 1, "last": 1, "weight": "1"}, {"first": 6, "last": 1, "weight": "1"}]"#,
    ] {
        assert!(serde_json::from_str::<Die>(json).is_err(), "{json}");
    }
}

#[cfg(feature = "rand")]
#[test]
fn a_die_is_rolled_by_its_weights_however_long() {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    let long = UBig::ONE << 300;
    let die = Die::from_weights([
        (-1, &long),
        (0, &long),
        (5, &(&long * 2u8)),
        (9, &UBig::ONE),
    ]);
    let (die, mut rng) = (die.unwrap(), SmallRng::seed_from_u64(1));
    let mut counts = BTreeMap::<i64, i32>::new();
    for _ in 0..40_000 {
        *counts.entry(rng.sample(&die)).or_default() += 1;
    }
    let thousands = counts
        .iter()
        .map(|(&face, count)| (face, (count + 500) / 1000));
    assert!(thousands.eq([(-1, 10), (0, 10), (5, 20)]), "{counts:?}");
}
