//! What one chart holds, and the charts of a single answer.

use std::ops::Range;

use itertools::Itertools;

use crate::{
    Answer, Name,
    distribution::Distribution,
    print::digits,
    sheet::{Entry, Sheet},
};

/// The most places along a plot's horizontal axis. A longer run is thinned evenly.
pub const MAX_POINTS: usize = 1000;
/// The most names along an axis that get a group of bars each.
pub(super) const MOST_GROUPS: usize = 12;
/// The ends of a distribution are cut where its bars are lower than this share of the tallest.
const LEAST_VISIBLE: f64 = 1e-3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chart {
    pub(super) title: String,
    pub(super) x_label: String,
    /// What is measured, unless it is a chance.
    pub(super) quantity: Option<String>,
    pub(super) marks: Marks,
    pub(super) layers: Vec<Layer>,
    /// The names that stand at 0, 1, 2 and so on, if the places are no numbers.
    pub(super) names: Vec<String>,
    /// A chance that has no place on the axis, such as that of a bust.
    pub(super) beside: Option<(String, f64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Marks {
    #[default]
    Lines,
    /// Bars, one layer on top of the other. All layers have the same places.
    Stacks,
    /// Bars side by side.
    Groups,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layer {
    pub(super) name: String,
    /// Places and heights.
    pub(super) points: Vec<(i128, f64)>,
}

impl Chart {
    pub(super) fn stacks(distribution: &Distribution<'_>, answer: &Answer) -> Self {
        let layout = &distribution.sheet.layout;
        let mut values = answer.values.named(0);
        let beside = values.find(|(name, _)| name.key.is_some() && name.key == layout.beside);
        let beside = beside.and_then(|(name, entry)| Some((label(name), entry.chance()?.to_f64())));
        Self {
            title: label(&layout.name),
            x_label: label(&layout.columns[0]),
            marks: Marks::Stacks,
            layers: layers(distribution),
            beside: beside.filter(|&(_, chance)| chance > 0.0),
            ..Self::default()
        }
    }

    /// A group of bars for each of a table's first rows, named by its first entry.
    pub(super) fn groups(table: &Sheet) -> Option<Self> {
        let rows = 0..table.row_count().min(MOST_GROUPS);
        let at = |row, column| Some(table.labelled(row).nth(column)?.1);
        let layer = |(column, (name, _)): (usize, (&str, _))| {
            let point = |row| Some((row as i128, at(row, column)?.chance()?.to_f64()));
            let points = rows.clone().filter_map(point).collect_vec();
            let name = name.to_owned();
            (!points.is_empty()).then_some(Layer { name, points })
        };
        let layers = table
            .labelled(0)
            .enumerate()
            .filter_map(layer)
            .collect_vec();
        let name = |row| match at(row, 0) {
            Some(Entry::Fact(fact)) => digits::words(fact),
            _ => String::new(),
        };
        let (x_label, _) = table.labelled(0).next().filter(|_| !layers.is_empty())?;
        Some(Self {
            title: label(&table.layout.name),
            x_label: x_label.to_owned(),
            marks: Marks::Groups,
            layers,
            names: rows.clone().map(name).collect(),
            ..Self::default()
        })
    }

    /// A bar for each chance among the values.
    pub(super) fn chances(answer: &Answer) -> Option<Self> {
        let (names, heights): (Vec<_>, Vec<_>) = (answer.values.labelled(0))
            .filter_map(|(name, entry)| Some((name.to_owned(), entry.chance()?.to_f64())))
            .unzip();
        let layer = Layer {
            name: String::new(),
            points: (0..).zip(heights).collect(),
        };
        (!names.is_empty()).then(|| Self {
            title: "Chances".to_owned(),
            x_label: "Outcome".to_owned(),
            marks: Marks::Groups,
            layers: vec![layer],
            names,
            ..Self::default()
        })
    }
}

pub(super) fn label(name: &Name) -> String {
    name.label.as_deref().unwrap_or_default().to_owned()
}

/// A layer for each column of a distribution that is drawn.
pub(super) fn layers(distribution: &Distribution<'_>) -> Vec<Layer> {
    let Distribution {
        sheet,
        places,
        shares,
        ..
    } = distribution;
    let shown = visible_rows(shares);
    // Where rows outnumber the places, the tallest stands for its neighbours.
    let (first, last) = (places[shown.start], places[shown.end - 1]);
    let width = (last - first) / MAX_POINTS as i128 + 1;
    let neighbours = shown.chunk_by(|&row| (places[row] - first) / width);
    let tallest =
        |(_, rows)| Iterator::max_by(rows, |&a: &usize, &b| shares[a].total_cmp(&shares[b]));
    let rows = neighbours.into_iter().filter_map(tallest).collect_vec();
    let layer = |column: usize| {
        let point = |&row: &usize| Some((places[row], sheet.row(row)[column].real()?.to_f64()));
        Layer {
            name: label(&sheet.layout.columns[column]),
            points: rows.iter().filter_map(point).collect(),
        }
    };
    let is_labelled = |&column: &usize| sheet.layout.columns[column].label.is_some();
    distribution
        .drawn()
        .filter(is_labelled)
        .map(layer)
        .collect()
}

fn visible_rows(shares: &[f64]) -> Range<usize> {
    let least = LEAST_VISIBLE * shares.iter().copied().fold(0.0, f64::max);
    let first = shares.iter().position(|&share| share >= least);
    let last = shares.iter().rposition(|&share| share >= least);
    first.unwrap_or(0)..last.unwrap_or(0) + 1
}
