//! Every check, the quickest first.

use std::{
    fs::{self, File},
    path::Path,
};

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::{
    examples, layout, scaffold,
    workspace::{EVERYTHING, Workspace},
};

/// Most runs start cold, and then the caches of an incremental build only cost time.
const NOT_INCREMENTAL: (&str, &str) = ("CARGO_INCREMENTAL", "0");

pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    sh.set_var(NOT_INCREMENTAL.0, NOT_INCREMENTAL.1);
    lint(workspace)?;
    cmd!(sh, "cargo test {EVERYTHING...}").run()?;
    cmd!(sh, "cargo doc {EVERYTHING...} --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    examples::check(workspace, &workspace.readmes())?;
    check_scaffold(workspace)?;
    eprintln!("All checks pass.");
    Ok(())
}

fn lint(workspace: &Workspace) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo fmt --all --check").run()?;
    layout::check(workspace)?;
    cmd!(
        sh,
        "cargo clippy {EVERYTHING...} --all-targets -- -D warnings"
    )
    .run()?;
    Ok(())
}

/// Adds a problem to a copy of the workspace, and checks all that the new files could break.
fn check_scaffold(workspace: &Workspace) -> Result<()> {
    const NAME: &str = "scaffold-trial";
    let folder = workspace.sh.create_temp_dir()?;
    for entry in [
        "Cargo.toml",
        "Cargo.lock",
        "README.md",
        "LICENSE-APACHE",
        "LICENSE-MIT",
        "crates",
        "tests",
        "xtask",
    ] {
        copy(&workspace.root.join(entry), &folder.path().join(entry))?;
    }

    let before = Workspace::at(folder.path())?;
    for bad in [
        "soup", "tests", "help", "match", "2fast", "Upper", "../out", "",
    ] {
        ensure!(
            scaffold::new(&before, bad).is_err(),
            "`new` took the name {bad:?}"
        );
    }
    let manifest = |workspace: &Workspace| workspace.sh.read_file("Cargo.toml");
    ensure!(
        manifest(&before)? == manifest(workspace)?
            && Workspace::at(folder.path())?.packages.len() == workspace.packages.len(),
        "a refused name changed the workspace"
    );
    scaffold::new(&before, NAME)?;

    // The copy has the workspace's target folder and file times, so Cargo builds only what is new.
    let mut trial = Workspace::at(folder.path())?;
    trial.target.clone_from(&workspace.target);
    trial.sh.set_var("CARGO_TARGET_DIR", &trial.target);
    trial.sh.set_var(NOT_INCREMENTAL.0, NOT_INCREMENTAL.1);
    lint(&trial)?;
    test_alone(&trial, NAME)?;
    check_command(&trial, NAME)
}

/// Runs one crate's tests and its README. `--package` would change the features of what it depends
/// on, and so build all that again.
fn test_alone(trial: &Workspace, name: &str) -> Result<()> {
    let (sh, folder) = (&trial.sh, trial.root.join("crates").join(name));
    fs::rename(folder.join("tests/suite.rs"), folder.join("tests/trial.rs"))?;
    cmd!(sh, "cargo test {EVERYTHING...} --test trial").run()?;
    cmd!(sh, "cargo build {EVERYTHING...} --lib --examples").run()?;
    let (library, built) = (
        format!("oddsmith_{}", name.replace('-', "_")),
        trial.target.join("debug"),
    );
    let rlib = built.join(format!("lib{library}.rlib"));
    cmd!(
        sh,
        "rustdoc --test {folder}/README.md --edition 2024 -L {built}/deps --extern {library}={rlib}"
    )
    .run()?;
    examples::check(trial, &[folder.join("README.md")])
}

/// Checks that a new command answers sweeps and batches in every format.
fn check_command(trial: &Workspace, name: &str) -> Result<()> {
    let (sh, tool) = (&trial.sh, trial.target.join("debug/oddsmith"));
    ensure!(
        cmd!(sh, "{tool} {name} --help")
            .read()?
            .contains("Examples:"),
        "the help has no examples"
    );
    for format in ["table", "plain", "json", "csv", "markdown"] {
        let options = [
            "--exact", "--mod", "101", "--format", format, "--plot", "plot.svg",
        ];
        let sweep = cmd!(sh, "{tool} {name} 2..3 {options...}").read()?;
        let batch = cmd!(sh, "{tool} {name} --batch - {options...}")
            .stdin("2\ntosses = 3\n")
            .read()?;
        ensure!(
            sweep.contains("3/8") && sweep == batch,
            "a sweep gives\n{sweep}\nand a batch\n{batch}"
        );
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_dir() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))?;
        }
    } else {
        fs::copy(from, to)?;
        let copy = File::options().write(true).open(to)?;
        copy.set_modified(from.metadata()?.modified()?)?;
    }
    Ok(())
}
