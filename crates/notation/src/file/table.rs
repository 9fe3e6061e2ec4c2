//! Rules 4 to 6: which cells of a table are names, and which are faces.

use itertools::Itertools;

use super::{
    By, Layout, SAMPLE, ambiguity,
    faces::DieCells,
    header::{self, NAME_WORDS, is_among, is_corner, is_numbered_face, odd_one, stem},
    rows::{self, Form, Row},
};
use crate::{
    Error, ErrorKind,
    error::shown,
    limits::MAX_DICE,
    list::Entry,
    scanner::Scanner,
    text::{Cell, is_die, is_number, is_value},
};

/// At least one row, under a header that may be empty. Columns count from 0.
pub(super) struct DiceTable<'a> {
    pub(super) header: Vec<Cell<'a>>,
    pub(super) rows: Vec<Row<'a>>,
    pub(super) width: usize,
    /// How many empty columns the file has before these.
    margin: usize,
}

pub(super) fn read(
    text: &str,
    separator: Option<char>,
    layout: &Layout,
) -> Result<Vec<Entry>, Error> {
    let table = DiceTable::new(text, rows::read(text, separator)?, layout.by)?;
    let chosen = layout.faces.as_deref().map(|faces| table.chosen(faces));
    let dice = match (layout.by, chosen.transpose()?) {
        (Some(By::Columns), chosen) => table.by_columns(chosen)?,
        (_, Some(chosen)) => table.by_rows(table.names(&chosen), &chosen),
        (by, None) if table.header.is_empty() => {
            let dice = table.rows.iter().map(with_own_name).collect_vec();
            ambiguity::check_without_header(&table, &dice, by)?;
            dice
        }
        (by, None) => {
            let names = table.names(&[]);
            let mut faces = (0..table.width).collect_vec();
            faces.retain(|&column| Some(column) != names);
            let dice = table.by_rows(names, &faces);
            ambiguity::check_under_header(&table, names, &faces, &dice, by)?;
            dice
        }
    };
    if dice.is_empty() {
        return Err(invalid("the columns that --faces names are empty"));
    }
    ambiguity::check_totals(dice.iter().filter_map(|die| die.name))?;
    ambiguity::check_gaps(&dice)?;
    let mut scanner = Scanner::new(text);
    dice.iter().map(|die| die.entry(&mut scanner)).collect()
}

/// Without a header, a row has a name if its first cell is of another kind than what follows.
fn with_own_name<'a>(row: &Row<'a>) -> DieCells<'a> {
    let is_named = match row.cells[..] {
        [first, ..] if row.form == Form::Colon || !is_value(first.text) => true,
        [first, second] if is_number(first.text) => is_die(second.text),
        [first, second, ..] => is_die(first.text) && is_number(second.text),
        _ => false,
    };
    let (name, faces) = row.cells.split_at(usize::from(is_named));
    DieCells::new(row.cells[0], name.first().copied(), faces.to_vec())
}

impl<'a> DiceTable<'a> {
    fn new(text: &str, mut rows: Vec<Row<'a>>, by: Option<By>) -> Result<Self, Error> {
        let indent = |row: &Row<'_>| row.texts().take_while(|own| own.is_empty()).count();
        let tabular = rows.iter().filter(|row| row.form == Form::Separator);
        let margin = tabular.map(indent).min().unwrap_or(0);
        for row in rows.iter_mut().filter(|row| row.form == Form::Separator) {
            row.cells.drain(..margin);
        }
        let header = header::take(text, &mut rows, by)?;
        let none = "the file holds no dice; write one a line, as in `Red, 1, 2, 3` or `Red: d6`";
        let widest = rows.iter().map(|row| row.cells.len()).max();
        let widest = widest.ok_or_else(|| invalid(none))?;
        let width = widest.max(header.len());
        Ok(Self {
            header,
            rows,
            width,
            margin,
        })
    }

