//! Checks the rules against published values, and against plain play that shares no code with them.

use std::collections::BTreeMap;

use oddsmith_series::{
    Budget, CoreError, Error, Exact, Floating, Fraction, MAX_EXACT_WINS, MAX_WINS, Modular, Series,
    Watch, Winner,
};

fn percents(percents: &[u8]) -> Vec<Fraction> {
    let chance = |&percent| Fraction::new(percent, 100).unwrap();
    percents.iter().map(chance).collect()
}

/// The chances that A and B take the series with each further game, from the whole scores.
fn play(target: u64, lead: u64, percents: &[u8], score: [u64; 2]) -> Vec<[f64; 2]> {
    let mut scores = BTreeMap::from([(score, 1.0)]);
    let mut endings = Vec::new();
    while scores.values().sum::<f64>() > 1e-16 {
        let (mut ending, mut next) = ([0.0; 2], BTreeMap::new());
        for ([a, b], chance) in scores {
            let win = f64::from(percents[(a + b) as usize % percents.len()]) / 100.0;
            if a >= target && a >= b + lead {
                ending[0] += chance;
            } else if b >= target && b >= a + lead {
                ending[1] += chance;
            } else {
                *next.entry([a + 1, b]).or_default() += chance * win;
                *next.entry([a, b + 1]).or_default() += chance * (1.0 - win);
            }
        }
        endings.push(ending);
        scores = next;
    }
    endings
}

#[test]
fn small_series_agree_with_playing_every_score() -> Result<(), Error> {
    let is_close = |found: f64, truth: f64| (found - truth).abs() <= 1e-11 * truth;
    for list in [&[60][..], &[70, 40, 40, 70], &[100, 35, 20]] {
        for (target, lead) in [(1, 1), (4, 1), (1, 3), (4, 2), (5, 3), (2, 2)] {
            for [a, b] in [[0, 0], [1, 0], [1, 3], [4, 2], [9, 8], [7, 7]] {
                let series = Series::first_to(target, percents(list))?.with_win_by(lead)?;
                let Ok(series) = series.with_score(a, b) else {
                    assert!(a.max(b) > target);
                    continue;
                };
                let truth = play(target, lead, list, [a, b]);
                let a_wins = truth.iter().map(|[a, _]| a).sum();
                let mean = (0..).zip(&truth).map(|(n, [a, b])| f64::from(n) * (a + b));
                let odds = series.odds(Floating)?;
                assert!(is_close(odds.a_wins.to_f64(), a_wins), "{series:?}");
                assert!(is_close(odds.mean_turns.to_f64(), mean.sum()), "{series:?}");
                assert!(is_close(series.odds(Exact)?.a_wins.to_f64(), a_wins));
                for row in series.turns(Floating)?.rows {
                    let [a, b] = truth[row.turn as usize];
                    assert!(is_close(row.chance(&Winner::A).to_f64(), a), "{series:?}");
                    assert!(is_close(row.chance(&Winner::B).to_f64(), b), "{series:?}");
                }
            }
        }
    }
    Ok(())
}

/// The textbook's p⁴(1 + 4q + 10q²) + 20p³q³ · p²/(1 − 2pq), which is 0.7357 at p = 0.6.
#[test]
fn a_server_who_wins_three_points_in_five_holds_as_published() -> Result<(), Error> {
    let game = Series::first_to(4, percents(&[60]))?.with_win_by(2)?;
    assert_eq!(format!("{:.4}", game.odds(Floating)?.a_wins), "0.7357");
    assert_eq!(game.odds(Exact)?.a_wins, Fraction::new(29889, 40625)?);
    assert_eq!(
        game.odds(Modular::new(10007)?)?.a_wins * 40625 % 10007,
        29889 % 10007
    );
    Ok(())
}

#[test]
fn bad_series_are_refused_with_the_cause() -> Result<(), Error> {
    let best_of = |games| Series::best_of(games, percents(&[60]));
    assert_eq!(best_of(6), Err(Error::EvenBestOf(6)));
    assert_eq!(best_of(0), Err(Error::NothingToWin));
    assert_eq!(best_of(7)?.with_win_by(0), Err(Error::NothingToWin));
    assert_eq!(
        best_of(7)?.with_score(4, 4),
        Err(Error::ImpossibleScore(4, 4))
    );
    assert_eq!(
        best_of(7)?.with_score(5, 1),
        Err(Error::ImpossibleScore(5, 1))
    );
    assert_eq!(Series::best_of(7, []), Err(Error::BadChances));
    assert_eq!(Series::best_of(7, percents(&[101])), Err(Error::BadChances));
    assert_eq!(best_of(2001), Err(CoreError::PastLimit(&MAX_WINS).into()));
    assert_eq!(
        best_of(201)?.odds(Exact),
        Err(CoreError::PastLimit(&MAX_EXACT_WINS).into())
    );

    let level = Series::first_to(4, percents(&[100, 0]))?.with_win_by(2)?;
    assert_eq!(level.odds(Floating), Err(Error::NeverEnds));
    assert_eq!(level.turns(Floating), Err(Error::NeverEnds));

    let thrifty = Watch::default().with_budget(Budget {
        work: 1000,
        bytes: 1 << 20,
    });
    let refused = best_of(999)?.with_watch(thrifty).odds(Floating);
    assert_eq!(refused, Err(CoreError::OverBudget("work").into()));
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn questions_and_answers_are_read_back_and_checked() -> Result<(), Box<dyn std::error::Error>> {
    use serde_json::{from_str, to_string};

    let series = Series::first_to(4, percents(&[70, 40]))?
        .with_win_by(2)?
        .with_score(6, 5)?;
    let all = (series.odds(Floating)?, series.turns(Exact)?, series.clone());
    assert_eq!(all, from_str(&to_string(&all)?)?);
    assert!(from_str::<Series>(&to_string(&series)?.replace("[6,5]", "[9,5]")).is_err());
    Ok(())
}
