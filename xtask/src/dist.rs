//! Makes the release archive and the packages.

use std::env::consts::EXE_SUFFIX;

use anyhow::{Context, Result};
use xshell::cmd;

use crate::workspace::Workspace;

pub(crate) fn run(workspace: &Workspace) -> Result<()> {
    let Workspace {
        sh,
        target,
        packages,
        ..
    } = workspace;
    let dist = target.join("dist");
    sh.remove_path(&dist)?;
    sh.create_dir(&dist)?;
    // Cargo would verify packages against the stale siblings of an earlier run.
    let stage = sh.create_temp_dir()?;
    let stage = stage.path();

    let tool = packages
        .iter()
        .find(|package| package.name == "oddsmith")
        .context("no tool to ship")?;
    let name = format!(
        "oddsmith-{}-{}",
        tool.version,
        cmd!(sh, "rustc --print host-tuple").read()?
    );
    let folder = sh.create_dir(stage.join(&name))?;
    let binary = target.join(format!("release/oddsmith{EXE_SUFFIX}"));
    cmd!(sh, "cargo build --release --package oddsmith").run()?;
    cmd!(sh, "{binary} --generate {folder}").run()?;
    sh.copy_file(&binary, &folder)?;
    for file in ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        sh.copy_file(file, &folder)?;
    }
    sh.copy_file(tool.folder.join("README.md"), folder.join("MANUAL.md"))?;
    cmd!(sh, "tar -czf {dist}/{name}.tar.gz -C {stage} {name}").run()?;

    let (published, private): (Vec<_>, Vec<_>) =
        packages.iter().partition(|package| package.is_published);
    let excluded = private
        .iter()
        .flat_map(|package| ["--exclude", &package.name]);
    cmd!(
        sh,
        "cargo package --workspace {excluded...} --allow-dirty --target-dir {stage}"
    )
    .run()?;
    for package in published {
        sh.copy_file(
            stage.join(format!(
                "package/{}-{}.crate",
                package.name, package.version
            )),
            &dist,
        )?;
    }
    for file in sh.read_dir(&dist)? {
        println!("{}", file.display());
    }
    Ok(())
}
