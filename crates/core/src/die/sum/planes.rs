//! The sum of many small dice, in vector instructions.
//!
//! The weights are cut into digits of 40 bits, and each digit's place has a plane of its own: one word
//! for each total. Adding a die is linear, so it acts on each plane alone as a few shifted sums. The
//! spare 24 bits of a word put off the carries for several dice.

use dashu_int::{UBig, ops::BitTest};

use super::Shape;
use crate::{Die, number::vectorized};

const DIGIT_BITS: usize = 40;
const DIGIT_BYTES: usize = DIGIT_BITS / 8;
/// The most that the words may be multiplied by between carries, with room for the carry itself.
const MOST_GROWTH: u64 = 1 << 23;

pub(super) fn work(terms: &[(&Die, u64)], shape: Shape) -> f64 {
    if terms
        .iter()
        .any(|(die, _)| die.total_weight.bit_len() > MOST_GROWTH.ilog2() as usize)
    {
        return f64::INFINITY;
    }
    let faces: f64 = terms
        .iter()
        .map(|(die, count)| (die.face_count() as f64 + 2.0) * *count as f64)
        .sum();
    shape.length * (shape.bits / DIGIT_BITS as f64 + 2.0) * (faces / 15.0 + 10.0)
}

pub(super) fn weights(mut dice: Vec<&Die>, shape: Shape) -> Vec<UBig> {
    // Narrow dice first keep the planes short for longer.
    dice.sort_by_key(|die| die.highest().abs_diff(die.lowest()));
    let small = |weight: &UBig| u64::try_from(weight).unwrap_or(u64::MAX);
    let (mut planes, mut spare) = (vec![vec![1]], Vec::new());
    let mut dice = &dice[..];
    while !dice.is_empty() {
        let mut growth = 1;
        let fits = dice.iter().take_while(|die| {
            growth *= small(&die.total_weight);
            growth <= MOST_GROWTH
        });
        let group: Vec<Vec<_>> = fits
            .map(|die| {
                die.coefficients(shape.stride)
                    .map(|(shift, weight)| (shift, small(weight)))
                    .collect()
            })
            .collect();
        dice = &dice[group.len()..];
        vectorized(
            #[inline(always)]
            || {
                // A whole group for each plane in turn, while the plane is in the cache.
                for plane in &mut planes {
                    for faces in &group {
                        add_die(plane, faces, &mut spare);
                        std::mem::swap(plane, &mut spare);
                    }
                }
                carry(&mut planes);
            },
        );
    }
    let mut bytes = Vec::new();
    let weight = |total: usize| {
        bytes.clear();
        planes
            .iter()
            .for_each(|plane| bytes.extend_from_slice(&plane[total].to_le_bytes()[..DIGIT_BYTES]));
        UBig::from_le_bytes(&bytes)
    };
    (0..planes[0].len()).map(weight).collect()
}

#[inline(always)]
fn add_die(plane: &[u64], faces: &[(usize, u64)], sums: &mut Vec<u64>) {
    /// So many words of the plane and of the sums stay in the first cache.
    const BLOCK: usize = 1024;
    sums.clear();
    let degree = faces[faces.len() - 1].0;
    for (block, words) in plane.chunks(BLOCK).enumerate() {
        sums.resize(block * BLOCK + words.len() + degree, 0);
        for &(shift, weight) in faces {
            let pairs = sums[block * BLOCK + shift..].iter_mut().zip(words);
            if weight == 1 {
                pairs.for_each(|(sum, word)| *sum += word);
            } else {
                pairs.for_each(|(sum, word)| *sum += word * weight);
            }
        }
    }
}

#[inline(always)]
fn carry(planes: &mut Vec<Vec<u64>>) {
    let mut carries = vec![0; planes[0].len()];
    for plane in planes.iter_mut() {
        for (word, carry) in plane.iter_mut().zip(&mut carries) {
            let sum = *word + *carry;
            (*word, *carry) = (sum & ((1 << DIGIT_BITS) - 1), sum >> DIGIT_BITS);
        }
    }
    if carries.iter().any(|&carry| carry > 0) {
        planes.push(carries);
    }
}
