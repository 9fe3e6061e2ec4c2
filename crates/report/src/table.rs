use std::borrow::Cow;

use oddsmith_core::{Arithmetic, Total};

use crate::{Cell, Fact, Name};

/// Rows of cells under named columns.
///
/// ```
/// use oddsmith_core::{Arithmetic, Exact};
/// use oddsmith_report::{Cell, Table};
///
/// let half = Exact.share(&1u8.into(), &2u8.into())?;
/// let rows = [0u64, 1].map(|heads| [Cell::fact(heads), Cell::Chance(half.clone())]);
/// let columns = [("heads", "Heads"), ("exactly", "Exactly")];
/// let table = Table::<Exact>::new(("tosses", "One toss"), columns, rows).distribution(1);
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Table<A: Arithmetic> {
    pub(crate) layout: Layout,
    /// Row after row.
    pub(crate) cells: Vec<Cell<A>>,
}

/// All that a table is besides its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub(crate) name: Name,
    pub(crate) columns: Vec<Name>,
    /// How many columns after the first make up a distribution over it.
    pub(crate) stacked: usize,
    /// The label of the chance that the rows leave out, and its place among the values.
    pub(crate) remainder: Option<(Cow<'static, str>, usize)>,
    /// The key of a value that a plot draws as a bar of its own.
    pub(crate) beside: Option<&'static str>,
    /// The column that bars and plots show in place of the stacked ones.
    pub(crate) featured: Option<usize>,
    pub(crate) is_aside: bool,
    pub(crate) in_series: InSeries,
}

/// How a series shows the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum InSeries {
    /// Under each answer.
    #[default]
    Apart,
    /// The rows of all answers in one table.
    RunTogether,
    /// A column and a curve for each answer.
    SideBySide,
}

impl<A: Arithmetic> Table<A> {
    /// A table whose rows each have one cell for each column. A short row is filled with blanks,
    /// and a long one is cut.
    pub fn new(
        name: impl Into<Name>,
        columns: impl IntoIterator<Item = impl Into<Name>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell<A>>>,
    ) -> Self {
        let rows = rows.into_iter();
        let mut names = Vec::new();
        for column in columns {
            names.push(column.into());
        }
        let mut table = Self::empty(name.into(), names, rows.size_hint().0);
        for row in rows {
            let start = table.cells.len();
            for cell in row {
                table.cells.push(cell);
            }
            table.end_row(start);
        }
        table
    }

    /// The distribution of a total. `total` is the key and the label of its first column.
    pub fn totals<T: Into<Fact>>(
        name: impl Into<Name>,
        total: (&'static str, &'static str),
        rows: Vec<Total<T, A>>,
    ) -> Self {
        let columns = vec![
            total.into(),
            Name::new("exactly", "Exactly"),
            Name::new("at_most", "At most"),
            Name::new("at_least", "At least"),
        ];
        let mut table = Self::empty(name.into(), columns, rows.len());
        for row in rows {
            table.cells.push(Cell::fact(row.total));
            table.cells.push(Cell::Chance(row.exactly));
            table.cells.push(Cell::Chance(row.at_most));
            table.cells.push(Cell::Chance(row.at_least));
        }
        table.distribution(1)
    }

    /// A distribution: rows of an ascending whole number and the chances of outcomes that exclude
    /// each other.
    pub fn outcomes<Row: IntoIterator<Item = A::Chance>>(
        name: impl Into<Name>,
        first: impl Into<Name>,
        outcomes: &[impl Into<Name> + Clone],
        rows: impl IntoIterator<Item = (u64, Row)>,
    ) -> Self {
        let mut columns = vec![first.into()];
        for outcome in outcomes {
            columns.push(outcome.clone().into());
        }
        let rows = rows.into_iter();
        let mut table = Self::empty(name.into(), columns, rows.size_hint().0);
        for (place, chances) in rows {
            let start = table.cells.len();
            table.cells.push(Cell::fact(place));
            for chance in chances {
                table.cells.push(Cell::Chance(chance));
            }
            table.end_row(start);
        }
        table.distribution(outcomes.len())
    }

    /// Says that the first column holds ascending whole numbers, and the next `columns` hold the
    /// chances of outcomes that exclude each other. The table gets bars and a median, is folded
    /// for reading, and can be plotted. Later columns must be running totals.
    #[must_use]
    pub fn distribution(mut self, columns: usize) -> Self {
        self.layout.stacked = columns;
        self
    }

    /// Has a plot draw the report's chance with this key beside the distribution, as for a bust.
    #[must_use]
    pub fn beside(mut self, key: &'static str) -> Self {
        self.layout.beside = Some(key);
        self
    }

    /// Has bars, plots and comparisons show the column with this key, such as `at_least`.
    #[must_use]
    pub fn featuring(mut self, key: &str) -> Self {
        let mut columns = self.layout.columns.iter();
        self.layout.featured = columns.position(|name| name.key == Some(key));
        self
    }

    /// If `is_aside`, nobody asked for the table, and people see it after the others.
    #[must_use]
    pub fn aside_if(mut self, is_aside: bool) -> Self {
        self.layout.is_aside = is_aside;
        self
    }

    /// Says that the table is short, so that a series runs its rows together in one table.
    #[must_use]
    pub fn compact(mut self) -> Self {
        self.layout.in_series = InSeries::RunTogether;
        self
    }

    /// Says that a series compares its answers by this distribution, in one table and one plot.
    #[must_use]
    pub fn compared(mut self) -> Self {
        self.layout.in_series = InSeries::SideBySide;
        self
    }

    pub(crate) fn empty(name: Name, columns: Vec<Name>, rows: usize) -> Self {
        Self {
            // Doubling the room of a long table would take up to twice its memory.
            cells: Vec::with_capacity(rows * columns.len()),
            layout: Layout {
                name,
                columns,
                ..Layout::default()
            },
        }
    }

    /// Gives the row that starts at this cell the table's width.
    fn end_row(&mut self, start: usize) {
        let end = start + self.layout.columns.len();
        self.cells.resize_with(end, || Cell::fact(""));
    }
}
