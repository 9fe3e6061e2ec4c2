#![doc = include_str!("../README.md")]

mod batch;
mod error;
mod expression;
mod file;
mod grammar;
pub mod limits;
mod list;
mod node;
mod number;
mod roll;
mod scanner;
mod text;
mod weight;
mod whole;

pub use batch::{Batch, Field, Fields, Line, line};
pub use error::{Error, ErrorKind, Place};
pub use file::{By, Layout, NamedDie, file, file_rolls};
pub use list::{dice, rolls};
pub use oddsmith_core::{Budget, Die, Error as CoreError, Fraction, Real, UBig, Watch};
pub use roll::{Cut, Opposed, Roll, die};
pub use weight::{chance, servings};
pub use whole::{Range, Wholes, whole};
