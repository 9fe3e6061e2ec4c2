//! Seeded races, many of them awkward, at sizes on both sides of each switch between methods.

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_core::{
    Die, Exact, Floating, Real, UBig, Watch,
    ops::UnsignedAbs,
    walk::{MarkedStep, invert},
};
use oddsmith_soup::{Menu, Race, Serving, soup_servings};

use super::oracle;
use oddsmith_tests::{
    plain::{Long, Plain, error_of_chance, error_of_outcomes},
    survey::{Family, any_size, uneven_weight},
};

/// The families of the accuracy survey.
pub(crate) const FAMILIES: [Family; 11] = [
    Family {
        name: "`soup_servings` to 10,000 ml (absolute error)",
        promise: 1e-14,
        share: 5,
        measure: judge,
    },
    Family {
        name: "one total, to 500 units",
        promise: 1e-9,
        share: 15,
        measure: |rng| on_menu(one_total(rng), rng, 500),
    },
    Family {
        name: "ordinary menus, to 700 units",
        promise: 1e-9,
        share: 10,
        measure: |rng| on_menu(ordinary(rng), rng, 700),
    },
    Family {
        name: "awkward menus, to 700 units",
        promise: 1e-9,
        share: 15,
        measure: |rng| on_menu(awkward(rng), rng, 700),
    },
    Family {
        name: "inversion alone, ordinary menus",
        promise: 1e-9,
        share: 15,
        measure: |rng| inverted(ordinary, 4, rng),
    },
    Family {
        name: "inversion alone, awkward menus",
        promise: 1e-9,
        share: 9,
        measure: |rng| inverted(awkward, 12, rng),
    },
    Family {
        name: "two dice, to 150 units",
        promise: 1e-9,
        share: 10,
        measure: two_dice,
    },
    Family {
        name: "tables around the switch to 106 bits",
        promise: 1e-9,
        share: 1,
        measure: near_106_bits,
    },
    Family {
        name: "by turn and left, to 40 units",
        promise: 1e-9,
        share: 10,
        measure: tables,
    },
    Family {
        name: "one total with rare servings, to 3,000 units, against exact",
        promise: 1e-9,
        share: 5,
        measure: rare_servings,
    },
    Family {
        name: "one total to 10^9, against the general inversion",
        promise: 1e-9,
        share: 5,
        measure: huge,
    },
];

/// Two to five servings with steps up to 4 and small weights.
pub(crate) fn ordinary(rng: &mut Rng) -> Vec<Serving> {
    let mut servings = vec![Serving::new(rng.u64(1..5), rng.u64(..5), rng.u8(1..10))];
    servings.push(Serving::new(rng.u64(..5), rng.u64(1..5), rng.u8(1..10)));
    servings
        .extend((0..rng.u8(..4)).map(|_| Serving::new(rng.u64(..5), rng.u64(..5), rng.u8(1..10))));
    servings
}

/// Servings that all pour the same in total, some with very unequal weights.
pub(crate) fn one_total(rng: &mut Rng) -> Vec<Serving> {
    let (total, digits) = (rng.u64(1..9), if rng.bool() { 0 } else { 20 });
    let steps = [rng.u64(..total), total]
        .into_iter()
        .chain((0..rng.u8(..4)).map(|_| rng.u64(..=total)))
        .collect_vec();
    steps
        .into_iter()
        .map(|a| Serving::new(a, total - a, uneven_weight(rng, digits)))
        .collect()
}

/// Menus that make an inversion cancel.
pub(crate) fn awkward(rng: &mut Rng) -> Vec<Serving> {
    let mut servings = ordinary(rng);
    let rarity = UBig::from(10u8).pow(rng.usize(1..25));
    let (kind, period) = (rng.u8(..5), rng.u64(2..5));
    for serving in &mut servings {
        serving.weight = if kind == 0 {
            uneven_weight(rng, 30)
        } else {
            &serving.weight * &rarity
        };
        match kind {
            1 => (serving.a, serving.b) = (serving.a * period, serving.b * period),
            2 => serving.b += (serving.a + serving.b) % 2,
            3 => (serving.a, serving.b) = (serving.a.max(serving.b), serving.a.max(serving.b)),
            _ => {}
        }
    }
    // The rare serving breaks the period, the parity or the lockstep, or is simply large.
    let largest = if kind == 4 { 20 } else { 3 };
    servings.push(Serving::new(rng.u64(..=largest), rng.u64(..=largest), 1u8));
    servings
}

/// Amounts up to `most`: half of the time a close race, and else any two.
fn amounts(servings: &[Serving], rng: &mut Rng, most: u64) -> [u64; 2] {
    if rng.bool() {
        return [(); 2].map(|()| {
            if rng.u8(..4) == 0 {
                any_size(rng, most)
            } else {
                rng.u64(1..=most)
            }
        });
    }
    let drain = |step: fn(&Serving) -> u64| {
        servings
            .iter()
            .map(|s| s.weight.to_f64().value() * step(s) as f64)
            .sum::<f64>()
    };
    let (drains, size) = ([drain(|s| s.a), drain(|s| s.b)], rng.u64(1..=most) as f64);
    drains.map(|drain| (size * drain / drains[0].max(drains[1])) as u64 + rng.u64(1..4))
}

