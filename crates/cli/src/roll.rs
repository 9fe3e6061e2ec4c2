//! Dice as they were typed. None is endless yet.
#![allow(dead_code)]

use std::{fmt, str::FromStr};

use oddsmith_core::{Die, Real};
use oddsmith_notation::{Error, Layout, Line};

#[derive(Clone)]
pub(crate) struct Roll(Die, Option<String>, Option<String>);
pub(crate) struct Cut {
    pub(crate) die: Die,
    pub(crate) mean: Real,
    pub(crate) variance: Real,
}
pub(crate) struct Opposed {
    pub(crate) dice: Vec<Die>,
    pub(crate) is_exact: bool,
}

impl Roll {
    pub(crate) fn name(&self) -> Option<&str> {
        self.1.as_deref()
    }
    pub(crate) fn text(&self) -> Option<&str> {
        self.2.as_deref()
    }
    pub(crate) fn words(&self) -> Option<String> {
        None
    }
    pub(crate) fn is_comparison(&self) -> bool {
        false
    }
    pub(crate) fn is_endless(&self) -> bool {
        false
    }
    pub(crate) fn die(&self) -> Result<Die, Error> {
        Ok(self.0.clone())
    }
    pub(crate) fn capped(&self, _: i64) -> Result<Die, Error> {
        self.die()
    }
    pub(crate) fn lowest(&self) -> Result<i64, Error> {
        Ok(self.0.lowest())
    }
    pub(crate) fn cut(&self) -> Result<Cut, Error> {
        Ok(Cut {
            die: self.die()?,
            mean: self.0.mean().to_real(),
            variance: self.0.variance().to_real(),
        })
    }
    pub(crate) fn as_draw(&self, _: u64, _: Option<u64>) -> Result<(Die, i64), Error> {
        Ok((self.die()?, i64::MAX))
    }
    pub(crate) fn dice(rolls: Vec<Self>) -> Result<Vec<Die>, Error> {
        Ok(rolls.into_iter().map(|roll| roll.0).collect())
    }
    pub(crate) fn opposed(rolls: Vec<Self>) -> Result<Opposed, Error> {
        Ok(Opposed {
            dice: Self::dice(rolls)?,
            is_exact: true,
        })
    }
}

impl FromStr for Roll {
    type Err = Error;
    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(
            oddsmith_notation::die(text)?,
            None,
            Some(text.trim().to_owned()),
        ))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text() {
            Some(text) => f.write_str(text),
            None => self.0.fmt(f),
        }
    }
}

pub(crate) fn rolls(text: &str) -> Result<Vec<Roll>, Error> {
    let dice = oddsmith_notation::dice(text)?;
    let text = (dice.len() == 1).then(|| text.trim().to_owned());
    Ok(dice
        .into_iter()
        .map(|die| Roll(die, None, text.clone()))
        .collect())
}

pub(crate) fn file_rolls(bytes: &[u8], layout: &Layout) -> Result<Vec<Roll>, Error> {
    Ok(oddsmith_notation::file_with(bytes, layout)?
        .into_iter()
        .map(|named| Roll(named.die, named.name, None))
        .collect())
}

pub(crate) trait LineRolls {
    fn rolls(self) -> Result<Vec<Roll>, Error>;
}
impl LineRolls for Line<'_> {
    fn rolls(self) -> Result<Vec<Roll>, Error> {
        rolls(self.text())
    }
}
