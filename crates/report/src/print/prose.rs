//! Decides what people see, in a terminal or in Markdown.

use std::{
    io::{self, Write},
    mem, slice,
};

use oddsmith_core::{Real, visible};

use super::{
    digits::{self, VALUE_DIGITS},
    grid::{Grid, WIDTH, wrap},
    tables,
};
use crate::{
    Answer, Fact,
    distribution::{self, Distribution, Span},
    escape,
    sheet::{Entry, Labelled, Sheet},
    table::InSeries,
};

/// Room for a chance such as `1.23e-45%` further down a series.
const SERIES_COLUMN: usize = 10;
/// The most distributions that fit side by side.
const MOST_COMPARED: usize = 7;
const QUANTILES: [(&str, f64); 3] = [("5%", 0.05), ("Median", 0.5), ("95%", 0.95)];
const JOINED: &str = "Some rows are joined; --all shows each.";
/// Goals nearer than this differ by rounding at most, and count as equal.
const TIE: f64 = 1e-12;
/// How many places of an equal goal are named.
const MOST_PEAKS: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Prose {
    pub(super) is_markdown: bool,
    pub(super) is_series: bool,
    pub(super) all_rows: bool,
    is_started: bool,
    /// The table that a series of short answers shares, and the labels of its results.
    shared: Option<(Grid, Vec<String>)>,
    /// The distributions to be shown side by side, with their names.
    compared: Vec<(String, Sheet)>,
    /// The goal's label, its highest value so far, and the first places that reach it.
    peak: Option<(String, Real, Vec<String>)>,
}

impl Prose {
    pub(super) fn print(&mut self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_series {
            return self.in_full(answer, out);
        }
        self.consider_peak(answer);
        let values = answer.labelled_values();
        match answer.labelled_tables()[..] {
            [] => self.shared_row(answer, &values, out)?,
            [table] if table.layout.in_series == InSeries::RunTogether => {
                for row in 0..table.row_count() {
                    let mut results = table.labelled(row);
                    results.extend_from_slice(&values);
                    self.shared_row(answer, &results, out)?;
                }
            }
            [table] if table.layout.in_series == InSeries::SideBySide => {
                let mut quantiles = Vec::new();
                if let Some(distribution) = Distribution::new(table) {
                    for (label, share) in QUANTILES {
                        let place = Fact::Whole(distribution.quantile(share).into());
                        quantiles.push((label, Entry::fact(place)));
                    }
                }
                let mut results = values;
                results.extend(quantiles.iter().map(|(label, entry)| (*label, entry)));
                self.shared_row(answer, &results, out)?;
                if self.all_rows || self.compared.len() <= MOST_COMPARED {
                    self.compared.push((answer.question.label(), table.clone()));
                }
            }
            _ => return self.in_full(answer, out),
        }
        let caveat = answer.caveat();
        caveat.map_or(Ok(()), |caveat| self.paragraph(caveat, out))
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        let compared = mem::take(&mut self.compared);
        if self.all_rows || compared.len() <= MOST_COMPARED {
            for some in compared.chunks(MOST_COMPARED) {
                self.side_by_side(some, out)?;
            }
        } else {
            let note = "The distributions are too many to stand side by side; --all shows them.";
            self.paragraph(note, out)?;
        }
        if let Some((label, highest, mut places)) = self.peak.take() {
            let more = places.get(MOST_PEAKS).map_or("", |_| ", among others");
            places.truncate(MOST_PEAKS);
            let highest = digits::value(highest, VALUE_DIGITS);
            let at = places.join(" and at ");
            let sentence = format!("{label} is highest, {highest}, at {at}{more}.");
            self.paragraph(&sentence, out)?;
        }
        Ok(())
    }

