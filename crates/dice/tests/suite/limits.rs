//! Time limits, budgets and refusals.

use std::{
    ops::ControlFlow,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_dice::{
    Budget, CoreError, Die, Draft, Error, MAX_DICE, Ranking, Real, UBig, Unproven, Watch, limits,
    pick_dice, versus,
};
use oddsmith_tests::bags;

use crate::{
    STATEMENT, best, dice,
    families::{lottery, row},
    oracle,
};

/// What a draft finds in no time, which is checked against exhaustive search.
fn unproven(faces: &[Vec<i64>]) -> Unproven {
    let draft = Draft::half(dice(faces)).unwrap().with_top(3).unwrap();
    let ranking = draft.with_time_limit(Duration::ZERO).best_picks().unwrap();
    assert_eq!(ranking.clone().proven(), Err(Error::Unproven));
    let Ranking::Unproven(found) = ranking else {
        unreachable!()
    };
    let truth = oracle::ranking(&oracle::unweighted(faces), faces.len() / 2);
    let rows = found.picks.iter().map(row).collect_vec();
    assert!(rows.iter().all(|row| truth.contains(row)));
    let (_, [rival, ..]) = truth.iter().find(|row| !rows.contains(row)).unwrap();
    let last = &found.picks.last().unwrap().counts;
    let chance = |count: &UBig| Real::from(count) / Real::from(&last.rolls());
    assert!(*rival <= last.wins || chance(&(rival - &last.wins)) <= found.may_lose);
    let risk = chance(&(&last.draws + &last.losses));
    assert!(if found.has_bound {
        found.may_lose < risk
    } else {
        found.may_lose == risk
    });
    found
}

#[test]
fn the_time_limit_gives_a_pick_and_a_true_bound_on_its_loss() {
    for (seed, bag) in itertools::iproduct!(0..4, [bags::random, bags::equal_sums]) {
        assert!(unproven(&bag(&mut Rng::with_seed(seed), 8)).has_bound);
    }
}

#[test]
fn the_time_limit_may_leave_no_bound() {
    assert!(!unproven(&lottery(&mut Rng::with_seed(1), 12)).has_bound);
}

#[test]
fn a_count_that_does_not_fit_the_time_limit_is_given_up() {
    let draft = Draft::half(dice(&bags::random(&mut Rng::with_seed(1), 3000))).unwrap();
    let hurried = draft.with_time_limit(Duration::ZERO);
    assert_eq!(hurried.best_picks(), Err(Error::OutOfTime));
}

#[test]
fn every_count_reports_its_progress_and_can_be_cancelled() {
    let rng = &mut Rng::with_seed(1);
    let heavy = |face| Die::from_weights([(0, 1 << 30), (face, 1), (99, 7)]).unwrap();
    let counts = [
        ("dense count", dice(&bags::random(rng, 200))),
        ("sparse count", dice(&bags::wide(rng, 14))),
        ("count by sums", (1..=40).map(heavy).collect()),
    ];
    for (method, dice) in counts {
        let is_counting = Arc::new(AtomicBool::new(false));
        let is_cancelled = is_counting.clone();
        let watch = Watch::new(move |_| match is_cancelled.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        let watch = watch.on_method(move |name| is_counting.store(name == method, Relaxed));
        let draft = Draft::half(dice).unwrap().with_watch(watch);
        assert_eq!(
            draft.best_picks(),
            Err(CoreError::Cancelled.into()),
            "{method}"
        );
    }
}

#[test]
fn a_count_past_the_budget_is_refused() {
    let draft = Draft::half(dice(&bags::random(&mut Rng::with_seed(5), 100))).unwrap();
    let within = |work, bytes| {
        let watch = Watch::default().with_budget(Budget { work, bytes });
        draft.clone().with_watch(watch).best_picks().map(drop)
    };
    assert_eq!(within(10_000_000, 10_000_000), Ok(()));
    assert_eq!(
        within(10_000, 10_000_000),
        Err(CoreError::OverBudget("work").into())
    );
    assert_eq!(
        within(10_000_000, 10_000),
        Err(CoreError::OverBudget("memory").into())
    );
}

/// Runs itself again with a stack size that no thread can have.
#[test]
fn a_pick_needs_no_thread() {
    let stack = (usize::MAX / 2).to_string();
    if std::env::var("RUST_MIN_STACK").is_ok_and(|size| size == stack) {
        assert!(std::thread::Builder::new().spawn(|| ()).is_err());
        assert_eq!(
            best(&bags::random(&mut Rng::with_seed(5), 200), 100, 1)[0]
                .0
                .len(),
            100
        );
    } else {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again
            .args(["a_pick_needs_no_thread", "--test-threads=1"])
            .env("RUST_MIN_STACK", stack);
        let output = String::from_utf8(again.output().unwrap().stdout).unwrap();
        assert!(output.contains("1 passed"), "{output}");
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
        pick_dice(&[[0, 1, i64::MAX]; 4]),
        Err(CoreError::FaceOverflow.into())
    );
    assert_eq!(pick_dice(&[[1]; 4002]), past(&MAX_DICE));
    assert_eq!(
        pick_dice(&bags::wide(&mut Rng::with_seed(6), 40)),
        past(&limits::MAX_WORK)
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
fn a_die_of_very_many_faces_gets_few_enough_levels() {
    let mut dice = vec![Die::uniform(1..=2).unwrap(); 200];
    dice[0] = Die::from_faces([1, 1, 2]).unwrap();
    dice[199] = Die::uniform(1..=400_000).unwrap();
    let draft = Draft::half(dice).unwrap().with_time_limit(Duration::MAX);
    let best = draft.best_picks().unwrap().proven().unwrap();
    assert!(best[0].dice.iter().copied().eq((1..100).chain([199])));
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
