//! The `oddsmith` command: arguments in, one library call, a report out.
//!
//! `problems` has one module for each command. All else is written once and serves them all:
//! `command` reads the arguments, `questions` numbers the questions that they make, `driver`
//! answers those on every core, and `output` prints and plots the answers.

mod command;
mod console;
mod driver;
mod input;
mod options;
mod outcomes;
mod output;
mod parameter;
mod plot_file;
mod problem;
mod problems;
mod questions;
mod source;
mod value;
mod wants;

use std::{
    env,
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use crate::{parameter::Template, questions::Questions};

fn main() -> ExitCode {
    let outcome = Template::new(env::args_os().collect()).and_then(|template| {
        let outcome = Questions::new(&template).and_then(driver::run);
        outcome.map_err(|error| template.explain(error))
    });
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        for line in format!("error: {error:#}").lines() {
            // With standard error closed too, the status is all that is left to say it.
            _ = writeln!(io::stderr(), "{}", oddsmith_core::visible(line));
        }
        ExitCode::from(2)
    })
}
