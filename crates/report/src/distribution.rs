//! Reads a table as a distribution: its median, and its rows folded to a readable number.

use std::ops::Range;

use itertools::Itertools;
use oddsmith_core::{Probability, Real};

use crate::{
    Cell,
    sheet::{Entry, Sheet},
};

/// A longer distribution is folded to about this many rows, in the formats for reading.
pub const READABLE_ROWS: usize = 100;
/// A tail with a smaller share of the whole is folded into one row.
const FAR_TAIL: f64 = 1e-4;
/// Chances are right to this, relatively.
const ACCURACY: f64 = 1e-9;

/// The first and the last place that a row for reading stands for.
pub(crate) type Span = (i128, i128);

pub(crate) struct Distribution<'a> {
    pub(crate) sheet: &'a Sheet,
    /// The first column.
    pub(crate) places: Vec<i128>,
    /// Each row's share of all the rows.
    pub(crate) shares: Vec<f64>,
    total: Real,
}

impl<'a> Distribution<'a> {
    pub(crate) fn new(sheet: &'a Sheet) -> Option<Self> {
        let (rows, stacked) = (0..sheet.row_count(), 1..sheet.layout.stacked + 1);
        let total = sum(sheet, rows.clone(), stacked.clone());
        if total.is_zero() {
            return None;
        }
        let (mut places, mut shares) = (Vec::new(), Vec::new());
        for row in rows {
            let Cell::Fact(place) = &sheet.row(row)[0].cell else {
                return None;
            };
            places.push(place.whole()?);
            shares.push((sum(sheet, row..row + 1, stacked.clone()) / total).to_f64());
        }
        Some(Self {
            sheet,
            places,
            shares,
            total,
        })
    }

    /// Whether the rows hold all that can happen, and not, say, all but a bust.
    pub(crate) fn is_whole(&self) -> bool {
        self.total.to_f64() > 1.0 - ACCURACY
    }

    /// The least place at or below which this share lies.
    pub(crate) fn quantile(&self, share: f64) -> i128 {
        let mut below = 0.0;
        let row = self.shares.iter().position(|next| {
            below += next;
            below >= share * (1.0 - ACCURACY)
        });
        self.places[row.unwrap_or(self.places.len() - 1)]
    }

    /// The columns that bars and plots show.
    pub(crate) fn drawn(&self) -> Range<usize> {
        match self.sheet.layout.featured {
            Some(column) => column..column + 1,
            None => 1..self.sheet.layout.stacked + 1,
        }
    }

    /// The rows whose places lie in a span.
    pub(crate) fn rows(&self, span: &Span) -> Range<usize> {
        let before = |end| self.places.partition_point(|&place| place < end);
        before(span.0)..before(span.1 + 1)
    }

    /// What a column holds for some rows together. A sum of several rows is floating only.
    pub(crate) fn entry(&self, Range { start, end }: Range<usize>, column: usize) -> Option<Entry> {
        let row = match self.sheet.layout.columns[column].key {
            Some("at_least") => start,
            _ if column > self.sheet.layout.stacked => end.checked_sub(1)?,
            _ if end == start => return None,
            _ if end == start + 1 => start,
            _ => {
                let sum = |rows| sum(self.sheet, rows, column..column + 1);
                let inside = sum(start..end);
                // Near 1 a difference keeps no digit, but then the other rows are all the rest.
                let outside = match 1.0 - inside.to_f64() {
                    rest if rest > ACCURACY => rest.into(),
                    _ => sum(0..start) + sum(end..self.places.len()),
                };
                let chance = Probability::from_odds(inside, outside);
                return Some(chance.map_or(Cell::Value(inside), Cell::Chance).into());
            }
        };
        self.sheet.row(row).get(column).cloned()
    }
}

fn sum(sheet: &Sheet, rows: Range<usize>, columns: Range<usize>) -> Real {
    let mut sum = Real::ZERO;
    for row in rows {
        for entry in sheet.row(row).get(columns.clone()).unwrap_or_default() {
            sum = sum + entry.real().unwrap_or(Real::ZERO);
        }
    }
    sum
}

/// The places that each row of a table of these distributions stands for.
///
/// If there are too many, each far tail becomes one row, and the rest are grouped by the least
/// round width that will do: 1..20, 21..40 and so on.
pub(crate) fn spans(distributions: &[Distribution<'_>], all_rows: bool) -> Vec<Span> {
    let (mut places, mut low, mut high) = (Vec::new(), i128::MAX, i128::MIN);
    for each in distributions {
        places = places.iter().merge(&each.places).copied().collect();
        places.dedup();
        low = low.min(each.quantile(FAR_TAIL));
        high = high.max(each.quantile(1.0 - FAR_TAIL));
    }
    let mut spans = Vec::from_iter(places.iter().map(|&place| (place, place)));
    let mut width = 1;
    while !all_rows && spans.len() > READABLE_ROWS + 2 {
        let group = |place: i128| (place - 1).div_euclid(width);
        let (first, last) = (group(low) - 1, group(high) + 1);
        let row = |place: i128| group(place).clamp(first, last);
        spans.clear();
        for group in places.chunk_by(|&a, &b| row(a) == row(b)) {
            spans.push((group[0], group[group.len() - 1]));
            if spans.len() > READABLE_ROWS + 2 {
                break;
            }
        }
        width = next_round(width);
    }
    spans
}

/// The next of 1, 2, 5, 10, 20 and so on.
pub(crate) fn next_round(number: i128) -> i128 {
    match number / 10i128.pow(number.ilog10()) {
        2 => number / 2 * 5,
        _ => number * 2,
    }
}
