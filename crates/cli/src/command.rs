//! Reads the command line.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use clap::{
    Arg, ArgMatches, Command, CommandFactory, FromArgMatches, ValueEnum,
    error::{ContextKind, ErrorKind},
};
use clap_complete::Shell;
use itertools::Itertools;
use oddsmith_notation::Roll;

use crate::{
    options::Options,
    problem::{Ask, Entry, Kind},
    problems::PROBLEMS,
};

/// The true odds of dice, races, duels and other games
#[derive(clap::Parser)]
#[command(
    name = "oddsmith",
    version,
    arg_required_else_help = true,
    max_term_width = 80
)]
#[command(after_help = "\
Examples:
  oddsmith dice show 4d6kh3
  oddsmith dice show 'd20+5>=@ac' --for ac=10..20
  oddsmith soup 50
  oddsmith new21 21 17 10 --exact
  oddsmith dice pick '[[1,2,3,4,5,6],[2,2,4,4,6,6]]'

A whole number may be typed 10000, 10_000, 1e4 or 10^4, and a range
FROM..TO[:STEP] in its place makes a sweep.
Exit status: 0 answered, 2 refused, 3 answered but not proven.")]
struct Root {
    /// Write the man pages and shell completions into a folder
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    generate: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// A command with its arguments.
pub(crate) struct Request {
    pub(crate) problem: Box<dyn Ask>,
    pub(crate) options: Options,
}

pub(crate) fn command() -> Command {
    Root::command().subcommands(PROBLEMS.iter().map(subcommand))
}

fn subcommand(entry: &Entry) -> Command {
    let command = (entry.describe)(Command::new(entry.name));
    match entry.kind {
        // A value with a minus sign is for its own parser to judge.
        Kind::Problem(_) => command.mut_args(|arg: Arg| match arg.get_long() {
            None => arg.allow_negative_numbers(true),
            Some(_) if arg.get_action().takes_values() => arg.allow_hyphen_values(true),
            Some(_) => arg,
        }),
        Kind::Group(members) => command
            .arg_required_else_help(true)
            .subcommands(members.iter().map(subcommand)),
    }
}

/// The request that the arguments make, unless they ask for man pages, which this writes.
pub(crate) fn parse(command: &mut Command, arguments: Vec<OsString>) -> Result<Option<Request>> {
    let matches = command
        .try_get_matches_from_mut(arguments)
        .map_err(refusal)?;
    let Root {
        generate: folder,
        options,
    } = Root::from_arg_matches(&matches)?;
    if let Some(folder) = folder {
        generate(&folder).with_context(|| format!("cannot write into {}", folder.display()))?;
        return Ok(None);
    }
    let problem = chosen(PROBLEMS, &matches)?;
    Ok(Some(Request { problem, options }))
}

fn chosen(entries: &[Entry], matches: &ArgMatches) -> Result<Box<dyn Ask>> {
    let names = || entries.iter().map(|entry| entry.name).format(", ");
    let (entry, matches) = (entries.iter())
        .find_map(|entry| Some((entry, matches.subcommand_matches(entry.name)?)))
        .with_context(|| format!("a command is missing; add one of {}", names()))?;
    match entry.kind {
        Kind::Problem(read) => read(matches),
        Kind::Group(members) => chosen(members, matches),
    }
}

/// Prints the help or the version and exits. A refusal quotes the arguments, so it takes the way
/// of all errors, which keeps them from steering the terminal.
fn refusal(error: clap::Error) -> anyhow::Error {
    if error.kind() == ErrorKind::InvalidSubcommand
        && let Some(text) = error
            .get(ContextKind::InvalidSubcommand)
            .map(ToString::to_string)
        && looks_like_dice(&text)
    {
        return anyhow!(
            "a command is missing; for the odds of these dice, run: oddsmith dice show '{text}'"
        );
    }
    match error.to_string().strip_prefix("error: ") {
        Some(message) => anyhow!("{message}"),
        None => error.exit(),
    }
}

fn looks_like_dice(text: &str) -> bool {
    let mut pairs = text.chars().tuple_windows();
    pairs.any(|(a, b): (char, char)| a.eq_ignore_ascii_case(&'d') && b.is_ascii_digit())
        || text.parse::<Roll>().is_ok() && oddsmith_notation::whole(text).is_err()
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
