//! The project's own tasks, run as `cargo xtask TASK`.

mod ci;
mod cliffs;
mod dist;
mod examples;
mod layout;
mod scaffold;
mod workspace;

use std::process::ExitCode;

use anyhow::{Result, bail};
use xshell::cmd;

use crate::workspace::Workspace;

const USAGE: &str = "\
usage: cargo xtask TASK

  ci                 run every check
  fmt                format the code
  examples           check that the READMEs' console examples print what they show
  bench [FILTER]...  time our code beside its baselines
  accuracy [COUNT]   measure the error of the floating methods
  cliffs [COMMAND [COUNT]]
                     look for ordinary questions that are slow
  new NAME           add a problem
  dist               make the release archive and the packages, under target/dist";

fn main() -> ExitCode {
    let result = run().inspect_err(|error| eprintln!("error: {error:#}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let workspace = Workspace::at(".".as_ref())?;
    let sh = &workspace.sh;
    match args[..] {
        ["ci"] => ci::run(&workspace),
        ["fmt"] => Ok(cmd!(sh, "cargo fmt --all").run()?),
        ["examples"] => examples::check(&workspace, &workspace.readmes()),
        ["bench", ref filters @ ..] => Ok(cmd!(
            sh,
            "cargo bench -p oddsmith-tests --bench speed -- {filters...}"
        )
        .run()?),
        ["accuracy", ref count @ ..] => Ok(cmd!(
            sh,
            "cargo test --release -p oddsmith-soup -p oddsmith-new21 -p oddsmith-dice --test suite -- --ignored --nocapture survey"
        )
        .envs(count.first().map(|count| ("SURVEY_INPUTS", count)))
        .run()?),
        ["cliffs"] => cliffs::run(&workspace, "", 100),
        ["cliffs", command] => cliffs::run(&workspace, command, 100),
        ["cliffs", command, count] => cliffs::run(&workspace, command, count.parse()?),
        ["new", name] => scaffold::new(&workspace, name),
        ["dist"] => dist::run(&workspace),
        [] | ["help" | "-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("{USAGE}"),
    }
}
