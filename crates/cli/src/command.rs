//! Reads the command line.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process, slice,
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, bail};
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, ValueEnum, error::ContextKind};
use clap_complete::Shell;
use itertools::Itertools;
use oddsmith_notation::Roll;

use crate::{
    options::Options,
    parameter::{Binding, Template},
    problem::{Ask, Kind, Subcommand},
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

/// A command with its arguments, at one combination of the `--for` values.
pub(crate) struct Request {
    pub(crate) problem: Arc<dyn Ask>,
    pub(crate) options: Options,
    pub(crate) bindings: Vec<Binding>,
}

/// Makes the requests of a template. It builds its [`Command`] once, if at all.
pub(crate) struct Parser<'a>(&'a Template, Option<Command>);

impl<'a> Parser<'a> {
    pub(crate) fn new(template: &'a Template) -> Self {
        Self(template, None)
    }

    /// A request, unless the arguments ask for the help or the man pages: that ends the program.
    pub(crate) fn request(&mut self, combination: usize) -> Result<Request> {
        let (bindings, arguments) = self.0.fill(combination);
        let command = self.1.get_or_insert_with(|| command(&self.0.arguments));
        let matches = command.try_get_matches_from_mut(arguments);
        let matches = matches.map_err(refusal)?;
        let Root { generate, options } = Root::from_arg_matches(&matches)?;
        if let Some(folder) = generate {
            write_pages(&folder)
                .with_context(|| format!("cannot write into {}", folder.display()))?;
            process::exit(0);
        }
        Ok(Request {
            problem: chosen(PROBLEMS, &matches)?,
            options,
            bindings,
        })
    }
}

fn command(arguments: &[OsString]) -> Command {
    with_subcommands(Root::command(), PROBLEMS, arguments)
}

/// Adds the subcommands. For a quick start, one that the arguments name next is added alone.
fn with_subcommands(
    mut parent: Command,
    entries: &[Subcommand],
    arguments: &[OsString],
) -> Command {
    let rest = arguments.get(1..).unwrap_or_default();
    let is_named = |entry: &&Subcommand| rest.first().is_some_and(|word| word == entry.name);
    for entry in entries
        .iter()
        .find(is_named)
        .map_or(entries, slice::from_ref)
    {
        let command = (entry.describe)(Command::new(entry.name));
        parent = parent.subcommand(match entry.kind {
            // A value with a minus sign is for its own parser to judge.
            Kind::Problem(_) => command.mut_args(|arg| match arg.get_long() {
                None => arg.allow_negative_numbers(true),
                Some(_) if arg.get_action().takes_values() => arg.allow_hyphen_values(true),
                Some(_) => arg,
            }),
            Kind::Group(members) => {
                with_subcommands(command.arg_required_else_help(true), members, rest)
            }
        });
    }
    parent
}

fn chosen(entries: &[Subcommand], matches: &ArgMatches) -> Result<Arc<dyn Ask>> {
    let mut names = entries.iter().map(|entry| entry.name);
    let Some((name, matches)) = matches.subcommand() else {
        bail!("a command is missing; add one of {}", names.join(", "));
    };
    let index = names.position(|known| known == name);
    match entries[index.expect("clap knows no other command")].kind {
        Kind::Problem(read) => read(matches),
        Kind::Group(members) => chosen(members, matches),
    }
}

/// Prints the help or the version and exits. A refusal quotes the arguments, so it takes the way
/// of all errors, which keeps them from steering the terminal.
fn refusal(error: clap::Error) -> anyhow::Error {
    let unknown = error.get(ContextKind::InvalidSubcommand);
    if let Some(text) = unknown.map(ToString::to_string)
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
    let is_sides = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    text.split(['d', 'D']).skip(1).any(is_sides)
        || text.parse::<Roll>().is_ok() && oddsmith_notation::whole(text).is_err()
}

fn write_pages(folder: &Path) -> Result<()> {
    let (man, completions) = (folder.join("man"), folder.join("completions"));
    fs::create_dir_all(&man)?;
    fs::create_dir_all(&completions)?;
    clap_mangen::generate_to(command(&[]), &man)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut command(&[]), "oddsmith", &completions)?;
    }
    Ok(())
}
