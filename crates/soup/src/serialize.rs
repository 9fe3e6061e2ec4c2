//! Questions are stored as their constructors' arguments, and checked again when they are read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Die, Menu, Pot, Race, Serving, UBig};

#[derive(Serialize, Deserialize)]
struct StoredServing {
    a: u64,
    b: u64,
    /// Text, since a weight may be of any length.
    weight: String,
}

impl Serialize for Serving {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (a, b, weight) = (self.a, self.b, self.weight.to_string());
        StoredServing { a, b, weight }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Serving {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredServing { a, b, weight } = Deserialize::deserialize(deserializer)?;
        Ok(Self::new(
            a,
            b,
            weight.parse::<UBig>().map_err(Error::custom)?,
        ))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredMenu {
    Servings(Vec<Serving>),
    Dice(Die, Die),
}

impl Serialize for Menu {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match self.dice() {
            Some([a, b]) => StoredMenu::Dice(a.clone(), b.clone()),
            None => StoredMenu::Servings(self.servings().unwrap_or_default().to_vec()),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Menu {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let menu = match Deserialize::deserialize(deserializer)? {
            StoredMenu::Servings(servings) => Self::new(servings),
            StoredMenu::Dice(a, b) => Self::independent(&a, &b),
        };
        menu.map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRace {
    amounts: [u64; 2],
    menu: Menu,
    first: Option<Pot>,
}

impl Serialize for Race {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (amounts, menu, first) = (self.amounts, self.menu.clone(), self.first);
        StoredRace {
            amounts,
            menu,
            first,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Race {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRace {
            amounts: [a, b],
            menu,
            first,
        } = Deserialize::deserialize(deserializer)?;
        let race = Self::new(a, b, menu).map_err(Error::custom)?;
        Ok(Self { first, ..race })
    }
}
