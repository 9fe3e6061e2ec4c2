//! Checks that the `console` blocks of the READMEs still print what they show.
//!
//! A line that starts with `$ ` is run by `sh` in an empty folder, and the lines below it are what
//! it prints. A line `...` stands for any lines. `$ cat FILE` makes the file that it shows.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::workspace::{EVERYTHING, Workspace};

#[derive(Debug, PartialEq)]
struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
}

pub(crate) fn check(workspace: &Workspace, readmes: &[PathBuf]) -> Result<()> {
    let sh = &workspace.sh;
    // With the examples, Cargo chooses the same features as for the tests.
    cmd!(sh, "cargo build {EVERYTHING...} --bin oddsmith --examples").run()?;
    let path = env::var_os("PATH").context("PATH is not set")?;
    let path = env::join_paths(
        [workspace.target.join("debug")]
            .into_iter()
            .chain(env::split_paths(&path)),
    )?;
    let (mut count, mut faults) = (0, 0);
    for readme in readmes {
        let folder = sh.create_temp_dir()?;
        let _inside = sh.push_dir(folder.path());
        for Example { command, output } in examples(&sh.read_file(readme)?) {
            if let Some(file) = command
                .strip_prefix("cat ")
                .filter(|file| !file.contains(' '))
            {
                sh.write_file(file, output.join("\n") + "\n")?;
            }
            let script = format!("exec 2>&1\n{command}");
            let printed = cmd!(sh, "sh -c {script}")
                .env("PATH", &path)
                .ignore_status()
                .read()?;
            count += 1;
            if !matches(&output, &printed.trim_end().lines().collect::<Vec<_>>()) {
                eprintln!(
                    "{} is out of date; this now prints:\n$ {command}\n{printed}\n",
                    readme.display()
                );
                faults += 1;
            }
        }
    }
    ensure!(
        faults == 0,
        "{faults} of {count} examples print something else than they show"
    );
    eprintln!("{count} examples print what they show");
    Ok(())
}

fn examples(markdown: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example<'_>> = Vec::new();
    let mut lines = markdown.lines();
    while lines.any(|line| line == "```console") {
        for line in lines.by_ref().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push(Example {
                    command: command.to_owned(),
                    output: Vec::new(),
                }),
                (None, Some(last)) if last.command.ends_with('\\') => {
                    last.command.extend(["\n", line])
                }
                (None, Some(last)) => last.output.push(line),
                (None, None) => {}
            }
        }
    }
    for example in &mut examples {
        while example.output.pop_if(|line| line.is_empty()).is_some() {}
    }
    examples
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn only_console_blocks_are_examples() {
    let markdown = "```sh\n$ no\n```\n```console\n$ one \\\n  more\n1\n\n$ two\n```\n$ no\n";
    let example = |command: &str, output| Example {
        command: command.to_owned(),
        output,
    };
    assert_eq!(
        examples(markdown),
        [example("one \\\n  more", vec!["1"]), example("two", vec![])]
    );
}

#[test]
fn dots_stand_for_any_lines() {
    assert!(matches(&["a", "  ...", "d"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
}
