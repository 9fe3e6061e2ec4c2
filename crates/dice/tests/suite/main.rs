//! The tests of the crate, in one binary so that they link once.

mod families;
mod oracle;

use std::{ops::ControlFlow, time::Duration};

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_dice::{
    CoreError, Die, Draft, Error, Exact, Floating, MAX_DICE, Modular, Ranking, Real, UBig, Watch,
    limits, pairs, pick_dice, totals, versus,
};
use oddsmith_tests::{bags, plain::assert_close, survey::assert_promises};

use crate::families::{FAMILIES, row};

const STATEMENT: [[i64; 6]; 4] = [
    [1, 2, 3, 4, 5, 6],
    [3, 3, 3, 3, 4, 4],
    [1, 3, 3, 4, 4, 4],
    [1, 1, 4, 4, 5, 5],
];

fn dice(faces: &[impl AsRef<[i64]>]) -> Vec<Die> {
    faces
        .iter()
        .map(|faces| Die::from_faces(faces.as_ref().iter().copied()).unwrap())
        .collect()
}

fn best(faces: &[Vec<i64>], take: usize, top: usize) -> Vec<oracle::Row> {
    let draft = Draft::new(dice(faces), take)
        .unwrap()
        .with_top(top)
        .unwrap();
    draft
        .best_picks()
        .unwrap()
        .proven()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

/// Kakao's 2024 winter internship test, Programmers problem 258709.
#[test]
fn the_statements_examples() {
    assert_eq!(pick_dice(&STATEMENT), Ok(vec![1, 4]));
    assert_eq!(
        pick_dice(&[[1, 2, 3, 4, 5, 6], [2, 2, 4, 4, 6, 6]]),
        Ok(vec![2])
    );
    let third = [
        [40, 41, 42, 43, 44, 45],
        [43, 43, 42, 42, 41, 41],
        [1, 1, 80, 80, 80, 80],
        [70, 70, 1, 1, 70, 70],
    ];
    assert_eq!(pick_dice(&third), Ok(vec![1, 3]));
    let table = best(&STATEMENT.map(Vec::from), 2, 3);
    let expected = [
        ([0, 3], [616u16, 184, 496]),
        ([0, 1], [596, 196, 504]),
        ([0, 2], [560, 176, 560]),
    ];
    assert_eq!(
        table,
        expected.map(|(dice, counts)| (dice.to_vec(), counts.map(UBig::from)))
    );
}

#[test]
fn rankings_are_those_of_exhaustive_search() {
    assert_promises(&FAMILIES, 400);
}

#[test]
fn the_few_dice_search_hands_over_at_each_of_its_limits() {
    let rng = &mut Rng::with_seed(1);
    let widths = [15, 16, 31, 32, 63, 64, 106, 107, 127, 128, 255, 256, 300];
    for (count, width, length) in itertools::iproduct!([2, 4, 6], widths, [6, 32, 33]) {
        let lowest = rng.i64(-1000..1000);
        let mut die = || {
            (0..length)
                .map(|_| lowest + rng.i64(0..=width))
                .collect_vec()
        };
        let mut faces = (0..count).map(|_| die()).collect_vec();
        (faces[0][0], faces[1][0]) = (lowest, lowest + width);
        let truth = oracle::ranking(&oracle::unweighted(&faces), count / 2);
        assert_eq!(best(&faces, count / 2, 1), truth[..1], "{faces:?}");
    }
    // The largest lead that twelve dice can have is just within the period, and then just past it.
    for highest in [106, 107] {
        let faces = (0..12)
            .map(|die| vec![0, die, highest - die % 2 * 50, highest])
            .collect_vec();
        assert_eq!(
            best(&faces, 6, 1),
            oracle::ranking(&oracle::unweighted(&faces), 6)[..1]
        );
    }
}

#[test]
fn wide_faces_are_counted_in_pieces() {
    let faces = bags::wide(&mut Rng::with_seed(2), 14);
    let (pick, counts) = best(&faces, 7, 1).swap_remove(0);
    let [mine, theirs] = [true, false].map(|side| {
        let dice = (0..14)
            .filter(|die| pick.contains(die) == side)
            .map(|die| faces[die].clone());
        let totals = dice
            .multi_cartesian_product()
            .map(|roll| roll.iter().sum::<i64>())
            .sorted();
        totals
            .dedup_with_count()
            .map(|(rolls, total)| (total, rolls.into()))
            .collect_vec()
    });
    assert_eq!(counts, oracle::versus(&mine, &theirs));
}

#[test]
fn no_swap_improves_the_best_of_many_dice() {
    for bag in [
        bags::random,
        bags::equal_sums,
        bags::lopsided,
        bags::small_faces,
    ] {
        let faces = bag(&mut Rng::with_seed(3), 36);
        let (pick, [wins, ..]) = best(&faces, 18, 1).swap_remove(0);
        let dice = dice(&faces);
        let (mine, theirs): (Vec<_>, Vec<_>) = (0..36).partition(|die| pick.contains(die));
        for (give, take) in (0..18).cartesian_product(0..18) {
            let (mut mine, mut theirs) = (mine.clone(), theirs.clone());
            std::mem::swap(&mut mine[give], &mut theirs[take]);
            let [mine, theirs] =
                [mine, theirs].map(|side| Die::sum(side.iter().map(|&die| &dice[die])).unwrap());
            assert!(versus(&mine, &theirs).unwrap().wins <= wins);
        }
    }
}

#[test]
fn masses_of_equal_picks_come_in_dictionary_order() {
    let first_three = |faces: &[Vec<i64>]| {
        best(faces, 30, 3)
            .into_iter()
            .map(|(pick, _)| pick)
            .collect_vec()
    };
    let ending = |last: usize| (0..29).chain([last]).collect_vec();
    let symmetric = (1..=60).map(|face| vec![face, 200 - face]).collect_vec();
    assert_eq!(first_three(&symmetric), [29, 30, 31].map(ending));
    assert_eq!(first_three(&vec![vec![5]; 60]), [29, 30, 31].map(ending));

    // The huge die alone decides, whatever else I take.
    let mut faces = bags::small_faces(&mut Rng::with_seed(4), 60);
    faces[0] = vec![-9000, 5000, 7000];
    assert_eq!(first_three(&faces), [29, 30, 31].map(ending));
}

#[test]
fn the_time_limit_gives_a_pick_and_a_true_bound_on_its_loss() {
    for (seed, bag, take) in itertools::iproduct!(
        0..4,
        [bags::random, bags::equal_sums, bags::lopsided],
        [4, 5]
    ) {
        let faces = bag(&mut Rng::with_seed(seed), 9);
        let draft = Draft::new(dice(&faces), take).unwrap().with_top(3).unwrap();
        let truth = oracle::ranking(&oracle::unweighted(&faces), take);
        match draft.with_time_limit(Duration::ZERO).best_picks().unwrap() {
            Ranking::Proven(picks) => assert_eq!(picks.iter().map(row).collect_vec(), truth[..3]),
            Ranking::Unproven(unproven) => {
                assert!(unproven.picks.iter().all(|pick| truth.contains(&row(pick))));
                let last = &unproven.picks.last().unwrap().counts;
                let shortfall =
                    Real::from(&(&truth[0].1[0] - &last.wins)) / Real::from(&last.rolls());
                assert!(shortfall <= unproven.may_lose);
                assert_eq!(Ranking::Unproven(unproven).proven(), Err(Error::Unproven));
            }
        }
    }
}

#[test]
fn a_search_can_be_cancelled() {
    let draft = Draft::half(dice(&bags::random(&mut Rng::with_seed(5), 30))).unwrap();
    let cancelled = draft
        .with_watch(Watch::new(|_| ControlFlow::Break(())))
        .best_picks();
    assert_eq!(cancelled, Err(CoreError::Cancelled.into()));
}

#[test]
fn bad_drafts_are_refused() {
    let past = |limit| Err(Error::Core(CoreError::PastLimit(limit)));
    assert_eq!(pick_dice(&[[1], [2], [3]]), Err(Error::OddDice(3)));
    assert_eq!(pick_dice(&[[1]; 0]), Err(Error::NoDice));
    assert_eq!(
        pick_dice(&[vec![1], vec![]]),
        Err(CoreError::NoFaces.into())
    );
    assert_eq!(
        pick_dice(&[[0, i64::MAX]; 4]),
        Err(CoreError::FaceOverflow.into())
    );
    assert_eq!(pick_dice(&[[1]; 4002]), past(&MAX_DICE));
    assert_eq!(
        pick_dice(&bags::wide(&mut Rng::with_seed(6), 40)),
        past(&limits::MAX_BYTES)
    );
    assert_eq!(
        Draft::new(dice(&STATEMENT), 5),
        Err(Error::TooFewDice { take: 5, dice: 4 })
    );
    assert_eq!(
        Draft::half(dice(&STATEMENT)).unwrap().with_top(0),
        Err(Error::NoPicks)
    );
}

#[test]
fn the_most_extreme_faces_are_answered() {
    assert_eq!(
        pick_dice(&[[i64::MIN, i64::MAX - 1], [i64::MIN, i64::MAX]]),
        Ok(vec![2])
    );
    let widest = Die::uniform(i64::MIN..=i64::MAX).unwrap();
    let counts = versus(&widest, &widest).unwrap();
    assert_eq!(
        (counts.draws, &counts.wins),
        (UBig::ONE << 64, &counts.losses)
    );
}

#[test]
fn versus_counts_overlapping_runs_face_by_face() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..500 {
        let sides = [(); 2].map(|()| {
            let faces =
                (rng.i64(-9..0)..rng.i64(1..9)).map(|face| (face, UBig::from(1 + rng.u8(..9) / 7)));
            faces.collect_vec()
        });
        let dice = families::dice(&sides);
        let counts = versus(&dice[0], &dice[1]).unwrap();
        assert_eq!(
            [counts.wins, counts.draws, counts.losses],
            oracle::versus(&sides[0], &sides[1])
        );
    }
}

