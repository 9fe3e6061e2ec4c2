use oddsmith_core::{Arithmetic, Exact, Floating, Modular};

use crate::{
    Error, Name, Question, Report,
    report::Remarks,
    sheet::{Entry, Number, Sheet},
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
            answer.add(report, |number, exact| number.exact = Some(exact.into()))?;
        }
        if let Some(report) = modular {
            answer.add(report, |number, residue| number.residue = Some(residue))?;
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

    pub(crate) fn headline(&self) -> Option<(&Name, &Entry)> {
        self.values.named(0).nth(self.remarks.headline)
    }

    pub(crate) fn goal(&self) -> Option<(&Name, &Entry)> {
        self.values.named(0).nth(self.remarks.goal?)
    }

    /// The values that were asked for.
    pub(crate) fn shown_values(&self) -> impl Iterator<Item = (&Name, &Entry)> {
        let values = self.values.named(0).enumerate();
        values
            .filter(|&(place, _)| !self.is_focused || place == self.remarks.headline)
            .map(|(_, value)| value)
    }

    /// Those that people get, with their labels.
    pub(crate) fn labelled_values(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.shown_values()
            .filter_map(|(name, entry)| Some((name.label.as_deref()?, entry)))
    }

    /// The tables that people get, and first those that they asked for.
    pub(crate) fn labelled_tables(&self) -> Vec<&Sheet> {
        let has_label = |table: &&Sheet| table.layout.name.label.is_some();
        let mut tables: Vec<_> = self.tables.iter().filter(has_label).collect();
        tables.sort_by_key(|table| table.layout.is_aside);
        tables
    }

    fn add<T, A: Arithmetic<Chance = T, Value = T>>(
        &mut self,
        report: Report<A>,
        set: fn(&mut Number, T),
    ) -> Result<(), Error> {
        if report.tables.len() != self.tables.len() {
            return Err(Error::Mismatch);
        }
        self.values.add(report.values, set)?;
        let mut tables = self.tables.iter_mut().zip(report.tables);
        tables.try_for_each(|(sheet, table)| sheet.add(table, set))
    }
}
