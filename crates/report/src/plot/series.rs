//! Gathers the answers of a sweep or a batch into one chart.

use super::{
    chart::{self, Chart, Layer, MAX_POINTS, MOST_GROUPS, Marks, least_gap},
    svg::{COLOURS, MAX_CURVES},
};
use crate::{
    Answer, Fact,
    distribution::Distribution,
    print::digits,
    question::{self, Field},
    sheet::{Labelled, Sheet},
    table::InSeries,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curves {
    /// Until the end, a point's place is its index in `places`.
    chart: Chart,
    places: Vec<Fact>,
    kind: Shape,
    /// How many answers there are, how many in a row make a curve, and how many have come.
    count: usize,
    run: usize,
    seen: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    /// A curve for each answer's distribution.
    Distributions,
    /// A curve of one value for each run.
    Runs,
    /// A curve for each of the values.
    Values,
}

impl Curves {
    pub(super) fn new(first: &Answer, count: usize, run: usize) -> Option<Self> {
        let (kind, run) = match compared(first) {
            Some(_) => (Shape::Distributions, 1),
            None if 1 < run && run < count => (Shape::Runs, run),
            None => (Shape::Values, count.max(1)),
        };
        let chart = if let Some(Sheet { layout, .. }) = compared(first) {
            let chance = layout.columns.get(layout.featured.unwrap_or(1))?.text();
            let x_label = layout.columns[0].text();
            let subject = format!("{chance} each {x_label}").to_ascii_lowercase();
            Chart::new(&format!("Chance of {subject}"), x_label, Marks::Lines)
        } else {
            let values = values(first, kind);
            let &(label, entry) = values.first()?;
            let x_label = variable(first, kind).map_or("Question".into(), Field::placeholder);
            let subject = if values.len() == 1 { label } else { "Chances" };
            Chart {
                quantity: entry.chance().is_none().then(|| label.to_owned()),
                ..Chart::new(&format!("{subject} by {x_label}"), &x_label, Marks::Lines)
            }
        };
        Some(Self {
            chart,
            places: Vec::new(),
            kind,
            count,
            run,
            seen: 0,
        })
    }

    pub(super) fn extend(&mut self, answer: &Answer) {
        let (run, step) = (self.seen / self.run, self.seen % self.run);
        let stride = self.run.div_ceil(MAX_POINTS);
        self.seen += 1;
        let run_stride = (self.count / self.run).div_ceil(MAX_CURVES);
        if !step.is_multiple_of(stride) || !run.is_multiple_of(run_stride) {
            return;
        }
        let layers = &mut self.chart.layers;
        if self.kind == Shape::Distributions {
            if let Some(table) = compared(answer)
                && let Some(distribution) = Distribution::new(table)
                && let Some(layer) = chart::layers(&distribution).pop()
            {
                let name = answer.question.label();
                let points = bridged(layer.points, table.layout.featured.is_some());
                layers.push(Layer { name, points });
            }
            return;
        }
        if run == 0 {
            let variable = variable(answer, self.kind).map(|field| field.fact.clone());
            self.places.push(variable.unwrap_or(self.seen.into()));
        }
        let values = values(answer, self.kind);
        if step == 0 {
            let mut fixed = answer.question.varying();
            fixed.pop();
            for (label, _) in &values {
                layers.push(match self.kind {
                    Shape::Runs => Layer::new(&question::listed(&fixed, ", ", Field::label)),
                    _ => Layer::new(label),
                });
            }
        }
        for (layer, (_, entry)) in layers.iter_mut().rev().zip(values.iter().rev()) {
            if let Some(height) = entry.real() {
                layer
                    .points
                    .push(((step / stride) as i128, height.to_f64()));
            }
        }
    }

    pub(super) fn chart(&self) -> Chart {
        let mut chart = self.chart.clone();
        if self.count / self.run > MAX_CURVES {
            chart.title += &format!(" ({} of {})", chart.layers.len(), self.count / self.run);
        }
        if self.places.iter().any(|place| place.whole().is_none()) {
            chart.names = self.places.iter().map(digits::words).collect();
            if chart.names.len() <= MOST_GROUPS && chart.layers.len() <= COLOURS.len() {
                chart.marks = Marks::Groups;
            }
        } else if self.kind != Shape::Distributions {
            for layer in &mut chart.layers {
                for (index, height) in std::mem::take(&mut layer.points) {
                    let place = self.places[index as usize].whole().unwrap_or_default();
                    // A batch may list its questions in any order.
                    let before = layer.points.partition_point(|point| point.0 <= place);
                    layer.points.insert(before, (place, height));
                }
            }
        }
        chart
    }
}

/// Adds the ends of each gap in a distribution, where a straight line would show false chances.
/// Within a gap the chance of a total is 0, and that of at least a total is as at the gap's end.
fn bridged(points: Vec<(i128, f64)>, is_at_least: bool) -> Vec<(i128, f64)> {
    // A thinned curve has gaps of its own.
    if points[points.len() - 1].0 - points[0].0 >= MAX_POINTS as i128 {
        return points;
    }
    let (step, mut bridged) = (least_gap(&points).unwrap_or(1), vec![points[0]]);
    for &[(from, _), (to, height)] in points.array_windows() {
        let within = if is_at_least { height } else { 0.0 };
        if to - from > step {
            bridged.extend_from_slice(&[(from + step, within), (to - step, within)]);
        }
        bridged.push((to, height));
    }
    bridged
}

fn compared(answer: &Answer) -> Option<&Sheet> {
    let mut tables = answer.labelled_tables().into_iter();
    tables.find(|table| table.layout.in_series == InSeries::SideBySide && !answer.is_focused)
}

/// What runs along the horizontal axis: the last thing that varies, if that alone tells the
/// answers of a curve apart.
fn variable(answer: &Answer, kind: Shape) -> Option<&Field> {
    let mut varying = answer.question.varying();
    let last = varying.pop()?;
    (kind == Shape::Runs || varying.is_empty() || matches!(last.fact, Fact::Text(_)))
        .then_some(last)
}

/// The values of an answer that get a curve.
fn values(answer: &Answer, kind: Shape) -> Vec<Labelled<'_>> {
    let mut chances = Vec::new();
    for table in &answer.tables {
        if table.layout.in_series == InSeries::RunTogether && !answer.is_focused {
            chances.append(&mut table.labelled(0));
        }
    }
    chances.append(&mut answer.labelled_values());
    chances.retain(|(_, entry)| entry.chance().is_some());
    let goal = answer.remarks.goal.and_then(|goal| answer.number(goal));
    if goal.is_none() && kind == Shape::Values && !chances.is_empty() {
        return chances;
    }
    let headline = answer.number(answer.remarks.headline);
    (goal.or(headline).or(chances.first().copied()))
        .as_slice()
        .to_vec()
}