/// Project Euler's problem 205 gives 0.5731441.
#[test]
fn fixed_sides_in_each_arithmetic() {
    let roll = |count, faces| Die::uniform(1..=faces).unwrap().repeated(count).unwrap();
    let counts = versus(&roll(9, 4), &roll(6, 6)).unwrap();
    assert_eq!(
        counts.odds(Exact).unwrap().win.to_string(),
        "48679795/84934656"
    );
    assert_eq!(
        counts.odds(Modular::new(101).unwrap()).unwrap().win * 84_934_656 % 101,
        48_679_795 % 101
    );
    let hopeless = versus(&roll(300, 4), &roll(200, 12))
        .unwrap()
        .odds(Floating)
        .unwrap();
    assert_close(hopeless.win.value(), "4.35861543386125e-27");
    assert_close(hopeless.loss.complement(), "5.4320473625807e-27");
    let rows = totals(&roll(1000, 6), Floating).unwrap();
    assert_close(rows[0].exactly.value(), "7.05910458616523e-779");
    assert_close(rows[5000].at_least.value(), "7.05910458616523e-779");
}

/// The dice of Bradley Efron and of James Grime.
#[test]
fn nontransitive_dice_have_a_cycle() {
    let efron = [
        [0, 0, 4, 4, 4, 4],
        [3; 6],
        [2, 2, 2, 2, 6, 6],
        [1, 1, 1, 5, 5, 5],
    ];
    assert_eq!(
        pairs(&dice(&efron)).unwrap().cycle(),
        Some(vec![0, 1, 2, 3])
    );
    let grime = [
        [2, 2, 2, 7, 7, 7],
        [1, 1, 6, 6, 6, 6],
        [0, 5, 5, 5, 5, 5],
        [4, 4, 4, 4, 4, 9],
        [3, 3, 3, 3, 8, 8],
    ];
    let pairs_of_grime = pairs(&dice(&grime)).unwrap();
    let cycle = pairs_of_grime.cycle().unwrap();
    assert!(cycle.len() >= 3);
    for (&die, &next) in cycle.iter().circular_tuple_windows() {
        let counts = &pairs_of_grime.rows()[die][next];
        assert!(counts.wins > counts.losses);
    }
    assert_eq!(
        pairs(&dice(&[[1, 2], [2, 3], [2, 3], [3, 4]]))
            .unwrap()
            .cycle(),
        None
    );
}

