use fastrand::Rng;
use oddsmith_new21::{Arithmetic, Die, Exact, Floating, Game, Modular, new21_game};
use oddsmith_tests::baselines::new21_window;

use crate::timing::{Bench, each, once};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn weighted(faces: i64) -> Die {
    let mut rng = Rng::with_seed(faces as u64);
    Die::from_weights((1..=faces).map(|face| (face, rng.u8(1..=100)))).expect("faces")
}

fn game(stop: u64, die: &Die) -> Game {
    Game::new(stop, die.clone())
        .expect("a game that ends")
        .with_limit(stop + die.highest() as u64 / 2)
}

fn odds(stop: u64, die: &Die, arithmetic: impl Arithmetic) -> f64 {
    once(|| game(stop, die).odds(arithmetic).expect("an answer"))
}

pub(crate) fn run(bench: &Bench) {
    for (most, target) in [(30, 1.0), (1000, 5.0), (10_000, 50.0)] {
        let mut rng = Rng::with_seed(most);
        let draw = |_| {
            let (k, max_pts) = (rng.u64(1..=most), rng.u64(2..=most));
            (k + rng.u64(..max_pts - 1), k, max_pts)
        };
        let inputs: Vec<_> = (0..5000).map(draw).collect();
        let ours = || each(&inputs, |&(n, k, max_pts)| new21_game(n, k, max_pts));
        let window = || each(&inputs, |&(n, k, max_pts)| new21_window(n, k, max_pts));
        bench.compare(
            &format!("`new21_game`, inputs to {most}"),
            ours,
            "`new21_window`",
            window,
            target,
        );
    }
    for (faces, stop) in [(10, 10_000), (1000, 10_000_000)] {
        let (die, against) = (weighted(faces), format!("`new21_window`, k = {stop}"));
        let window = || once(|| new21_window(stop + 3, stop, faces as u64));
        bench.compare(
            &format!("new21, {faces} weighted faces at 10^18"),
            || odds(HUGE, &die, Floating),
            &against,
            window,
            1.0,
        );
        let busting = || {
            once(|| {
                Game::busting(HUGE, die.clone(), &[1])
                    .and_then(|game| game.odds(Floating))
                    .expect("an answer")
            })
        };
        bench.compare(
            &format!("new21, {faces} weighted faces and a bust at 10^18"),
            busting,
            &against,
            window,
            1.0,
        );
    }

    let prime = Modular::new(998_244_353).expect("a prime");
    let (d10, twenty) = (Die::uniform(1..=10).expect("faces"), weighted(20));
    for stop in [100, 1000, 10_000] {
        bench.time(&format!("new21, 20 weighted faces at {stop}"), || {
            odds(stop, &twenty, Floating)
        });
        bench.time(
            &format!("new21, 20 weighted faces at {stop}, exact"),
            || odds(stop, &twenty, Exact),
        );
        bench.time(
            &format!("new21, 20 weighted faces at {stop}, by turn"),
            || once(|| game(stop, &twenty).turns(Floating).expect("a table")),
        );
        bench.time(&format!("new21, d10 at {}, exact", 10 * stop), || {
            odds(10 * stop, &d10, Exact)
        });
        let wide = Die::uniform(1..=100 * stop as i64).expect("faces");
        bench.time(&format!("new21, {wide} at ten times that, totals"), || {
            once(|| game(1000 * stop, &wide).totals(Floating).expect("a table"))
        });
    }
    let run = Die::uniform(2..=200_001).expect("faces");
    bench.time("new21, d200000+1 at 200000", || {
        odds(200_000, &run, Floating)
    });
    bench.time("new21, d200000+1 at 200000, modular", || {
        odds(200_000, &run, prime)
    });
    for faces in [10, 100, 1000] {
        bench.time(
            &format!("new21, {faces} weighted faces at 10^18, modular"),
            || odds(HUGE, &weighted(faces), prime),
        );
        let slow = Die::from_faces([faces, faces + 1]).expect("faces");
        bench.time(&format!("new21, {slow} at 10^8"), || {
            odds(100_000_000, &slow, Floating)
        });
    }
}
