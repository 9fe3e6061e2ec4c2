//! The files that arguments name, where `-` is standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use oddsmith_core::limits::Limit;

/// Reads to the end, or just past a limit, so that the reader of the bytes refuses them.
pub(crate) fn read(path: &Path, limit: &Limit) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path == "-" {
        io::stdin().take(limit.most + 1).read_to_end(&mut bytes)?;
    } else {
        File::open(path)?
            .take(limit.most + 1)
            .read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// What to call the file in a message.
pub(crate) fn name(path: &Path) -> String {
    if path == "-" {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}
