//! Seeded drawing games, many of them awkward, at sizes on both sides of each switch between methods.

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_core::{Die, Floating, UBig};
use oddsmith_new21::{Game, Watch, new21_game};

use super::oracle::{self, Ending, Rules};
use oddsmith_tests::{
    plain::{Long, Plain, error_of_chance, error_of_outcomes},
    survey::{Family, any_size, uneven_weight},
};

const HUGE: u64 = 1_000_000_000_000_000_000;

/// The families of the accuracy survey.
pub(crate) const FAMILIES: [Family; 12] = [
    Family {
        name: "`new21_game` to 10^4",
        promise: 1e-12,
        share: 10,
        measure: |rng| judge(rng, 10_000),
    },
    Family {
        name: "`new21_game` to 10^18",
        promise: 1e-12,
        share: 10,
        measure: |rng| judge(rng, HUGE),
    },
    Family {
        name: "uniform draws to 10^18",
        promise: 1e-9,
        share: 10,
        measure: uniform,
    },
    Family {
        name: "ordinary dice, stop to 2,000",
        promise: 1e-9,
        share: 15,
        measure: |rng| by_table(ordinary(rng, 40), rng, 2000),
    },
    Family {
        name: "awkward dice, stop to 20,000",
        promise: 1e-9,
        share: 15,
        measure: |rng| by_table(awkward(rng, 200), rng, 20_000),
    },
    Family {
        name: "ordinary dice, stop to 10^18",
        promise: 1e-9,
        share: 10,
        measure: |rng| by_matrix(ordinary(rng, 12), rng, HUGE),
    },
    Family {
        name: "awkward dice, stop to 10^16",
        promise: 1e-9,
        share: 15,
        measure: |rng| by_matrix(awkward(rng, 12), rng, HUGE / 100),
    },
    Family {
        name: "uniform draws, at a switch of method",
        promise: 1e-9,
        share: 3,
        measure: uniform_at_a_switch,
    },
    Family {
        name: "few faces, at a switch of method or precision",
        promise: 1e-9,
        share: 5,
        measure: |rng| {
            let rules = if rng.bool() {
                band(rng, 16)
            } else {
                awkward(rng, 12)
            };
            at_a_switch(rules, rng, HUGE / 100, Rules::by_matrix)
        },
    },
    Family {
        name: "many faces, at a switch of method or precision",
        promise: 1e-9,
        share: 2,
        measure: |rng| at_a_switch(band(rng, 200), rng, 10_000, Rules::by_table),
    },
    Family {
        name: "up to 50,000 faces, at a switch of method or precision",
        promise: 1e-9,
        share: 2,
        measure: wide_band,
    },
    Family {
        name: "by turn, stop to 150",
        promise: 1e-9,
        share: 3,
        measure: turns,
    },
];

/// The face that stands for the weight of busting.
const BUST: i64 = i64::MAX;

impl Rules {
    /// The same game in the product's terms.
    pub(crate) fn game(&self) -> Game {
        let busts: &[i64] = if self.bust.is_zero() { &[] } else { &[BUST] };
        Game::busting(self.stop, self.die(), busts)
            .expect("a game that ends")
            .with_limit(self.limit)
    }

    fn die(&self) -> Die {
        let faces = self
            .faces
            .iter()
            .map(|(face, weight)| (*face as i64, weight.clone()));
        Die::from_weights(faces.chain([(BUST, self.bust.clone())])).expect("a face")
    }

    /// The game with this stop, and a limit near it.
    pub(crate) fn stopping_at(self, stop: u64, rng: &mut Rng) -> Self {
        let longest = self.faces.iter().map(|(face, _)| *face).max().unwrap_or(0);
        Self {
            stop,
            limit: (stop + rng.u64(..=longest)).saturating_sub(1),
            ..self
        }
    }

    fn in_words(&self) -> String {
        format!(
            "new21 --stop {} --limit {} --draw '{}', which busts on {BUST}",
            self.stop,
            self.limit,
            self.die()
        )
    }
}

/// A die with faces up to `longest` and small weights: uniform or not, perhaps with a 0 or a bust.
pub(crate) fn ordinary(rng: &mut Rng, longest: u64) -> Rules {
    let (longest, most_weight) = (rng.u64(1..=longest), if rng.u8(..4) == 0 { 1 } else { 9 });
    let faces = (u64::from(rng.u8(..4) > 0)..=longest)
        .map(|face| (face, rng.u8(1..=most_weight).into()))
        .collect();
    Rules {
        stop: 0,
        limit: 0,
        faces,
        bust: if rng.u8(..3) == 0 {
            rng.u8(1..4).into()
        } else {
            UBig::ZERO
        },
    }
}

