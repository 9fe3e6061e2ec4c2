//! What Cargo knows about the workspace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Every check selects the same packages and features, so that they share one build.
pub(crate) const EVERYTHING: [&str; 2] = ["--workspace", "--all-features"];

pub(crate) struct Workspace {
    /// A shell at the root.
    pub(crate) sh: Shell,
    pub(crate) root: PathBuf,
    pub(crate) target: PathBuf,
    pub(crate) packages: Vec<Package>,
}

pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) folder: PathBuf,
    pub(crate) is_published: bool,
    /// What a user of the package must build too, with no feature turned on.
    pub(crate) dependencies: Vec<String>,
    /// What only a feature brings.
    pub(crate) optional: Vec<String>,
}

impl Workspace {
    pub(crate) fn at(folder: &Path) -> Result<Self> {
        let sh = Shell::new()?;
        sh.change_dir(folder);
        let metadata = cmd!(sh, "cargo metadata --format-version 1 --no-deps").read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let root = PathBuf::from(text(&metadata["workspace_root"])?);
        sh.change_dir(&root);
        Ok(Self {
            sh,
            root,
            target: text(&metadata["target_directory"])?.into(),
            packages: items(&metadata["packages"])
                .map(package)
                .collect::<Result<_>>()?,
        })
    }

    pub(crate) fn readmes(&self) -> Vec<PathBuf> {
        let folders = self
            .packages
            .iter()
            .map(|package| &package.folder)
            .chain([&self.root]);
        folders
            .map(|folder| folder.join("README.md"))
            .filter(|readme| readme.exists())
            .collect()
    }
}

fn package(package: &Value) -> Result<Package> {
    let needed = items(&package["dependencies"]).filter(|dependency| dependency["kind"] != "dev");
    let (optional, needed): (Vec<_>, Vec<_>) =
        needed.partition(|dependency| dependency["optional"] == true);
    let names = |dependencies: Vec<&Value>| {
        dependencies
            .into_iter()
            .map(|dependency| text(&dependency["name"]))
            .collect::<Result<_>>()
    };
    Ok(Package {
        name: text(&package["name"])?,
        version: text(&package["version"])?,
        folder: Path::new(&text(&package["manifest_path"])?).with_file_name(""),
        is_published: package["publish"].is_null(),
        dependencies: names(needed)?,
        optional: names(optional)?,
    })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> Result<String> {
    Ok(value
        .as_str()
        .context("cargo metadata lacks a field")?
        .to_owned())
}
