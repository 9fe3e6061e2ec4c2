//! The tests of the crate, in one binary so that they link once.

mod families;
mod limits;
mod methods;
mod oracle;
#[cfg(feature = "serde")]
mod serialize;
mod sides;

use oddsmith_dice::{Die, Draft, UBig, pick_dice};
use oddsmith_tests::survey::assert_promises;

use crate::families::{FAMILIES, row};

const STATEMENT: [[i64; 6]; 4] = [
    [1, 2, 3, 4, 5, 6],
    [3, 3, 3, 3, 4, 4],
    [1, 3, 3, 4, 4, 4],
    [1, 1, 4, 4, 5, 5],
];

fn dice(faces: &[impl AsRef<[i64]>]) -> Vec<Die> {
    faces
        .iter()
        .map(|faces| Die::from_faces(faces.as_ref().iter().copied()).unwrap())
        .collect()
}

fn best(faces: &[Vec<i64>], take: usize, top: usize) -> Vec<oracle::Row> {
    let draft = Draft::new(dice(faces), take)
        .unwrap()
        .with_top(top)
        .unwrap();
    draft
        .best_picks()
        .unwrap()
        .proven()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

/// Kakao's 2024 winter internship test, Programmers problem 258709.
#[test]
fn the_statements_examples() {
    assert_eq!(pick_dice(&STATEMENT), Ok(vec![1, 4]));
    assert_eq!(
        pick_dice(&[[1, 2, 3, 4, 5, 6], [2, 2, 4, 4, 6, 6]]),
        Ok(vec![2])
    );
    let third = [
        [40, 41, 42, 43, 44, 45],
        [43, 43, 42, 42, 41, 41],
        [1, 1, 80, 80, 80, 80],
        [70, 70, 1, 1, 70, 70],
    ];
    assert_eq!(pick_dice(&third), Ok(vec![1, 3]));
    let table = best(&STATEMENT.map(Vec::from), 2, 3);
    let expected = [
        ([0, 3], [616u16, 184, 496]),
        ([0, 1], [596, 196, 504]),
        ([0, 2], [560, 176, 560]),
    ];
    assert_eq!(
        table,
        expected.map(|(dice, counts)| (dice.to_vec(), counts.map(UBig::from)))
    );
}

#[test]
fn rankings_are_those_of_exhaustive_search() {
    assert_promises(&FAMILIES, 150);
}

#[test]
#[ignore = "the long run of `cargo xtask accuracy`"]
fn survey() {
    oddsmith_tests::survey::print_table("dice", &FAMILIES);
}
