//! What one chart holds, and the charts of a single answer.

use crate::{Answer, Cell, distribution::Distribution, print::digits, sheet::Sheet};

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
    /// Bars, one layer on top of the other. All layers have the same places, and each height takes
    /// in those below it.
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
    pub(super) fn new(title: &str, x_label: &str, marks: Marks) -> Self {
        Self {
            title: title.to_owned(),
            x_label: x_label.to_owned(),
            marks,
            ..Self::default()
        }
    }

    pub(super) fn stacks(distribution: &Distribution<'_>, answer: &Answer) -> Self {
        let layout = &distribution.sheet.layout;
        let mut chart = Self::new(layout.name.text(), layout.columns[0].text(), Marks::Stacks);
        chart.layers = layers(distribution);
        for (name, entry) in answer
            .values
            .layout
            .columns
            .iter()
            .zip(&answer.values.entries)
        {
            if layout.beside.is_some_and(|key| name.key == Some(key))
                && let Some(chance) = entry.chance().filter(|chance| chance.to_f64() > 0.0)
            {
                chart.beside = Some((name.text().to_owned(), chance.to_f64()));
            }
        }
        chart
    }

    /// A group of bars for each of a table's first rows, named by its first entry.
    pub(super) fn groups(table: &Sheet) -> Option<Self> {
        let first = table.labelled(0);
        let mut chart = Self::new(table.layout.name.text(), first.first()?.0, Marks::Groups);
        chart.layers = Vec::from_iter(first.iter().map(|(label, _)| Layer::new(label)));
        for row in 0..table.row_count().min(MOST_GROUPS) {
            let entries = table.labelled(row);
            chart.names.push(match &entries[0].1.cell {
                Cell::Fact(fact) => digits::words(fact),
                _ => String::new(),
            });
            for (layer, (_, entry)) in chart.layers.iter_mut().zip(entries) {
                if let Some(chance) = entry.chance() {
                    layer.points.push((row as i128, chance.to_f64()));
                }
            }
        }
        chart.layers.retain(|layer| !layer.points.is_empty());
        (!chart.layers.is_empty()).then_some(chart)
    }

    /// A bar for each chance among the values.
    pub(super) fn chances(answer: &Answer) -> Option<Self> {
        let (mut chart, mut layer) = (
            Self::new("Chances", "Outcome", Marks::Groups),
            Layer::new(""),
        );
        for (label, entry) in answer.values.labelled(0) {
            if let Some(chance) = entry.chance() {
                layer
                    .points
                    .push((chart.names.len() as i128, chance.to_f64()));
                chart.names.push(label.to_owned());
            }
        }
        chart.layers.push(layer);
        (!chart.names.is_empty()).then_some(chart)
    }
}

impl Layer {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            points: Vec::new(),
        }
    }
}

/// A layer for each column of a distribution that is drawn, each on top of the one before.
pub(super) fn layers(distribution: &Distribution<'_>) -> Vec<Layer> {
    let Distribution {
        sheet,
        places,
        shares,
        ..
    } = distribution;
    let least = LEAST_VISIBLE * shares.iter().copied().fold(0.0, f64::max);
    let first = shares.iter().position(|&share| share >= least).unwrap_or(0);
    let last = shares
        .iter()
        .rposition(|&share| share >= least)
        .unwrap_or(0);
    // Where rows outnumber the places, the tallest stands for its neighbours.
    let width = (places[last] - places[first]) / MAX_POINTS as i128 + 1;
    let place = |row: usize| (places[row] - places[first]) / width;
    let mut rows = Vec::new();
    for row in first..last + 1 {
        match rows.last_mut() {
            Some(tallest) if place(*tallest) == place(row) => {
                if shares[row] >= shares[*tallest] {
                    *tallest = row;
                }
            }
            _ => rows.push(row),
        }
    }
    let mut layers = Vec::new();
    let mut points = Vec::from_iter(rows.iter().map(|&row| (places[row], 0.0)));
    for column in distribution.drawn() {
        if let Some(label) = &sheet.layout.columns[column].label {
            for (point, &row) in points.iter_mut().zip(&rows) {
                point.1 += sheet.row(row)[column].real().map_or(0.0, f64::from);
            }
            let (name, points) = (label.to_string(), points.clone());
            layers.push(Layer { name, points });
        }
    }
    layers
}

/// The least distance between two of these places, which ascend.
pub(super) fn least_gap(points: &[(i128, f64)]) -> Option<i128> {
    let gaps = points.array_windows().map(|[a, b]| b.0 - a.0);
    gaps.filter(|&gap| gap > 0).min()
}