/// A die of few faces: periodic or nearly so, slow to mix, or with very unequal weights.
pub(crate) fn awkward(rng: &mut Rng, longest: u64) -> Rules {
    let (period, digits) = (rng.u64(1..4), [0, 6, 25][rng.usize(..3)]);
    let lowest = if rng.bool() {
        1
    } else {
        (longest / period * 3 / 4).max(1)
    };
    let common = UBig::from(10u8).pow(rng.usize(..=digits));
    let mut faces = (0..rng.u8(1..5))
        .map(|_| {
            (
                period * rng.u64(lowest..=longest / period),
                &common * uneven_weight(rng, digits),
            )
        })
        .collect_vec();
    faces.extend(rng.bool().then(|| (rng.u64(..=longest), UBig::ONE)));
    Rules {
        stop: 0,
        limit: 0,
        faces,
        bust: if rng.u8(..3) == 0 {
            uneven_weight(rng, digits)
        } else {
            UBig::ZERO
        },
    }
}

/// A limit, a stop of up to 30 widths, and a width. The limit is often at one end of the final totals.
fn uniform_game(rng: &mut Rng, most: u64) -> [u64; 3] {
    let width = any_size(rng, most).max(2);
    let laps = any_size(rng, 30);
    let stop = rng.u64(1..=most.min(width.saturating_mul(laps)));
    let from_an_end = any_size(rng, width - 1) - 1;
    [
        stop + [from_an_end, width - 2 - from_an_end, rng.u64(..width - 1)][rng.usize(..3)],
        stop,
        width,
    ]
}

fn judge(rng: &mut Rng, most: u64) -> (String, Option<f64>) {
    let [n, k, width] = uniform_game(rng, most);
    let found = new21_game(n, k, width).expect("a valid game");
    (
        format!("new21 {n} {k} {width}"),
        Some(oracle::uniform(n, k, width)[0].error_of(found.into())),
    )
}

fn uniform(rng: &mut Rng) -> (String, Option<f64>) {
    uniform_error(uniform_game(rng, HUGE))
}

fn uniform_at_a_switch(rng: &mut Rng) -> (String, Option<f64>) {
    let [n, k, width] = uniform_game(rng, HUGE / 30);
    let game = |stop| Game::uniform(stop, width).unwrap().with_limit(stop + n - k);
    let stop = below_a_switch(rng, 30 * width, game) + rng.u64(..2);
    uniform_error([stop + n - k, stop, width])
}

fn uniform_error([n, k, width]: [u64; 3]) -> (String, Option<f64>) {
    let odds = Game::uniform(k, width)
        .and_then(|game| game.with_limit(n).odds(Floating))
        .expect("a valid game");
    let [at_most, above, turns] = oracle::uniform(n, k, width);
    let error = error_of_outcomes(
        [odds.at_most, odds.above, odds.bust],
        [at_most, above, Long::whole(0)],
    );
    (
        format!("new21 {n} {k} {width}"),
        Some(error.max(turns.error_of(odds.mean_turns))),
    )
}

fn by_table(rules: Rules, rng: &mut Rng, most: u64) -> (String, Option<f64>) {
    let rules = rules.stopping_at(any_size(rng, most), rng);
    (
        rules.in_words(),
        Some(worst_error(&rules, &rules.by_table()).unwrap_or(f64::INFINITY)),
    )
}

fn by_matrix(rules: Rules, rng: &mut Rng, most: u64) -> (String, Option<f64>) {
    let rules = rules.stopping_at(any_size(rng, most), rng);
    (
        rules.in_words(),
        Some(worst_error(&rules, &rules.by_matrix()).unwrap_or(f64::INFINITY)),
    )
}

/// The last method that is announced while `ask` is asked of a game.
pub(crate) fn method<T>(game: Game, ask: impl FnOnce(&Game) -> T) -> String {
    let (sender, names) = std::sync::mpsc::channel();
    let watch = Watch::default().on_method(move |name| sender.send(name.to_owned()).unwrap());
    ask(&game.with_watch(watch));
    names.try_iter().last().unwrap_or_default()
}

