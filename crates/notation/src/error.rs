//! Errors that point at their place.

use std::fmt;

use oddsmith_core::visible;
use unicode_width::UnicodeWidthStr;

/// How many characters an error quotes on each side of its place.
const CONTEXT: usize = 32;

/// Why a text cannot be read. It displays the place, the cause and the remedy, and under them the
/// text with a caret. Control characters in the text are shown escaped.
///
/// ```
/// use oddsmith_notation::{ErrorKind, die};
///
/// let error = die("2d6r2").unwrap_err();
/// assert_eq!(error.kind(), &ErrorKind::Ambiguous);
/// assert_eq!(error.place().map(|place| place.column), Some(4));
/// assert!(error.to_string().ends_with("\n  2d6r2\n     ^"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// The byte that is meant, until [`Error::within`] makes a place of it.
    offset: Option<usize>,
    cell: Option<usize>,
    place: Option<Place>,
    /// The words for the place, and the quoted line with its caret.
    pointer: Option<(String, String)>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not of the form that was asked for.
    Syntax,
    /// It is notation that other tools know, such as penetrating dice.
    Unsupported,
    /// An exploding roll has no highest total, where one is needed.
    Endless,
    /// It is well formed but means nothing, as a negative amount or chances that sum to 90%.
    Invalid,
    /// It can be read in two ways.
    Ambiguous,
    /// The die cannot be made, or a limit is passed.
    Core(oddsmith_core::Error),
}

/// Where an [`Error`] is. Everything counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character of that line.
    pub column: usize,
    /// The cell of that line, if the text is a table.
    pub cell: Option<usize>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The cause and the remedy, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place, unless the text as a whole is at fault.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            message,
            offset: None,
            cell: None,
            place: None,
            pointer: None,
        }))
    }

    pub(crate) fn syntax(offset: usize, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message).at(offset)
    }

    pub(crate) fn invalid(offset: usize, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message).at(offset)
    }

    pub(crate) fn ambiguous(offset: usize, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Ambiguous, message).at(offset)
    }

    pub(crate) fn unsupported(offset: usize, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message).at(offset)
    }

    pub(crate) fn core(offset: usize, cause: oddsmith_core::Error) -> Self {
        Self::from(cause).at(offset)
    }

    pub(crate) fn at(mut self, offset: usize) -> Self {
        self.0.offset = Some(offset);
        self
    }

    /// For a fault of several texts together.
    pub(crate) fn anywhere(mut self) -> Self {
        self.0.offset = None;
        self
    }

    pub(crate) fn in_cell(mut self, cell: usize) -> Self {
        self.0.cell = Some(cell);
        self
    }

    /// Finds the place in the whole text.
    pub(crate) fn within(mut self, text: &str) -> Self {
        let Some(offset) = self.0.offset.take() else {
            return self;
        };
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let after = after.split(['\n', '\r']).next().unwrap_or_default();
        let place = Place {
            line: breaks + 1,
            column: before.chars().count() + 1,
            cell: self.0.cell,
        };
        let words = match place.cell {
            Some(cell) => format!("line {}, cell {cell}", place.line),
            None if before.len() + after.len() == text.len() => format!("column {}", place.column),
            None => format!("line {}, column {}", place.line, place.column),
        };
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", escaped(&before[cut..])),
            None => escaped(before),
        };
        let quote = format!(
            "\n  {before}{}\n  {}^",
            shown(after),
            " ".repeat(before.width())
        );
        self.0.place = Some(place);
        self.0.pointer = Some((words, quote));
        self
    }
}

impl From<oddsmith_core::Error> for Error {
    fn from(cause: oddsmith_core::Error) -> Self {
        let message = cause.to_string();
        Self::new(ErrorKind::Core(cause), message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.pointer {
            Some((place, quote)) => write!(f, "{place}: {}{quote}", self.0.message),
            None => f.write_str(&self.0.message),
        }
    }
}

impl std::error::Error for Error {}

/// The start of a user's text, safe for a terminal.
pub(crate) fn shown(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((cut, _)) => escaped(&text[..cut]) + "…",
        None => escaped(text),
    }
}

fn escaped(text: &str) -> String {
    visible(&text.replace('\t', " ")).into_owned()
}
