//! The `oddsmith` binary, built afresh. Cargo builds it for no other package's tests.

use std::{
    env,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::LazyLock,
    thread,
};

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

/// Where the tool is, in the profile of the running test or benchmark.
pub fn path() -> &'static Path {
    &BINARY
}

/// The tool with arguments that are quoted as in a shell.
pub fn command(args: &str) -> Command {
    let mut command = Command::new(path());
    command.args(shlex::split(args).expect("the quotes are closed"));
    command
}

/// Runs the tool to its end on some standard input.
pub fn run(args: &str, input: &[u8]) -> Output {
    let pipes = command(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = pipes.expect("the tool starts");
    let mut stdin = child.stdin.take().expect("standard input is piped");
    thread::scope(|scope| {
        // A refusal may come before all the input is read.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("the tool ends")
    })
}
