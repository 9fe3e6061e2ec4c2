//! The options that every command has.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::TypedValueParser;
use oddsmith_core::Modular;
use oddsmith_report::Format;

use crate::value::one_of;

const FORMATS: &[(&str, Format)] = &[
    ("table", Format::Table),
    ("plain", Format::Plain),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("markdown", Format::Markdown),
];

#[derive(Clone, PartialEq, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Options {
    /// Add exact fractions
    #[arg(long, global = true)]
    pub(crate) exact: bool,
    /// Add the fractions' residues modulo a prime
    #[arg(long = "mod", global = true, value_name = "PRIME", value_parser = modular, allow_negative_numbers = true)]
    pub(crate) modular: Option<Modular>,
    /// Make this JSON field the headline, and show it alone
    #[arg(long, global = true, value_name = "FIELD")]
    pub(crate) get: Option<String>,
    /// Sweep over a range or a comma list; @NAME is the value in any argument
    #[arg(long = "for", global = true, value_name = "NAME=VALUES")]
    parameters: Vec<String>,
    /// Answer one question for each line of a file; - is standard input
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) batch: Option<PathBuf>,
    /// How to print the answer; plain is the headline alone
    #[arg(long, global = true, default_value = "table", value_parser = one_of(FORMATS).map(|named| named.1))]
    pub(crate) format: Format,
    /// Show every row of a long table
    #[arg(long, global = true)]
    pub(crate) all: bool,
    /// Also draw the distribution, the sweep or the chances
    #[arg(long, global = true, value_name = "FILE.svg")]
    pub(crate) plot: Option<PathBuf>,
    /// Name the methods that answer, on standard error
    #[arg(long, global = true)]
    pub(crate) verbose: bool,
}

fn modular(text: &str) -> Result<Modular> {
    Ok(Modular::new(oddsmith_notation::whole(text)?)?)
}
