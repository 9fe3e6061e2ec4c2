//! Reads the reports of up to three arithmetics as one, cell by cell.

use oddsmith_core::{Arithmetic, Exact, Floating, Fraction, Modular, Probability, Real};

use crate::{Cell, Error, Fact, Name, Question, Report, table::Layout};

/// A question with its floating report, and perhaps its exact and modular ones.
///
/// The crate's front page has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub(crate) question: Question,
    pub(crate) floating: Report<Floating>,
    exact: Option<Report<Exact>>,
    modular: Option<Report<Modular>>,
}

impl Answer {
    /// Joins the reports on one question. Names, facts and notes come from the floating one.
    ///
    /// # Errors
    ///
    /// [`Error::Mismatch`] if the reports differ in shape.
    pub fn new(
        question: Question,
        floating: Report<Floating>,
        exact: Option<Report<Exact>>,
        modular: Option<Report<Modular>>,
    ) -> Result<Self, Error> {
        fn shape<A: Arithmetic>(report: &Report<A>) -> impl Iterator<Item = usize> {
            report.parts().map(|part| part.cells.len())
        }
        if exact
            .as_ref()
            .is_some_and(|exact| shape(exact).ne(shape(&floating)))
            || modular
                .as_ref()
                .is_some_and(|modular| shape(modular).ne(shape(&floating)))
        {
            return Err(Error::Mismatch);
        }
        Ok(Self {
            question,
            floating,
            exact,
            modular,
        })
    }

    /// Why the answer falls short, if it does.
    pub fn caveat(&self) -> Option<&str> {
        self.floating.caveat.as_deref()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// The values, as a sheet of one row.
    pub(crate) fn values(&self) -> Sheet<'_> {
        Sheet {
            layout: &self.floating.values.layout,
            floating: &self.floating.values.cells,
            exact: self
                .exact
                .as_ref()
                .map_or(&[], |report| &report.values.cells),
            modular: self
                .modular
                .as_ref()
                .map_or(&[], |report| &report.values.cells),
        }
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = Sheet<'_>> {
        self.floating
            .tables
            .iter()
            .enumerate()
            .map(|(index, table)| Sheet {
                layout: &table.layout,
                floating: &table.cells,
                exact: self
                    .exact
                    .as_ref()
                    .map_or(&[], |report| &report.tables[index].cells),
                modular: self
                    .modular
                    .as_ref()
                    .map_or(&[], |report| &report.tables[index].cells),
            })
    }

    /// The tables that a single answer shows, or one in a series.
    pub(crate) fn shown_tables(&self, in_series: bool) -> impl Iterator<Item = Sheet<'_>> {
        self.tables()
            .filter(move |table| !(in_series && table.layout.is_aside))
    }

    pub(crate) fn headline(&self) -> Option<(&Name, Item<'_>)> {
        self.values().row(0).nth(self.floating.headline)
    }

    pub(crate) fn goal(&self) -> Option<(&Name, Item<'_>)> {
        self.values().row(0).nth(self.floating.goal?)
    }
}

/// One table in all the arithmetics that were asked for. The others have no cells.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub(crate) layout: &'a Layout,
    floating: &'a [Cell<Floating>],
    exact: &'a [Cell<Exact>],
    modular: &'a [Cell<Modular>],
}

impl<'a> Sheet<'a> {
    pub(crate) fn row_count(self) -> usize {
        self.floating
            .len()
            .checked_div(self.layout.columns.len())
            .unwrap_or(0)
    }

    pub(crate) fn row(self, row: usize) -> impl Iterator<Item = (&'a Name, Item<'a>)> {
        let columns = &self.layout.columns;
        columns
            .iter()
            .zip((row * columns.len()..self.floating.len()).map(move |at| self.item(at)))
    }

    /// The cells of a row that programs get, with their keys.
    pub(crate) fn keyed(self, row: usize) -> impl Iterator<Item = (&'static str, Item<'a>)> {
        self.row(row)
            .filter_map(|(name, item)| Some((name.key?, item)))
    }

    /// The cells of a row that people get, with their labels.
    pub(crate) fn labelled(self, row: usize) -> impl Iterator<Item = (&'a str, Item<'a>)> {
        self.row(row)
            .filter_map(|(name, item)| Some((name.label.as_deref()?, item)))
    }

    /// The chances in a row that belong to the table's distribution.
    pub(crate) fn stack(self, row: usize) -> impl Iterator<Item = (&'a Name, Real)> {
        let stack = self.row(row).skip(1).take(self.layout.stacked);
        stack.filter_map(|(name, item)| Some((name, item.number()?.real)))
    }

    fn item(self, at: usize) -> Item<'a> {
        let (real, chance) = match &self.floating[at] {
            Cell::Chance(chance) => (chance.value(), Some(*chance)),
            Cell::Value(real) => (*real, None),
            Cell::Fact(fact) => return Item::from(fact),
        };
        let exact = match self.exact.get(at) {
            Some(Cell::Chance(fraction) | Cell::Value(fraction)) => Some(fraction),
            _ => None,
        };
        let residue = match self.modular.get(at) {
            Some(Cell::Chance(residue) | Cell::Value(residue)) => Some(*residue),
            _ => None,
        };
        Item::Number(Number {
            real,
            chance,
            exact,
            residue,
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Number(Number<'a>),
    Fact(&'a Fact),
}

impl<'a> Item<'a> {
    pub(crate) fn number(self) -> Option<Number<'a>> {
        match self {
            Self::Number(number) => Some(number),
            Self::Fact(_) => None,
        }
    }
}

impl<'a> From<&'a Fact> for Item<'a> {
    fn from(fact: &'a Fact) -> Self {
        match *fact {
            Fact::Real(real) => Self::Number(Number {
                real,
                chance: None,
                exact: None,
                residue: None,
            }),
            _ => Self::Fact(fact),
        }
    }
}

/// One number in all its forms.
#[derive(Clone, Copy)]
pub(crate) struct Number<'a> {
    pub(crate) real: Real,
    /// Both tails, if the number is a probability.
    pub(crate) chance: Option<Probability>,
    pub(crate) exact: Option<&'a Fraction>,
    pub(crate) residue: Option<u64>,
}
