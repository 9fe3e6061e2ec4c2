//! Hands in the dictionary order of their positions: a hand with an earlier die comes first.

use super::Hand;

/// The hands of `count` dice that have some property, in order.
///
/// `can_finish` tells whether the choices for the first few dice are those of such a hand. So no
/// dead end is entered, and each hand takes at most 2·`count` calls.
pub(super) fn dictionary(
    count: usize,
    can_finish: impl Fn(&[bool]) -> bool,
) -> impl Iterator<Item = Hand> {
    let mut hand = Hand::new();
    let mut is_first = true;
    std::iter::from_fn(move || {
        if !(std::mem::take(&mut is_first) && can_finish(&hand)) {
            // Give away the last die that can be spared.
            loop {
                if hand.pop()? {
                    hand.push(false);
                    if can_finish(&hand) {
                        break;
                    }
                    hand.pop();
                }
            }
        }
        for die in hand.len()..count {
            hand.push(true);
            hand[die] = can_finish(&hand);
        }
        Some(hand.clone())
    })
}
