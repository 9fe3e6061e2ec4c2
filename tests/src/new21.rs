//! Oracles and inputs for drawing games.

pub mod families;
pub mod oracle;
