//! Reads a table as a distribution: its median, and its rows folded to a readable number.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use oddsmith_core::{Probability, Real};

use crate::{
    Cell, Fact,
    sheet::{Entry, Sheet},
};

/// A longer distribution is folded to about this many rows, in the formats for reading.
pub const READABLE_ROWS: usize = 100;
/// A tail with a smaller share of the whole is folded into one row.
const FAR_TAIL: f64 = 1e-4;
/// Chances are right to this, relatively.
const ACCURACY: f64 = 1e-9;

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
        let rows = 0..sheet.row_count();
        let stacked = 1..sheet.layout.stacked + 1;
        let total = sum(sheet, rows.clone(), stacked.clone());
        if total.is_zero() {
            return None;
        }
        let share = |row| (sum(sheet, row..row + 1, stacked.clone()) / total).to_f64();
        let places = rows.clone().map(|row| sheet.row(row)[0].whole());
        Some(Self {
            sheet,
            places: places.collect::<Option<_>>()?,
            shares: rows.map(share).collect(),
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

    /// What a column holds for a span of places together. A sum of several rows is floating only.
    pub(crate) fn entry(&self, span: &RangeInclusive<i128>, column: usize) -> Entry {
        let start = self.places.partition_point(|place| place < span.start());
        let end = self.places.partition_point(|place| place <= span.end());
        let at = |row: Option<usize>| {
            let entry = row.and_then(|row| self.sheet.row(row).get(column));
            entry.cloned().unwrap_or_else(|| Fact::from("").into())
        };
        match self.sheet.layout.columns[column].key {
            Some("at_least") => at(Some(start)),
            _ if column > self.sheet.layout.stacked => at(end.checked_sub(1)),
            _ if end - start <= 1 => at((start < end).then_some(start)),
            _ => {
                let sum = |rows| sum(self.sheet, rows, column..column + 1);
                let inside = sum(start..end);
                // Near 1 a difference keeps no digit, but then the other rows are all the rest.
                let outside = match 1.0 - inside.to_f64() {
                    rest if rest > ACCURACY => rest.into(),
                    _ => sum(0..start) + sum(end..self.places.len()),
                };
                let chance = Probability::from_odds(inside, outside);
                chance.map_or(Cell::Value(inside), Cell::Chance).into()
            }
        }
    }
}

fn sum(sheet: &Sheet, rows: Range<usize>, columns: Range<usize>) -> Real {
    let entries = rows.flat_map(|row| sheet.row(row).get(columns.clone()).unwrap_or_default());
    entries
        .filter_map(Entry::real)
        .fold(Real::ZERO, |sum, chance| sum + chance)
}

/// The places that each row of a table of these distributions stands for.
///
/// If there are too many, each far tail becomes one row, and the rest are grouped by the least
/// round width that will do: 1..20, 21..40 and so on.
pub(crate) fn spans(
    distributions: &[Distribution<'_>],
    is_folded: bool,
) -> Vec<RangeInclusive<i128>> {
    let places = distributions.iter().map(|each| each.places.iter().copied());
    let places = places.kmerge().dedup().collect_vec();
    if !is_folded || places.len() <= READABLE_ROWS + 2 {
        return places.iter().map(|&place| place..=place).collect();
    }
    let quantiles = |share| distributions.iter().map(move |each| each.quantile(share));
    let low = quantiles(FAR_TAIL).min().unwrap_or_default();
    let high = quantiles(1.0 - FAR_TAIL).max().unwrap_or_default();
    let groups = |width: i128| {
        let group = move |place: i128| (place - 1).div_euclid(width);
        let (first, last) = (group(low) - 1, group(high) + 1);
        places.chunk_by(move |&a, &b| group(a).clamp(first, last) == group(b).clamp(first, last))
    };
    let fits = |&width: &i128| groups(width).nth(READABLE_ROWS + 2).is_none();
    groups(round_numbers().find(fits).unwrap_or(i128::MAX))
        .map(|group| group[0]..=group[group.len() - 1])
        .collect()
}

/// 1, 2, 5, 10, 20 and so on.
pub(crate) fn round_numbers() -> impl Iterator<Item = i128> {
    (0..38).flat_map(|power| [1, 2, 5].map(|lead| lead * 10i128.pow(power)))
}
