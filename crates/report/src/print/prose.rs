//! Decides what people see, in a terminal or in Markdown.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use oddsmith_core::Real;

use super::{
    WIDTH,
    digits::{self, VALUE_DIGITS},
    grid::{Column, Grid, Style, wrap},
    peak::Peak,
};
use crate::{
    Answer, Fact,
    answer::{Item, Sheet},
};

/// How many of a long table's rows are measured before it is drawn.
const SAMPLE: usize = 500;
/// Room for a chance such as `1 - 1.23e-45` further down a series.
const SERIES_COLUMN: usize = 12;

#[derive(Debug)]
pub(super) struct Prose {
    style: Style,
    is_series: bool,
    is_started: bool,
    /// The table that a series of short answers shares.
    shared: Option<Grid>,
    /// The row being made, which keeps its strings from row to row.
    cells: Vec<String>,
    peak: Peak,
}

impl Prose {
    pub(super) fn new(style: Style, is_series: bool) -> Self {
        Self {
            style,
            is_series,
            is_started: false,
            shared: None,
            cells: Vec::new(),
            peak: Peak::default(),
        }
    }

    pub(super) fn print(&mut self, answer: &Answer, out: &mut impl Write) -> io::Result<()> {
        let tables: Vec<_> = answer
            .shown_tables(self.is_series)
            .filter(|table| table.layout.name.label.is_some())
            .collect();
        if self.is_series {
            self.peak.consider(answer);
            match tables[..] {
                [] => return self.shared_rows(answer, None, out),
                [table] if table.layout.is_compact => {
                    return self.shared_rows(answer, Some(table), out);
                }
                _ => {}
            }
        }
        self.paragraph(&answer.question.words(), out)?;
        self.values(answer, out)?;
        for table in tables {
            self.table(table, answer.is_exact(), out)?;
            if let Some((label, place)) = &table.layout.remainder
                && let Some((_, Item::Number(rest))) = answer.values().row(0).nth(*place)
                && !rest.real.is_zero()
            {
                self.paragraph(
                    &format!(
                        "{label} have a chance of {} in all.",
                        rest.real.significant(3)
                    ),
                    out,
                )?;
            }
        }
        let notes = answer.floating.notes.iter().map(String::as_str);
        notes
            .chain(answer.caveat())
            .try_for_each(|note| self.paragraph(note, out))
    }

