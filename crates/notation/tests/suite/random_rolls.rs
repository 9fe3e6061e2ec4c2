//! Random rolls in the whole grammar, with their chances found by going through every throw.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

/// The chance of each total.
pub(crate) type Chances = BTreeMap<i64, f64>;

/// An exploding die is followed until it has this much.
pub(crate) const FOLLOWED: i64 = 24;

/// More throws than this are not gone through.
const MOST_THROWS: usize = 3000;

pub(crate) struct Maker {
    pub(crate) rng: Rng,
    /// What a die that is still exploding at [`FOLLOWED`] is taken to add. A chance that is the
    /// same for 0 and for a huge amount does not depend on it.
    pub(crate) unfollowed: i64,
}

fn tally(totals: impl IntoIterator<Item = (i64, f64)>) -> Chances {
    totals
        .into_iter()
        .into_grouping_map()
        .sum()
        .into_iter()
        .collect()
}

/// Throws the dice in every way, and scores each throw.
fn throws(dice: &[Chances], score: impl Fn(Vec<i64>) -> Option<i64>) -> Option<Chances> {
    let count = dice
        .iter()
        .try_fold(1usize, |count, die| count.checked_mul(die.len()))?;
    (count <= MOST_THROWS).then_some(())?;
    let scored = dice.iter().multi_cartesian_product().map(|throw| {
        let chance = throw.iter().map(|(_, chance)| **chance).product();
        Some((
            score(throw.iter().map(|(face, _)| **face).collect())?,
            chance,
        ))
    });
    Some(tally(scored.collect::<Option<Vec<_>>>()?))
}

