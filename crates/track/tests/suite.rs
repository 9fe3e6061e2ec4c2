//! Checks the rules against published values, and against plain play that shares no code with them.

use std::collections::BTreeMap;

use fastrand::Rng;
use oddsmith_track::{
    Board, Budget, CoreError, Die, End, Error, Exact, Floating, Fraction, Modular, Overshoot,
    Track, Watch, limits,
};

const OVERSHOOTS: [Overshoot; 3] = [Overshoot::Finish, Overshoot::Stay, Overshoot::Bounce];

fn track(board: Board, faces: impl IntoIterator<Item = i64>) -> Result<Track, Error> {
    Track::new(board, Die::from_faces(faces)?)
}

/// Walks a roll one square at a time.
fn walk(board: &Board, from: i64, roll: i64) -> i64 {
    let (mut square, mut direction) = (from, roll.signum());
    for _ in 0..roll.abs() {
        match board.overshoot {
            _ if square != board.goal => {}
            Overshoot::Finish => return square,
            Overshoot::Stay => return from,
            Overshoot::Bounce => direction = -1,
        }
        square += direction;
    }
    match board.jumps.get(&square) {
        Some(&to) if roll != 0 => to,
        _ => square,
    }
}

/// The chances of the goal, the floor and going on after each turn, until little is left.
fn play(board: &Board, faces: &[i64]) -> Vec<[f64; 3]> {
    let (mut squares, mut turns) = (BTreeMap::from([(board.start, 1.0)]), Vec::new());
    while turns.len() < 1500 && squares.values().sum::<f64>() > 1e-16 {
        let (mut ends, mut next) = ([0.0; 3], BTreeMap::new());
        for (square, chance) in squares {
            if square == board.goal {
                ends[0] += chance;
            } else if Some(square) <= board.floor {
                ends[1] += chance;
            } else {
                ends[2] += chance;
                for &face in faces {
                    *next.entry(walk(board, square, face)).or_default() +=
                        chance / faces.len() as f64;
                }
            }
        }
        turns.push(ends);
        squares = next;
    }
    turns
}

#[test]
fn random_boards_agree_with_walking_every_roll() -> Result<(), Error> {
    let is_close = |found: f64, truth: f64| (found - truth).abs() <= 1e-11 * truth + 1e-15;
    let (mut rng, mut solved) = (Rng::with_seed(1), 0);
    for overshoot in OVERSHOOTS.repeat(40) {
        let (goal, floor) = (rng.i64(3..12), rng.bool().then(|| rng.i64(-4..0)));
        let jumps = (0..rng.u8(..4))
            .map(|_| (rng.i64(0..goal), rng.i64(-2..=goal)))
            .collect();
        let board = Board {
            goal,
            start: rng.i64(0..=2),
            floor,
            overshoot,
            jumps,
        };
        let faces = [(); 4].map(|()| rng.i64(floor.unwrap_or(0)..8));
        let (truth, track) = (play(&board, &faces), track(board, faces)?);
        let sum = |turns: usize, end: usize| truth.iter().take(turns).map(|ends| ends[end]).sum();

        let limited = track.clone().with_turn_limit(6);
        let (odds, turns) = (limited.odds(Exact)?, limited.turns(Exact)?);
        assert!(is_close(odds.goal.to_f64(), sum(7, 0)), "{track:?}");
        assert!(is_close(odds.mean_turns.to_f64(), sum(6, 2)), "{track:?}");
        assert!(is_close(
            odds.unfinished.to_f64(),
            truth.get(6).map_or(0.0, |ends| ends[2])
        ));
        assert_eq!(turns.remaining, odds.unfinished);

        if truth.len() < 1500 {
            solved += 1;
            let odds = track.odds(Floating)?;
            assert!(is_close(odds.floor.to_f64(), sum(1500, 1)), "{track:?}");
            assert!(
                is_close(odds.mean_turns.to_f64(), sum(1500, 2)),
                "{track:?}"
            );
            assert!(
                is_close(track.odds(Exact)?.goal.to_f64(), sum(1500, 0)),
                "{track:?}"
            );
            for row in track.turns(Floating)?.rows {
                let goal = truth.get(row.turn as usize).map_or(0.0, |ends| ends[0]);
                assert!(is_close(row.chance(&End::Goal).to_f64(), goal), "{track:?}");
            }
        }
    }
    assert!(solved > 80, "only {solved} boards end");
    Ok(())
}

/// The value is that of Althoen, King and Schilling.
#[test]
fn chutes_and_ladders_lasts_as_published() -> Result<(), Error> {
    let from = [
        1, 4, 9, 21, 28, 36, 51, 71, 80, 16, 47, 49, 56, 62, 64, 87, 93, 95, 98,
    ];
    let to = [
        38, 14, 31, 42, 84, 44, 67, 91, 100, 6, 26, 11, 53, 19, 60, 24, 73, 75, 78,
    ];
    let board = Board {
        overshoot: Overshoot::Stay,
        jumps: from.into_iter().zip(to).collect(),
        ..Board::new(100)
    };
    assert_eq!(
        format!("{:.4}", track(board, 1..=6)?.odds(Floating)?.mean_turns),
        "39.2251"
    );
    Ok(())
}

