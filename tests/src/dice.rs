//! Oracles and inputs for dice picking.

pub mod bags;
pub mod families;
pub mod oracle;
