//! A game is read back through its constructor, which checks it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::Game;

#[derive(Serialize, Deserialize)]
struct Written {
    tosses: u64,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tosses = self.tosses;
        Written { tosses }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Written::deserialize(deserializer)?.tosses).map_err(Error::custom)
    }
}
