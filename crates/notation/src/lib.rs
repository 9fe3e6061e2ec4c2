#![doc = include_str!("../README.md")]

mod batch;
mod error;
mod expression;
mod file;
pub mod limits;
mod list;
mod notation;
mod number;
mod scanner;
mod text;
mod weight;
mod whole;

pub use batch::{Batch, Field, Fields, Line, line};
pub use error::{Error, ErrorKind, Place};
pub use file::{By, Layout, NamedDie, file, file_with};
pub use list::dice;
pub use notation::die;
pub use oddsmith_core::{Die, Error as CoreError, Fraction, UBig};
pub use weight::{chance, servings};
pub use whole::{Range, Wholes, whole};
