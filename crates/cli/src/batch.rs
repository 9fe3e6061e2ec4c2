//! The lines of a batch, kept so that they can be checked first and answered afterwards.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::SpooledTempFile;

use crate::limits::{MAX_LINE_BYTES, MAX_QUESTIONS};

/// A longer batch moves to a nameless temporary file.
const MOST_BYTES_IN_MEMORY: usize = 16 << 20;

pub(crate) struct Batch {
    /// UTF-8, with a line feed after each line.
    lines: SpooledTempFile,
    count: u64,
}

impl Batch {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let batch = open(path).map_err(Into::into).and_then(Self::copy);
        let batch = batch.with_context(|| format!("cannot read {}", name(path)))?;
        ensure!(
            batch.count > 0,
            "{} holds no question; write one a line",
            name(path)
        );
        Ok(batch)
    }

    fn copy(source: impl Read) -> Result<Self> {
        let mut source = BufReader::new(
            DecodeReaderBytesBuilder::new()
                .strip_bom(true)
                .build(source),
        );
        let mut lines = BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY));
        let (mut bytes, mut count) = (Vec::new(), 0);
        while source
            .by_ref()
            .take(MAX_LINE_BYTES.most + 1)
            .read_until(b'\n', &mut bytes)?
            > 0
        {
            MAX_LINE_BYTES.check(bytes.len() as f64)?;
            // A carriage return alone ends a line too.
            for line in String::from_utf8_lossy(&bytes)
                .trim_end_matches(['\r', '\n'])
                .split('\r')
            {
                let line = line.trim();
                let line = if is_remark(line) { "" } else { line };
                count += u64::from(!line.is_empty());
                lines.write_all(line.as_bytes())?;
                lines.write_all(b"\n")?;
            }
            MAX_QUESTIONS.check(count as f64)?;
            bytes.clear();
        }
        Ok(Self {
            lines: lines.into_inner().map_err(io::IntoInnerError::into_error)?,
            count,
        })
    }

    /// The number of questions.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// Visits each line that holds a question, with its number.
    pub(crate) fn for_each(
        &mut self,
        mut visit: impl FnMut(u64, &str) -> Result<()>,
    ) -> Result<()> {
        self.lines.rewind()?;
        for (line, number) in BufReader::new(&mut self.lines).lines().zip(1..) {
            let line = line?;
            if !line.is_empty() {
                visit(number, &line)?;
            }
        }
        Ok(())
    }
}

/// `#1 21 17 10` is a numbered question, to be refused and not passed over.
fn is_remark(line: &str) -> bool {
    line.starts_with("//")
        || line
            .strip_prefix('#')
            .is_some_and(|rest| !rest.starts_with(char::is_numeric))
}

/// A file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

/// What to call that input in a message.
pub(crate) fn name(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}
