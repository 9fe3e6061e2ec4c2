use std::borrow::Cow;

use oddsmith_core::{Arithmetic, Total, limits::MAX_ROWS};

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
    pub(crate) is_aside: bool,
    pub(crate) is_compact: bool,
}

impl<A: Arithmetic> Table<A> {
    /// A table whose rows each have one cell for each column. A short row is filled with blanks,
    /// and a long one is cut.
    pub fn new(
        name: impl Into<Name>,
        columns: impl IntoIterator<Item = impl Into<Name>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell<A>>>,
    ) -> Self {
        let columns: Vec<Name> = columns.into_iter().map(Into::into).collect();
        let rows = rows.into_iter();
        // Doubling the room of a long table would take up to twice its memory.
        let (least, most) = rows.size_hint();
        let expected = most.unwrap_or(least).min(MAX_ROWS.most as usize);
        let mut cells = Vec::with_capacity(expected * columns.len());
        for row in rows {
            let blanks = std::iter::repeat_with(|| Cell::fact(""));
            cells.extend(row.into_iter().chain(blanks).take(columns.len()));
        }
        Self {
            layout: Layout {
                name: name.into(),
                columns,
                ..Layout::default()
            },
            cells,
        }
    }

    /// The distribution of a total. `total` is the key and the label of its first column.
    pub fn totals<T: Into<Fact>>(
        name: impl Into<Name>,
        total: (&'static str, &'static str),
        rows: Vec<Total<T, A>>,
    ) -> Self {
        let columns = [
            total,
            ("exactly", "Exactly"),
            ("at_most", "At most"),
            ("at_least", "At least"),
        ];
        let rows = rows.into_iter().map(|row| {
            [
                Cell::fact(row.total),
                Cell::Chance(row.exactly),
                Cell::Chance(row.at_most),
                Cell::Chance(row.at_least),
            ]
        });
        Self::new(name, columns, rows).distribution(1)
    }

    /// Says that the first column holds ascending whole numbers, and the next `columns` hold the
    /// chances of outcomes that exclude each other. The table gets bars, and can be plotted.
    #[must_use]
    pub fn distribution(mut self, columns: usize) -> Self {
        self.layout.stacked = columns;
        self
    }

    /// If `is_aside`, a series leaves the table out in all formats but JSON, to keep to one row
    /// for each question.
    #[must_use]
    pub fn aside_if(mut self, is_aside: bool) -> Self {
        self.layout.is_aside = is_aside;
        self
    }

    /// Says that the table is short, so that a series runs its rows together in one table.
    #[must_use]
    pub fn compact(mut self) -> Self {
        self.layout.is_compact = true;
        self
    }
}
