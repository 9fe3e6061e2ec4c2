use crate::{Error, Watch, number::Field};

/// A computation that is written once and runs in every kind of number.
///
/// Give it to [`Arithmetic::evaluate`](crate::Arithmetic::evaluate), which refuses it if it costs
/// too much, and for a floating answer picks the fastest numbers that keep the accuracy promise.
/// That promise rests on the method adding and multiplying only numbers of at least 0, and on its
/// results being chances or means, not ratios of them.
///
/// The results are a `Vec` of numbers, or a [`Results`] type `R` with named fields. The crate's
/// front page has an example.
pub trait Method<R: Results = Vec<()>>: Sync {
    /// What running the method will take.
    fn cost(&self) -> Cost;

    /// Computes the results in `field`'s numbers.
    ///
    /// # Errors
    ///
    /// Those of the field and the watch.
    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<R::Of<F::Number>, Error>;
}

/// The type of a [`Method`]'s results, written with `()` in place of its numbers.
pub trait Results {
    /// The same type with numbers `N`.
    type Of<N>;

    /// Converts each number.
    fn map<N, M>(results: Self::Of<N>, convert: impl FnMut(N) -> M) -> Self::Of<M>;
}

impl Results for Vec<()> {
    type Of<N> = Vec<N>;

    fn map<N, M>(results: Vec<N>, convert: impl FnMut(N) -> M) -> Vec<M> {
        results.into_iter().map(convert).collect()
    }
}

/// An estimate of what a [`Method`] takes, good to a small factor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// Additions, and multiplications of a result by one of the question's own chances.
    pub operations: f64,
    /// Multiplications of two results, which are dear when the numbers are exact.
    pub products: f64,
    /// How many numbers are held at once.
    pub numbers: f64,
    /// How many numbers are returned.
    pub results: f64,
    /// The length in bits of the results' denominator. This must be no underestimate.
    pub bits: f64,
    /// The longest chain of operations in which each takes the result of the one before.
    pub roundings: f64,
    /// Whether results of 0 or below 10^−270 are usual, so that plain doubles are not worth a try.
    pub tiny_results: bool,
}