    pub(super) fn heading(&self, column: usize) -> &'a str {
        self.header.get(column).map_or("", |cell| cell.text)
    }

    /// The first cells of a column that are not empty.
    fn sample(&self, column: usize) -> impl Iterator<Item = &'a str> {
        let rows = self.rows.iter().take(SAMPLE);
        let cells = rows.filter_map(move |row| row.cells.get(column));
        cells.map(|cell| cell.text).filter(|text| !text.is_empty())
    }

    /// Whether most cells of a column are of some kind.
    pub(super) fn holds(&self, column: usize, is_of_kind: fn(&str) -> bool) -> bool {
        let vote = |text| if is_of_kind(text) { 1 } else { -1 };
        self.sample(column).map(vote).sum::<i32>() > 0
    }

    pub(super) fn holds_words(&self, column: usize) -> bool {
        self.holds(column, |text| !is_value(text))
    }

    /// The column of names: one of words, or one headed as names, or a first one that stands out.
    fn names(&self, faces: &[usize]) -> Option<usize> {
        let free = (0..self.width.min(SAMPLE)).filter(|column| !faces.contains(column));
        let free = free.filter(|&column| self.width > 1 && !is_numbered_face(self.heading(column)));
        let is_headed = |&column: &usize| is_among(self.heading(column), NAME_WORDS);
        // Of `Kind` and `Weapon`, the second tells the rows apart.
        let repeats = |&column: &usize| !self.sample(column).all_unique();
        let headings = self.header.iter().map(|cell| cell.text).collect_vec();
        let stands_out = matches!(headings[..], [first, ref others @ ..] if !others.is_empty()
            && stem(first).0 != stem(others[0]).0
            && (is_corner(first) || (others.len() > 1 && odd_one(others).is_none())));
        (free.clone().filter(|&column| self.holds_words(column)))
            .min_by_key(|column| (!is_headed(column), repeats(column)))
            .or_else(|| free.clone().find(is_headed))
            .or((stands_out && !faces.contains(&0)).then_some(0))
    }

    /// A die for each row. The columns of faces are in rising order.
    fn by_rows(&self, names: Option<usize>, faces: &[usize]) -> Vec<DieCells<'a>> {
        let die = |row: &Row<'a>| {
            let cell = |column: usize| row.cells.get(column).copied();
            let faces = faces.iter().map_while(|&column| cell(column));
            DieCells::new(row.cells[0], names.and_then(cell), faces.collect())
        };
        self.rows.iter().map(die).collect()
    }

    fn by_columns(&self, chosen: Option<Vec<usize>>) -> Result<Vec<DieCells<'a>>, Error> {
        MAX_DICE.check(self.width as f64)?;
        // A first column may count the faces.
        let is_index =
            self.holds_words(0) || self.header.first().is_some_and(|cell| is_corner(cell.text));
        if is_index {
            ambiguity::check_totals(self.rows.iter().map(|row| row.cells[0]))?;
        }
        let mut columns = vec![Vec::new(); self.width];
        for (index, row) in self.rows.iter().enumerate() {
            for (column, &cell) in columns.iter_mut().zip(&row.cells) {
                // A short row above left a gap.
                if column.len() < index {
                    column.push(cell.slice(0..0));
                }
                column.push(cell);
            }
        }
        let all = || (usize::from(is_index && self.width > 1)..self.width).collect();
        let mut dice = Vec::new();
        for column in chosen.unwrap_or_else(all) {
            let (name, faces) = (self.header.get(column).copied(), &columns[column]);
            if let Some(&place) = name.iter().chain(faces).find(|cell| !cell.is_empty()) {
                dice.push(DieCells::new(place, name, faces.clone()));
            }
        }
        Ok(dice)
    }

    /// The columns that `--faces` names, in rising order.
    fn chosen(&self, faces: &str) -> Result<Vec<usize>, Error> {
        // A heading may hold a comma.
        if let Ok(column) = self.column(faces) {
            return Ok(vec![column]);
        }
        let mut is_chosen = vec![false; self.width];
        for item in faces.split(',') {
            let (from, to) = item.split_once("..").unwrap_or((item, item));
            let (from, to) = (self.column(from)?, self.column(to)?);
            is_chosen[from.min(to)..=from.max(to)].fill(true);
        }
        Ok(is_chosen.into_iter().positions(|own| own).collect())
    }

    /// The column with a number, or the only one with a heading.
    fn column(&self, name: &str) -> Result<usize, Error> {
        let wanted = name.trim().to_lowercase();
        let is_wanted = |cell: &Cell<'_>| cell.text.trim_matches('*').to_lowercase() == wanted;
        let (first, last) = (self.margin + 1, self.margin + self.width);
        let column = match wanted.parse() {
            Ok(number) => (first..=last).contains(&number).then(|| number - first),
            Err(_) => self.header.iter().positions(is_wanted).exactly_one().ok(),
        };
        column.ok_or_else(|| {
            let headings = self.header.iter().take(20);
            let headings: String = headings.map(|own| format!(" `{}`", shown(own.text))).collect();
            let name = shown(name.trim());
            invalid(&format!("--faces names `{name}`, which is not one column; the table has the columns {first} to {last}{headings}"))
        })
    }

    /// How `--faces` names a run of columns, with their headings.
    pub(super) fn option(&self, run: &[usize]) -> String {
        let ends = || [run[0], run[run.len() - 1]].into_iter().dedup();
        let numbers = ends().map(|own| self.margin + own + 1).join("..");
        let headings = ends().map(|own| shown(self.heading(own))).join("` to `");
        match self.heading(run[0]) {
            "" => numbers,
            _ => format!("{numbers} (`{headings}`)"),
        }
    }
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::Invalid, message)
}
