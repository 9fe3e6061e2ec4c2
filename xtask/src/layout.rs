//! Checks which crate may depend on which.

use anyhow::{Result, ensure};

use crate::workspace::{Package, Workspace};

const CORE: &str = "oddsmith-core";
const TOOL: &str = "oddsmith";
/// The libraries that are no problem, and so may read or write text.
const TEXT_CRATES: [&str; 2] = ["oddsmith-notation", "oddsmith-report"];
/// Families of crates that a user of one problem must not have to build, unless by a feature.
const HEAVY: [&str; 3] = ["clap", "rand", "serde"];

pub(crate) fn check(workspace: &Workspace) -> Result<()> {
    let mut faults = Vec::new();
    for package in workspace
        .packages
        .iter()
        .filter(|package| package.is_published)
    {
        faults.extend(
            forbidden(package).map(|other| format!("{} must not depend on {other}", package.name)),
        );
        let missing = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"]
            .into_iter()
            .filter(|file| !package.folder.join(file).exists());
        faults.extend(missing.map(|file| format!("{} lacks its {file}", package.name)));
    }
    ensure!(
        faults.is_empty(),
        "the layout is broken:\n{}",
        faults.join("\n")
    );
    Ok(())
}

fn forbidden(package: &Package) -> impl Iterator<Item = &String> {
    let is_problem = !TEXT_CRATES.contains(&&*package.name);
    let is_heavy = |other: &str| HEAVY.iter().any(|family| other.starts_with(family));
    let all = package.dependencies.iter().chain(&package.optional);
    all.filter(move |other| {
        let is_sibling = other.starts_with(TOOL) && *other != CORE;
        let is_needed = package.dependencies.contains(other);
        package.name != TOOL && (is_sibling || is_problem && is_needed && is_heavy(other))
    })
}

#[test]
fn a_problem_depends_on_core_and_on_nothing_heavy() {
    let refused = |name: &str| {
        let package = Package {
            name: name.to_owned(),
            version: String::new(),
            folder: Default::default(),
            is_published: true,
            dependencies: [CORE, "itertools", "oddsmith-dice", "serde_json"]
                .map(String::from)
                .into(),
            optional: ["rand", "serde"].map(String::from).into(),
        };
        forbidden(&package).cloned().collect::<Vec<_>>()
    };
    assert_eq!(refused("oddsmith-soup"), ["oddsmith-dice", "serde_json"]);
    assert_eq!(refused("oddsmith-report"), ["oddsmith-dice"]);
    assert!(refused(TOOL).is_empty());
}
