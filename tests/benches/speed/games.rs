use oddsmith_blackjack::Dealer;
use oddsmith_core::{Die, Floating, Fraction};
use oddsmith_risk::Battle;
use oddsmith_series::Series;
use oddsmith_tests::baselines::{risk_rounds, risk_table};
use oddsmith_track::{Board, Track};

use crate::timing::{Bench, once};

pub(crate) fn run(bench: &Bench) {
    let rounds = risk_rounds();
    let battle = |a, d| {
        once(|| {
            Battle::new(a, d)
                .expect("a question")
                .odds(Floating)
                .expect("an answer")
        })
    };
    for (a, d, target) in [(1000, 1000, 2.0), (4300, 5000, 4.0)] {
        bench.compare(
            &format!("risk, {a} against {d}"),
            || battle(a, d),
            "`risk_table`",
            || once(|| risk_table(a as usize, d as usize, &rounds)),
            target,
        );
    }
    bench.time("risk, 20000 against 20000", || battle(20_000, 20_000));
    bench.time("series, first to 1000", || {
        once(|| {
            Series::first_to(1000, [Fraction::new(51, 100).expect("a chance")])
                .expect("a question")
                .odds(Floating)
                .expect("an answer")
        })
    });
    bench.time("blackjack, six decks", || {
        once(|| {
            Dealer::new(6)
                .expect("a question")
                .odds(Floating)
                .expect("an answer")
        })
    });
    bench.time("track, 10^6 squares with a d6", || {
        once(|| {
            Track::new(Board::new(1_000_000), Die::uniform(1..=6).expect("a die"))
                .expect("a question")
                .odds(Floating)
                .expect("an answer")
        })
    });
}
