use oddsmith_core::{Arithmetic, Exact, Floating, Modular};

use crate::{
    Cell, Error, Name, Question, Report,
    report::Remarks,
    sheet::{self, Entry, Labelled, Sheet},
};

/// A question with its floating report, and perhaps its exact and modular ones, merged.
///
/// The crate's front page has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub(crate) question: Question,
    /// One row.
    pub(crate) values: Sheet,
    pub(crate) tables: Vec<Sheet>,
    pub(crate) remarks: Remarks,
    pub(crate) is_exact: bool,
    /// Whether the headline is the only value that was asked for.
    pub(crate) is_focused: bool,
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
        let mut answer = Self {
            question,
            values: Sheet::new(floating.values),
            tables: floating.tables.into_iter().map(Sheet::new).collect(),
            remarks: floating.remarks,
            is_exact: exact.is_some(),
            is_focused: false,
        };
        if let Some(report) = exact {
            answer.add(report, |entry, exact| entry.exact = Some(exact.into()))?;
        }
        if let Some(report) = modular {
            answer.add(report, |entry, residue| entry.residue = Some(residue))?;
        }
        Ok(answer)
    }

    /// Makes the value with this key the headline. All formats but JSON, and the plot
    /// of a series, then leave the other values out.
    ///
    /// # Errors
    ///
    /// [`Error::NoValue`] if there is no such value.
    pub fn focus(&mut self, key: &str) -> Result<(), Error> {
        let names = &mut self.values.layout.columns;
        let Some(place) = names.iter().position(|name| name.key == Some(key)) else {
            return Err(Error::NoValue {
                key: key.to_owned(),
                known: names.iter().filter_map(|name| name.key).collect(),
            });
        };
        names[place].label.get_or_insert_with(|| {
            let mut label = key.replace('_', " ");
            if let Some(initial) = label.get_mut(..1) {
                initial.make_ascii_uppercase();
            }
            label.into()
        });
        self.remarks.headline = place;
        self.remarks.goal = self.remarks.goal.filter(|&goal| goal == place);
        self.is_focused = true;
        Ok(())
    }

    /// Why the answer falls short, if it does.
    pub fn caveat(&self) -> Option<&str> {
        self.remarks.caveat.as_deref()
    }

    /// The names and the entries of the values that were asked for.
    pub(crate) fn shown_values(&self) -> (&[Name], &[Entry]) {
        let shown = match self.is_focused {
            true => self.remarks.headline..self.remarks.headline + 1,
            false => 0..self.values.entries.len(),
        };
        let Sheet { layout, entries } = &self.values;
        (&layout.columns[shown.clone()], &entries[shown])
    }

    /// Those of them that people get.
    pub(crate) fn labelled_values(&self) -> Vec<Labelled<'_>> {
        let (names, entries) = self.shown_values();
        sheet::labelled(names, entries)
    }

    /// The value at this place, if it is a number that people get.
    pub(crate) fn number(&self, place: usize) -> Option<Labelled<'_>> {
        let entry = self.values.entries.get(place)?;
        entry.real()?;
        Some((self.values.layout.columns[place].label.as_deref()?, entry))
    }

    /// The tables that people get, and first those that they asked for.
    pub(crate) fn labelled_tables(&self) -> Vec<&Sheet> {
        let mut tables = Vec::new();
        for is_aside in [false, true] {
            for table in &self.tables {
                if table.layout.name.label.is_some() && table.layout.is_aside == is_aside {
                    tables.push(table);
                }
            }
        }
        tables
    }

    /// Gives each number one more form, from the same report in another arithmetic.
    fn add<T, A: Arithmetic<Chance = T, Value = T>>(
        &mut self,
        report: Report<A>,
        set: fn(&mut Entry, T),
    ) -> Result<(), Error> {
        let add = |sheet: &mut Sheet, cells: Vec<Cell<A>>| {
            if cells.len() != sheet.entries.len() {
                return Err(Error::Mismatch);
            }
            for (entry, cell) in sheet.entries.iter_mut().zip(cells) {
                if let Cell::Chance(form) | Cell::Value(form) = cell {
                    set(entry, form);
                }
            }
            Ok(())
        };
        if report.tables.len() != self.tables.len() {
            return Err(Error::Mismatch);
        }
        for (sheet, table) in self.tables.iter_mut().zip(report.tables) {
            add(sheet, table.cells)?;
        }
        add(&mut self.values, report.values.cells)
    }
}
