//! Files of dice.

mod cells;
mod doubts;
mod header;
mod looks;
mod row;
mod table;

use oddsmith_core::Die;

use crate::{
    Error, ErrorKind,
    expression::Expression,
    limits::MAX_TEXT_BYTES,
    list::{Entry, list_start},
    scanner::Scanner,
};

/// Which way the dice of a table run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum By {
    /// Each row is a die.
    Rows,
    /// Each column is a die.
    Columns,
}

/// A die from a [`file()`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NamedDie {
    /// Its name as the file has it, control characters and all.
    pub name: Option<String>,
    /// The die.
    pub die: Die,
}

/// Reads a dice file: UTF-16 if it starts with that byte-order mark, and else UTF-8.
///
/// Without `by`, a table that could run either way is refused.
///
/// ```
/// let dice = oddsmith_notation::file("Die,Face 1,Face 2\nRed,1,6\nBlue,3,4\n", None)?;
/// assert_eq!(dice[1].name.as_deref(), Some("Blue"));
/// assert_eq!(dice[1].die.to_string(), "d{3..4}");
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If a cell is no face, the file can be read in two ways or holds no dice, or the dice together
/// are past a [limit](crate::limits).
pub fn file(bytes: impl AsRef<[u8]>, by: Option<By>) -> Result<Vec<NamedDie>, Error> {
    MAX_TEXT_BYTES.check(bytes.as_ref().len() as f64)?;
    let text = &encoding_rs::UTF_8.decode(bytes.as_ref()).0;
    let read = || {
        let (names, dice): (Vec<_>, _) = entries(text, by)?.into_iter().unzip();
        let dice = names.into_iter().zip(Expression::dice(dice)?);
        Ok(dice.map(|(name, die)| NamedDie { name, die }).collect())
    };
    read().map_err(|error: Error| {
        if text.matches('\0').nth(3).is_some() {
            let message = "this is not a text file; save it as CSV or as text, in UTF-8";
            return Error::new(ErrorKind::Syntax, message);
        }
        error.within(text)
    })
}

fn entries(text: &str, by: Option<By>) -> Result<Vec<Entry>, Error> {
    let mut rows = Vec::new();
    let mut is_preamble = true;
    let mut lines = cells::Lines::new(text);
    while let Some(start) = lines.next_start() {
        if is_preamble && let Some(open) = list_start(&text[start..]) {
            if by == Some(By::Columns) {
                let message = "this is a list of dice, which has no columns; leave out --by";
                return Err(Error::invalid(start + open, message));
            }
            return Scanner::new(text)
                .part(0..text.len(), |scanner| scanner.document(start + open));
        }
        let row = lines.row()?;
        is_preamble = is_preamble && row.is_wordy();
        rows.extend(Some(row).filter(|row| !row.cells.is_empty()));
    }
    table::read(text, rows, by)
}
