//! The tool's own limits. The manual lists them.

use oddsmith_core::limits::Limit;

pub(crate) const MAX_QUESTIONS: Limit = Limit {
    most: 10_000_000,
    unit: "questions in a sweep or a batch",
    remedy: "take longer steps (FROM..TO:STEP), or split the batch",
};

pub(crate) const MAX_LINE_BYTES: Limit = Limit {
    most: 16 << 20,
    unit: "bytes (16 MiB) in a line of a batch",
    remedy: "write one question a line",
};
