//! Games that are bad, too large or cancelled.

use std::ops::ControlFlow;

use oddsmith_core::limits;
use oddsmith_new21::{
    CoreError, Die, Error, Exact, Floating, Game, MAX_FACE, MAX_STOP, Modular, Watch, new21_game,
};
use oddsmith_tests::plain::assert_close;

use crate::{HUGE, oracle::Rules, rules};

#[test]
fn bad_games_are_refused() {
    let die = |faces: &[i64]| Die::from_faces(faces.iter().copied()).unwrap();
    assert_eq!(new21_game(5, 3, 0), Err(Error::NothingToDraw));
    assert_eq!(
        Game::uniform(MAX_STOP + 1, 3),
        Err(Error::TooLarge(MAX_STOP + 1))
    );
    assert_eq!(Game::new(9, die(&[-1, 2])), Err(Error::NegativeFace(-1)));
    assert_eq!(Game::new(9, die(&[0])), Err(Error::NeverEnds));
    assert_eq!(
        Game::busting(9, die(&[1, 2]), &[3]),
        Err(Error::MissingBustFace(3))
    );
    assert!(
        Game::busting(9, die(&[0]), &[0])
            .unwrap()
            .odds(Floating)
            .unwrap()
            .bust
            .is_certain()
    );

    let d10 = |stop| Game::uniform(stop, 10).unwrap();
    assert_eq!(
        d10(17).odds(Modular::new(5).unwrap()),
        Err(CoreError::NotInvertible(5).into())
    );
    assert_eq!(
        d10(HUGE).odds(Exact),
        Err(CoreError::PastLimit(&limits::MAX_EXACT_BITS).into())
    );
    assert_eq!(
        d10(HUGE).turns(Floating),
        Err(CoreError::PastLimit(&limits::MAX_ROWS).into())
    );
    assert_eq!(
        Game::uniform(1, 1_000_001).unwrap().totals(Floating),
        Err(CoreError::PastLimit(&limits::MAX_ROWS).into())
    );
    let doomed = Rules {
        bust: 1000u16.into(),
        ..rules(HUGE, HUGE, [(1, 1)])
    };
    assert_eq!(
        doomed.game().odds(Floating),
        Err(CoreError::TooSmall.into())
    );
}

#[test]
fn long_work_can_be_cancelled() {
    let game = rules(0, 400_000_000, [(1, 1), (1_000_000, 1)])
        .game()
        .with_watch(Watch::new(|_| ControlFlow::Break(())));
    assert_eq!(game.odds(Floating), Err(CoreError::Cancelled.into()));
}

#[test]
fn a_face_past_the_limit_is_refused_unless_the_stop_is_below_it() {
    let odds = |stop| {
        rules(stop, stop, [(1, 1), (10_000_001, 1)])
            .game()
            .odds(Floating)
    };
    assert_eq!(
        odds(20_000_000),
        Err(CoreError::PastLimit(&MAX_FACE).into())
    );
    assert_close(odds(3).unwrap().at_most.value(), "0.125");
}
