//! Which column holds the names, and which hold the faces.

use std::collections::HashSet;

use itertools::Itertools;

use super::{
    header::{FACE_WORDS, NAME_WORDS, is_among, is_corner},
    rows::Row,
};
use crate::{
    Error, ErrorKind,
    error::shown,
    text::{
        Cell,
        looks::{is_die, is_value},
    },
};

/// So many rows tell what a column holds.
const SAMPLE: usize = 100;

/// A table under its header, which may be empty. Columns count from 0.
pub(super) struct Columns<'t, 'a> {
    pub(super) header: &'t [Cell<'a>],
    pub(super) rows: &'t [Row<'a>],
    /// How many empty columns the file has before these.
    pub(super) margin: usize,
}

impl<'a> Columns<'_, 'a> {
    pub(super) fn count(&self) -> usize {
        let widths = self.rows.iter().map(|row| row.cells.len());
        widths.fold(self.header.len(), usize::max)
    }

    pub(super) fn heading(&self, column: usize) -> &'a str {
        self.header.get(column).map_or("", |cell| cell.text)
    }

    /// Whether most cells of a column are of some kind.
    fn holds(&self, column: usize, is_of_kind: impl Fn(&str) -> bool) -> bool {
        let cells = self.rows.iter().take(SAMPLE);
        let filled = cells.filter_map(|row| row.cells.get(column).filter(|cell| !cell.is_empty()));
        let votes = filled.map(|cell| if is_of_kind(cell.text) { 1 } else { -1 });
        votes.sum::<i32>() > 0
    }

    pub(super) fn holds_words(&self, column: usize) -> bool {
        self.holds(column, |text| !is_value(text))
    }

    /// The first column that is headed as names or holds words, or else a first one that stands out.
    pub(super) fn names(&self, is_free: impl Fn(usize) -> bool) -> Option<usize> {
        let free = || (0..self.count().min(SAMPLE)).filter(|&column| is_free(column));
        let is_headed = |&column: &usize| is_among(self.heading(column), NAME_WORDS);
        let is_face = |column| is_numbered_face(self.heading(column));
        let stands_out = |&column: &usize| {
            let others = self.header.get(1..).unwrap_or_default();
            column == 0
                && others
                    .first()
                    .is_some_and(|next| stem(next.text).0 != stem(self.heading(0)).0)
                && (is_corner(self.header[0]) || (others.len() > 1 && odd_one(others).is_none()))
        };
        let is_named = |&column: &usize| {
            is_headed(&column)
                && (self.holds_words(column) || (column == 0 && !self.holds(0, is_die)))
        };
        // Of `Kind` and `Weapon`, the second tells the rows apart.
        let repeats = |&column: &usize| {
            let cells = self
                .rows
                .iter()
                .take(SAMPLE)
                .filter_map(|row| row.cells.get(column));
            !cells.map(|cell| cell.text).all_unique()
        };
        let words = free().filter(|&column| self.holds_words(column) && !is_face(column));
        (free().find(is_named))
            .or_else(|| words.min_by_key(repeats))
            .or_else(|| free().find(|column| is_headed(column) && self.count() > 1))
            .or_else(|| free().find(stands_out))
    }

    /// Refuses a table whose columns, beside the names, are not all alike.
    pub(super) fn refuse_unlike(&self, names: Option<usize>) -> Result<(), Error> {
        let others = || (0..self.count()).filter(|&column| Some(column) != names);
        let headings = others().filter_map(|column| self.header.get(column).copied());
        let headings = headings.filter(|cell| !cell.is_empty()).collect_vec();
        if let Some(odd) = odd_one(&headings) {
            return Err(odd.ambiguous(format!(
                "the headings `{}` and `{}` are unlike, so not all these columns may hold faces; {}",
                shown(headings[0].text),
                shown(odd.text),
                self.remedy(names)
            )));
        }
        // One heading may stand over all the faces, and a larger die may run past the header.
        let is_full = |column: usize| {
            let mut cells = self.rows.iter().map(|row| row.cells.get(column));
            cells.all(|cell| cell.is_some_and(|cell| !cell.is_empty()))
        };
        match others().find(|&column| self.heading(column).is_empty() && is_full(column)) {
            Some(column) if headings.len() > 1 => {
                Err(self.rows[0].cells[column].ambiguous(format!(
                    "this column has no heading, so it may not hold faces; {}",
                    self.remedy(names)
                )))
            }
            _ => Ok(()),
        }
    }

    /// The `--faces` that may be meant: a column of dice, a run of like headings, or all numbers.
    pub(super) fn remedy(&self, names: Option<usize>) -> String {
        let columns = (0..self.count().min(SAMPLE))
            .filter(|&column| Some(column) != names && self.holds(column, is_value));
        let (dice, numbers): (Vec<_>, Vec<_>) = columns.partition(|&own| self.holds(own, is_die));
        let runs = |by_heading: bool| {
            let runs = numbers.chunk_by(|&left, &right| {
                let pair = self.header.get(left..=right);
                left + 1 == right
                    && (!by_heading || pair.is_some_and(|pair| odd_one(pair).is_none()))
            });
            runs.filter(|run| run.len() > 1).collect_vec()
        };
        let choices = [
            dice.chunks(1).collect(),
            runs(true),
            runs(false),
            numbers.chunks(1).collect(),
        ];
        match choices.into_iter().find(|choice| !choice.is_empty()) {
            Some(choice) => {
                let mut options = choice.into_iter().take(4).map(|run| self.option(run));
                format!("choose with {}", options.join(" or "))
            }
            None => "choose them with --faces".to_owned(),
        }
    }

    fn option(&self, run: &[usize]) -> String {
        let (first, last) = (run[0], run[run.len() - 1]);
        let (from, to) = (first + self.margin + 1, last + self.margin + 1);
        let [heading, end] = [first, last].map(|column| self.heading(column));
        // A heading is suggested if a shell leaves it as it is.
        let is_plain = heading.starts_with(char::is_alphabetic)
            && heading
                .chars()
                .all(|own| own.is_alphanumeric() || own == '_')
            && self.column(heading).is_ok();
        match (first == last, heading.is_empty()) {
            (true, _) if is_plain => format!("--faces {heading}"),
            (true, true) => format!("--faces {from}"),
            (true, false) => format!("--faces {from} (`{}`)", shown(heading)),
            (false, true) => format!("--faces {from}..{to}"),
            (false, false) => {
                format!(
                    "--faces {from}..{to} (`{}` to `{}`)",
                    shown(heading),
                    shown(end)
                )
            }
        }
    }

    /// The columns that `--faces` names.
    pub(super) fn chosen(&self, faces: &str) -> Result<Vec<usize>, Error> {
        // A heading may hold a comma.
        if let Ok(column) = self.column(faces) {
            return Ok(vec![column]);
        }
        let mut columns = Vec::new();
        for item in faces.split(',') {
            let (from, to) = item.split_once("..").unwrap_or((item, item));
            let (from, to) = (self.column(from)?, self.column(to)?);
            columns.extend(from.min(to)..=from.max(to));
        }
        Ok(columns.into_iter().sorted().dedup().collect())
    }

    fn column(&self, name: &str) -> Result<usize, Error> {
        let name = name.trim();
        let wanted = name.to_lowercase();
        let is_wanted = |cell: &Cell<'_>| cell.text.trim_matches('*').to_lowercase() == wanted;
        let (first, last) = (self.margin + 1, self.margin + self.count());
        let cause = match (
            name.parse(),
            self.header.iter().positions(is_wanted).at_most_one(),
        ) {
            (Ok(number), _) if (first..=last).contains(&number) => return Ok(number - first),
            (Ok(_), _) => format!("the table has the columns {first} to {last}"),
            (_, Ok(Some(column))) if !name.is_empty() => return Ok(column),
            (_, Err(_)) => "several columns have that heading; give the number".to_owned(),
            _ if self.header.is_empty() => "the table has no header; give numbers".to_owned(),
            _ => {
                let mut headings = self.header.iter().take(20).map(|cell| shown(cell.text));
                format!("the headings are {}", headings.join(", "))
            }
        };
        let message = format!("--faces names `{}`, but {cause}", shown(name));
        Err(Error::new(ErrorKind::Invalid, message))
    }
}

