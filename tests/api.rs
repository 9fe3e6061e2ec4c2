//! The traits that the public types promise. If one is lost, the tests no longer compile.

use std::{error::Error, fmt::Debug};

use oddsmith_blackjack as blackjack;
use oddsmith_core::{Die, Exact, Floating, Fraction, Modular, Probability, Real, Watch};
use oddsmith_dice as dice;
use oddsmith_new21 as new21;
use oddsmith_notation as notation;
use oddsmith_risk as risk;
use oddsmith_series as series;
use oddsmith_soup as soup;
use oddsmith_track as track;

const fn is_value<T: Clone + Debug + PartialEq + Send + Sync + 'static>() {}

const fn is_error<T: Error + Clone + PartialEq + Send + Sync + 'static>() {}

const _: () = {
    is_value::<(Die, Fraction, Probability, Real, Watch, Modular)>();
    is_value::<(
        soup::Race,
        soup::Menu,
        soup::Odds<Floating>,
        soup::Turns<Exact>,
        soup::Left<Modular>,
    )>();
    is_value::<(
        new21::Game,
        new21::Odds<Floating>,
        new21::Turns<Exact>,
        new21::Totals<Modular>,
    )>();
    is_value::<(dice::Draft, dice::Ranking, dice::Pairs, dice::Odds<Exact>)>();
    is_value::<(notation::NamedDie, notation::Wholes)>();
    is_value::<(series::Series, series::Odds<Floating>)>();
    is_value::<(risk::Battle, risk::Odds<Exact>, risk::Left<Modular>)>();
    is_value::<(blackjack::Dealer, blackjack::Odds<Exact>)>();
    is_value::<(track::Track, track::Odds<Modular>)>();
    is_error::<series::Error>();
    is_error::<risk::Error>();
    is_error::<blackjack::Error>();
    is_error::<track::Error>();
    is_error::<oddsmith_core::Error>();
    is_error::<soup::Error>();
    is_error::<new21::Error>();
    is_error::<dice::Error>();
    is_error::<notation::Error>();
};
