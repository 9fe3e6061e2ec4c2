//! A track is read back through its constructor, which checks it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Board, Die, Track};

#[derive(Serialize, Deserialize)]
struct Written {
    board: Board,
    roll: Die,
    turn_limit: Option<u64>,
}

impl Serialize for Track {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = Written {
            board: self.board.clone(),
            roll: self.roll.clone(),
            turn_limit: self.within,
        };
        written.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Track {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Written::deserialize(deserializer)?;
        let track = Self::new(written.board, written.roll).map_err(Error::custom)?;
        let within = written.turn_limit;
        Ok(Self { within, ..track })
    }
}
