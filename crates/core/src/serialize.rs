//! Numbers are stored as text, which no reader rounds and no range bounds.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Fraction, Modular, Real};

macro_rules! as_text {
    ($number:ty, $format:literal) => {
        impl Serialize for $number {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&format_args!($format, self))
            }
        }

        impl<'de> Deserialize<'de> for $number {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?
                    .parse()
                    .map_err(Error::custom)
            }
        }
    };
}
as_text!(Real, "{:?}");
as_text!(Fraction, "{}");

impl Serialize for Modular {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.prime().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Modular {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u64::deserialize(deserializer)?).map_err(Error::custom)
    }
}
