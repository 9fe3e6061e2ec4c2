//! The command line as a whole, and the options that every problem has.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{Args, Command, CommandFactory, FromArgMatches, Parser, ValueEnum};
use clap_complete::Shell;
use oddsmith_core::Modular;
use oddsmith_report::Format;

use crate::{driver::Outcome, problem::Entry, problems::PROBLEMS};

/// The true odds of races, drawing games and dice picks
#[derive(Parser)]
#[command(
    name = "oddsmith",
    version,
    arg_required_else_help = true,
    max_term_width = 80
)]
#[command(after_help = "\
Examples:
  oddsmith soup 50
  oddsmith new21 21 17 10 --exact
  oddsmith dice pick '[[1,2,3,4,5,6],[2,2,4,4,6,6]]'
  oddsmith dice show 4d6kh3

A whole number may be typed 10000, 10_000, 1e4 or 10^4.
Exit status: 0 answered, 2 refused, 3 answered but not proven.")]
struct Root {
    /// Write the man pages and shell completions into a folder
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    generate: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Options {
    /// Add exact fractions
    #[arg(long, global = true)]
    pub(crate) exact: bool,
    /// Add the fractions' residues modulo a prime
    #[arg(long = "mod", global = true, value_name = "PRIME", value_parser = modular, allow_negative_numbers = true)]
    pub(crate) modular: Option<Modular>,
    /// How to print the answer; plain is the headline alone
    #[arg(long, global = true, default_value = "table")]
    format: FormatName,
    /// Also draw the distribution, the sweep or the chances
    #[arg(long, global = true, value_name = "FILE.svg")]
    pub(crate) plot: Option<PathBuf>,
    /// Answer one question for each line of a file; - is standard input
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) batch: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Table,
    Plain,
    Json,
    Csv,
    Markdown,
}

impl Options {
    pub(crate) fn format(&self) -> Format {
        match self.format {
            FormatName::Table => Format::Table,
            FormatName::Plain => Format::Plain,
            FormatName::Json => Format::Json,
            FormatName::Csv => Format::Csv,
            FormatName::Markdown => Format::Markdown,
        }
    }
}

fn modular(text: &str) -> Result<Modular> {
    Ok(Modular::new(oddsmith_notation::whole(text)?)?)
}

fn command() -> Command {
    Root::command().subcommands(PROBLEMS.iter().map(Entry::command))
}

pub(crate) fn run() -> Result<Outcome> {
    let matches = match command().try_get_matches() {
        Ok(matches) => matches,
        // A refusal quotes the arguments, so it takes the way that keeps them from steering the terminal.
        Err(error) => match error.to_string().strip_prefix("error: ") {
            Some(refusal) => bail!("{refusal}"),
            None => error.exit(),
        },
    };
    let root = Root::from_arg_matches(&matches)?;
    match root.generate {
        Some(folder) => {
            generate(&folder).with_context(|| format!("cannot write into {}", folder.display()))?;
            Ok(Outcome::Answered)
        }
        None => Entry::dispatch(PROBLEMS, &matches, &root.options),
    }
}

fn generate(folder: &Path) -> Result<()> {
    let (man, completions) = (folder.join("man"), folder.join("completions"));
    fs::create_dir_all(&man)?;
    fs::create_dir_all(&completions)?;
    clap_mangen::generate_to(command(), &man)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut command(), "oddsmith", &completions)?;
    }
    Ok(())
}

#[test]
fn the_arguments_are_consistent() {
    command().debug_assert();
}
