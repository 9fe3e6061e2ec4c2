//! Dice as they were typed.

pub(crate) use oddsmith_notation::{Cut, Roll, file_rolls, rolls};
