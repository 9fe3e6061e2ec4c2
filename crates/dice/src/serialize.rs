//! What is read back passes the same checks as what is built.

use std::time::Duration;

use serde::{Deserialize, Deserializer, de::Error};

use crate::{Counts, Die, Draft, Pairs};

impl<'de> Deserialize<'de> for Draft {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Draft")]
        struct Fields {
            dice: Vec<Die>,
            take: usize,
            top: usize,
            time_limit: Duration,
        }
        let fields = Fields::deserialize(deserializer)?;
        let draft =
            Self::new(fields.dice, fields.take).and_then(|draft| draft.with_top(fields.top));
        Ok(draft
            .map_err(Error::custom)?
            .with_time_limit(fields.time_limit))
    }
}

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Pairs")]
        struct Fields {
            rows: Vec<Vec<Counts>>,
        }
        let Fields { rows } = Fields::deserialize(deserializer)?;
        if rows.iter().any(|row| row.len() != rows.len()) {
            return Err(Error::custom("each die needs counts against every die"));
        }
        Ok(Self { rows })
    }
}