/// A stop that is answered by another method or precision than the next, if one is found.
fn below_a_switch(rng: &mut Rng, most: u64, game: impl Fn(u64) -> Game) -> u64 {
    let method = |stop| method(game(stop), |game| game.odds(Floating));
    let (mut low, mut high) = (any_size(rng, most), most);
    if method(low) == method(high) {
        (low, high) = (1, low);
    }
    let below = method(low);
    while high - low > 1 {
        let middle = low.midpoint(high);
        *if method(middle) == below {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    low
}

fn at_a_switch(
    rules: Rules,
    rng: &mut Rng,
    most: u64,
    oracle: fn(&Rules) -> Ending<Long>,
) -> (String, Option<f64>) {
    let seed = rng.u64(..);
    let at = |stop| rules.clone().stopping_at(stop, &mut Rng::with_seed(seed));
    let rules = at(below_a_switch(rng, most, |stop| at(stop).game()) + u64::from(rng.u8(..4) == 0));
    (rules.in_words(), worst_error(&rules, &oracle(&rules)))
}

fn wide_band(rng: &mut Rng) -> (String, Option<f64>) {
    let last = 100 + any_size(rng, 50_000);
    let first = last - any_size(rng, last - 2);
    let game = |stop| Game::new(stop, Die::uniform(first as i64..=last as i64).unwrap()).unwrap();
    let stop = below_a_switch(rng, 300_000, game);
    let truth = oracle::turns_of_band(first as usize, last as usize, stop as usize);
    let odds = game(stop).odds(Floating).ok();
    (
        format!("new21 --stop {stop} --draw d{{{first}..{last}}}"),
        odds.map(|odds| (odds.mean_turns.to_f64() / truth - 1.0).abs()),
    )
}

/// Equally likely faces in a row, whose roundings all go one way. The narrower, the slower they mix.
pub(crate) fn band(rng: &mut Rng, longest: u64) -> Rules {
    let last = rng.u64(longest / 4..=longest);
    let first = last + 1 - any_size(rng, last);
    Rules {
        stop: 0,
        limit: 0,
        faces: (first..=last).map(|face| (face, UBig::ONE)).collect(),
        bust: (rng.u8(..3) / 2).into(),
    }
}

/// The worst error in the odds and the totals, unless the game is refused.
pub(crate) fn worst_error(rules: &Rules, truth: &Ending<Long>) -> Option<f64> {
    let (odds, totals) = (
        rules.game().odds(Floating).ok()?,
        rules.game().totals(Floating).ok()?,
    );
    let outcomes = [
        truth.chance(|total| total <= rules.limit),
        truth.chance(|total| total > rules.limit),
        truth.bust,
    ];
    let mut worst = error_of_outcomes([odds.at_most, odds.above, odds.bust], outcomes)
        .max(truth.turns.error_of(odds.mean_turns));
    let scores = truth.totals.range(..=rules.limit);
    let score = scores.fold(Long::whole(0), |sum, (&total, &chance)| {
        sum + chance * Long::whole(total)
    });
    worst = (worst.max(score.error_of(totals.mean_score)))
        .max(score.error_of(rules.game().mean_score(Floating).ok()?));
    let unlisted = truth.chance(|total| {
        totals
            .rows
            .binary_search_by_key(&total, |row| row.total)
            .is_err()
    });
    worst = worst.max(unlisted.error_of(0.0.into()));
    for row in totals.rows.iter().step_by(totals.rows.len() / 50 + 1) {
        let error = |found, wanted: &dyn Fn(u64) -> bool| {
            error_of_chance(
                found,
                truth.chance(wanted),
                truth.chance(|total| !wanted(total)) + truth.bust,
            )
        };
        worst = worst.max(error(row.exactly, &|total| total == row.total));
        worst = worst
            .max(error(row.at_most, &|total| total <= row.total))
            .max(error(row.at_least, &|total| total >= row.total));
    }
    Some(worst)
}

fn turns(rng: &mut Rng) -> (String, Option<f64>) {
    let rules = ordinary(rng, 40).stopping_at(rng.u64(1..=150), rng);
    let turns = rules.game().turns(Floating).expect("a small table");
    let truth = rules.by_turn::<Long>(turns.rows[turns.rows.len() - 1].turn);
    let errors = turns.rows.iter().map(|row| {
        let [ended, going_on] = truth[row.turn as usize - 1];
        ended
            .error_of(row.exactly.value())
            .max(going_on.error_of(row.at_most.complement()))
    });
    (
        rules.in_words(),
        Some(errors.fold(
            truth[truth.len() - 1][1].error_of(turns.remaining.value()),
            f64::max,
        )),
    )
}
