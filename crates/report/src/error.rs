/// Why reports cannot be merged, narrowed or plotted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two reports on one question differ in their values, tables or numbers of rows.
    #[error("the answer has other rows in one arithmetic than in another")]
    Mismatch,
    /// The answer has no value under the key that was asked for.
    #[error("this answer has no value `{key}`; it has {}", .known.join(", "))]
    NoValue {
        /// The key that was asked for.
        key: String,
        /// The keys of the answer's values.
        known: Vec<&'static str>,
    },
    /// The answer has no distribution and no chances.
    #[error("this answer has no chances to plot; leave the plot out")]
    NothingToPlot,
    /// A number is beyond the range of a double.
    #[error("a number is too large for the axis of a plot; leave the plot out")]
    TooLargeToPlot,
}
