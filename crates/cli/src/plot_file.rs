//! Writes a plot whole or not at all.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
    process,
};

use anyhow::{Context, Result, ensure};
use oddsmith_report::Plot;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) struct PlotFile(PathBuf);

impl PlotFile {
    /// Makes sure, before the work starts, that the plot will have a place.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let file = Self(path.to_owned());
        let extension = path.extension().unwrap_or_default();
        ensure!(
            extension.eq_ignore_ascii_case("svg"),
            "{}: a plot is an SVG file; give a file name that ends in .svg",
            file.failure()
        );
        file.replace(None).with_context(|| file.failure())?;
        Ok(file)
    }

    pub(crate) fn write(&self, plot: &Plot) -> Result<()> {
        self.replace(Some(&plot.to_svg()?))
            .with_context(|| self.failure())
    }

    /// Writes a draft beside the file, and renames it. With no text, it only tries the draft.
    fn replace(&self, text: Option<&str>) -> Result<()> {
        let old = match fs::metadata(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?),
        };
        if let Some(old) = &old {
            ensure!(old.is_file(), "it is no ordinary file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            // The rename would succeed even on a file that this user may not write.
            File::options().write(true).open(&self.0)?;
        }
        let target = self.target();
        let draft = target.with_file_name(format!(".oddsmith-{}.tmp", process::id()));
        let mut file = File::create_new(&draft)?;
        let written = text.map(|text| {
            if let Some(old) = old {
                file.set_permissions(old.permissions())?;
            }
            file.write_all(text.as_bytes())?;
            file.sync_all()?;
            fs::rename(&draft, &target)
        });
        if !matches!(written, Some(Ok(()))) {
            _ = fs::remove_file(&draft);
        }
        Ok(written.unwrap_or(Ok(()))?)
    }

    /// Where any links lead, even if nothing is there yet.
    fn target(&self) -> PathBuf {
        let mut path = self.0.clone();
        for _ in 0..MOST_LINKS {
            match fs::read_link(&path) {
                Ok(next) => path.set_file_name(next),
                Err(_) => break,
            }
        }
        path
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.0.display())
    }
}
