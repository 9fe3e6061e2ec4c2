//! Gathers the answers of a sweep or a batch into one chart.

use itertools::Itertools;

use super::{
    chart::{self, Chart, Layer, MAX_POINTS, MOST_GROUPS, Marks},
    svg::{COLOURS, MAX_CURVES},
};
use crate::{
    Answer, Fact, Name,
    distribution::Distribution,
    print::digits,
    question,
    sheet::{Entry, Sheet},
    table::InSeries,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curves {
    /// Until the end, a point's place is its index in `places`.
    chart: Chart,
    places: Vec<Fact>,
    kind: Kind,
    /// How many answers there are, how many in a row make a curve, and how many have come.
    count: usize,
    run: usize,
    seen: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// A curve for each answer's distribution.
    Distributions,
    /// A curve of one value for each run.
    Runs,
    /// A curve for each of the values.
    Values,
}

impl Curves {
    pub(super) fn new(first: &Answer, count: usize, run: usize) -> Option<Self> {
        let mut chart = Chart::default();
        let (kind, run) = match compared(first) {
            Some(_) => (Kind::Distributions, 1),
            None if 1 < run && run < count => (Kind::Runs, run),
            None => (Kind::Values, count.max(1)),
        };
        if let Some(table) = compared(first) {
            let columns = &table.layout.columns;
            chart.title = chart::label(columns.get(table.layout.featured.unwrap_or(1))?);
            chart.x_label = chart::label(&columns[0]);
            chart.title =
                format!("Chance of {} each {}", chart.title, chart.x_label).to_lowercase();
            chart.title[..1].make_ascii_uppercase();
        } else {
            let values = values(first, kind);
            let &(label, entry) = values.first()?;
            chart.quantity = entry.chance().is_none().then(|| label.to_owned());
            chart.x_label = variable(first, kind).map_or("Question".into(), |x| x.placeholder());
            let subject = if values.len() == 1 { label } else { "Chances" };
            chart.title = format!("{subject} by {}", chart.x_label);
        }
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
        if self.kind == Kind::Distributions {
            let distribution = compared(answer).and_then(Distribution::new);
            let layer = distribution.and_then(|distribution| chart::layers(&distribution).pop());
            let name = answer.question.label();
            let is_running = compared(answer).is_some_and(|table| table.layout.featured.is_some());
            let points = layer.map(|layer| bridged(&layer.points, is_running));
            layers.extend(points.map(|points| Layer { name, points }));
            return;
        }
        if run == 0 {
            let variable = variable(answer, self.kind).map(|field| field.fact.clone());
            self.places.push(variable.unwrap_or(self.seen.into()));
        }
        let values = values(answer, self.kind);
        if step == 0 {
            let fixed = answer.question.varying().collect_vec();
            layers.extend(values.iter().map(|&(label, _)| Layer {
                name: match self.kind {
                    Kind::Runs => question::label(&fixed[..fixed.len().saturating_sub(1)]),
                    _ => label.to_owned(),
                },
                points: Vec::new(),
            }));
        }
        for (layer, (_, entry)) in layers.iter_mut().rev().zip(values.iter().rev()) {
            let point = |height: oddsmith_core::Real| ((step / stride) as i128, height.to_f64());
            layer.points.extend(entry.real().map(point));
        }
    }

    pub(super) fn chart(&self) -> Chart {
        let mut chart = self.chart.clone();
        if self.count / self.run > MAX_CURVES {
            chart.title += &format!(" ({} of {})", chart.layers.len(), self.count / self.run);
        }
        let whole = |place: &Fact| Entry::Fact(place.clone()).whole();
        match self.places.iter().map(whole).collect::<Option<Vec<_>>>() {
            _ if self.kind == Kind::Distributions => {}
            Some(wholes) => {
                for layer in &mut chart.layers {
                    (layer.points.iter_mut())
                        .for_each(|(place, _)| *place = wholes[*place as usize]);
                    // A batch may list its questions in any order.
                    layer.points.sort_by_key(|&(place, _)| place);
                }
            }
            None => {
                chart.names = self.places.iter().map(digits::words).collect();
                if chart.names.len() <= MOST_GROUPS && chart.layers.len() <= COLOURS.len() {
                    chart.marks = Marks::Groups;
                }
            }
        }
        chart
    }
}

/// Adds the ends of each gap in a distribution, where a straight line would show false chances.
/// Within a gap the chance of a total is 0, and that of at least a total is as at the gap's end.
fn bridged(points: &[(i128, f64)], is_at_least: bool) -> Vec<(i128, f64)> {
    let gaps = points.windows(2).map(|pair| pair[1].0 - pair[0].0);
    let step = gaps.clone().min().unwrap_or(1);
    // A thinned curve has gaps of its own.
    if gaps.sum::<i128>() >= MAX_POINTS as i128 {
        return points.to_vec();
    }
    let mut bridged = points[..points.len().min(1)].to_vec();
    for (&(from, _), &(to, height)) in points.iter().tuple_windows() {
        let within = if is_at_least { height } else { 0.0 };
        if to - from > step {
            bridged.extend([(from + step, within), (to - step, within)]);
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
fn variable(answer: &Answer, kind: Kind) -> Option<&question::Field> {
    let last = answer.question.varying().last()?;
    let is_alone = kind == Kind::Runs || answer.question.varying().count() == 1;
    (is_alone || matches!(last.fact, Fact::Text(_))).then_some(last)
}

/// The values of an answer that get a curve.
fn values(answer: &Answer, kind: Kind) -> Vec<(&str, &Entry)> {
    fn alone<'a>((name, entry): (&'a Name, &'a Entry)) -> Option<Vec<(&'a str, &'a Entry)>> {
        entry.real()?;
        Some(vec![(name.label.as_deref()?, entry)])
    }
    let is_short = |table: &&Sheet| table.layout.in_series == InSeries::RunTogether;
    let first_rows = answer
        .tables
        .iter()
        .filter(is_short)
        .filter(|_| !answer.is_focused);
    let first_rows = first_rows.flat_map(|table| table.labelled(0));
    let mut chances = first_rows.chain(answer.labelled_values()).collect_vec();
    chances.retain(|(_, entry)| entry.chance().is_some());
    let headline = || answer.headline().and_then(alone);
    let chosen = match answer.goal().and_then(alone) {
        None if kind == Kind::Runs => headline().or(chances.first().map(|&first| vec![first])),
        None if chances.is_empty() => headline(),
        None => Some(chances),
        goal => goal,
    };
    chosen.unwrap_or_default()
}
