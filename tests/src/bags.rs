//! Seeded sets of dice, each die a list of equally likely faces.

use fastrand::Rng;
use itertools::Itertools;

/// Makes so many dice of one kind.
pub type Bag = fn(&mut Rng, usize) -> Vec<Vec<i64>>;

fn each(rng: &mut Rng, count: usize, die: impl Fn(&mut Rng) -> Vec<i64>) -> Vec<Vec<i64>> {
    (0..count).map(|_| die(rng)).collect()
}

fn six(rng: &mut Rng, lowest: i64, highest: i64) -> Vec<i64> {
    (0..6).map(|_| rng.i64(lowest..=highest)).collect()
}

/// Six faces in 1..100, as the judge has them.
pub fn random(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    each(rng, count, |rng| six(rng, 1, 100))
}

/// Six faces in 1..100 that sum to 303.
pub fn equal_sums(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    each(rng, count, |rng| {
        loop {
            let faces = six(rng, 1, 100);
            if faces.iter().sum::<i64>() == 303 {
                break faces;
            }
        }
    })
}

/// One to six faces that lie close together, some of them negative.
pub fn small_faces(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let (lowest, width) = (rng.i64(-3..=1), rng.i64(1..=5));
    let lengths = if rng.bool() { 6..=6 } else { 1..=6 };
    each(rng, count, |rng| {
        six(rng, lowest, lowest + width)[..rng.usize(lengths.clone())].to_vec()
    })
}

/// d4 to d20, with repeats.
pub fn ordinary(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    each(rng, count, |rng| {
        (1..=[4, 6, 8, 10, 12, 20][rng.usize(..6)]).collect()
    })
}

/// Dice that are symmetric about one of a few means.
pub fn symmetric(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let means = rng.i64(1..5);
    each(rng, count, |rng| {
        let ends = 60 + rng.i64(0..means);
        six(rng, 1, 30)[..3]
            .iter()
            .flat_map(|&face| [face, ends - face])
            .collect()
    })
}

/// Multiples of one step, of which a few are off by one.
pub fn nearly_periodic(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let (step, rarity) = (rng.i64(2..=16), rng.u8(2..30));
    each(rng, count, |rng| {
        six(rng, 0, 6)
            .iter()
            .map(|face| face * step + i64::from(rng.u8(..rarity) == 0))
            .collect()
    })
}

/// Narrow dice with means far apart, so that a good pick seldom loses.
pub fn lopsided(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let width = rng.i64(25..=70);
    each(rng, count, |rng| {
        let lowest = rng.i64(1..=100 - width);
        six(rng, lowest, lowest + width)
    })
}

/// A huge die, or now and then two, among tiny ones.
pub fn one_huge(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let mut dice = each(rng, count, |rng| six(rng, 1, 10));
    let highest = [100, 1000, 10_000][rng.usize(..3)];
    for _ in 0..1 + usize::from(rng.u8(..4) == 0) {
        let lowest = if rng.bool() { 1 } else { -highest };
        dice[rng.usize(..count)] = six(rng, lowest, highest);
    }
    dice
}

/// Six faces up to 10^9.
pub fn wide(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    each(rng, count, |rng| six(rng, 1, 1_000_000_000))
}

/// Two to four faces up to 10^4..10^15, some in clusters that rounding cannot tell apart.
pub fn wide_and_few(rng: &mut Rng, count: usize) -> Vec<Vec<i64>> {
    let (highest, is_clustered) = (10i64.pow(rng.u32(4..=15)), rng.bool());
    let face = |rng: &mut Rng| {
        if is_clustered {
            rng.i64(0..4) * (highest / 4) + rng.i64(0..9)
        } else {
            rng.i64(1..=highest)
        }
    };
    each(rng, count, |rng| {
        (0..rng.usize(2..=4)).map(|_| face(rng)).collect_vec()
    })
}
