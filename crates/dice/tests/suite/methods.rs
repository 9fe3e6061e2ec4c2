//! Each method, on dice that call for it and on those just past its limits.

use std::sync::mpsc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddsmith_dice::{Die, Draft, UBig, Watch, versus};
use oddsmith_tests::{bags, baselines::dice_histograms};

use crate::{
    dice,
    families::{self, lottery, row},
    oracle::{self, Row},
};

/// The best halves, and the methods that found them.
fn solve(dice: &[Die], top: usize) -> (Vec<Row>, Vec<String>) {
    let (sender, methods) = mpsc::channel();
    let watch = Watch::default().on_method(move |name| sender.send(name.to_owned()).unwrap());
    let draft = Draft::half(dice).unwrap().with_top(top).unwrap();
    let picks = draft
        .with_watch(watch)
        .best_picks()
        .unwrap()
        .proven()
        .unwrap();
    (
        picks.iter().map(row).collect(),
        methods.try_iter().collect(),
    )
}

fn best_by(method: &str, dice: &[Die], top: usize) -> Vec<Row> {
    let (rows, methods) = solve(dice, top);
    assert!(
        methods.iter().any(|name| name == method),
        "{method} is not among {methods:?}"
    );
    rows
}

/// The counts of a pick by core's sums, which share no code with the dense count.
fn recounted(dice: &[Die], pick: &[usize]) -> [UBig; 3] {
    let [mine, theirs] = [true, false].map(|side| {
        let side = (0..dice.len()).filter(|die| pick.contains(die) == side);
        Die::sum(side.map(|die| &dice[die])).unwrap()
    });
    let counts = versus(&mine, &theirs).unwrap();
    [counts.wins, counts.draws, counts.losses]
}

#[test]
fn few_dice_hand_over_at_their_limits_of_width_and_length() {
    let rng = &mut Rng::with_seed(1);
    for (count, width, length) in iproduct!([2, 4, 6], [26, 27, 79, 80, 255, 256], [6, 7, 32, 33]) {
        let lowest = rng.i64(-1000..1000);
        let mut die = || {
            (0..length)
                .map(|_| lowest + rng.i64(0..=width))
                .collect_vec()
        };
        let mut faces = (0..count).map(|_| die()).collect_vec();
        (faces[0][0], faces[1][0]) = (lowest, lowest + width);
        let (rows, methods) = solve(&dice(&faces), 1);
        assert_eq!(
            rows,
            oracle::ranking(&oracle::unweighted(&faces), count / 2)[..1],
            "{faces:?}"
        );
        let is_few = width < 256 && length <= 32;
        let by_rolls = is_few && (count == 2 || count == 4 && length <= 6);
        assert_eq!(methods[0].starts_with("few dice"), is_few, "{faces:?}");
        assert_eq!(
            methods[0] == "few dice, roll by roll",
            by_rolls,
            "{faces:?}"
        );
    }
}

#[test]
fn few_dice_hand_over_at_their_limits_of_number_period_and_rolls() {
    let rng = &mut Rng::with_seed(2);
    let sizes = [
        (16, 99, 6, true),
        (18, 50, 6, false),
        (16, 100, 6, false),
        (14, 50, 21, true),
        (14, 50, 22, false),
    ];
    for (count, width, length, is_few) in sizes {
        let mut die = || {
            (2..length)
                .map(|_| rng.i64(0..=width))
                .chain([0, width])
                .collect_vec()
        };
        let faces = (0..count).map(|_| die()).collect_vec();
        let (rows, methods) = solve(&dice(&faces), 1);
        assert_eq!(methods[0] == "few dice", is_few, "{faces:?}");
        assert_eq!(rows[0].1[0], dice_histograms(&faces).wins.into());
    }
}

#[test]
fn the_dense_count_carries_between_planes() {
    for (seed, bag) in [bags::small_faces, bags::nearly_periodic, bags::ordinary]
        .into_iter()
        .enumerate()
    {
        let dice = dice(&bag(&mut Rng::with_seed(seed as u64), 160));
        let (pick, counts) = best_by("dense count", &dice, 1).swap_remove(0);
        assert_eq!(counts, recounted(&dice, &pick));
    }
}

#[test]
fn weights_too_long_for_the_dense_count_are_summed() {
    let rng = &mut Rng::with_seed(3);
    for (total, method) in [
        ((1 << 23) - 1, "dense count"),
        (1u32 << 23, "count by sums"),
    ] {
        let mut die = || {
            let (low, middle) = (rng.u32(1..total / 2), rng.u32(1..total / 2));
            let weights = [low, middle, total - low - middle].map(UBig::from);
            [0, rng.i64(1..5), rng.i64(5..9)]
                .into_iter()
                .zip(weights)
                .collect_vec()
        };
        let weights = (0..8).map(|_| die()).collect_vec();
        assert_eq!(
            best_by(method, &families::dice(&weights), 70),
            oracle::ranking(&weights, 4)
        );
    }
}

