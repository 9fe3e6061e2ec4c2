//! Seeded drafts against exhaustive search. A wrong or unproven ranking is an infinite error.

use fastrand::Rng;
use itertools::Itertools;
use oddsmith_core::{Die, Floating, UBig};
use oddsmith_dice::{Draft, Pick, Ranking, pick_dice};

use super::oracle::{self, Row, Weights};
use oddsmith_tests::{
    bags::{self, Bag},
    baselines::dice_histograms,
    plain::{Long, Plain, error_of_outcomes},
    survey::{Family, uneven_weight},
};

type Measured = (String, Option<f64>);

const fn family(name: &'static str, share: usize, measure: fn(&mut Rng) -> Measured) -> Family {
    Family {
        name,
        promise: 1e-9,
        share,
        measure,
    }
}

/// The kinds of draft. Each of the first eleven takes any number of dice, and asks for any top.
pub(crate) const FAMILIES: [Family; 15] = [
    family("random", 6, |rng| any_draft(rng, bags::random, 11)),
    family("equal sums", 6, |rng| any_draft(rng, bags::equal_sums, 11)),
    family("few small faces", 10, |rng| {
        any_draft(rng, bags::small_faces, 14)
    }),
    family("ordinary dice", 6, |rng| any_draft(rng, bags::ordinary, 14)),
    family("symmetric", 6, |rng| any_draft(rng, bags::symmetric, 11)),
    family("nearly periodic", 6, |rng| {
        any_draft(rng, bags::nearly_periodic, 12)
    }),
    family("lopsided", 8, |rng| any_draft(rng, bags::lopsided, 12)),
    family("one huge die", 8, |rng| any_draft(rng, bags::one_huge, 12)),
    family("wide faces", 8, |rng| {
        any_draft(rng, bags::wide_and_few, 11)
    }),
    family("lottery dice", 4, |rng| any_draft(rng, lottery, 13)),
    family("weights to 10^400", 8, weighted),
    family("`pick_dice`, 2 to 12 dice", 12, |rng| half(rng, 1..=6)),
    family("`pick_dice`, 14 to 18 dice", 5, |rng| half(rng, 7..=9)),
    family(
        "one or two of up to 30 dice, or all but those",
        3,
        few_of_many,
    ),
    family("up to 36 dice of four kinds", 4, repeats),
];

const NARROW_BAGS: [Bag; 7] = [
    bags::random,
    bags::equal_sums,
    bags::small_faces,
    bags::symmetric,
    bags::nearly_periodic,
    bags::lopsided,
    bags::ordinary,
];

/// Dice that mostly show 0, and now and then a prize. Some prizes are equal or all but equal.
pub(crate) fn lottery(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let ticket = |_| {
        let prize = if rng.bool() {
            rng.i64(100..3000)
        } else {
            rng.i64(1000..1004)
        };
        [vec![0; 5 * rng.usize(1..6) - 1], vec![prize]].concat()
    };
    (0..count).map(ticket).collect()
}

/// The product's form of some dice.
pub(crate) fn dice(dice: &[Weights]) -> Vec<Die> {
    dice.iter()
        .map(|faces| Die::from_weights(faces.clone()).expect("a die with faces"))
        .collect()
}

/// The oracle's form of a pick.
pub(crate) fn row(Pick { dice, counts, .. }: &Pick) -> Row {
    (
        dice.clone(),
        [&counts.wins, &counts.draws, &counts.losses].map(UBig::clone),
    )
}

fn any_draft(rng: &mut Rng, bag: Bag, most: usize) -> Measured {
    let count = rng.usize(2..=most).max(rng.usize(2..=most));
    let dice = oracle::unweighted(&bag(rng, count));
    any_take(rng, &dice)
}

fn weighted(rng: &mut Rng) -> Measured {
    let (count, digits) = (rng.usize(2..=10), [1, 6, 30, 400][rng.usize(..4)]);
    let weigh = |faces: Vec<i64>, rng: &mut Rng| {
        faces
            .into_iter()
            .map(|face| (face, uneven_weight(rng, digits)))
            .collect()
    };
    let dice = bags::small_faces(rng, count)
        .into_iter()
        .map(|faces| weigh(faces, rng))
        .collect_vec();
    any_take(rng, &dice)
}

