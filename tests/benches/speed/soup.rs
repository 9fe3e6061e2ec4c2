use std::ops::RangeInclusive;

use fastrand::Rng;
use oddsmith_soup::{
    Arithmetic, Die, Exact, Floating, Fraction, Menu, Modular, Race, Serving, Watch,
    chain::{self, Chain, Moves},
    soup_servings,
};
use oddsmith_tests::baselines::{soup_memo, soup_table};

use crate::timing::{Bench, each, once};

const BILLION: u64 = 1_000_000_000;

fn menu(steps: &[(u64, u64, u8)]) -> Menu {
    Menu::new(
        steps
            .iter()
            .map(|&(a, b, weight)| Serving::new(a, b, weight)),
    )
    .expect("a serving")
}

fn race(a: u64, b: u64, menu: &Menu) -> Race {
    Race::new(a, b, menu.clone()).expect("a race that ends")
}

fn odds(a: u64, b: u64, menu: &Menu, arithmetic: impl Arithmetic) -> f64 {
    once(|| race(a, b, menu).odds(arithmetic).expect("an answer"))
}

fn solve(rules: &impl Chain) -> f64 {
    once(|| chain::odds(rules, Floating, &Watch::default()).expect("an answer"))
}

/// A game without its opening, so that the solver visits every state as it would in any game.
struct Unopened<'a, C>(&'a C);

impl<C: Chain> Chain for Unopened<'_, C> {
    type State = C::State;
    type Outcome = C::Outcome;

    fn start(&self) -> C::State {
        self.0.start()
    }

    fn outcome(&self, state: &C::State) -> Option<C::Outcome> {
        self.0.outcome(state)
    }

    fn moves(&self, state: &C::State, moves: &mut Moves<C::State>) {
        self.0.moves(state, moves);
    }

    fn rank(&self, state: &C::State) -> Option<u64> {
        self.0.rank(state)
    }
}

pub(crate) fn run(bench: &Bench) {
    let judge = |amounts: RangeInclusive<u64>, target| {
        let mut rng = Rng::with_seed(*amounts.end());
        let inputs: Vec<_> = (0..2000).map(|_| rng.u64(amounts.clone())).collect();
        let name = format!(
            "`soup_servings`, n in {}..{}",
            amounts.start(),
            amounts.end()
        );
        bench.compare(
            &name,
            || each(&inputs, |&n| soup_servings(n)),
            "`soup_table`",
            || each(&inputs, |&n| soup_table(n)),
            target,
        );
    };
    judge(0..=100, 1.0);
    judge(600..=800, 3.0);
    judge(3600..=4800, 30.0);

    let (classic, mixed) = (
        Menu::classic(),
        menu(&[(3, 0, 2), (1, 1, 3), (0, 2, 2), (2, 3, 1)]),
    );
    let other_total = menu(&[(7, 0, 3), (5, 2, 1), (2, 5, 4), (1, 6, 2)]);
    let table = |n: u64| move || once(|| soup_table(n));
    bench.compare(
        "soup, classic at 10^9",
        || odds(BILLION, BILLION, &classic, Floating),
        "`soup_table`, 25,000 ml",
        table(25_000),
        1.0,
    );
    bench.compare(
        "soup, another total at 10^9",
        || odds(BILLION, BILLION, &other_total, Floating),
        "`soup_table`, 25,000 ml",
        table(25_000),
        1.0,
    );
    let million = || odds(1_000_000, 1_000_000, &mixed, Floating);
    bench.compare(
        "soup, four totals at 10^6",
        million,
        "`soup_table`, 125,000 ml",
        table(125_000),
        1.0,
    );
    bench.compare(
        "soup, four totals at 10^9",
        || odds(BILLION, BILLION, &mixed, Floating),
        "the same at 10^6",
        million,
        0.025,
    );

    for n in [5000, 50_000] {
        let race = race(n, n, &classic);
        let rules = race.rules().expect("four servings");
        let rules = rules.map_outcomes(|(outcome, _)| outcome);
        let (name, memo) = (format!("soup's model on the chain, {n} ml"), || {
            once(|| soup_memo(n))
        });
        bench.compare(&name, || solve(&rules), "`soup_memo`", memo, 2.0);
        let name = format!("{name}, without its opening");
        bench.compare(&name, || solve(&Unopened(&rules)), "`soup_memo`", memo, 2.0);
    }

    let prime = Modular::new(998_244_353).expect("a prime");
    let d20 = Die::uniform(0..=20).expect("faces");
    let duel = Menu::independent(&d20, &d20).expect("no negative face");
    for n in [100, 10_000, 1_000_000] {
        bench.time(&format!("soup, classic at {n}"), || {
            odds(n, n, &classic, Floating)
        });
        bench.time(&format!("soup, classic at {n}, exact"), || {
            odds(n, n, &classic, Exact)
        });
        bench.time(&format!("soup, classic at {}, modular", 10 * n), || {
            odds(10 * n, 10 * n, &classic, prime)
        });
        bench.time(&format!("soup, duel of 21 faces at {n}"), || {
            odds(n, n, &duel, Floating)
        });
    }
    for n in [20, 200, 2000] {
        bench.time(&format!("soup, four totals at {n}"), || {
            odds(n, n, &mixed, Floating)
        });
        bench.time(&format!("soup, four totals at {}, exact", n / 4), || {
            odds(n / 4, n / 4, &mixed, Exact)
        });
        bench.time(&format!("soup, four totals at {n}, modular"), || {
            odds(n, n, &mixed, prime)
        });
        bench.time(&format!("soup, four totals at {n}, left"), || {
            once(|| race(n, n, &mixed).left(Floating).expect("a table"))
        });
        for (name, menu) in [
            ("four totals", &mixed),
            ("another total", &other_total),
            ("duel of 21 faces", &duel),
        ] {
            bench.time(&format!("soup, {name} at {n}, by turn"), || {
                once(|| race(n, n, menu).turns(Floating).expect("a table"))
            });
        }
    }
    let score = Fraction::new(99_999, 100_000u32).expect("a fraction");
    for (name, menu) in [("classic", &classic), ("four totals", &mixed)] {
        bench.time(&format!("soup, {name} until 0.99999"), || {
            once(|| {
                menu.least_amount(&score, &Watch::default())
                    .expect("an amount")
            })
        });
    }
}