#[test]
fn wide_faces_are_rounded_and_counted_in_pieces() {
    let faces = bags::wide(&mut Rng::with_seed(2), 14);
    let (mut rows, methods) = solve(&dice(&faces), 1);
    assert_eq!(
        [&methods[1], &methods[methods.len() - 1]],
        ["rounded faces", "sparse count"]
    );
    let (pick, counts) = rows.swap_remove(0);
    let [mine, theirs] = [true, false].map(|side| {
        let dice = (0..14).filter(|die| pick.contains(die) == side);
        let totals = dice.fold(vec![0], |totals, die| {
            iproduct!(totals, &faces[die])
                .map(|(total, face)| total + face)
                .collect()
        });
        let totals = totals.into_iter().sorted_unstable().dedup_with_count();
        totals
            .map(|(rolls, total)| (total, rolls.into()))
            .collect_vec()
    });
    assert_eq!(counts, oracle::versus(&mine, &theirs));
}

#[test]
fn no_swap_improves_the_best_of_many_dice() {
    let bags = [
        (bags::random as bags::Bag, 3, "cap on the deficit"),
        (bags::equal_sums, 3, "branch and bound"),
        (bags::lopsided, 24, "weaker tilts"),
        (bags::nearly_periodic, 1, "branch and bound"),
    ];
    for (bag, seed, method) in bags {
        let faces = bag(&mut Rng::with_seed(seed), 36);
        let (pick, [wins, ..]) = best_by(method, &dice(&faces), 1).swap_remove(0);
        let rest = (0..36).filter(|die| !pick.contains(die)).collect_vec();
        for (give, &take) in iproduct!(0..18, &rest) {
            let mut other = pick.clone();
            other[give] = take;
            assert!(oracle::wins(&faces, &other) <= u128::try_from(&wins).unwrap());
        }
    }
}

#[test]
fn lottery_dice_are_ranked_by_dominance() {
    for (seed, top) in iproduct!(0..3, [1, 7]) {
        let faces = lottery(&mut Rng::with_seed(seed), 12);
        let truth = oracle::ranking(&oracle::unweighted(&faces), 6);
        assert_eq!(best_by("dominance", &dice(&faces), top), truth[..top]);
    }
    let ticket = |prize| Die::from_weights([(prize, 1u8), (0, 19)]).unwrap();
    let thirty = (0..30).map(|die| ticket(1000 + die * die)).collect_vec();
    assert_eq!(
        best_by("dominance", &thirty, 1)[0].0,
        (15..30).collect_vec()
    );
}

#[test]
fn dominance_passes_over_a_die_of_many_runs() {
    for runs in [64, 65] {
        let mut faces = lottery(&mut Rng::with_seed(1), 12);
        let prizes = (1..runs).map(|prize| 1000 + 2 * prize);
        faces[0] = prizes.chain([0; 600]).collect();
        let truth = oracle::ranking(&oracle::unweighted(&faces), 6);
        assert_eq!(best_by("dominance", &dice(&faces), 7), truth[..7]);
    }
}

#[test]
fn masses_of_equal_picks_come_in_dictionary_order() {
    let assert_first_three = |method, faces: &[Vec<i64>]| {
        let picks = best_by(method, &dice(faces), 3)
            .into_iter()
            .map(|(pick, _)| pick);
        assert_eq!(
            picks.collect_vec(),
            [29, 30, 31].map(|last| (0..29).chain([last]).collect_vec())
        );
    };
    let symmetric = (1..=60).map(|face| vec![face, 200 - face]).collect_vec();
    assert_first_three("branch and bound", &symmetric);
    let copies = (1..=60)
        .map(|copies| [1, 1, 6].repeat(copies))
        .collect_vec();
    assert_first_three("branch and bound", &copies);
    assert_first_three("extremes", &vec![vec![5]; 60]);

    // The huge die alone decides, whatever else I take.
    let mut faces = bags::small_faces(&mut Rng::with_seed(4), 60);
    faces[0] = vec![-9000, 5000, 7000];
    assert_first_three("extremes", &faces);
}

#[test]
fn ordinary_dice_are_ranked_by_their_means() {
    let rng = &mut Rng::with_seed(6);
    for top in [2, 5, 30, 70] {
        let mut pool = || {
            let (lowest, faces) = (rng.i64(0..3), rng.i64(1..6));
            let die = Die::uniform(lowest..=lowest + faces).unwrap();
            die.repeated(rng.u64(1..4)).unwrap()
        };
        let dice = (0..8).map(|_| pool()).collect_vec();
        let weights = |die: &Die| {
            die.faces()
                .map(|(face, weight)| (face, weight.clone()))
                .collect()
        };
        let truth = oracle::ranking(&dice.iter().map(weights).collect_vec(), 4);
        assert_eq!(best_by("extremes", &dice, top), truth[..top]);
    }
    // These are symmetric too, but with their gaps a higher mean need not win more.
    let faces = [[0, 10], [1, 11], [2, 12], [3, 13], [4, 14], [5, 15]].map(Vec::from);
    let truth = oracle::ranking(&oracle::unweighted(&faces), 3);
    assert_eq!(best_by("branch and bound", &dice(&faces), 6), truth[..6]);
}

#[test]
fn the_best_dice_alone_need_no_count() {
    let draft = Draft::half(dice(&bags::random(&mut Rng::with_seed(5), 100))).unwrap();
    let best = draft.best_picks().unwrap().proven().unwrap().swap_remove(0);
    let watch = Watch::default().on_method(|name| assert!(!name.contains("count")));
    assert_eq!(
        draft.with_watch(watch).best_dice().unwrap().proven(),
        Ok(best.dice)
    );
}
