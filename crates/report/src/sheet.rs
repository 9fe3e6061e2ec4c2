//! A table whose numbers each hold all the forms that were asked for.

use oddsmith_core::{Arithmetic, Floating, Fraction, Probability, Real};

use crate::{Cell, Error, Fact, Name, Table, table::Layout};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) layout: Layout,
    /// Row after row.
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Number(Number),
    Fact(Fact),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Number {
    floating: Float,
    pub(crate) exact: Option<Box<Fraction>>,
    pub(crate) residue: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Float {
    Chance(Probability),
    Value(Real),
}

impl Sheet {
    pub(crate) fn new(Table { layout, cells }: Table<Floating>) -> Self {
        let entries = cells.into_iter().map(Entry::from).collect();
        Self { layout, entries }
    }

    /// Gives each number one more form, from the same table in another arithmetic.
    pub(crate) fn add<T, A: Arithmetic<Chance = T, Value = T>>(
        &mut self,
        table: Table<A>,
        set: fn(&mut Number, T),
    ) -> Result<(), Error> {
        if table.cells.len() != self.entries.len() {
            return Err(Error::Mismatch);
        }
        for pair in self.entries.iter_mut().zip(table.cells) {
            if let (Entry::Number(number), Cell::Chance(form) | Cell::Value(form)) = pair {
                set(number, form);
            }
        }
        Ok(())
    }

    pub(crate) fn row_count(&self) -> usize {
        self.entries.len() / self.layout.columns.len().max(1)
    }

    pub(crate) fn row(&self, row: usize) -> &[Entry] {
        let width = self.layout.columns.len();
        let entries = self.entries.get(row * width..(row + 1) * width);
        entries.unwrap_or_default()
    }

    pub(crate) fn named(&self, row: usize) -> impl Iterator<Item = (&Name, &Entry)> {
        self.layout.columns.iter().zip(self.row(row))
    }

    /// The entries of a row that programs get, with their keys.
    pub(crate) fn keyed(&self, row: usize) -> impl Iterator<Item = (&'static str, &Entry)> {
        self.named(row)
            .filter_map(|(name, entry)| Some((name.key?, entry)))
    }

    /// The entries of a row that people get, with their labels.
    pub(crate) fn labelled(&self, row: usize) -> impl Iterator<Item = (&str, &Entry)> {
        self.named(row)
            .filter_map(|(name, entry)| Some((name.label.as_deref()?, entry)))
    }
}

impl Entry {
    pub(crate) fn number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) => Some(number),
            Self::Fact(_) => None,
        }
    }

    pub(crate) fn chance(&self) -> Option<Probability> {
        self.number()?.chance()
    }

    pub(crate) fn whole(&self) -> Option<i128> {
        match self {
            Self::Fact(Fact::Whole(whole)) => whole.try_into().ok(),
            _ => None,
        }
    }

    /// The size of any kind of number.
    pub(crate) fn real(&self) -> Option<Real> {
        match self {
            Self::Number(number) => Some(number.real()),
            Self::Fact(Fact::Whole(whole)) => Some(whole.into()),
            Self::Fact(Fact::Count(count)) => Some(count.into()),
            Self::Fact(_) => None,
        }
    }
}

impl From<Cell<Floating>> for Entry {
    fn from(cell: Cell<Floating>) -> Self {
        let floating = match cell {
            Cell::Chance(chance) => Float::Chance(chance),
            Cell::Value(real) | Cell::Fact(Fact::Real(real)) => Float::Value(real),
            Cell::Fact(fact) => return Self::Fact(fact),
        };
        Self::Number(Number {
            floating,
            exact: None,
            residue: None,
        })
    }
}

impl From<Fact> for Entry {
    fn from(fact: Fact) -> Self {
        Cell::Fact(fact).into()
    }
}

impl Number {
    pub(crate) fn real(&self) -> Real {
        match self.floating {
            Float::Chance(chance) => chance.value(),
            Float::Value(real) => real,
        }
    }

    /// Both tails, if the number is a probability.
    pub(crate) fn chance(&self) -> Option<Probability> {
        match self.floating {
            Float::Chance(chance) => Some(chance),
            Float::Value(_) => None,
        }
    }
}