    fn in_full(&mut self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        self.paragraph(&answer.question.words(), out)?;
        let values = answer.labelled_values();
        if !values.is_empty() {
            writeln!(out)?;
            tables::values(&values, self.is_markdown).draw(self.is_markdown, out)?;
        }
        for table in answer.labelled_tables() {
            let (title, mut below) = (table.layout.name.text(), Vec::new());
            if let Some(distribution) = Distribution::new(table) {
                let spans = distribution::spans(slice::from_ref(&distribution), self.all_rows);
                self.table(title, tables::distribution(&distribution, &spans), out)?;
                if distribution.places.len() > 1 {
                    below.push(median(&distribution));
                }
                if is_joined(&spans) {
                    below.push(JOINED.to_owned());
                }
            } else if table.row_count() > 0 {
                let mut grid = Grid::default();
                tables::add_columns(&mut grid, &table.labelled(0));
                for row in 0..table.row_count() {
                    grid.push(tables::row(&[], &table.labelled(row), answer.is_exact));
                }
                self.table(title, grid, out)?;
            }
            if let Some((label, place)) = &table.layout.remainder
                && let Some(rest) = answer.values.entries[*place].real()
                && !rest.is_zero()
            {
                let rest = rest.significant(3);
                below.push(format!("{label} have a chance of {rest} in all."));
            }
            if !below.is_empty() {
                self.paragraph(&below.join(" "), out)?;
            }
        }
        for note in &answer.remarks.notes {
            self.paragraph(note, out)?;
        }
        let caveat = answer.caveat();
        caveat.map_or(Ok(()), |caveat| self.paragraph(caveat, out))
    }

    fn side_by_side(&mut self, tables: &[(String, Sheet)], out: &mut dyn Write) -> io::Result<()> {
        let (mut names, mut distributions) = (Vec::new(), Vec::new());
        for (name, table) in tables {
            if let Some(distribution) = Distribution::new(table) {
                names.push(name.as_str());
                distributions.push(distribution);
            }
        }
        let Some(first) = distributions.first() else {
            return Ok(());
        };
        let spans = distribution::spans(&distributions, self.all_rows);
        let column = first.drawn().start;
        let columns = (0..names.len()).map(|index| (names[index], &distributions[index], column));
        let grid = tables::side_by_side(&Vec::from_iter(columns), &spans, &|_| 0.0);
        self.table(first.sheet.layout.columns[column].text(), grid, out)?;
        if is_joined(&spans) {
            self.paragraph(JOINED, out)?;
        }
        Ok(())
    }

    /// Adds a row to the one table of a series: what varies, and then the results.
    fn shared_row(
        &mut self,
        answer: &Answer,
        results: &[Labelled<'_>],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let varying = answer.question.varying();
        let labels = results.iter().map(|&(label, _)| label);
        let (mut grid, labels) = match self.shared.take() {
            Some(shared) if labels.clone().eq(&shared.1) => shared,
            _ => {
                self.paragraph(&answer.question.general_words(), out)?;
                writeln!(out)?;
                let mut grid = Grid::default();
                grid.reserve = match answer.is_exact {
                    true => WIDTH,
                    false => SERIES_COLUMN,
                };
                for field in &varying {
                    grid.column(&field.placeholder(), false);
                }
                tables::add_columns(&mut grid, results);
                (grid, labels.map(str::to_owned).collect())
            }
        };
        grid.push(tables::row(&varying, results, answer.is_exact));
        grid.draw(self.is_markdown, out)?;
        self.shared = Some((grid, labels));
        Ok(())
    }

    fn consider_peak(&mut self, answer: &Answer) {
        let Some((label, entry)) = answer.remarks.goal.and_then(|goal| answer.number(goal)) else {
            return;
        };
        let goal = entry.real().unwrap_or(Real::ZERO);
        match &mut self.peak {
            Some((_, highest, _)) if goal < *highest * Real::from(1.0 - TIE) => {}
            Some((_, highest, places)) if goal <= *highest * Real::from(1.0 + TIE) => {
                if places.len() <= MOST_PEAKS {
                    places.push(answer.question.place());
                }
            }
            peak => *peak = Some((label.to_owned(), goal, vec![answer.question.place()])),
        }
    }

    fn table(&mut self, title: &str, mut grid: Grid, out: &mut dyn Write) -> io::Result<()> {
        self.paragraph(title, out)?;
        if self.is_markdown {
            writeln!(out)?;
        }
        grid.draw(self.is_markdown, out)
    }

    fn paragraph(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        self.shared = None;
        if mem::replace(&mut self.is_started, true) {
            writeln!(out)?;
        }
        match self.is_markdown {
            true => writeln!(out, "{}", escape::markdown(&visible(text))),
            false => writeln!(out, "{}", wrap(&visible(text), WIDTH)),
        }
    }
}

fn median(distribution: &Distribution<'_>) -> String {
    let [low, median, high] = QUANTILES.map(|(_, share)| distribution.quantile(share));
    let lead = match distribution.is_whole() {
        true => "The",
        false => "Among these, the",
    };
    format!("{lead} median is {median}, the 5% point {low} and the 95% point {high}.")
}

fn is_joined(spans: &[Span]) -> bool {
    spans.iter().any(|(first, last)| first != last)
}
