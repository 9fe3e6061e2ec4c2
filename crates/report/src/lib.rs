#![doc = include_str!("../README.md")]

mod answer;
mod cell;
mod error;
mod escape;
mod plot;
mod print;
mod question;
mod report;
mod table;

pub use answer::Answer;
pub use cell::{Cell, Fact, Name};
pub use error::Error;
pub use escape::visible;
pub use plot::{MAX_CURVES, MAX_POINTS, Plot};
pub use print::{Format, Printer, WIDTH};
pub use question::Question;
pub use report::Report;
pub use table::Table;
