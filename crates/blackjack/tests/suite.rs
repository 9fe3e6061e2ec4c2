//! Checks the rules against published values, and against plain play that shares no code with them.

use std::ops::ControlFlow;

use oddsmith_blackjack::{
    CoreError, Dealer, Error, Exact, Floating, Fraction, MAX_DECKS, Modular, Watch,
};

struct Table {
    /// The cards of each value, from 1.
    shoe: [f64; 11],
    /// What a draw takes from the shoe: 1, or 0 if it is infinite.
    taken: f64,
    hits_soft_17: bool,
    /// The chances of a bust, a blackjack, and 17 to 21.
    endings: [f64; 7],
}

impl Table {
    /// Draws the cards in every order. An ace counts 11 until that would bust.
    fn play(&mut self, total: usize, elevens: u32, cards: u32, card: usize, chance: f64) {
        let (mut total, mut elevens) = match card {
            1 => (total + 11, elevens + 1),
            _ => (total + card, elevens),
        };
        while total > 21 && elevens > 0 {
            (total, elevens) = (total - 10, elevens - 1);
        }
        if total > 21 {
            self.endings[0] += chance;
        } else if total == 21 && cards == 2 {
            self.endings[1] += chance;
        } else if total > 17 || total == 17 && !(elevens > 0 && self.hits_soft_17) {
            self.endings[total - 15] += chance;
        } else {
            for next in 1..=10 {
                let share = self.shoe[next] / self.shoe.iter().sum::<f64>();
                if share > 0.0 {
                    self.shoe[next] -= self.taken;
                    self.play(total, elevens, cards + 1, next, chance * share);
                    self.shoe[next] += self.taken;
                }
            }
        }
    }
}

#[test]
fn every_up_card_agrees_with_drawing_in_every_order() -> Result<(), Error> {
    let tables: [(_, &[u8], _); 4] = [
        (Some(1), &[], false),
        (Some(1), &[1, 1, 1, 10, 6, 5], true),
        (Some(8), &[10, 10], true),
        (None, &[5], false),
    ];
    for (decks, seen, hits_soft_17) in tables {
        // 0 stands for no up-card.
        for up in 0..=10 {
            let dealer = decks.map_or(Ok(Dealer::infinite()), Dealer::new)?;
            let dealer = dealer
                .with_seen(seen.to_vec())?
                .with_hit_soft_17(hits_soft_17);
            let dealer = if up > 0 { dealer.with_up(up)? } else { dealer };
            let mut table = Table {
                shoe: [0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 16].map(|n| (n * decks.unwrap_or(1)) as f64),
                taken: decks.is_some().into(),
                hits_soft_17,
                endings: [0.0; 7],
            };
            for &card in seen.iter().chain(&dealer.up()) {
                table.shoe[usize::from(card)] -= table.taken;
            }
            table.play(0, 0, (up > 0).into(), up.into(), 1.0);
            let odds = dealer.odds(Floating)?;
            let found = [odds.bust, odds.blackjack].into_iter().chain(odds.totals);
            for (found, truth) in found.zip(table.endings) {
                assert!(
                    (found.to_f64() - truth).abs() <= 1e-11 * truth,
                    "{dealer:?}"
                );
            }
        }
    }
    Ok(())
}

/// From the dealer's tables of Michael Shackleford, the Wizard of Odds.
#[test]
fn a_six_from_one_deck_busts_as_published() -> Result<(), Error> {
    let dealer = Dealer::new(1)?.with_up(6)?;
    assert_eq!(format!("{:.6}", dealer.odds(Floating)?.bust), "0.420823");
    assert_eq!(format!("{:.6}", dealer.odds(Exact)?.bust), "0.420823");
    Ok(())
}

#[test]
fn an_ace_needs_one_of_sixteen_tens_for_a_blackjack() -> Result<(), Error> {
    let dealer = Dealer::new(1)?.with_up(1)?;
    assert_eq!(dealer.odds(Exact)?.blackjack, Fraction::new(16, 51)?);
    assert_eq!(dealer.odds(Modular::new(101)?)?.blackjack * 51 % 101, 16);
    Ok(())
}

#[test]
fn bad_shoes_are_refused_with_the_cause() -> Result<(), Error> {
    assert_eq!(Dealer::new(0), Err(Error::NoDecks));
    assert_eq!(
        Dealer::new(101),
        Err(CoreError::PastLimit(&MAX_DECKS).into())
    );
    assert_eq!(Dealer::infinite().with_up(11), Err(Error::NoSuchCard(11)));
    assert_eq!(Dealer::new(1)?.with_seen([0]), Err(Error::NoSuchCard(0)));
    assert_eq!(
        Dealer::new(1)?.with_seen([5; 4])?.with_up(5),
        Err(Error::NotInShoe(5))
    );

    let all_but_the_twos = [1, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10].repeat(4);
    let dealer = Dealer::new(1)?.with_seen(all_but_the_twos)?;
    assert_eq!(dealer.odds(Floating), Err(Error::ShoeRunsOut));

    let dealer = Dealer::new(6)?.with_watch(Watch::new(|_| ControlFlow::Break(())));
    assert_eq!(dealer.odds(Exact), Err(CoreError::Cancelled.into()));
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn questions_and_answers_are_read_back_and_checked() -> Result<(), Box<dyn std::error::Error>> {
    use serde_json::{from_str, to_string};

    let dealer = Dealer::new(1)?
        .with_up(5)?
        .with_seen([5, 5, 5])?
        .with_hit_soft_17(true);
    let all = (dealer.odds(Floating)?, dealer.clone(), Dealer::infinite());
    assert_eq!(all, from_str(&to_string(&all)?)?);
    assert!(from_str::<Dealer>(&to_string(&dealer)?.replace("[5,", "[5,5,")).is_err());
    Ok(())
}
