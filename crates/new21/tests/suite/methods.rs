//! Each fast method is made to answer, and is held against the model on the chain.

use oddsmith_core::chain::{self, Chain};
use oddsmith_new21::{Arithmetic, Die, Exact, Floating, Game, Hand, Modular, Probability, Watch};

use crate::{HUGE, PRIME, families::method, pig, rules};

/// The chances of at most the limit, of more and of a bust, and the mean turns.
type Answer<A> = ([<A as Arithmetic>::Chance; 3], <A as Arithmetic>::Value);

fn both<A: Arithmetic>(game: &Game, arithmetic: A, name: &str) -> [Answer<A>; 2] {
    assert_eq!(
        method(game.clone(), |game| game.odds(arithmetic)),
        name,
        "{game:?}"
    );
    let fast = game.odds(arithmetic).unwrap();
    let model = chain::odds(game, arithmetic, &Watch::default()).unwrap();
    let limit = Hand::Total(game.limit().unwrap_or(u64::MAX));
    let chances = [
        model.chance_that(|&hand| hand <= limit),
        model.chance_that(|&hand| hand > limit && hand != Hand::Bust),
        model.chance(&Hand::Bust),
    ];
    [
        ([fast.at_most, fast.above, fast.bust], fast.mean_turns),
        (chances.map(Result::unwrap), model.mean_turns().unwrap()),
    ]
}

fn game(stop: u64, faces: impl IntoIterator<Item = i64>) -> Game {
    let game = Game::new(stop, Die::from_faces(faces).unwrap()).unwrap();
    game.with_limit(stop + 2)
}

#[test]
fn floating_methods_agree_with_the_model() {
    for (name, game) in [
        ("closed form", game(100, 1..=10)),
        ("closed form", game(100, (0..=10).map(|face| 3 * face))),
        ("closed form, settled", game(200, 1..=10)),
        ("stepping", pig(20).with_limit(22)),
        ("stepping", game(300, (0..=60).chain(250..=320))),
        ("stepping, 106 bits", game(70_000, [1, 60_000])),
        ("squaring", game(3000, [20, 21])),
        ("squaring, 106 bits", game(200_000, [40, 41])),
        ("settled walk", game(5000, [0, 1, 1, 2, 5, 7])),
        ("settled walk", pig(5000).with_limit(5002)),
    ] {
        let [(fast, fast_turns), (model, turns)] = both(&game, Floating, name);
        let tails = |chance: Probability| [chance.value(), chance.complement()];
        let pairs = (fast.into_iter().flat_map(tails)).zip(model.into_iter().flat_map(tails));
        for (fast, model) in pairs.chain([(fast_turns, turns)]) {
            assert!(
                fast == model || ((fast / model).to_f64() - 1.0).abs() < 1e-11,
                "{name}: {fast} against {model}"
            );
        }
    }
}

#[test]
fn exact_and_modular_methods_agree_with_the_model() {
    for (name, game) in [
        ("closed form", game(150, 1..=100)),
        ("stepping", game(60, (0..=20).chain(45..=70))),
        (
            "squaring",
            game(300, [1, 2, 2, 4]).with_busts(&[4]).unwrap(),
        ),
    ] {
        let [fast, model] = both(&game, Exact, name);
        assert_eq!(fast, model);
        let [fast, model] = both(&game, Modular::new(PRIME).unwrap(), name);
        assert_eq!(fast, model);
    }
}

#[test]
fn tables_by_turn_agree_with_the_model() {
    for (name, game) in [
        ("convolution", pig(40)),
        ("convolution", game(30, [0, 1, 1, 2, 5, 7])),
        ("inclusion and exclusion", game(66, 1..=64)),
        (
            "chain",
            game(1_000_000_000_000, [142_857_142_857, 200_000_000_001]),
        ),
    ] {
        assert_eq!(method(game.clone(), |game| game.turns(Exact)), name);
        let fast = game.turns(Exact).unwrap();
        let model = chain::turns(&game.map_outcomes(|_| ()), Exact, &Watch::default()).unwrap();
        itertools::assert_equal(
            fast.rows.into_iter().map(|row| (row.turn, row.exactly)),
            model.rows.iter().map(|row| (row.turn, row.chance(&()))),
        );
        assert_eq!(fast.remaining, model.remaining);
    }
}

#[test]
fn the_judges_function_agrees_with_the_model_on_both_sides_of_its_table() {
    for (width, stop) in itertools::iproduct!([2, 31, 32, 33, 34], [1, 20, 33, 70, 150]) {
        let (game, limit) = (Game::uniform(stop, width).unwrap(), stop + width / 3);
        let model = chain::odds(&game, Floating, &Watch::default()).unwrap();
        let model = model
            .chance_that(|&hand| hand <= Hand::Total(limit))
            .unwrap();
        let fast = oddsmith_new21::new21_game(limit, stop, width).unwrap();
        assert!((fast / model.to_f64() - 1.0).abs() < 1e-12, "{game:?}");
    }
}

/// These are past the model's reach. The tests of their values are beside the oracles.
#[test]
fn the_largest_games_take_methods_of_their_own() {
    let odds = |game| method(game, |game| game.odds(Floating));
    let turns = |game| method(game, |game| game.turns(Floating));
    let widest = Game::uniform(17 * HUGE / 1000, HUGE / 1000).unwrap();
    assert_eq!(
        odds(widest.clone().with_limit(18 * HUGE / 1000 - 2)),
        "closed form, 320 bits"
    );
    assert_eq!(
        odds(rules(0, HUGE, [(HUGE / 7, 2), (HUGE / 5 + 1, 1)]).game()),
        "chain"
    );
    assert_eq!(turns(widest), "inclusion and exclusion");
    assert_eq!(
        turns(Game::uniform(66, 64).unwrap()),
        "inclusion and exclusion"
    );
    assert_eq!(turns(Game::uniform(40, 31).unwrap()), "convolution");
}

/// A die of 200,000 faces costs one step a total. The mean number of draws from 2..=W + 1 is the sum
/// over t of the chance that t draws fall short of W, which is C(W − 1 − t, t)/W^t.
#[test]
fn a_long_run_of_faces_slides() {
    let width = 200_000;
    let game = Game::new(width as u64, Die::uniform(2..=width + 1).unwrap()).unwrap();
    let short = |draws: i64| {
        let factors = (1..=draws).map(|i| (width - draws - i) as f64 / (i * width) as f64);
        factors.product::<f64>()
    };
    let turns = game.odds(Floating).unwrap().mean_turns.to_f64();
    assert!((turns - (0..30).map(short).sum::<f64>()).abs() < 1e-12);
    assert!(game.odds(Modular::new(PRIME).unwrap()).is_ok());
}
