use fastrand::Rng;
use itertools::Itertools;
use oddsmith_dice::{Die, Draft, Exact, Floating, pairs, pick_dice, totals, versus};
use oddsmith_tests::{
    bags::{self, Bag},
    baselines::{dice_histograms, dice_sorted_sums},
};

use crate::timing::{Bench, each, once};

fn inputs(bag: Bag, dice: usize, count: usize) -> Vec<Vec<Vec<i64>>> {
    let input = |seed| bag(&mut Rng::with_seed(1000 + seed as u64), dice);
    (0..count).map(input).collect()
}

fn made(faces: &[Vec<i64>]) -> Vec<Die> {
    let die = |faces: &Vec<i64>| Die::from_faces(faces.iter().copied()).expect("faces");
    faces.iter().map(die).collect()
}

/// Fewer inputs the longer each takes.
fn pick(dice: usize) -> f64 {
    let inputs = inputs(bags::random, dice, (20_000 / (dice * dice)).clamp(2, 200));
    each(&inputs, |dice| pick_dice(dice).expect("a proven pick"))
}

fn pick_and_count(bag: Bag, dice: usize, top: usize) -> f64 {
    let draft = |faces: &Vec<_>| Draft::half(made(faces))?.with_top(top);
    let inputs = inputs(bag, dice, 2);
    let drafts: Vec<_> = inputs.iter().map(draft).try_collect().expect("drafts");
    each(&drafts, |draft| {
        let ranking = draft.best_picks().expect("a ranking");
        ranking.proven().expect("proven picks")
    })
}

fn histograms(dice: usize) -> f64 {
    let count = match dice {
        ..=10 => 200,
        11..=14 => 20,
        _ => 1,
    };
    each(&inputs(bags::random, dice, count), |dice| {
        dice_histograms(dice)
    })
}

/// One prize up to 2,000, with a chance from 1/6 to 1/40.
fn lottery(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let ticket = |_| [vec![0; rng.usize(5..40)], vec![rng.i64(100..2000)]].concat();
    (0..count).map(ticket).collect()
}

pub(crate) fn run(bench: &Bench) {
    let sorted_sums = || each(&inputs(bags::random, 10, 3), |dice| dice_sorted_sums(dice));
    let against = "`dice_sorted_sums`";
    bench.compare(
        "`pick_dice`, 10 dice",
        || pick(10),
        against,
        sorted_sums,
        500.0,
    );
    for dice in (2..=20).step_by(2) {
        let target = match dice {
            10 => 8.0,
            20 => 300.0,
            _ => 2.0,
        };
        let name = format!("`pick_dice`, {dice} dice");
        bench.compare(
            &name,
            || pick(dice),
            "`dice_histograms`",
            || histograms(dice),
            target,
        );
    }
    bench.time("`pick_dice`, 1000 dice", || pick(1000));
    for (dice, its_dice) in [(200, 18), (1000, 24)] {
        bench.compare(
            &format!("dice, the best of {dice} with its counts"),
            || pick_and_count(bags::random, dice, 1),
            &format!("`dice_histograms`, {its_dice} dice"),
            || histograms(its_dice),
            1.0,
        );
    }
    let kinds = [
        ("random", bags::random as Bag, 100, 100),
        ("equal sums", bags::equal_sums, 200, 1),
        ("ordinary", bags::ordinary, 200, 1),
        ("lopsided", bags::lopsided, 200, 1),
        ("small faces", bags::small_faces, 200, 1),
        ("nearly periodic", bags::nearly_periodic, 200, 1),
        ("lottery", lottery, 30, 1),
        ("faces to 10^9", bags::wide, 20, 1),
    ];
    for (kind, bag, dice, top) in kinds {
        let name = format!("dice, top {top} of {dice} with counts, {kind}");
        bench.time(&name, || pick_and_count(bag, dice, top));
    }

    let hundred = made(&inputs(bags::random, 100, 1)[0]);
    bench.time("dice, `pairs` of 100 and their cycle", || {
        once(|| pairs(&hundred).map(|pairs| pairs.cycle()))
    });
    let roll = |count, faces| {
        let die = Die::uniform(1..=faces).and_then(|die| die.repeated(count));
        die.expect("a sum")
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
