//! The dense row kernel: two losses that grow by steps which lie on one falling line.
//!
//! After t such turns the losses lie on one line too, evenly spaced. So their chances are one row
//! of numbers, and a turn is a few scaled sums of that row, in vector instructions.

use std::{fmt, mem::replace};

use dashu_int::UBig;

use super::{
    flow::{Flow, shares},
    graph::Graph,
    meter::{Meter, bytes, step_work},
};
use crate::{
    Error,
    number::{Field, Semiring},
    walk::gcd,
};

/// The start of a game in which each turn adds one of some steps to two losses, as a round of Risk
/// does while both sides roll all their dice. It is solved some fifty times as fast as other states.
pub struct Opening<'a, S> {
    pub(super) line: Line,
    pub(super) state: Box<dyn Fn([u64; 2]) -> S + 'a>,
}

/// An opening without its states: the steps, as places on their line.
#[derive(Clone)]
pub(super) struct Line {
    room: [u64; 2],
    /// The step that adds least to the first loss, and most to the second.
    corner: [u64; 2],
    /// From one place of a row to the next, the first loss rises and the second falls by so much.
    spacing: [u64; 2],
    /// How many places each step is from the corner, ascending.
    shifts: Vec<usize>,
    weights: Vec<UBig>,
}

impl<'a, S> Opening<'a, S> {
    /// The opening that lasts while each loss is below its `room`, and then goes on from the
    /// `state` for those losses. It stands in for the chain's moves, and must agree with them.
    ///
    /// `None` if there is no room, or unless the steps are close together on a falling line.
    pub fn new(
        room: [u64; 2],
        steps: impl IntoIterator<Item = ([u64; 2], UBig)>,
        state: impl Fn([u64; 2]) -> S + 'a,
    ) -> Option<Self> {
        let steps = steps.into_iter().filter(|(_, weight)| !weight.is_zero());
        let line = Line::new(room, steps.collect())?;
        Some(Self {
            line,
            state: Box::new(state),
        })
    }
}

impl<S> fmt::Debug for Opening<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opening")
            .field("room", &self.line.room)
            .finish_non_exhaustive()
    }
}

impl Line {
    /// Steps that are further apart than this, on average, leave a row mostly empty.
    const WIDEST_GAP: u64 = 64;

    fn new(room: [u64; 2], mut steps: Vec<([u64; 2], UBig)>) -> Option<Self> {
        steps.sort_unstable_by_key(|(step, _)| *step);
        let corner = steps.first()?.0;
        let apart = |([a, b], _): &([u64; 2], _)| Some([a - corner[0], corner[1].checked_sub(*b)?]);
        let apart: Vec<[u64; 2]> = steps.iter().map(apart).collect::<Option<_>>()?;
        let spacing = [0, 1].map(|side| apart.iter().map(|apart| apart[side]).fold(0, gcd));
        let shift = |[a, b]: &[u64; 2]| {
            let shift = a.checked_div(spacing[0])?;
            let fits = shift == b.checked_div(spacing[1])?
                && shift < Self::WIDEST_GAP * steps.len() as u64;
            fits.then_some(shift as usize)
        };
        let shifts = apart.iter().map(shift).collect::<Option<_>>()?;
        // Below 2^62, no loss overflows.
        let mut sizes = steps.iter().flat_map(|(step, _)| step).chain(&room);
        (!room.contains(&0) && sizes.all(|&size| size < 1 << 62)).then(|| Self {
            room,
            corner,
            spacing,
            shifts,
            weights: steps.into_iter().map(|(_, weight)| weight).collect(),
        })
    }

    /// About how many places all the rows have together, and how many the longest has.
    fn places(&self) -> (f64, f64) {
        let [room, corner, spacing] =
            [self.room, self.corner, self.spacing].map(|pair| pair.map(|x| x as f64));
        let reach = self.shifts[self.shifts.len() - 1] as f64;
        // Each place takes up this area of the plane of losses.
        let cell = corner[0] * spacing[1] + corner[1] * spacing[0];
        let turns = ((room[0] * spacing[1] + room[1] * spacing[0]) / cell)
            .min(room[0] / corner[0])
            .min(room[1] / (corner[1] - reach * spacing[1]));
        let longest = (room[0] / spacing[0])
            .min(room[1] / spacing[1])
            .min(turns * reach)
            + 1.0;
        (
            (room[0] * room[1] / cell).min(turns * longest / 2.0) + 30.0 * turns,
            longest,
        )
    }
}

/// The chances of the losses after some turns, while the opening lasts.
struct Strip<N> {
    line: Line,
    /// Each step's chance, with how far its shift falls short of the longest.
    taps: Vec<(usize, N)>,
    /// The losses at the first place.
    losses: [u64; 2],
    row: Vec<N>,
    spare: Vec<N>,
}

