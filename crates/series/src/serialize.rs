//! A series is read back through its constructors, which check it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Fraction, Series};

#[derive(Serialize, Deserialize)]
struct Written {
    target: u64,
    win_by: u64,
    chances: Vec<Fraction>,
    score: [u64; 2],
}

impl Serialize for Series {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = Written {
            target: self.target,
            win_by: self.win_by,
            chances: self.chances.clone(),
            score: self.score,
        };
        written.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Series {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Written::deserialize(deserializer)?;
        Self::first_to(written.target, written.chances)
            .and_then(|series| series.with_win_by(written.win_by))
            .and_then(|series| series.with_score(written.score[0], written.score[1]))
            .map_err(Error::custom)
    }
}