fn mixed<'a>(dice: impl IntoIterator<Item = (f64, &'a Chances)>) -> Chances {
    let scaled = |(share, die): (f64, &'a Chances)| die.iter().map(move |(&f, c)| (f, c * share));
    tally(dice.into_iter().flat_map(scaled))
}

#[derive(Clone, Copy)]
struct Condition(&'static str, i64);

impl Condition {
    fn fits(self, face: i64) -> bool {
        match self.0 {
            "<" => face < self.1,
            "<=" => face <= self.1,
            ">" => face > self.1,
            ">=" => face >= self.1,
            _ => face == self.1,
        }
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.0, self.1)
    }
}

impl Maker {
    /// A roll with its chances, unless it has no meaning or too many throws.
    pub(crate) fn roll(&mut self, depth: u8) -> Option<(String, Chances)> {
        if depth == 0 {
            return self.pool();
        }
        let ((a, first), (b, second)) = (self.roll(depth - 1)?, self.operand(depth - 1)?);
        let pair = [first, second];
        let of_two = |text, score: &dyn Fn(i64, i64) -> Option<i64>| {
            Some((text, throws(&pair, |throw| score(throw[0], throw[1]))?))
        };
        let quotient = |a, b| (b != 0).then(|| a as f64 / b as f64);
        match self.rng.u8(..12) {
            0 | 1 => of_two(format!("({a}) + ({b})"), &|a, b| a.checked_add(b)),
            2 => of_two(format!("({a})[fire]-({b})"), &|a, b| a.checked_sub(b)),
            3 => of_two(format!("({a})*({b})"), &|a, b| a.checked_mul(b)),
            4 => of_two(format!("({a})/({b})"), &|a, b| {
                Some(quotient(a, b)?.floor() as i64)
            }),
            5 if !(a.contains('/') || b.contains('/')) => {
                of_two(format!("ceil(({a})/({b}))"), &|a, b| {
                    Some(quotient(a, b)?.ceil() as i64)
                })
            }
            6 => of_two(format!("max({a}, {b})"), &|a, b| Some(a.max(b))),
            7 => of_two(format!("min({b}, {a})"), &|a, b| Some(a.min(b))),
            8 => {
                let relation = self.condition().0;
                let holds = |a, b| Some(Condition(relation, b).fits(a).into());
                of_two(format!("({a}){relation}({b})"), &holds)
            }
            9 => {
                let (c, third) = self.operand(depth - 1)?;
                let (first, second) = (self.condition(), self.condition());
                let zero = Chances::from([(0, 1.0)]);
                let chosen = pair[0].iter().map(|(&face, &chance)| match face {
                    _ if first.fits(face) => (chance, &pair[1]),
                    _ if second.fits(face) => (chance, &third),
                    _ => (chance, &zero),
                });
                Some((
                    format!("case({a}, {first}: {b}, {second}: {c}, 0)"),
                    mixed(chosen),
                ))
            }
            10 => Some((
                format!("d{{{a}:25%, {b}}}"),
                mixed([(0.25, &pair[0]), (0.75, &pair[1])]),
            )),
            _ => {
                let dice = [pair[0].clone(), pair[1].clone(), pair[1].clone()];
                let (rule, score) = self.keep_and_count(3);
                let text = format!("{{{a}, {b}, {b}}}{rule}");
                Some((text, throws(&dice, score).filter(|_| !rule.is_empty())?))
            }
        }
    }

    fn operand(&mut self, depth: u8) -> Option<(String, Chances)> {
        let number = self.rng.i64(-2..12);
        if self.rng.u8(..3) == 0 {
            return Some((number.to_string(), Chances::from([(number, 1.0)])));
        }
        self.roll(depth)
    }

    fn condition(&mut self) -> Condition {
        let relation = ["<", "<=", "=", "", ">=", ">"][self.rng.usize(..6)];
        Condition(
            if relation.is_empty() { "=" } else { relation },
            self.rng.i64(1..6),
        )
    }

    /// A condition that some faces of the die fit, but not all, and the chance that one does.
    fn split(&mut self, die: &Chances) -> Option<(Condition, f64)> {
        let condition = self.condition();
        let fitting = die
            .iter()
            .filter(|(face, _)| condition.fits(**face))
            .collect_vec();
        let chance = fitting.iter().map(|(_, chance)| *chance).sum();
        (1..die.len())
            .contains(&fitting.len())
            .then_some((condition, chance))
    }

    /// One die with its rerolls and bounds.
    fn die(&mut self) -> Option<(String, Chances)> {
        let sides = self.rng.i64(2..7);
        let (mut text, faces) = match self.rng.u8(..6) {
            0 => ("d[-1, 2, 2, 5]".to_owned(), vec![-1, 2, 2, 5]),
            _ => (format!("d{sides}"), (1..=sides).collect()),
        };
        let mut die = tally(faces.iter().map(|&face| (face, 1.0 / faces.len() as f64)));
        match self.rng.u8(..8) {
            0 => {
                let (condition, _) = self.split(&die)?;
                text += &format!("ro{condition}");
                let stands = |throw: Vec<i64>| Some(throw[usize::from(condition.fits(throw[0]))]);
                die = throws(&[die.clone(), die], stands)?;
            }
            1 => {
                let (condition, chance) = self.split(&die)?;
                text += &format!("rr{condition}");
                die.retain(|face, _| !condition.fits(*face));
                die = mixed([(1.0 / (1.0 - chance), &die)]);
            }
            _ => {}
        }
        if self.rng.u8(..6) == 0 {
            text += "min2ma4";
            die = throws(&[die], |throw| Some(throw[0].clamp(2, 4)))?;
        }
        Some((text, die))
    }

    /// The scores of an exploding die and of the dice that it adds, added up.
    fn exploded(&self, die: &Chances, on: Condition, score: impl Fn(i64) -> i64) -> Chances {
        let (mut rolling, mut stopped) = (Chances::from([(0, 1.0)]), Vec::new());
        // A die may explode for ever without scoring, but soon too rarely to matter.
        while rolling.values().sum::<f64>() > 1e-100 {
            let mut again = Vec::new();
            for ((total, a), (&face, b)) in rolling.iter().cartesian_product(die) {
                let total = total + score(face);
                match (on.fits(face), total >= FOLLOWED) {
                    (true, false) => again.push((total, a * b)),
                    (true, true) => stopped.push((total - 1 + self.unfollowed, a * b)),
                    (false, _) => stopped.push((total, a * b)),
                }
            }
            rolling = tally(again);
        }
        tally(stopped)
    }

    fn pool(&mut self) -> Option<(String, Chances)> {
        let (mut text, mut die) = self.die()?;
        let is_rolled = self.rng.u8(..8) == 0;
        let most = if is_rolled { 2 } else { self.rng.usize(1..5) };
        let (mut rule, score) = self.keep_and_count(most);
        let mut is_counted = false;
        if self.rng.bool() {
            let (on, _) = self.split(&die)?;
            die.keys()
                .all(|&face| face > 0 || !on.fits(face))
                .then_some(())?;
            is_counted = self.rng.u8(..4) == 0;
            if is_counted {
                let counted = self.condition();
                rule = format!("!{on}cs{counted}").replace("!=", "!");
                die = self.exploded(&die, on, |face| counted.fits(face).into());
            } else {
                text += &format!("!!{on}");
                die = self.exploded(&die, on, |face| face);
            }
        }
        let score = |throw: Vec<i64>| {
            if is_counted {
                Some(throw.iter().sum())
            } else {
                score(throw)
            }
        };
        let of = |count| throws(&vec![die.clone(); count], score);
        if !is_rolled {
            return Some((format!("{most}{text}{rule}"), of(most)?));
        }
        let pools = [of(0)?, of(1)?, of(2)?];
        let chances = mixed(pools.iter().map(|pool| (1.0 / 3.0, pool)));
        Some((format!("(d3-1){text}{rule}"), chances))
    }

    /// The last modifiers of a pool, and how they score a throw.
    fn keep_and_count(
        &mut self,
        count: usize,
    ) -> (String, impl Fn(Vec<i64>) -> Option<i64> + use<>) {
        let rule = ["", "", "kh", "kl", "dh", "dl"][self.rng.usize(..6)];
        let number = self.rng.usize(1..=count) - usize::from(rule.starts_with('d'));
        let counted = (self.rng.u8(..4) == 0).then(|| self.condition());
        let mut text = if rule.is_empty() {
            String::new()
        } else {
            format!("{rule}{number}")
        };
        text.extend(counted.map(|condition| format!("cs{condition}")));
        let score = move |mut throw: Vec<i64>| {
            throw.sort_unstable();
            if matches!(rule, "kh" | "dh") {
                throw.reverse();
            }
            let (first, others) = throw.split_at(number.min(throw.len()));
            let kept = match rule {
                "kh" | "kl" => first,
                "dh" | "dl" => others,
                _ => &throw,
            };
            let score = |&face: &i64| counted.map_or(face, |counted| counted.fits(face).into());
            Some(kept.iter().map(score).sum())
        };
        (text, score)
    }
}

/// The chances with every total above `cap` counted as `cap`.
pub(crate) fn capped(chances: &Chances, cap: i64) -> Chances {
    tally(
        chances
            .iter()
            .map(|(&total, &chance)| (total.min(cap), chance)),
    )
}
