//! The `oddsmith` binary, built afresh. Cargo builds it for no other package's benchmark.

use std::{env, path::PathBuf, process::Command, sync::LazyLock};

static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let this = env::current_exe().expect("the running program has a path");
    let profile = this
        .ancestors()
        .nth(2)
        .expect("it lies in target/PROFILE/deps");
    let built = Command::new(env!("CARGO"))
        .args([
            "build",
            "--quiet",
            "--workspace",
            "--bin",
            "oddsmith",
            "--target-dir",
        ])
        .args(profile.parent())
        .args(profile.ends_with("release").then_some("--release"))
        .status();
    assert!(
        built.expect("cargo runs").success(),
        "the tool does not build"
    );
    profile.join(format!("oddsmith{}", env::consts::EXE_SUFFIX))
});

/// The tool with arguments that are quoted as in a shell.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(&*BINARY);
    command.args(shlex::split(args).expect("the quotes are closed"));
    command
}
