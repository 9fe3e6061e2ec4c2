use fastrand::Rng;
use itertools::Itertools;
use oddsmith_dice::{Die, Draft, Exact, Floating, pairs, pick_dice, totals, versus};
use oddsmith_tests::{
    bags::{self, Bag},
    baselines::{dice_histograms, dice_sorted_sums},
};

use crate::timing::{Bench, each, once};

fn inputs(bag: Bag, dice: usize, count: u64) -> Vec<Vec<Vec<i64>>> {
    (0..count)
        .map(|seed| bag(&mut Rng::with_seed(1000 + seed), dice))
        .collect()
}

/// Fewer inputs the longer each takes.
fn pick(bag: Bag, dice: usize) -> f64 {
    let count = (20_000 / (dice * dice)).clamp(2, 200);
    each(&inputs(bag, dice, count as u64), |dice| {
        pick_dice(dice).expect("a proven pick")
    })
}

fn histograms(dice: usize) -> f64 {
    each(
        &inputs(
            bags::random,
            dice,
            if dice <= 10 {
                200
            } else if dice <= 12 {
                50
            } else {
                1
            },
        ),
        |dice| dice_histograms(dice),
    )
}

fn made(faces: &[Vec<i64>]) -> Vec<Die> {
    faces
        .iter()
        .map(|faces| Die::from_faces(faces.iter().copied()).expect("faces"))
        .collect_vec()
}

pub(crate) fn run(bench: &Bench) {
    let sorted_sums = || each(&inputs(bags::random, 10, 3), |dice| dice_sorted_sums(dice));
    bench.compare(
        "`pick_dice`, 10 dice",
        || pick(bags::random, 10),
        "`dice_sorted_sums`",
        sorted_sums,
        500.0,
    );
    let targets = [
        (2, 2, 2.0),
        (4, 4, 2.0),
        (6, 6, 2.0),
        (8, 8, 2.0),
        (10, 10, 8.0),
        (12, 12, 2.0),
        (14, 14, 2.0),
        (20, 20, 300.0),
        (200, 18, 1.0),
        (1000, 24, 1.0),
    ];
    for (dice, its_dice, target) in targets {
        let against = format!("`dice_histograms`, {its_dice} dice");
        bench.compare(
            &format!("`pick_dice`, {dice} dice"),
            || pick(bags::random, dice),
            &against,
            || histograms(its_dice),
            target,
        );
    }
    for (kind, bag) in [
        ("equal sums", bags::equal_sums as Bag),
        ("ordinary dice", bags::ordinary),
    ] {
        for dice in [20, 200, 1000] {
            let name = format!("`pick_dice`, {kind}, {dice} dice");
            bench.compare(
                &name,
                || pick(bag, dice),
                "ours on random dice",
                || pick(bags::random, dice),
                0.5,
            );
        }
    }
    let hard = [
        ("lopsided", bags::lopsided as Bag, 200),
        ("small faces", bags::small_faces, 200),
        ("nearly periodic", bags::nearly_periodic, 200),
    ];
    for (kind, bag, dice) in hard {
        bench.time(&format!("`pick_dice`, {kind}, {dice} dice"), || {
            pick(bag, dice)
        });
    }
    bench.time("`pick_dice`, faces to 10^9, 20 dice", || {
        each(&inputs(bags::wide, 20, 1), |dice| pick_dice(dice))
    });

    let hundred = made(&inputs(bags::random, 100, 1)[0]);
    for (take, top) in [(50, 100), (25, 1)] {
        let draft = Draft::new(hundred.clone(), take)
            .and_then(|draft| draft.with_top(top))
            .expect("a draft");
        bench.time(&format!("dice, top {top} picks of {take} from 100"), || {
            once(|| draft.best_picks())
        });
    }
    bench.time("dice, `pairs` of 100 and their cycle", || {
        once(|| pairs(&hundred).map(|pairs| pairs.cycle()))
    });
    let roll = |count, faces| {
        Die::uniform(1..=faces)
            .and_then(|die| die.repeated(count))
            .expect("a sum")
    };
    bench.time("dice, `versus`, 300d4 and 200d12", || {
        once(|| versus(&roll(300, 4), &roll(200, 12)))
    });
    bench.time("dice, `totals` of 1000d6", || {
        once(|| totals(&roll(1000, 6), Floating))
    });
    bench.time("dice, `totals` of 1000d6, exact", || {
        once(|| totals(&roll(1000, 6), Exact))
    });
}
