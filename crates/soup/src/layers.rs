//! The races that are still on after each turn, for any menu.
//!
//! A turn's states are held in strips: stretches of evenly spaced states. A serving moves a whole
//! strip, so a turn is a few scaled sums of slices, and few long steps leave most states out.

use std::ops::Range;

use itertools::Itertools;
use oddsmith_core::{
    Cost, Error,
    number::{Field, Semiring, vectorized},
    walk::{gcd, multisets},
};
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::{
    board::Board,
    line::total_of,
    race::{A_FIRST, B_FIRST, TIE},
};

/// A gap of so many states costs less to fill with zeros than a strip of its own does.
const SMALL_GAP: u64 = 8;
/// From so many states on, a turn is worth sharing among threads.
const MANY_STATES: usize = 1 << 16;

pub(crate) struct Layers<'a, N> {
    board: &'a Board,
    chances: Vec<N>,
    /// From one state of a strip to the next, A's loss falls by the first and B's rises by the second.
    spacing: [u64; 2],
    strips: Vec<Strip<Vec<N>>>,
}

struct Strip<T> {
    /// The pots' losses in the first state.
    loss: [u64; 2],
    states: T,
}

/// What a serving brings from a strip: some of its states, and the serving's chance.
type Piece<'a, N> = Strip<(&'a [N], &'a N)>;

/// Servings with one total keep a turn's states on one line, which then is the only strip.
fn spacing(board: &Board) -> [u64; 2] {
    let first = &board.servings[0];
    let apart = |[a, b]: [u64; 2], serving: &crate::Serving| {
        [gcd(a, serving.a - first.a), gcd(b, first.b - serving.b)]
    };
    if total_of(&board.servings).is_some() {
        board.servings.iter().fold([0, 0], apart)
    } else {
        [0, 1]
    }
}

impl<'a, N: Semiring> Layers<'a, N> {
    pub(crate) fn new<F: Field<Number = N>>(field: F, board: &'a Board) -> Result<Self, Error> {
        let chances = board
            .servings
            .iter()
            .map(|serving| field.ratio(&serving.weight, &board.weight))
            .try_collect()?;
        let strips = vec![Strip {
            loss: [0, 0],
            states: vec![field.count(1)],
        }];
        Ok(Self {
            board,
            chances,
            spacing: spacing(board),
            strips,
        })
    }

    /// Pours a serving. Returns the chances of the three outcomes on this turn, and of going on.
    pub(crate) fn turn(&mut self) -> [N; 4] {
        let mut columns = [(); 4].map(|()| N::zero());
        let mut pieces = Vec::with_capacity(self.strips.len() * self.chances.len());
        for (serving, chance) in self.board.servings.iter().zip(&self.chances) {
            for strip in &self.strips {
                let loss = [
                    u128::from(strip.loss[0]) + u128::from(serving.a),
                    u128::from(strip.loss[1]) + u128::from(serving.b),
                ];
                let (a_holds, b_empty) = self.boundaries(loss, strip.states.len());
                let (low, high) = (a_holds.min(b_empty), a_holds.max(b_empty));
                for (outcome, states) in [
                    (A_FIRST, 0..low),
                    (TIE, low..a_holds),
                    (B_FIRST, high..strip.states.len()),
                ] {
                    columns[outcome].add_product(&N::total(&strip.states[states]), chance);
                }
                if a_holds < b_empty {
                    let [fall, rise] = self
                        .spacing
                        .map(|spacing| u128::from(spacing) * a_holds as u128);
                    let loss = [(loss[0] - fall) as u64, (loss[1] + rise) as u64];
                    pieces.push(Strip {
                        loss,
                        states: (&strip.states[a_holds..b_empty], chance),
                    });
                }
            }
        }
        let groups = self.sort_into_strips(&mut pieces);
        let join =
            |(group, length): &(Range<usize>, usize)| self.join(&pieces[group.clone()], *length);
        let (strips, sums): (_, Vec<N>) =
            if groups.iter().map(|(_, length)| length).sum::<usize>() < MANY_STATES {
                groups.iter().map(join).unzip()
            } else {
                groups.par_iter().map(join).unzip()
            };
        self.strips = strips;
        columns[3] = N::total(&sums);
        columns
    }

