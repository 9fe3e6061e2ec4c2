//! Writes a plot whole or not at all.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use oddsmith_report::Plot;

pub(crate) struct PlotFile<'a>(&'a Path);

impl<'a> PlotFile<'a> {
    /// Makes sure, before the work starts, that the plot will have a place.
    pub(crate) fn new(path: &'a Path) -> Result<Self> {
        let file = Self(path);
        ensure!(
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
                && !path.is_dir(),
            "{}: a plot is an SVG file; give a file name that ends in .svg",
            file.failure()
        );
        AtomicWriteFile::open(path)
            .and_then(AtomicWriteFile::discard)
            .with_context(|| file.failure())?;
        Ok(file)
    }

    /// On Linux the file has no name until it is whole, so not even a signal leaves a part behind.
    pub(crate) fn write(&self, plot: &Plot) -> Result<()> {
        let svg = plot.to_svg()?;
        let write =
            |mut file: AtomicWriteFile| file.write_all(svg.as_bytes()).and_then(|()| file.commit());
        AtomicWriteFile::open(self.0)
            .and_then(write)
            .with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.0.display())
    }
}