fn in_words([a, b]: [u64; 2], servings: &[Serving]) -> String {
    format!(
        "soup {a} {b} {}",
        servings
            .iter()
            .map(|s| format!("--serve {},{}:{}", s.a, s.b, s.weight))
            .join(" ")
    )
}

fn race([a, b]: [u64; 2], servings: &[Serving]) -> Race {
    Race::new(a, b, Menu::new(servings.to_vec()).expect("a serving")).expect("a race that ends")
}

fn judge(rng: &mut Rng) -> (String, Option<f64>) {
    let n = rng.u64(..=10_000);
    let in_units = [4, 3, 2, 1].map(|a| Serving::new(a, 4 - a, 1u8));
    let [a_first, tie, ..] = oracle::race::<Long>(n.div_ceil(25), n.div_ceil(25), &in_units);
    let score = a_first + tie * Long::quotient(&1u8.into(), &2u8.into());
    (
        format!("soup {n}"),
        Some(score.error_of(soup_servings(n).into()) * soup_servings(n)),
    )
}

fn on_menu(servings: Vec<Serving>, rng: &mut Rng, most: u64) -> (String, Option<f64>) {
    let amounts = amounts(&servings, rng, most);
    let [a_first, tie, b_first, _] = oracle::race::<Long>(amounts[0], amounts[1], &servings);
    let half_tie = tie * Long::quotient(&1u8.into(), &2u8.into());
    let error = race(amounts, &servings)
        .odds(Floating)
        .map_or(f64::INFINITY, |odds| {
            let outcomes = error_of_outcomes(
                [odds.a_first, odds.tie, odds.b_first],
                [a_first, tie, b_first],
            );
            outcomes.max(error_of_chance(
                odds.score,
                a_first + half_tie,
                b_first + half_tie,
            ))
        });
    (in_words(amounts, &servings), Some(error))
}

fn invert_race([a, b]: [u64; 2], servings: &[Serving]) -> Option<[Real; 3]> {
    let moving = servings
        .iter()
        .filter(|s| s.a + s.b > 0)
        .sorted_by_key(|s| s.a);
    let steps = moving.map(|s| MarkedStep {
        length: s.a.min(a),
        mark: s.b,
        weight: &s.weight,
        cuts: [b as i128 - s.b as i128, b.into()],
    });
    invert(&steps.collect_vec(), a, 1e9, &Watch::default()).expect("no watch")
}

/// Inversion at sizes where the solver would take the table, so that it is tried where it is weakest.
/// It may hand a race over, so this takes the first of a few races that it answers.
fn inverted(menu: fn(&mut Rng) -> Vec<Serving>, tries: u8, rng: &mut Rng) -> (String, Option<f64>) {
    let answered = (0..tries).find_map(|_| {
        let servings = menu(rng);
        let amounts = amounts(&servings, rng, 300);
        let found = invert_race(amounts, &servings)?;
        let truth = oracle::race::<Long>(amounts[0], amounts[1], &servings);
        let error = (0..3)
            .map(|i| truth[i].error_of(found[i]))
            .fold(0.0, f64::max);
        Some((in_words(amounts, &servings), Some(error)))
    });
    answered.unwrap_or_else(|| (format!("{tries} races in a row"), None))
}

/// Two dice that may miss, against the oracle on their pairs of faces.
fn two_dice(rng: &mut Rng) -> (String, Option<f64>) {
    let [a, b] = [(); 2].map(|()| {
        let lowest = rng.i64(1..9);
        let hits = (lowest..lowest + rng.i64(1..7))
            .map(|face| (face, UBig::from(1u8 + u8::from(face % 5 == 0))));
        let misses = if rng.bool() {
            UBig::ZERO
        } else {
            uneven_weight(rng, 6)
        };
        Die::from_weights(hits.chain([(0, misses)])).expect("a face")
    });
    let pairs = a.faces().cartesian_product(b.faces());
    let servings = pairs
        .map(|(a, b)| Serving::new(a.0 as u64, b.0 as u64, a.1 * b.1))
        .collect_vec();
    let [in_a, in_b] = amounts(&servings, rng, 150);
    let [a_first, tie, b_first, turns] = oracle::race::<Long>(in_a, in_b, &servings);
    let race = Race::new(
        in_a,
        in_b,
        Menu::independent(&a, &b).expect("no negative face"),
    )
    .expect("hits");
    let error = race
        .odds(Floating)
        .ok()
        .zip(race.mean_turns(Floating).ok())
        .map(|(odds, mean)| {
            error_of_outcomes(
                [odds.a_first, odds.tie, odds.b_first],
                [a_first, tie, b_first],
            )
            .max(turns.error_of(mean))
        });
    (
        format!("soup {in_a} {in_b} --drain-a '{a}' --drain-b '{b}'"),
        error,
    )
}

