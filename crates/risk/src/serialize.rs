//! A battle is read back through its constructors, which check it.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::Battle;

#[derive(Serialize, Deserialize)]
struct Written {
    troops: [u64; 2],
    dice: [u64; 2],
}

impl Serialize for Battle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { troops, dice, .. } = *self;
        Written { troops, dice }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Battle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Written { troops, dice } = Written::deserialize(deserializer)?;
        Self::new(troops[0], troops[1])
            .and_then(|battle| battle.with_dice(dice[0], dice[1]))
            .map_err(Error::custom)
    }
}
