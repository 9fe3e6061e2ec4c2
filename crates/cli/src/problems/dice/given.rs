//! Where the dice of a question come from: the arguments, a file or a batch line.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result, bail, ensure};
use oddsmith_notation::{By, Layout, Line, Roll, limits::MAX_TEXT_BYTES};

use crate::{
    input::Input,
    source,
    value::{cached, one_of},
};

const WAYS: &[(&str, By)] = &[("rows", By::Rows), ("columns", By::Columns)];

#[derive(clap::Args)]
pub(super) struct File {
    /// Read the dice from JSON, CSV or text; - is standard input
    #[arg(long, conflicts_with = "dice")]
    pub(super) file: Option<PathBuf>,
    /// Whether the file's rows or its columns are the dice
    #[arg(long, requires = "file", value_parser = one_of(WAYS))]
    by: Option<(&'static str, By)>,
    /// The file's columns of faces, by heading or number: Damage, 2..7
    #[arg(long, value_name = "COLUMNS", requires = "file")]
    faces: Option<String>,
}

impl File {
    /// The file's dice, or none if there is no file.
    pub(super) fn rolls(&self) -> Result<Vec<Roll>> {
        // `--for` may read the arguments many times, but standard input comes only once.
        static PIPED: OnceLock<Vec<u8>> = OnceLock::new();
        let Some(path) = &self.file else {
            return Ok(Vec::new());
        };
        let layout = Layout {
            by: self.by.map(|(_, by)| by),
            faces: self.faces.clone(),
        };
        let unshared = OnceLock::new();
        let cache = if path == "-" { &PIPED } else { &unshared };
        let bytes = cached(cache, || source::read(path, &MAX_TEXT_BYTES));
        let bytes = bytes.with_context(|| format!("cannot read {}", source::name(path)))?;
        oddsmith_notation::file_rolls(bytes, &layout).with_context(|| source::name(path))
    }
}

/// Reads each argument as some dice.
pub(super) fn arguments<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    read: fn(&str) -> Result<Vec<Roll>, oddsmith_notation::Error>,
) -> Result<Vec<Roll>> {
    let mut rolls = Vec::new();
    for (text, number) in texts.into_iter().zip(1..) {
        ensure!(
            number == 1 || text != "-" && !text.starts_with(['+', '*', '/']),
            "`{text}` is no die; put quotes around a die that has spaces"
        );
        rolls.extend(read(text).with_context(|| match Path::new(text).is_file() {
            true => format!("argument {number} (to read that file, put --file before it)"),
            false => format!("argument {number}"),
        })?);
    }
    Ok(rolls)
}

/// The batch line that holds the dice, unless they are given.
pub(super) fn line<'a>(input: &mut Input<'a>, are_given: bool) -> Result<Option<Line<'a>>> {
    match (input.line(), are_given) {
        (None, false) => {
            bail!("the dice are missing; list them, or name a file with --file or --batch")
        }
        (Some(_), true) => {
            bail!("with --batch, the dice come from its lines; leave the others out")
        }
        (line, _) => Ok(line),
    }
}