fn any_take(rng: &mut Rng, dice: &[Weights]) -> Measured {
    let take = if rng.bool() {
        dice.len() / 2
    } else {
        rng.usize(..=dice.len())
    };
    any_top(rng, dice, take)
}

fn any_top(rng: &mut Rng, dice: &[Weights], take: usize) -> Measured {
    let top = [1, 1, 2, 5, 40][rng.usize(..5)];
    let mut truth = oracle::ranking(dice, take);
    truth.truncate(top);
    compare(dice, take, top, &truth)
}

fn few_of_many(rng: &mut Rng) -> Measured {
    let (count, few) = (rng.usize(17..=30), rng.usize(1..=2));
    let mut dice = bags::small_faces(rng, count);
    // Give the few a chance against the many.
    let mean = dice.iter().flatten().sum::<i64>() / dice.iter().flatten().count() as i64;
    dice.iter_mut()
        .flatten()
        .for_each(|face| *face = 2 * (*face - mean) - rng.i64(0..2));
    let take = if rng.bool() { few } else { count - few };
    any_top(rng, &oracle::unweighted(&dice), take)
}

fn repeats(rng: &mut Rng) -> Measured {
    let mut kinds = NARROW_BAGS[rng.usize(..6)](rng, 4);
    kinds.iter_mut().flatten().for_each(|face| *face /= 3);
    let dice = (0..rng.usize(20..=36))
        .map(|_| kinds[rng.usize(..4)].clone())
        .collect_vec();
    let (dice, take) = (
        oracle::unweighted(&dice),
        dice.len() / 2 + rng.usize(..7) - 3,
    );
    compare(&dice, take, 1, &[oracle::best_of_repeats(&dice, take)])
}

fn compare(weights: &[Weights], take: usize, top: usize, truth: &[Row]) -> Measured {
    let input = format!(
        "take {take}, top {top} of {}",
        dice(weights).iter().format(" ")
    );
    let draft = Draft::new(dice(weights), take).expect("a draft");
    let alone = draft.best_dice().and_then(Ranking::proven);
    let picks = draft
        .with_top(top)
        .and_then(|draft| draft.best_picks()?.proven());
    let error = |pick: &Pick| {
        let odds = pick.counts.odds(Floating).expect("floating odds");
        let truth = row(pick)
            .1
            .map(|count| Long::quotient(&count, &pick.counts.rolls()));
        error_of_outcomes([odds.win, odds.draw, odds.loss], truth)
    };
    match picks {
        Ok(picks)
            if alone.as_ref() == Ok(&truth[0].0)
                && picks.iter().map(row).eq(truth.iter().cloned()) =>
        {
            (input, picks.iter().map(error).reduce(f64::max))
        }
        _ => (input, Some(f64::INFINITY)),
    }
}

/// The judge's function against the baseline, which is quick enough for 18 dice but breaks ties
/// its own way. So the wins are compared, and the large search, asked for two picks, must agree.
fn half(rng: &mut Rng, pairs: std::ops::RangeInclusive<usize>) -> Measured {
    let count = 2 * rng.usize(pairs);
    let faces = NARROW_BAGS[rng.usize(..7)](rng, count);
    let draft = Draft::half(dice(&oracle::unweighted(&faces))).expect("an even number of dice");
    let first = |top| {
        draft
            .clone()
            .with_top(top)?
            .best_picks()?
            .proven()
            .map(|picks| picks[0].clone())
    };
    let is_right = first(1).is_ok_and(|best| {
        let positions = best.dice.iter().map(|index| index + 1).collect();
        best.counts.wins == dice_histograms(&faces).wins.into()
            && pick_dice(&faces) == Ok(positions)
            && first(2) == Ok(best)
    });
    (
        format!("{faces:?}"),
        Some(if is_right { 0.0 } else { f64::INFINITY }),
    )
}
