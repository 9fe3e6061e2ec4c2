//! Files of dice: a list, or a table. The rules of a table are numbered as in the README.

mod ambiguity;
mod faces;
mod header;
mod rows;
mod table;

use oddsmith_core::Die;

use crate::{
    Error, Roll,
    limits::MAX_TEXT_BYTES,
    list::list_start,
    scanner::Scanner,
    text::{self, is_die, is_value},
};

/// So many rows tell what a column holds, and so many columns are searched for names.
const SAMPLE: usize = 100;

/// Which way the dice of a table run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum By {
    /// Each row is a die.
    Rows,
    /// Each column is a die.
    Columns,
}

/// Where a table has its dice. By default its structure must show that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    /// Which way the dice run.
    pub by: Option<By>,
    /// The columns of faces, by heading or by number from 1: `Damage`, `2..7` or `A,B,5`.
    pub faces: Option<String>,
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
    let rolls = file_rolls(bytes, &Layout { by, faces: None })?;
    let name = |roll: &Roll| roll.name().map(String::from);
    let names: Vec<_> = rolls.iter().map(name).collect();
    let named = names.into_iter().zip(Roll::dice(rolls)?);
    Ok(named.map(|(name, die)| NamedDie { name, die }).collect())
}

/// Reads a dice file with a given layout. It makes no die yet, so a roll may be endless.
///
/// ```
/// use oddsmith_notation::{Layout, file_rolls};
///
/// let layout = Layout { faces: Some("Damage".into()), ..Layout::default() };
/// let rolls = file_rolls("Weapon,Cost,Damage\nPike,5,d10!\n", &layout)?;
/// assert_eq!((rolls[0].name(), rolls[0].text()), (Some("Pike"), Some("d10!")));
/// # Ok::<(), oddsmith_notation::Error>(())
/// ```
///
/// # Errors
///
/// If a cell is no face, or the file can be read in two ways, holds no dice or is too long.
pub fn file_rolls(bytes: impl AsRef<[u8]>, layout: &Layout) -> Result<Vec<Roll>, Error> {
    let bytes = bytes.as_ref();
    MAX_TEXT_BYTES.check(bytes.len() as f64)?;
    let original = text::decode(bytes)?;
    let (text, separator) = text::cleaned(&original);
    let entries = match list(&text) {
        Some(open) if layout.by == Some(By::Columns) || layout.faces.is_some() => {
            let message = "this is a list of dice, with no columns; leave out --by and --faces";
            Err(Error::invalid(open, message))
        }
        Some(open) => Scanner::new(&text).part(0..text.len(), |scanner| scanner.document(open)),
        None => table::read(&text, separator, layout),
    };
    let entries = entries.map_err(|error| error.within(&original))?;
    Ok(Roll::all(&original, entries))
}

/// Where a list of dice opens, if only words stand above it.
fn list(text: &str) -> Option<usize> {
    for line in text::lines(text) {
        if let Some(open) = list_start(&text[line.start..]) {
            return Some(line.start + open);
        }
        let words = text[line].split(text::is_padding);
        let mut values = words.filter(|word| is_value(word));
        if values.next().is_some_and(is_die) || values.next().is_some() {
            break;
        }
    }
    None
}
