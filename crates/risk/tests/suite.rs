//! Checks the rules against published values, and against plain play that shares no code with them.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct, repeat_n};
use oddsmith_risk::{
    Battle, Budget, CoreError, Error, Exact, Floating, Fraction, MAX_EXACT_TROOPS,
    MAX_MODULAR_TROOPS, MAX_TROOPS, Modular, Side, Watch,
};

/// The chance that the attacker loses each number of troops, from every roll of the dice.
fn round(attack: usize, defend: usize) -> Vec<f64> {
    let mut chances = vec![0.0; attack.min(defend) + 1];
    for mut roll in repeat_n(1..=6, attack + defend).multi_cartesian_product() {
        let (mine, theirs) = roll.split_at_mut(attack);
        mine.sort_unstable();
        theirs.sort_unstable();
        let pairs = mine.iter().rev().zip(theirs.iter().rev());
        chances[pairs.filter(|(a, d)| a <= d).count()] += 6f64.powi(-((attack + defend) as i32));
    }
    chances
}

/// Every way for a battle to end: the rounds fought, the armies left, and the chance.
fn play(
    troops: [usize; 2],
    dice: [usize; 2],
    rounds: &[Vec<Vec<f64>>],
) -> Vec<(u64, [usize; 2], f64)> {
    let (mut open, mut endings) = (BTreeMap::from([((0, troops), 1.0)]), Vec::new());
    while let Some(((fought, [a, d]), chance)) = open.pop_first() {
        if a == 0 || d == 0 {
            endings.push((fought, [a, d], chance));
            continue;
        }
        let round = &rounds[a.min(dice[0]) - 1][d.min(dice[1]) - 1];
        for (lost, step) in round.iter().enumerate() {
            let troops = [a - lost, d + lost + 1 - round.len()];
            *open.entry((fought + 1, troops)).or_default() += chance * step;
        }
    }
    endings
}

#[test]
fn battles_agree_with_playing_every_roll() -> Result<(), Error> {
    let rounds = (1..=3)
        .map(|a| (1..=3).map(|d| round(a, d)).collect())
        .collect_vec();
    let is_close = |found: f64, truth: f64| (found - truth).abs() <= 1e-10 * truth;
    // Armies below the number of dice have no opening, and the largest fill the vector lanes.
    for (a, d, dice) in iproduct!(
        [1, 2, 3, 7, 45],
        [0, 1, 2, 4, 40],
        [[3, 2], [3, 3], [2, 3], [1, 1]]
    ) {
        let battle = Battle::new(a as u64, d as u64)?.with_dice(dice[0] as u64, dice[1] as u64)?;
        let endings = play([a, d], dice, &rounds);
        let chance = |test: &dyn Fn(u64, [usize; 2]) -> bool| {
            let passing = endings.iter().filter(|ending| test(ending.0, ending.1));
            passing.map(|ending| ending.2).sum()
        };
        let (odds, wins) = (battle.odds(Floating)?, chance(&|_, [_, d]| d == 0));
        let mean = endings
            .iter()
            .map(|ending| ending.0 as f64 * ending.2)
            .sum();
        assert!(is_close(odds.attacker_wins.to_f64(), wins), "{battle:?}");
        assert!(is_close(odds.mean_turns.to_f64(), mean), "{battle:?}");
        assert!(is_close(battle.odds(Exact)?.attacker_wins.to_f64(), wins));
        for row in battle.left(Floating)? {
            let left = row.left as usize;
            assert!(is_close(
                row.attacker.to_f64(),
                chance(&|_, end| end == [left, 0])
            ));
            assert!(is_close(
                row.defender.to_f64(),
                chance(&|_, end| end == [0, left])
            ));
        }
        for row in battle.turns(Floating)?.rows {
            let truth = chance(&|fought, [a, _]| fought == row.turn && a == 0);
            assert!(
                is_close(row.chance(&Side::Defender).to_f64(), truth),
                "{battle:?}"
            );
        }
    }
    Ok(())
}

/// From Jason A. Osborne's table of battles.
#[test]
fn the_attacker_wins_as_in_osbornes_table() -> Result<(), Error> {
    for (a, d, wins) in [
        (1, 1, "0.417"),
        (3, 2, "0.656"),
        (5, 5, "0.506"),
        (10, 10, "0.568"),
    ] {
        assert_eq!(
            format!("{:.3}", Battle::new(a, d)?.odds(Floating)?.attacker_wins),
            wins
        );
    }
    let duel = Battle::new(1, 1)?;
    assert_eq!(duel.odds(Exact)?.attacker_wins, Fraction::new(5, 12)?);
    assert_eq!(duel.odds(Modular::new(101)?)?.attacker_wins * 12 % 101, 5);
    Ok(())
}

#[test]
fn a_hopeless_attack_keeps_its_digits() -> Result<(), Error> {
    let wins = Battle::new(1000, 10_000)?.odds(Floating)?.attacker_wins;
    assert_eq!(wins.significant(9), "1.18474138e-1211");
    Ok(())
}

#[test]
fn bad_battles_are_refused_with_the_cause() -> Result<(), Error> {
    let past = |limit| Some(Error::Core(CoreError::PastLimit(limit)));
    assert_eq!(Battle::new(0, 0), Err(Error::NoTroops));
    assert_eq!(Battle::new(5, 5)?.with_dice(0, 2), Err(Error::BadDice(0)));
    assert_eq!(Battle::new(5, 5)?.with_dice(3, 7), Err(Error::BadDice(7)));
    assert_eq!(Battle::new(1, 20_001).err(), past(&MAX_TROOPS));
    assert_eq!(
        Battle::new(201, 1)?.left(Exact).err(),
        past(&MAX_EXACT_TROOPS)
    );
    assert_eq!(
        Battle::new(2001, 1)?.odds(Modular::new(101)?).err(),
        past(&MAX_MODULAR_TROOPS)
    );

    let thrifty = Watch::default().with_budget(Budget {
        work: 1000,
        bytes: 1 << 20,
    });
    let refused = Battle::new(900, 900)?.with_watch(thrifty).odds(Floating);
    assert_eq!(refused, Err(CoreError::OverBudget("work").into()));
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn questions_and_answers_are_read_back_and_checked() -> Result<(), Box<dyn std::error::Error>> {
    use serde_json::{from_str, to_string};

    let battle = Battle::new(5, 4)?.with_dice(3, 3)?;
    let all = (
        battle.odds(Floating)?,
        battle.left(Exact)?,
        battle.turns(Exact)?,
        battle,
    );
    assert_eq!(all, from_str(&to_string(&all)?)?);
    assert!(from_str::<Battle>(r#"{"troops":[5,4],"dice":[3,0]}"#).is_err());
    Ok(())
}
