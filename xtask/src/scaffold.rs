//! Adds a problem: a crate, a module of the tool, and the lines that register them.

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::workspace::Workspace;

/// Where each template goes. `__name__` is the problem's name, and `__module__` its Rust spelling.
const TEMPLATES: [(&str, &str); 8] = [
    (
        "crates/__name__/Cargo.toml",
        include_str!("../template/manifest.toml"),
    ),
    (
        "crates/__name__/README.md",
        include_str!("../template/page.md"),
    ),
    (
        "crates/__name__/src/lib.rs",
        include_str!("../template/lib.rs"),
    ),
    (
        "crates/__name__/src/answer.rs",
        include_str!("../template/answer.rs"),
    ),
    (
        "crates/__name__/src/serialize.rs",
        include_str!("../template/serialize.rs"),
    ),
    (
        "crates/__name__/examples/__module__.rs",
        include_str!("../template/example.rs"),
    ),
    (
        "crates/__name__/tests/suite.rs",
        include_str!("../template/suite.rs"),
    ),
    (
        "crates/cli/src/problems/__module__.rs",
        include_str!("../template/cli.rs"),
    ),
];

/// A file, the start of the lines of one of its lists, and the line to add to that list.
const REGISTRATIONS: [(&str, &str, &str); 4] = [
    (
        "Cargo.toml",
        "oddsmith-core =",
        r#"oddsmith-__name__ = { path = "crates/__name__", version = "__version__" }"#,
    ),
    (
        "crates/cli/Cargo.toml",
        "oddsmith-",
        "oddsmith-__name__.workspace = true",
    ),
    ("crates/cli/src/problems.rs", "mod ", "mod __module__;"),
    (
        "crates/cli/src/problems.rs",
        "    Subcommand::",
        r#"    Subcommand::problem::<__module__::Arguments>("__name__"),"#,
    ),
];

/// What Rust or the tool already gives a meaning.
const RESERVED: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen help if impl in let loop macro match mod move mut override priv pub ref return self \
    static std struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub(crate) fn new(workspace: &Workspace, name: &str) -> Result<()> {
    let sh = &workspace.sh;
    let module = name.replace('-', "_");
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
    };
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && module.split('_').all(is_word)
            && name.len() <= 40,
        "{name:?} is no name for a problem; use up to 40 lower-case letters, digits and single hyphens, \
         and start with a letter"
    );
    ensure!(
        !RESERVED.split(' ').any(|word| word == name),
        "{name:?} is a reserved word; choose another name"
    );
    let core = workspace
        .packages
        .iter()
        .find(|package| package.name == "oddsmith-core")
        .context("no core crate")?;
    let fill = |text: &str| {
        text.replace("__name__", name)
            .replace("__module__", &module)
            .replace("__version__", &core.version)
    };
    let is_taken = workspace
        .packages
        .iter()
        .any(|package| package.name.replace('-', "_") == fill("oddsmith___module__"))
        || TEMPLATES.iter().any(|(path, _)| sh.path_exists(fill(path)));
    ensure!(!is_taken, "the name {name:?} is taken; choose another");

    // Nothing is written until every change is known to be possible.
    let mut files: Vec<_> = TEMPLATES
        .iter()
        .map(|(path, text)| (fill(path), fill(text)))
        .collect();
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        files.push((format!("crates/{name}/{licence}"), sh.read_file(licence)?));
    }
    for (path, start, line) in REGISTRATIONS {
        let text = match files.pop_if(|(last, _)| last == path) {
            Some((_, text)) => text,
            None => sh.read_file(path)?,
        };
        let text = with_line(&text, start, &fill(line))
            .with_context(|| format!("{path} has no line like `{line}`"))?;
        files.push((path.to_owned(), text));
    }
    for (path, text) in &files {
        sh.write_file(path, text)?;
        eprintln!("wrote {path}");
    }
    cmd!(sh, "cargo fmt --package oddsmith --package oddsmith-{name}")
        .quiet()
        .run()?;
    eprintln!("Try `cargo run -- {name} --help`; xtask/README.md tells how to go on.");
    Ok(())
}

/// Adds a line after the last that starts in a given way.
fn with_line(text: &str, start: &str, line: &str) -> Option<String> {
    let mut lines: Vec<_> = text.lines().collect();
    let last = lines.iter().rposition(|line| line.starts_with(start))?;
    lines.insert(last + 1, line);
    Some(lines.join("\n") + "\n")
}
