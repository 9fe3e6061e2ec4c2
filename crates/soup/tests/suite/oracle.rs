//! Races by the book, with no units, no shortcuts and no choice of method.

use std::collections::BTreeMap;

use oddsmith_core::UBig;
use oddsmith_soup::Serving;

use oddsmith_tests::plain::Plain;

/// From full pots: the chances of A first, a tie and B first, and the mean number of turns.
///
/// This is the usual recursion over what the pots hold, with every value remembered.
pub(crate) fn race<N: Plain>(a: u64, b: u64, servings: &[Serving]) -> [N; 4] {
    let (a, b) = (a as usize, b as usize);
    let moving = || servings.iter().filter(|serving| serving.a + serving.b > 0);
    let weight: UBig = moving().map(|serving| &serving.weight).sum();
    let turn = N::quotient(
        &servings.iter().map(|serving| &serving.weight).sum(),
        &weight,
    );
    let steps: Vec<_> = moving()
        .map(|s| (s.a as usize, s.b as usize, N::quotient(&s.weight, &weight)))
        .collect();
    let [zero, one] = [0, 1].map(N::whole);
    let mut values: Vec<[N; 4]> = Vec::with_capacity((a + 1) * (b + 1));
    for in_a in 0..=a {
        for in_b in 0..=b {
            let ended = [
                in_a == 0 && in_b > 0,
                in_a == 0 && in_b == 0,
                in_a > 0 && in_b == 0,
                false,
            ];
            let mut value = ended.map(|so| if so { one.clone() } else { zero.clone() });
            if in_a > 0 && in_b > 0 {
                value[3] = turn.clone();
                for (from_a, from_b, chance) in &steps {
                    let next = &values
                        [in_a.saturating_sub(*from_a) * (b + 1) + in_b.saturating_sub(*from_b)];
                    value =
                        [0, 1, 2, 3].map(|i| value[i].clone() + chance.clone() * next[i].clone());
                }
            }
            values.push(value);
        }
    }
    values.swap_remove(values.len() - 1)
}

/// For each of the first `turns` turns, the chance that the race ends on it with the pots holding so much.
pub(crate) fn endings<N: Plain>(
    a: u64,
    b: u64,
    servings: &[Serving],
    turns: u64,
) -> Vec<BTreeMap<[u64; 2], N>> {
    let weight: UBig = servings.iter().map(|serving| &serving.weight).sum();
    let mut states = BTreeMap::from([([a, b], N::whole(1))]);
    let mut endings = Vec::new();
    for _ in 0..=turns {
        let (ended, going_on): (_, BTreeMap<_, _>) = std::mem::take(&mut states)
            .into_iter()
            .partition(|(pots, _)| pots.contains(&0));
        endings.push(ended);
        for ([a, b], chance) in going_on {
            for serving in servings {
                let sum = states
                    .entry([a.saturating_sub(serving.a), b.saturating_sub(serving.b)])
                    .or_insert(N::whole(0));
                *sum = sum.clone() + chance.clone() * N::quotient(&serving.weight, &weight);
            }
        }
    }
    endings
}
