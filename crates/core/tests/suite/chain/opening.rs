//! Games with an opening against the same games without.

use fastrand::Rng;
use oddsmith_core::{
    Error, Modular, UBig, Watch,
    chain::{self, Chain, Moves, Opening},
};

use super::{PRIME, odds};

/// Two losses grow until one reaches 30. The opening covers `room` of that.
struct Losses {
    steps: Vec<([u64; 2], UBig)>,
    room: [u64; 2],
}

impl Chain for Losses {
    type State = [u64; 2];
    type Outcome = [u64; 2];

    fn start(&self) -> [u64; 2] {
        [0, 0]
    }

    fn outcome(&self, &losses: &[u64; 2]) -> Option<[u64; 2]> {
        (losses[0].max(losses[1]) >= 30).then_some(losses)
    }

    fn moves(&self, losses: &[u64; 2], moves: &mut Moves<[u64; 2]>) {
        for (step, weight) in &self.steps {
            moves.add(weight, [losses[0] + step[0], losses[1] + step[1]]);
        }
    }

    fn opening(&self) -> Option<Opening<'_, [u64; 2]>> {
        Opening::new(self.room, self.steps.clone(), |losses| losses)
    }
}

#[test]
fn an_opening_changes_no_answer() -> Result<(), Error> {
    let (watch, modular) = (Watch::default(), Modular::new(PRIME)?);
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let [a, b, rise, fall] = [0..3, 0..3, 1..3, 1..4].map(|range| rng.u64(range));
        let shifts = [0, rng.u64(..5), rng.u64(..5), rng.u64(1..5)];
        let steps = shifts.map(|shift| {
            (
                [a + shift * rise, b + (4 - shift) * fall],
                rng.u8(1..9).into(),
            )
        });
        let [plain, opened] = [[0, 0], [rng.u64(1..=30), rng.u64(1..=30)]].map(|room| Losses {
            steps: steps.to_vec(),
            room,
        });
        assert!(plain.opening().is_none() && opened.opening().is_some());
        let (found, truth) = (odds(&opened, modular)?, odds(&plain, modular)?);
        assert_eq!(
            (found.chances()?, found.mean_turns()?),
            (truth.chances()?, truth.mean_turns()?)
        );
        assert_eq!(
            chain::turns(&opened, modular, &watch)?,
            chain::turns(&plain, modular, &watch)?
        );
    }
    Ok(())
}
