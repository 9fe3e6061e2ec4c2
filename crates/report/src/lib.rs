#![doc = include_str!("../README.md")]

mod answer;
mod cell;
mod distribution;
mod error;
mod escape;
mod plot;
mod print;
mod question;
mod report;
mod sheet;
mod table;

pub use answer::Answer;
pub use cell::{Cell, Fact, Name};
pub use distribution::READABLE_ROWS;
pub use error::Error;
pub use plot::{MAX_CURVES, MAX_POINTS, Plot};
pub use print::{Format, Printer, WIDTH};
pub use question::Question;
pub use report::Report;
pub use table::Table;
