//! A dealer is read back through its constructors, which check it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::Dealer;

#[derive(Serialize, Deserialize)]
struct Written {
    decks: Option<u64>,
    up: Option<u8>,
    seen: Vec<u8>,
    hits_soft_17: bool,
}

impl Serialize for Dealer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = Written {
            decks: self.decks,
            up: self.up,
            seen: self.seen.clone(),
            hits_soft_17: self.hits_soft_17,
        };
        written.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Dealer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Written::deserialize(deserializer)?;
        (written.decks.map_or(Ok(Self::infinite()), Self::new))
            .and_then(|dealer| written.up.into_iter().try_fold(dealer, Self::with_up))
            .and_then(|dealer| dealer.with_seen(written.seen))
            .map(|dealer| dealer.with_hit_soft_17(written.hits_soft_17))
            .map_err(Error::custom)
    }
}
