//! The `oddsmith` command: arguments in, one library call, a report out.
//!
//! `problems` has one module for each problem. All else is written once and serves them all.

mod batch;
mod command;
mod console;
mod driver;
mod input;
mod limits;
mod plot_file;
mod problem;
mod problems;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use crate::driver::Outcome;

fn main() -> ExitCode {
    match command::run() {
        Ok(Outcome::Answered) => ExitCode::SUCCESS,
        Ok(Outcome::Unproven) => ExitCode::from(3),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            for line in format!("error: {error:#}").lines() {
                // With standard error closed too, the status is all that is left to say it.
                let _ = writeln!(io::stderr(), "{}", oddsmith_report::visible(line));
            }
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
