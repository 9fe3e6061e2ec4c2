//! Oracles and inputs for races.

pub mod families;
pub mod oracle;
