//! Every check, the quickest first.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::{examples, layout, scaffold, workspace::Workspace};

pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    check(workspace, &["--workspace"], &["--workspace"])?;
    examples::check(workspace, &workspace.readmes())?;
    check_scaffold(workspace)?;
    eprintln!("All checks pass.");
    Ok(())
}

/// Checks the format and the layout, lints some packages, and tests and documents some.
fn check(workspace: &Workspace, linted: &[&str], tested: &[&str]) -> Result<()> {
    let sh = &workspace.sh;
    cmd!(sh, "cargo fmt --all --check").run()?;
    layout::check(workspace)?;
    cmd!(sh, "cargo clippy {linted...} --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo test {tested...}").run()?;
    cmd!(sh, "cargo doc {tested...} --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    Ok(())
}

/// Adds a problem to a copy of the workspace, and checks all that the new files could break.
fn check_scaffold(workspace: &Workspace) -> Result<()> {
    const NAME: &str = "scaffold-trial";
    let package = format!("oddsmith-{NAME}");
    let folder = tempfile::tempdir()?;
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

    // The copy keeps its own builds, unoptimised since they are hardly run.
    let mut trial = Workspace::at(folder.path())?;
    trial.target = workspace.target.join("scaffold");
    trial.sh.set_var("CARGO_TARGET_DIR", &trial.target);
    trial.sh.set_var("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    trial.sh.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    trial.sh.set_var("CARGO_INCREMENTAL", "0");
    check(
        &trial,
        &["-p", &package, "-p", "oddsmith"],
        &["-p", &package],
    )?;
    examples::check(
        &trial,
        &[trial.root.join("crates").join(NAME).join("README.md")],
    )?;

    let (sh, tool) = (&trial.sh, trial.target.join("debug/oddsmith"));
    ensure!(
        cmd!(sh, "{tool} {NAME} --help")
            .read()?
            .contains("Examples:"),
        "the help has no examples"
    );
    for format in ["table", "plain", "json", "csv", "markdown"] {
        let options = [
            "--exact", "--mod", "101", "--format", format, "--plot", "plot.svg",
        ];
        let sweep = cmd!(sh, "{tool} {NAME} 2..3 {options...}").read()?;
        let batch = cmd!(sh, "{tool} {NAME} --batch - {options...}")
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
    }
    Ok(())
}
