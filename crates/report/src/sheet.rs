//! A table whose numbers each hold all the forms that were asked for.

use oddsmith_core::{Floating, Fraction, Probability, Real};

use crate::{Cell, Fact, Name, Table, table::Layout};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) layout: Layout,
    /// Row after row.
    pub(crate) entries: Vec<Entry>,
}

/// A floating cell, with the exact and modular forms of its number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) cell: Cell<Floating>,
    pub(crate) exact: Option<Box<Fraction>>,
    pub(crate) residue: Option<u64>,
}

/// An entry that people get, with its label.
pub(crate) type Labelled<'a> = (&'a str, &'a Entry);

impl Sheet {
    pub(crate) fn new(Table { layout, cells }: Table<Floating>) -> Self {
        let entries = cells.into_iter().map(Entry::from).collect();
        Self { layout, entries }
    }

    pub(crate) fn row_count(&self) -> usize {
        self.entries.len() / self.layout.columns.len().max(1)
    }

    pub(crate) fn row(&self, row: usize) -> &[Entry] {
        let width = self.layout.columns.len();
        let entries = self.entries.get(row * width..(row + 1) * width);
        entries.unwrap_or_default()
    }

    pub(crate) fn labelled(&self, row: usize) -> Vec<Labelled<'_>> {
        labelled(&self.layout.columns, self.row(row))
    }
}

pub(crate) fn labelled<'a>(names: &'a [Name], entries: &'a [Entry]) -> Vec<Labelled<'a>> {
    let named = names.iter().zip(entries);
    (named.filter_map(|(name, entry)| Some((name.label.as_deref()?, entry)))).collect()
}

impl Entry {
    pub(crate) fn fact(fact: impl Into<Fact>) -> Self {
        Cell::fact(fact).into()
    }

    pub(crate) fn chance(&self) -> Option<Probability> {
        match self.cell {
            Cell::Chance(chance) => Some(chance),
            _ => None,
        }
    }

    /// The size of any kind of number.
    pub(crate) fn real(&self) -> Option<Real> {
        match &self.cell {
            Cell::Chance(chance) => Some(chance.value()),
            Cell::Value(real) => Some(*real),
            Cell::Fact(Fact::Whole(whole)) => Some(whole.into()),
            Cell::Fact(Fact::Count(count)) => Some(count.into()),
            Cell::Fact(_) => None,
        }
    }
}

impl From<Cell<Floating>> for Entry {
    fn from(cell: Cell<Floating>) -> Self {
        Self {
            cell: match cell {
                Cell::Fact(Fact::Real(real)) => Cell::Value(real),
                cell => cell,
            },
            exact: None,
            residue: None,
        }
    }
}