/// Long, narrow races, whose tables count just too few roundings for 106 bits, or just enough.
fn near_106_bits(rng: &mut Rng) -> (String, Option<f64>) {
    let mut servings = vec![Serving::new(1, 0, rng.u32(1_000_000..9_000_000))];
    servings.extend((1..rng.u64(2..5)).map(|a| Serving::new(a - 1, 1, rng.u8(1..100))));
    let [a, b] = [rng.u64(38_000..50_000), 2];
    let turns = oracle::race::<Long>(a, b, &servings)[3];
    let error = race([a, b], &servings)
        .mean_turns(Floating)
        .ok()
        .map(|mean| turns.error_of(mean));
    (in_words([a, b], &servings), error)
}

fn tables(rng: &mut Rng) -> (String, Option<f64>) {
    let mut servings = [ordinary, one_total, awkward][rng.usize(..3)](rng);
    servings.retain(|serving| serving.a + serving.b > 0);
    let amounts @ [a, b] = amounts(&servings, rng, 40);
    let (race, endings) = (
        race(amounts, &servings),
        oracle::endings::<Long>(a, b, &servings, a + b),
    );
    let sum = |turns: &[std::collections::BTreeMap<[u64; 2], Long>],
               wanted: &dyn Fn([u64; 2]) -> bool| {
        turns
            .iter()
            .flatten()
            .filter(|(pots, _)| wanted(**pots))
            .fold(Long::whole(0), |sum, (_, chance)| sum + *chance)
    };
    let turns = race.turns(Floating).expect("a small table");
    let mut worst = oracle::race::<Long>(a, b, &servings)[3].error_of(turns.mean);
    for row in turns.rows {
        for (chance, empty) in [
            (row.a_first, [true, false]),
            (row.tie, [true, true]),
            (row.b_first, [false, true]),
        ] {
            let truth = sum(&endings[row.turn as usize..][..1], &|pots| {
                pots.map(|pot| pot == 0) == empty
            });
            worst = worst.max(truth.error_of(chance.value()));
        }
    }
    for row in race.left(Floating).expect("a small table") {
        for (chance, held) in [(row.a, [row.left, 0]), (row.b, [0, row.left])] {
            worst = worst.max(error_of_chance(
                chance,
                sum(&endings, &|pots| pots == held),
                sum(&endings, &|pots| pots != held),
            ));
        }
    }
    (in_words(amounts, &servings), Some(worst))
}

/// Past the oracle's reach, where the rare servings are counted apart. The exact recurrence is
/// tested against the oracle, and has nothing in common with inversion.
fn rare_servings(rng: &mut Rng) -> (String, Option<f64>) {
    let (period, rarity) = (rng.u64(2..5), UBig::from(10u8).pow(rng.usize(8..30)));
    let mut servings = one_total(rng);
    let total = period * (servings[0].a + servings[0].b);
    for serving in &mut servings {
        *serving = Serving::new(
            serving.a * period,
            serving.b * period,
            &rarity * rng.u8(1..10),
        );
    }
    for _ in 0..rng.u8(1..3) {
        let step = rng.u64(..=total);
        servings.push(Serving::new(step, total - step, uneven_weight(rng, 6)));
    }
    let amounts = amounts(&servings, rng, 3000);
    let race = race(amounts, &servings);
    let (odds, exact) = (
        race.odds(Floating).expect("a table"),
        race.odds(Exact).expect("a recurrence"),
    );
    let truth = [exact.a_first, exact.tie, exact.b_first]
        .map(|chance| Long::quotient(&chance.numerator().unsigned_abs(), chance.denominator()));
    (
        in_words(amounts, &servings),
        Some(error_of_outcomes(
            [odds.a_first, odds.tie, odds.b_first],
            truth,
        )),
    )
}

/// No oracle reaches this far, but two methods that see the race differently must agree. The
/// general one may hand a race over, so this takes the first of a few races that it answers.
fn huge(rng: &mut Rng) -> (String, Option<f64>) {
    let answered = (0..12)
        .map(|_| two_inversions(rng))
        .find(|(_, error)| error.is_some());
    answered.unwrap_or_default()
}

fn two_inversions(rng: &mut Rng) -> (String, Option<f64>) {
    let servings = one_total(rng);
    let amounts = amounts(&servings, rng, 1_000_000_000);
    let error = match race(amounts, &servings).odds(Floating) {
        Err(_) => Some(f64::INFINITY),
        Ok(odds) => invert_race(amounts, &servings).map(|other| {
            let gaps = [odds.a_first, odds.tie, odds.b_first]
                .into_iter()
                .zip(other)
                .filter(|(ours, other)| ours.value() != *other);
            gaps.map(|(ours, other)| {
                ((ours.value() - other) / (ours.value() + other))
                    .to_f64()
                    .abs()
                    * 2.0
            })
            .fold(0.0, f64::max)
        }),
    };
    (in_words(amounts, &servings), error)
}
