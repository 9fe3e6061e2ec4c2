//! Decides what people see, in a terminal or in Markdown.

use std::{
    io::{self, Write},
    mem,
    ops::RangeInclusive,
    slice,
};

use super::{
    digits,
    grid::{Column, Grid, Style, WIDTH},
    peak::Peak,
    tables::{self, Page},
};
use crate::{
    Answer, Fact,
    distribution::{self, Distribution},
    sheet::{Entry, Sheet},
    table::InSeries,
};

/// Room for a chance such as `1.23e-45%` further down a series.
const SERIES_COLUMN: usize = 10;
/// The most distributions that fit side by side.
const MOST_COMPARED: usize = 7;
const QUANTILES: [(&str, f64); 3] = [("5%", 0.05), ("Median", 0.5), ("95%", 0.95)];

#[derive(Debug)]
pub(super) struct Prose {
    pub(super) is_folded: bool,
    style: Style,
    is_series: bool,
    is_started: bool,
    /// The table that a series of short answers shares, and the labels of its results.
    shared: Option<(Grid, Vec<String>)>,
    /// The distributions to be shown side by side, with their names.
    compared: Vec<(String, Sheet)>,
    peak: Peak,
}

impl Prose {
    pub(super) fn new(style: Style, is_series: bool) -> Self {
        Self {
            is_folded: true,
            style,
            is_series,
            is_started: false,
            shared: None,
            compared: Vec::new(),
            peak: Peak::default(),
        }
    }

    pub(super) fn print(&mut self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        let tables = answer.labelled_tables();
        if !self.is_series {
            return self.in_full(answer, &tables, out);
        }
        self.peak.consider(answer);
        let values = || answer.labelled_values();
        match tables[..] {
            [] => self.shared_row(answer, &values().collect::<Vec<_>>(), out)?,
            [table] if table.layout.in_series == InSeries::RunTogether => {
                for row in 0..table.row_count() {
                    let results: Vec<_> = table.labelled(row).chain(values()).collect();
                    self.shared_row(answer, &results, out)?;
                }
            }
            [table] if table.layout.in_series == InSeries::SideBySide => {
                let quantiles = Distribution::new(table).map(|distribution| {
                    let place = |share| Fact::Whole(distribution.quantile(share).into());
                    QUANTILES.map(|(label, share)| (label, Entry::Fact(place(share))))
                });
                let quantiles = quantiles.iter().flatten().map(|(label, at)| (*label, at));
                self.shared_row(answer, &values().chain(quantiles).collect::<Vec<_>>(), out)?;
                if !self.is_folded || self.compared.len() <= MOST_COMPARED {
                    self.compared.push((answer.question.label(), table.clone()));
                }
            }
            _ => return self.in_full(answer, &tables, out),
        }
        let caveat = answer.caveat();
        caveat.map_or(Ok(()), |caveat| self.paragraph(caveat, out))
    }

    pub(super) fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        let compared = mem::take(&mut self.compared);
        if self.is_folded && compared.len() > MOST_COMPARED {
            self.paragraph(
                "The distributions are too many to stand side by side; --all shows them.",
                out,
            )?;
        } else {
            for some in compared.chunks(MOST_COMPARED) {
                self.side_by_side(some, out)?;
            }
        }
        let sentence = mem::take(&mut self.peak).sentence();
        sentence.map_or(Ok(()), |sentence| self.paragraph(&sentence, out))
    }

    fn in_full(
        &mut self,
        answer: &Answer,
        tables: &[&Sheet],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.paragraph(&answer.question.words(), out)?;
        tables::values(answer, self.style, out)?;
        for table in tables {
            let title = table.layout.name.label.as_deref().unwrap_or_default();
            let mut below = Vec::new();
            if let Some(distribution) = Distribution::new(table) {
                let spans = distribution::spans(slice::from_ref(&distribution), self.is_folded);
                self.table(title, Page::distribution(&distribution, &spans), out)?;
                below.extend(median(&distribution));
                below.extend(folding(&spans));
            } else {
                self.table(title, Page::plain(table, answer.is_exact), out)?;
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
        let notes = answer.remarks.notes.iter().map(String::as_str);
        notes
            .chain(answer.caveat())
            .try_for_each(|note| self.paragraph(note, out))
    }

    fn side_by_side(&mut self, tables: &[(String, Sheet)], out: &mut dyn Write) -> io::Result<()> {
        let (names, distributions): (Vec<_>, Vec<_>) = (tables.iter())
            .filter_map(|(name, table)| Some((name.as_str(), Distribution::new(table)?)))
            .unzip();
        let Some(first) = distributions.first() else {
            return Ok(());
        };
        let spans = distribution::spans(&distributions, self.is_folded);
        let column = first.drawn().start;
        let title = first.sheet.layout.columns[column].label.as_deref();
        let columns = names.into_iter().zip(&distributions);
        let columns: Vec<_> = columns.map(|(name, of)| (name, of, column)).collect();
        let page = Page::side_by_side(&columns, &spans);
        self.table(title.unwrap_or_default(), page, out)?;
        folding(&spans).map_or(Ok(()), |note| self.paragraph(&note, out))
    }

    /// Adds a row to the one table of a series: what varies, and then the results.
    fn shared_row(
        &mut self,
        answer: &Answer,
        results: &[(&str, &Entry)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let labels = || results.iter().map(|&(label, _)| label);
        let (mut grid, labels) = match self.shared.take() {
            Some(shared) if labels().eq(&shared.1) => shared,
            _ => {
                self.paragraph(&answer.question.general_words(), out)?;
                writeln!(out)?;
                let varying = answer.question.varying();
                let varying = varying.map(|field| Column::new(&field.placeholder(), false));
                let columns = varying.chain(results.iter().copied().map(tables::column));
                let reserve = if answer.is_exact {
                    WIDTH
                } else {
                    SERIES_COLUMN
                };
                let grid = Grid::new(self.style, columns.collect()).reserving(reserve);
                (grid, labels().map(str::to_owned).collect())
            }
        };
        let varying = answer.question.varying();
        let varying = varying.map(|field| digits::words(&field.fact));
        let results = (results.iter()).map(|(_, entry)| digits::cell(entry, answer.is_exact));
        grid.row(&varying.chain(results).collect::<Vec<_>>(), None, out)?;
        self.shared = Some((grid, labels));
        Ok(())
    }

    fn table(&mut self, title: &str, page: Page, out: &mut dyn Write) -> io::Result<()> {
        if page.rows.is_empty() {
            return Ok(());
        }
        self.paragraph(title, out)?;
        if self.style == Style::Markdown {
            writeln!(out)?;
        }
        Grid::new(self.style, page.columns).draw(&page.rows, &page.bars, out)
    }

    fn paragraph(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        self.shared = None;
        if mem::replace(&mut self.is_started, true) {
            writeln!(out)?;
        }
        self.style.paragraph(text, out)
    }
}

fn median(distribution: &Distribution<'_>) -> Option<String> {
    let [low, median, high] = QUANTILES.map(|(_, share)| distribution.quantile(share));
    let lead = match distribution.is_whole() {
        true => "The",
        false => "Among these, the",
    };
    (distribution.places.len() > 1)
        .then(|| format!("{lead} median is {median}, the 5% point {low} and the 95% point {high}."))
}

fn folding(spans: &[RangeInclusive<i128>]) -> Option<String> {
    let is_folded = spans.iter().any(|span| span.start() != span.end());
    is_folded.then(|| "Some rows are joined; --all shows each.".to_owned())
}