impl<N: Semiring> Strip<N> {
    fn new(line: Line, field: impl Field<Number = N>, meter: &Meter) -> Result<Self, Error> {
        let ((places, longest), one) = (line.places(), field.count(1));
        meter.foresee(
            places * Self::place_work(&line, &one),
            2.0 * longest * bytes(&one),
        )?;
        let reach = line.shifts[line.shifts.len() - 1];
        let offsets = line.shifts.iter().map(|shift| reach - shift);
        Ok(Self {
            taps: offsets.zip(shares(field, &line.weights)?).collect(),
            line,
            losses: [0, 0],
            row: vec![one],
            spare: Vec::new(),
        })
    }

    fn place_work(line: &Line, number: &N) -> f64 {
        let gain = if number.words().is_some() { 1.0 } else { 3.0 };
        line.shifts.len() as f64 * step_work(number) / gain
    }

    /// Plays a turn. Tells `leave` of each way out of the opening, and returns the chance of none.
    fn turn(
        &mut self,
        mut leave: impl FnMut([u64; 2], N) -> Result<(), Error>,
    ) -> Result<N, Error> {
        let Line {
            room,
            corner,
            spacing,
            shifts,
            ..
        } = &self.line;
        if self.row.is_empty() {
            return Ok(N::zero());
        }
        let (length, reach) = (self.row.len(), shifts[shifts.len() - 1]);
        let first = [self.losses[0] + corner[0], self.losses[1] + corner[1]];
        let losses = |place: usize| {
            [
                first[0] + place as u64 * spacing[0],
                first[1] - place as u64 * spacing[1],
            ]
        };
        let places = |distance: u64, spacing| {
            distance.div_ceil(spacing).min((length + reach) as u64) as usize
        };
        let start = places((first[1] + 1).saturating_sub(room[1]), spacing[1]);
        let end = places(room[0].saturating_sub(first[0]), spacing[0]).max(start);

        let gather = |place: usize| {
            let mut sum = N::zero();
            for (offset, chance) in &self.taps {
                let from = (place + offset).checked_sub(reach);
                if let Some(from) = from.and_then(|from| self.row.get(from)) {
                    sum.add_product(from, chance);
                }
            }
            sum
        };
        for place in (0..start).chain(end..length + reach) {
            let chance = gather(place);
            if !chance.is_zero() {
                leave(losses(place), chance)?;
            }
        }
        // Every step leads to the places in the middle, which are nearly all, so one pass makes them.
        let middle = reach.clamp(start, end);
        let middle = middle..length.clamp(middle, end);
        let mut next = std::mem::take(&mut self.spare);
        next.resize(end - start, N::zero());
        let mut total = N::zero();
        if !middle.is_empty() {
            let sums = &mut next[middle.start - start..middle.end - start];
            total = N::convolve(
                sums,
                &self.row[middle.start - reach..middle.end],
                &self.taps,
            );
        }
        for place in (start..middle.start).chain(middle.end..end) {
            next[place - start] = gather(place);
            total += &next[place - start];
        }
        if start < end {
            self.losses = losses(start);
        }
        self.spare = replace(&mut self.row, next);
        Ok(total)
    }
}

/// Brings a game's chance into its states: at once, or turn by turn as it leaves the opening.
pub(super) struct Start<N> {
    strip: Option<Strip<N>>,
    /// The chance that the opening goes on.
    pub(super) going_on: N,
}

impl<N: Semiring> Start<N> {
    pub(super) fn new<F: Field<Number = N>>(
        graph: &mut Graph,
        flow: &mut Flow<F>,
        meter: &Meter,
    ) -> Result<Self, Error> {
        let (mut strip, mut going_on) = (None, flow.field.count(1));
        match graph.states.opening() {
            Some(line) => strip = Some(Strip::new(line, flow.field, meter)?),
            None => flow.enter(graph, [0, 0], &replace(&mut going_on, N::zero()))?,
        }
        Ok(Self { strip, going_on })
    }

    /// Plays a turn of the opening.
    pub(super) fn turn<F: Field<Number = N>>(
        &mut self,
        graph: &mut Graph,
        flow: &mut Flow<F>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if let Some(strip) = &mut self.strip {
            self.going_on = strip.turn(|losses, chance| flow.enter(graph, losses, &chance))?;
            let (length, number) = (strip.row.len() as f64, &self.going_on);
            let work = (length + 30.0) * Strip::place_work(&strip.line, number);
            meter.spend(work, || {
                graph.bytes() + flow.bytes(number) + 4.0 * length * bytes(number)
            })?;
        }
        Ok(())
    }
}
