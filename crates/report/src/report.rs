use oddsmith_core::Arithmetic;

use crate::{Cell, Fact, Name, Table};

/// The named values and tables that answer one question in the arithmetic `A`.
///
/// ```
/// use oddsmith_core::{Arithmetic, Error};
/// use oddsmith_report::Report;
///
/// fn six<A: Arithmetic>(arithmetic: A) -> Result<Report<A>, Error> {
///     let mut report = Report::default();
///     report.chance(("six", "A six"), arithmetic.share(&1u8.into(), &6u8.into())?).headline();
///     Ok(report)
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Report<A: Arithmetic> {
    /// The values, as a table of one row.
    pub(crate) values: Table<A>,
    pub(crate) tables: Vec<Table<A>>,
    pub(crate) remarks: Remarks,
}

/// All that a report is besides its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Remarks {
    /// Places among the values.
    pub(crate) headline: usize,
    pub(crate) goal: Option<usize>,
    pub(crate) notes: Vec<String>,
    pub(crate) caveat: Option<String>,
}

impl<A: Arithmetic> Default for Report<A> {
    fn default() -> Self {
        Self {
            values: Table::empty(Name::default(), Vec::new(), 0),
            tables: Vec::new(),
            remarks: Remarks::default(),
        }
    }
}

impl<A: Arithmetic> Report<A> {
    /// Adds a probability.
    pub fn chance(&mut self, name: impl Into<Name>, chance: A::Chance) -> &mut Self {
        self.push(name.into(), Cell::Chance(chance))
    }

    /// Adds a number that is no probability.
    pub fn value(&mut self, name: impl Into<Name>, value: A::Value) -> &mut Self {
        self.push(name.into(), Cell::Value(value))
    }

    /// Adds what is the same in every arithmetic.
    pub fn fact(&mut self, name: impl Into<Name>, fact: impl Into<Fact>) -> &mut Self {
        self.push(name.into(), Cell::fact(fact))
    }

    /// Makes the value added last the one that the plain format prints. The default is the first.
    pub fn headline(&mut self) -> &mut Self {
        self.remarks.headline = self.last();
        self
    }

    /// Makes the value added last the one to maximise: a series plots it, and says where it peaks.
    pub fn goal(&mut self) -> &mut Self {
        self.remarks.goal = Some(self.last());
        self
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table<A>) -> &mut Self {
        self.tables.push(table);
        self
    }

    /// Adds the chance that the table added last leaves out. People see it below that table, unless
    /// it is 0.
    pub fn remainder(&mut self, name: impl Into<Name>, chance: A::Chance) -> &mut Self {
        let Name { key, label } = name.into();
        if let Some(table) = self.tables.last_mut() {
            table.layout.remainder = label.map(|label| (label, self.values.cells.len()));
        }
        self.chance(Name { key, label: None }, chance)
    }

    /// Adds a paragraph for people, below the tables.
    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.remarks.notes.push(note.into());
        self
    }

    /// Says why the answer falls short. Even the plain format prints this.
    pub fn caveat(&mut self, caveat: impl Into<String>) -> &mut Self {
        self.remarks.caveat = Some(caveat.into());
        self
    }

    fn push(&mut self, name: Name, cell: Cell<A>) -> &mut Self {
        self.values.layout.columns.push(name);
        self.values.cells.push(cell);
        self
    }

    fn last(&self) -> usize {
        self.values.cells.len().saturating_sub(1)
    }
}