/// The first heading that is unlike the first. Like ones differ only in a number or a letter that
/// counts, in any order: `Face 1` and `Face 2`, `A` and `B`, `1st` and `2nd`.
fn odd_one<'a>(headings: &[Cell<'a>]) -> Option<Cell<'a>> {
    let stems = headings.iter().map(|cell| stem(cell.text)).collect_vec();
    let least = stems
        .iter()
        .filter_map(|(_, count)| *count)
        .min()
        .unwrap_or(0);
    let mut seen = HashSet::new();
    let is_odd = |(own, count): &(String, Option<u64>)| {
        *own != stems[0].0
            || count.is_some_and(|count| count - least >= stems.len() as u64 || !seen.insert(count))
    };
    Some(headings[stems.iter().position(is_odd)?.max(1)])
}

/// A heading with `#` in place of its number, or `@` in place of a lone last letter, and that count.
fn stem(heading: &str) -> (String, Option<u64>) {
    let heading = heading.trim_matches('*').to_lowercase();
    if let Some(start) = heading.find(|letter: char| letter.is_ascii_digit()) {
        let rest = heading[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        let count = heading[start..heading.len() - rest.len()].parse().ok();
        // What clings to the number is an ending, as in `2nd` or `2.0`.
        let rest = rest.trim_start_matches(|letter: char| letter != ' ' && letter != '_');
        let before = heading[..start].trim_end_matches([' ', '_', '#', '-', '\n', '\r']);
        return (format!("{before}#{rest}"), count);
    }
    let (before, last) = heading
        .rsplit_once([' ', '_', '-'])
        .unwrap_or(("", &heading));
    match last.chars().exactly_one() {
        Ok(letter) => (format!("{before}@"), Some(letter.into())),
        Err(_) => (heading.clone(), None),
    }
}

/// Whether a text is such as `Face 1`, `Side B` or `3`.
pub(super) fn is_numbered_face(text: &str) -> bool {
    let (stem, _) = stem(text);
    let word = stem.strip_suffix(['#', '@']);
    stem == "#" || word.is_some_and(|word| is_among(word, FACE_WORDS))
}