/// The samples of AtCoder Beginner Contest 275, problem E, "Sugoroku 4".
#[test]
fn a_bouncing_piece_arrives_as_in_the_contest() -> Result<(), Error> {
    for (goal, faces, turns, residue) in [
        (2, 2, 1, 499_122_177),
        (10, 5, 6, 184_124_175),
        (100, 1, 99, 0),
    ] {
        let board = Board {
            overshoot: Overshoot::Bounce,
            ..Board::new(goal)
        };
        let track = track(board, 1..=faces)?.with_turn_limit(turns);
        assert_eq!(track.odds(Modular::new(998_244_353)?)?.goal, residue);
    }
    Ok(())
}

#[test]
fn a_fair_gambler_wins_in_proportion_to_the_stake() -> Result<(), Error> {
    let board = Board {
        start: 30,
        floor: Some(0),
        ..Board::new(100)
    };
    let odds = track(board, [1, -1])?.odds(Exact)?;
    assert_eq!(
        (odds.goal, odds.mean_turns),
        (Fraction::new(3, 10)?, (30 * 70).into())
    );
    Ok(())
}

#[test]
fn rolls_above_the_highest_that_matters_are_alike() -> Result<(), Error> {
    for overshoot in OVERSHOOTS {
        for floor in [None, Some(-3)] {
            let board = Board {
                overshoot,
                floor,
                jumps: [(4, -2)].into(),
                ..Board::new(9)
            };
            let Some(cap) = board.highest_roll_that_matters() else {
                assert_eq!((overshoot, floor), (Overshoot::Bounce, None));
                continue;
            };
            let capped = track(board.clone(), (1..40).map(|face| face.min(cap)))?;
            assert_eq!(capped.odds(Exact)?, track(board, 1..40)?.odds(Exact)?);
        }
    }
    Ok(())
}

#[test]
fn bad_tracks_are_refused_with_the_cause() -> Result<(), Error> {
    let changed = |change: fn(&mut Board)| {
        let mut board = Board::new(20);
        change(&mut board);
        track(board, 2..=6)
    };
    assert_eq!(
        changed(|board| board.floor = Some(20)),
        Err(Error::FloorNotBelowGoal)
    );
    assert_eq!(
        changed(|board| board.floor = Some(1)),
        Err(Error::StartOffBoard(0))
    );
    assert_eq!(
        changed(|board| board.start = 21),
        Err(Error::StartOffBoard(21))
    );
    assert_eq!(
        changed(|board| board.jumps = [(20, 3)].into()),
        Err(Error::JumpOffBoard(20, 3))
    );
    assert_eq!(
        changed(|board| board.jumps = [(3, 21)].into()),
        Err(Error::JumpOffBoard(3, 21))
    );
    assert_eq!(track(Board::new(20), [1, -1]), Err(Error::NoFloor(-1)));
    let stuck = changed(|board| board.overshoot = Overshoot::Stay)?;
    assert_eq!(stuck.odds(Floating), Err(Error::NeverEnds));

    let past = |limit| Some(Error::Core(CoreError::PastLimit(limit)));
    let plain = |goal| track(Board::new(goal), 1..=6);
    assert_eq!(
        changed(|board| board.start = i64::MIN).err(),
        past(&limits::MAX_SQUARES)
    );
    assert_eq!(
        changed(|board| board.jumps = [(3, -999)].into()).err(),
        past(&limits::MAX_SQUARES_WITH_JUMPS)
    );
    assert_eq!(
        plain(201)?.odds(Exact).err(),
        past(&limits::MAX_EXACT_SQUARES)
    );
    assert_eq!(
        Track::new(Board::new(5), Die::uniform(1..=1 << 60)?).err(),
        past(&limits::MAX_MOVES)
    );
    assert_eq!(
        stuck.with_turn_limit(u64::MAX).odds(Floating).err(),
        past(&limits::MAX_TURNS)
    );

    let thrifty = Watch::default().with_budget(Budget {
        work: 1000,
        bytes: 1 << 20,
    });
    let refused = plain(100_000)?.with_watch(thrifty).odds(Floating);
    assert_eq!(refused, Err(CoreError::OverBudget("work").into()));
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn questions_and_answers_are_read_back_and_checked() -> Result<(), Box<dyn std::error::Error>> {
    use serde_json::{from_str, to_string};

    let board = Board {
        floor: Some(-2),
        jumps: [(3, -1)].into(),
        ..Board::new(9)
    };
    let track = track(board, -1..=4)?.with_turn_limit(5);
    let all = (track.odds(Floating)?, track.turns(Exact)?, track.clone());
    assert_eq!(all, from_str(&to_string(&all)?)?);
    assert!(from_str::<Track>(&to_string(&track)?.replace("-2", "null")).is_err());
    Ok(())
}