#[test]
fn a_die_of_very_many_faces_gets_few_enough_levels() {
    let mut dice = vec![Die::uniform(1..=2).unwrap(); 200];
    dice[199] = Die::uniform(1..=400_000).unwrap();
    let draft = Draft::half(dice).unwrap().with_time_limit(Duration::MAX);
    let best = draft.best_picks().unwrap().proven().unwrap();
    assert!(best[0].dice.iter().copied().eq((0..99).chain([199])));
}

#[test]
fn a_count_or_a_ranking_too_large_to_hold_is_refused() {
    let past_memory = Err(Error::Core(CoreError::PastLimit(&limits::MAX_BYTES)));
    let wide = |i: u32| {
        [
            -90_000_000 - 7i64.pow(i) / 9,
            -5i64.pow(i),
            0,
            3i64.pow(i),
            6i64.pow(i),
            80_000_000 + 4i64.pow(i),
        ]
    };
    let faces = (1..=10).map(|i| wide(i).to_vec()).chain(vec![vec![0]; 9]);
    let mut dice = faces
        .map(|faces| Die::from_faces(faces).unwrap())
        .collect_vec();
    dice.push(Die::uniform(1..=100_000_000).unwrap());
    assert_eq!(Draft::new(dice, 1).unwrap().best_picks(), past_memory);

    let draft = Draft::half(vec![Die::uniform(1..=1).unwrap(); 4000]).unwrap();
    assert_eq!(draft.with_top(6000).unwrap().best_picks(), past_memory);
}

#[test]
#[ignore = "the long run of `cargo xtask accuracy`"]
fn survey() {
    oddsmith_tests::survey::print_table("dice", &FAMILIES);
}
