/// Why reports cannot be merged or plotted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two reports on one question differ in their values, tables or numbers of rows.
    #[error("the answer has other rows in one arithmetic than in another")]
    Mismatch,
    /// The answer has no distribution and no chances.
    #[error("this answer has no chances to plot; leave the plot out")]
    NothingToPlot,
    /// The plotting library failed, for the reason given.
    #[error("the plot cannot be drawn: {0}")]
    Drawing(String),
}