    pub(super) fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let sentence = std::mem::take(&mut self.peak).sentence();
        sentence.map_or(Ok(()), |sentence| self.paragraph(&sentence, out))
    }

    fn paragraph(&mut self, text: &str, out: &mut impl Write) -> io::Result<()> {
        self.shared = None;
        if std::mem::replace(&mut self.is_started, true) {
            writeln!(out)?;
        }
        self.style.paragraph(text, out)
    }

    /// One line for each value, with each form of it that helps.
    fn values(&self, answer: &Answer, out: &mut impl Write) -> io::Result<()> {
        const HEADINGS: [&str; 6] = ["Result", "Value", "Percent", "Odds", "Exact", "Residue"];
        const PERCENT: usize = 2;
        const EXACT: usize = 4;
        let rows: Vec<_> = answer
            .values()
            .labelled(0)
            .map(|(label, item)| forms(label, item))
            .collect();
        if rows.is_empty() {
            return Ok(());
        }
        let lay_out = |forms: usize| {
            let used: Vec<_> = (0..forms)
                .filter(|&form| rows.iter().any(|row| !row[form].is_empty()))
                .collect();
            let columns = used
                .iter()
                .map(|&form| Column::new(HEADINGS[form], form != PERCENT));
            let mut grid = Grid::new(self.style, columns.collect()).bare();
            let lines: Vec<Vec<_>> = rows
                .iter()
                .map(|row| used.iter().map(|&form| row[form].clone()).collect())
                .collect();
            lines.iter().for_each(|line| grid.measure(line));
            (grid, lines, forms)
        };
        // Long fractions go below their values, where they have the whole width.
        let (mut grid, lines, beside) = Some(lay_out(HEADINGS.len()))
            .filter(|(grid, ..)| grid.fits())
            .unwrap_or_else(|| lay_out(EXACT));
        writeln!(out)?;
        for (line, row) in lines.iter().zip(&rows) {
            grid.row(line, None, out)?;
            for form in row[beside..].iter().filter(|form| !form.is_empty()) {
                writeln!(out, "    {}", wrap(form, WIDTH - 6).join("\n      "))?;
            }
        }
        Ok(())
    }

    fn table(&mut self, table: Sheet<'_>, is_exact: bool, out: &mut impl Write) -> io::Result<()> {
        let rows = table.row_count();
        if rows == 0 {
            return Ok(());
        }
        self.paragraph(table.layout.name.label.as_deref().unwrap_or_default(), out)?;
        if self.style == Style::Markdown {
            writeln!(out)?;
        }
        let mut grid = Grid::new(self.style, columns(table.labelled(0)).collect());
        let items = |row| table.labelled(row).map(|(_, item)| item);
        // The measured rows are kept, since a long fraction is slow to write out.
        let mut measured = Vec::new();
        for row in (0..rows - 1)
            .step_by(rows.div_ceil(SAMPLE))
            .chain([rows - 1])
        {
            fill(&mut self.cells, items(row), is_exact);
            grid.measure(&self.cells);
            measured.push((row, std::mem::take(&mut self.cells)));
        }
        measured.reverse();
        let height = |row| {
            table
                .stack(row)
                .fold(Real::ZERO, |sum, (_, chance)| sum + chance)
        };
        let tallest = (0..rows)
            .map(height)
            .fold(Real::ZERO, |a, b| if a < b { b } else { a });
        for row in 0..rows {
            match measured.pop_if(|(measured, _)| *measured == row) {
                Some((_, cells)) => self.cells = cells,
                None => fill(&mut self.cells, items(row), is_exact),
            }
            let bar = (!tallest.is_zero()).then(|| (height(row) / tallest).to_f64());
            grid.row(&self.cells, bar, out)?;
        }
        Ok(())
    }

    /// Adds an answer to the one table of a series: what varies, a row of `table`, and the values.
    fn shared_rows(
        &mut self,
        answer: &Answer,
        table: Option<Sheet<'_>>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let results = |row| {
            let cells = table.into_iter().flat_map(move |table| table.labelled(row));
            cells.chain(answer.values().labelled(0))
        };
        let mut grid = match self.shared.take() {
            Some(grid) => grid,
            None => {
                self.paragraph(&answer.question.general_words(), out)?;
                writeln!(out)?;
                let varying = answer
                    .question
                    .varying()
                    .map(|field| Column::new(&field.placeholder(), false));
                let reserve = if answer.is_exact() {
                    WIDTH
                } else {
                    SERIES_COLUMN
                };
                Grid::new(self.style, varying.chain(columns(results(0))).collect())
                    .reserving(reserve)
            }
        };
        for row in 0..table.map_or(1, Sheet::row_count) {
            let varying = answer
                .question
                .varying()
                .map(|field| Item::from(&field.fact));
            fill(
                &mut self.cells,
                varying.chain(results(row).map(|(_, item)| item)),
                answer.is_exact(),
            );
            grid.row(&self.cells, None, out)?;
        }
        self.shared = Some(grid);
        answer
            .caveat()
            .map_or(Ok(()), |caveat| self.paragraph(caveat, out))
    }
}

/// Columns for a row like this one: text to the left, numbers to the right.
fn columns<'a>(row: impl Iterator<Item = (&'a str, Item<'a>)>) -> impl Iterator<Item = Column> {
    row.map(|(label, item)| {
        let is_text = match item {
            Item::Fact(Fact::Text(text)) => !text.is_empty(),
            Item::Fact(Fact::List(_)) => true,
            _ => false,
        };
        Column::new(label, is_text)
    })
}

fn fill<'a>(cells: &mut Vec<String>, items: impl Iterator<Item = Item<'a>>, is_exact: bool) {
    let mut count = 0;
    for item in items {
        if count == cells.len() {
            cells.push(String::new());
        }
        cells[count].clear();
        let _ = write!(cells[count], "{}", digits::cell(item, is_exact));
        count += 1;
    }
    cells.truncate(count);
}

/// A value's label, decimal, percentage, odds, fraction and residue. What does not apply is empty.
fn forms(label: &str, item: Item<'_>) -> [String; 6] {
    let number = item.number();
    let chance = number.and_then(|number| number.chance);
    let decimal = match (item, chance) {
        (_, Some(chance)) => format!("{chance:.VALUE_DIGITS$}"),
        (Item::Number(number), _) => digits::value(number.real, VALUE_DIGITS).to_string(),
        (Item::Fact(fact), _) => digits::words(fact).to_string(),
    };
    [
        Some(crate::visible(label).into_owned()),
        Some(decimal),
        chance
            .and_then(digits::percent)
            .map(|percent| percent.to_string()),
        chance.and_then(digits::one_in),
        number
            .and_then(|number| number.exact)
            .map(|exact| format!("= {exact}")),
        number
            .and_then(|number| number.residue)
            .map(|residue| format!("≡ {residue}")),
    ]
    .map(Option::unwrap_or_default)
}
