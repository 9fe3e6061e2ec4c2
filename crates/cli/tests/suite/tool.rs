//! Runs the `oddsmith` binary.

use std::{
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
    thread,
};

pub(crate) fn path() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_oddsmith"))
}

/// The tool with arguments that are quoted as in a shell.
pub(crate) fn command(args: &str) -> Command {
    let mut command = Command::new(path());
    command.args(shlex::split(args).expect("the quotes are closed"));
    command
}

/// Runs the tool to its end on some standard input.
pub(crate) fn run(args: &str, input: &[u8]) -> Output {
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
