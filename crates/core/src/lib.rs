#![doc = include_str!("../README.md")]

mod arithmetic;
pub mod chain;
mod decimal;
mod die;
mod error;
mod fraction;
pub mod limits;
mod method;
pub mod number;
mod probability;
mod real;
#[cfg(feature = "serde")]
mod serialize;
mod totals;
mod visible;
pub mod walk;
mod watch;
mod weight;

pub use arithmetic::{Arithmetic, Exact, Floating, Modular};
pub use dashu_int::{IBig, UBig, ops};
pub use die::{Die, Estimate, Exploding, Keep, Operator, Pool, Run};
pub use error::Error;
pub use fraction::Fraction;
pub use method::{Cost, Method, Results};
pub use probability::Probability;
pub use real::Real;
pub use totals::Total;
pub use visible::visible;
pub use watch::{Budget, Watch};
pub use weight::Weight;
