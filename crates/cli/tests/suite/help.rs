//! Every command's help has examples, and they run.

use super::*;

/// The lines below a heading of the help, up to the next blank one.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    help.lines()
        .skip_while(move |line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty())
}

fn run_examples(command: &str) {
    let help = answer(&format!("{command} --help"));
    let examples: Vec<_> = section(&help, "Examples:").collect();
    assert!(!examples.is_empty(), "`{command} --help` has no examples");
    let folder = tempfile::tempdir().unwrap();
    let script = format!("oddsmith() {{ \"$0\" \"$@\"; }}\n{}", examples.join("\n"));
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-ec", &script])
        .arg(tool::path())
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{command}: {}",
        text(output.stderr)
    );

    let members =
        section(&help, "Commands:").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for member in members.filter(|member| !["", "help"].contains(member)) {
        run_examples(&format!("{command} {member}"));
    }
}

#[test]
fn the_examples_of_every_command_run() {
    run_examples("");
}

#[test]
fn man_pages_and_completions_cover_the_commands() {
    let folder = tempfile::tempdir().unwrap();
    answer(&format!("--generate '{}'", folder.path().display()));
    let read = |file| std::fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(read("man/oddsmith-dice-pick.1").contains(r"time\-limit"));
    assert!(read("completions/oddsmith.bash").contains("--drain-a"));
}
