//! The limits on text. The dice that it describes keep to those of [`oddsmith_core::limits`].

use oddsmith_core::limits::Limit;

/// How deep braces and parentheses nest.
pub const MAX_DEPTH: Limit = Limit {
    most: 32,
    unit: "levels of nesting",
    remedy: "write the die with fewer brackets",
};

/// The length of one die, list, file or batch line.
pub const MAX_TEXT_BYTES: Limit = Limit {
    most: 8 << 20,
    unit: "bytes of text (8 MiB)",
    remedy: "give fewer dice, or write repeated faces with weights, as in d{1..99, 100:5}",
};

/// The length of a batch, which is held in memory.
pub const MAX_BATCH_BYTES: Limit = Limit {
    most: 256 << 20,
    unit: "bytes (256 MiB) in a batch",
    remedy: "split the batch",
};

/// The length of one line of a batch.
pub const MAX_LINE_BYTES: Limit = Limit {
    most: 8 << 20,
    unit: "bytes (8 MiB) in a line of a batch",
    remedy: "write one question a line",
};

/// The lines of a batch that are not blank or remarks.
pub const MAX_BATCH_LINES: Limit = Limit {
    most: 10_000_000,
    unit: "questions in a batch",
    remedy: "split the batch",
};

/// The dice of one list, the terms of one die that are not plain faces, and the rows or columns of
/// one file.
pub const MAX_DICE: Limit = Limit {
    most: 100_000,
    unit: "dice",
    remedy: "give fewer dice",
};

/// What powers and common denominators may add to the length of all the numbers of one text.
pub const MAX_GROWTH_BITS: Limit = Limit {
    most: 1 << 28,
    unit: "bits in all numbers together",
    remedy: "use smaller exponents, or weights with fewer denominators",
};

/// The length of one number, of about 315,000 digits.
pub const MAX_NUMBER_BITS: Limit = Limit {
    most: 1 << 20,
    unit: "bits in a written number",
    remedy: "use a shorter number",
};
