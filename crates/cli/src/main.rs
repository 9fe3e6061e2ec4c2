//! The `oddsmith` command: arguments in, one library call, a report out.
//!
//! `problems` has one module for each command. All else is written once and serves them all:
//! `command` reads the arguments, `series` numbers the questions that they make, `driver` answers
//! those on every core, and `output` prints and plots the answers.

mod arg;
mod command;
mod driver;
mod input;
mod options;
mod outcomes;
mod output;
mod parameter;
mod plot_file;
mod problem;
mod problems;
mod series;
mod source;

use std::{
    env,
    io::{self, Write},
    process::ExitCode,
};

use crate::output::Outcome;

fn main() -> ExitCode {
    match driver::run(env::args_os().collect()) {
        Ok(Outcome::Answered) => ExitCode::SUCCESS,
        Ok(Outcome::Unproven) => ExitCode::from(3),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            for line in format!("error: {error:#}").lines() {
                // With standard error closed too, the status is all that is left to say it.
                let _ = writeln!(io::stderr(), "{}", oddsmith_core::visible(line));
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