    /// In a strip that starts at `loss`, the first state in which A holds something, and the first
    /// in which B is empty.
    fn boundaries(&self, loss: [u128; 2], length: usize) -> (usize, usize) {
        let [a, b] = self.board.amounts.map(u128::from);
        let states = |distance: u128, spacing: u64| match (distance, spacing) {
            (0, _) => 0,
            _ if distance >= u128::from(spacing) * length as u128 => length,
            _ => distance.div_ceil(spacing.into()) as usize,
        };
        (
            states((loss[0] + 1).saturating_sub(a), self.spacing[0]),
            states(b.saturating_sub(loss[1]), self.spacing[1]),
        )
    }

    /// Orders the pieces, and returns the pieces and the length of each new strip.
    fn sort_into_strips(&self, pieces: &mut [Piece<N>]) -> Vec<(Range<usize>, usize)> {
        let line = |piece: &Piece<N>| {
            if self.spacing[0] == 0 {
                piece.loss[0]
            } else {
                0
            }
        };
        pieces.sort_by_key(|piece| (line(piece), piece.loss[1]));
        let mut groups: Vec<(Range<usize>, usize)> = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            if let Some((group, length)) = groups.last_mut()
                && line(&pieces[group.start]) == line(piece)
                && let offset = self.offset(&pieces[group.start], piece)
                && offset <= *length as u64 + SMALL_GAP
            {
                (group.end, *length) = (
                    index + 1,
                    (offset as usize + piece.states.0.len()).max(*length),
                );
            } else {
                groups.push((index..index + 1, piece.states.0.len()));
            }
        }
        groups
    }

    fn offset(&self, first: &Piece<N>, piece: &Piece<N>) -> u64 {
        (piece.loss[1] - first.loss[1]) / self.spacing[1]
    }

    /// The strip that some pieces make, and the sum of its chances.
    fn join(&self, pieces: &[Piece<N>], length: usize) -> (Strip<Vec<N>>, N) {
        vectorized(
            #[inline(always)]
            || {
                let mut states = vec![N::zero(); length];
                let span = |piece: &Piece<N>| {
                    let start = self.offset(&pieces[0], piece) as usize;
                    start..start + piece.states.0.len()
                };
                // Most of a strip lies under all its pieces, and is made in one pass.
                let start = span(&pieces[pieces.len() - 1]).start;
                let end = pieces
                    .iter()
                    .map(|piece| span(piece).end)
                    .fold(length, usize::min)
                    .max(start);
                let mut parts = SmallVec::<[_; 8]>::new();
                for piece in pieces {
                    let (span, (terms, chance)) = (span(piece), piece.states);
                    let (before, rest) = terms.split_at(terms.len().min(start - span.start));
                    let (middle, after) = rest.split_at(end - start);
                    N::add_scaled(&mut states[span.start..], before, chance);
                    N::add_scaled(&mut states[end..], after, chance);
                    parts.push((middle, chance));
                }
                let mut sum = N::combine(&mut states[start..end], &parts);
                sum += &N::total(&states[..start]);
                sum += &N::total(&states[end..]);
                (
                    Strip {
                        loss: pieces[0].loss,
                        states,
                    },
                    sum,
                )
            },
        )
    }
}

/// The operations and numbers of so many turns.
pub(crate) fn cost(board: &Board, turns: f64) -> Cost {
    let [a, b] = board.amounts.map(|amount| amount as f64);
    let servings = board.servings.len() as f64;
    let extent = |steps: itertools::MinMaxResult<u64>, amount: f64| {
        steps.into_option().map_or(1.0, |(least, most)| {
            (turns * (most - least) as f64 + 1.0).min(amount)
        })
    };
    let rows = extent(board.servings.iter().map(|serving| serving.a).minmax(), a);
    let columns = extent(board.servings.iter().map(|serving| serving.b).minmax(), b);
    let reached = multisets(turns, board.servings.len() as u64);
    let (states, strips) = match spacing(board) {
        [0, _] => (rows * columns, rows),
        [fall, rise] => ((rows / fall as f64).min(columns / rise as f64) + 1.0, 1.0),
    };
    // The states are few at first, and few again once most races have ended.
    let operations = (0.3 * states + 30.0 * strips).min(40.0 * reached) * turns * (servings + 1.0);
    Cost {
        operations,
        numbers: (2.0 * states + 3.0 * strips * servings).min(reached * (8.0 + 3.0 * servings)),
        ..Cost::default()
    }
}
