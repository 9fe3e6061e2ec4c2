//! What an argument or a field of a batch line may hold.

use std::{
    str::FromStr,
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Error, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddsmith_core::{Die, Fraction, Watch};
use oddsmith_notation::Roll;
use oddsmith_report::Fact;

/// Something that a question takes, and says back.
pub(crate) trait Value: Clone + Send + Sync + 'static {
    /// Whether `FROM..TO` in its place makes a sweep.
    const HAS_RANGES: bool = true;

    fn parse(text: &str) -> Result<Self>;

    /// How the question shows it.
    fn fact(&self) -> Fact;

    /// A sentence on what it means, where its text may not say so.
    fn gloss(&self) -> Option<String> {
        None
    }
}

/// One value, or a range of whole numbers that are each read as one.
#[derive(Clone)]
pub(crate) enum Arg<T> {
    One(T),
    Range(Range),
}

impl<T> Arg<T> {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Range(range) => range.len,
        }
    }
}

impl<T: Value> FromStr for Arg<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if T::HAS_RANGES && text.contains("..") {
            text.parse().map(Self::Range)
        } else {
            T::parse(text).map(Self::One)
        }
    }
}

/// `FROM..TO[:STEP]`, with both ends included.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    from: i128,
    step: u64,
    pub(crate) len: usize,
}

impl Range {
    pub(crate) fn nth(self, index: usize) -> String {
        (self.from + index as i128 * i128::from(self.step)).to_string()
    }
}

impl FromStr for Range {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (from, rest) = text.split_once("..").context("a range is FROM..TO")?;
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let (from, to) = (signed(from)?, signed(to.strip_prefix('=').unwrap_or(to))?);
        let step = u64::parse(step)?;
        ensure!(from <= to, "this range runs backwards; write {to}..{from}");
        ensure!(step > 0, "a step must be 1 or more");
        let len = usize::try_from((to - from) / i128::from(step) + 1).unwrap_or(usize::MAX);
        Ok(Self { from, step, len })
    }
}

fn signed(text: &str) -> Result<i128> {
    Ok(match text.trim().strip_prefix(['-', '−']) {
        // In `-10^3+5` the sign is not that of the whole.
        Some(size) if !size.contains(['+', '-']) => -i128::from(u64::parse(size)?),
        _ => u64::parse(text)?.into(),
    })
}

impl Value for u64 {
    fn parse(text: &str) -> Result<Self> {
        Ok(oddsmith_notation::whole(text)?)
    }

    fn fact(&self) -> Fact {
        (*self).into()
    }
}

impl Value for i64 {
    fn parse(text: &str) -> Result<Self> {
        let whole = signed(text)?.try_into().ok();
        whole.with_context(|| format!("{text} lies outside -2^63..2^63"))
    }

    fn fact(&self) -> Fact {
        (*self).into()
    }
}

/// A comma list.
impl<T: Value> Value for Vec<T> {
    const HAS_RANGES: bool = T::HAS_RANGES;

    fn parse(text: &str) -> Result<Self> {
        text.split(',').map(|item| T::parse(item.trim())).collect()
    }

    fn fact(&self) -> Fact {
        self.iter().map(T::fact).collect()
    }
}

/// A chance, which is said back as it was typed.
#[derive(Clone)]
pub(crate) struct Chance {
    pub(crate) fraction: Fraction,
    text: Arc<str>,
}

impl Value for Chance {
    const HAS_RANGES: bool = false;

    fn parse(text: &str) -> Result<Self> {
        ensure!(
            !text.contains(".."),
            "to sweep a chance, write @p% here and add --for p=FROM..TO"
        );
        Ok(Self {
            fraction: oddsmith_notation::chance(text)?,
            text: text.trim().into(),
        })
    }

    fn fact(&self) -> Fact {
        self.text.clone().into()
    }
}

/// Dice in notation. Their die is made once, however many questions roll it.
#[derive(Clone)]
pub(crate) struct Dice(Arc<(Roll, OnceLock<Die>)>);

impl Dice {
    pub(crate) fn new(roll: Roll) -> Self {
        Self(Arc::new((roll, OnceLock::new())))
    }

    pub(crate) fn roll(&self) -> &Roll {
        &self.0.0
    }

    /// The roll for making a die of, with a progress bar.
    pub(crate) fn watched(&self, watch: &Watch) -> Roll {
        self.roll().clone().with_watch(watch.clone())
    }

    /// The die, unless it is endless.
    pub(crate) fn die(&self, watch: &Watch) -> Result<&Die> {
        Ok(cached(&self.0.1, || self.watched(watch).die())?)
    }

    /// A die that is true for a question in which all rolls of `cap` or more are alike.
    pub(crate) fn up_to(&self, cap: u64, watch: &Watch) -> Result<Die> {
        if !self.roll().is_endless() {
            return self.die(watch).cloned();
        }
        let cap = cap.try_into().unwrap_or(i64::MAX);
        Ok(self.watched(watch).capped(cap)?)
    }
}

impl Value for Dice {
    const HAS_RANGES: bool = false;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self::new(text.parse()?))
    }

    fn fact(&self) -> Fact {
        name(self.roll()).into()
    }

    fn gloss(&self) -> Option<String> {
        gloss(self.roll())
    }
}

/// The name that a roll was given, or else its text.
fn name(roll: &Roll) -> String {
    roll.name().map_or_else(|| roll.to_string(), str::to_owned)
}

/// What a roll's name and modifiers stand for.
pub(crate) fn gloss(roll: &Roll) -> Option<String> {
    let named_text = || roll.name().and(roll.text()).map(str::to_owned);
    let meaning = roll.words().or_else(named_text)?;
    Some(format!("{} is {meaning}.", name(roll)))
}

/// The same for a roll that is said back by its text, whatever its name.
pub(crate) fn gloss_of_text(roll: &Roll) -> Option<String> {
    roll.words().map(|words| format!("{roll} is {words}."))
}

/// Reads one of a few words, and gives it with what it stands for.
pub(crate) fn one_of<T: Copy + Send + Sync>(
    words: &'static [(&str, T)],
) -> impl TypedValueParser<Value = (&'static str, T)> {
    PossibleValuesParser::new(words.iter().map(|&(word, _)| word)).map(|typed| {
        let mut words = words.iter();
        let found = words.find(|(word, _)| word.eq_ignore_ascii_case(&typed));
        *found.expect("clap lets only these words through")
    })
}

/// Does work only once, where several questions or arithmetics need it.
pub(crate) fn cached<T, E>(
    cell: &OnceLock<T>,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<&T, E> {
    match cell.get() {
        Some(result) => Ok(result),
        None => work().map(|result| cell.get_or_init(|| result)),
    }
}
