//! A *hand* is a pick as one flag for each die: whether I take it.

pub(crate) type Hand = Vec<bool>;

/// The hand that takes these of `count` dice.
pub(crate) fn hand_of(dice: &[usize], count: usize) -> Hand {
    let mut hand = vec![false; count];
    dice.iter().for_each(|&die| hand[die] = true);
    hand
}

pub(crate) fn indices(hand: &[bool]) -> Vec<usize> {
    (0..hand.len()).filter(|&die| hand[die]).collect()
}

/// The ways to choose `take` of `count`, or `usize::MAX` if there are more.
pub(crate) fn choices(count: usize, take: usize) -> usize {
    let mut ways = 1u64;
    for taken in 0..take.min(count - take) {
        match ways.checked_mul((count - taken) as u64) {
            Some(product) => ways = product / (taken as u64 + 1),
            None => return usize::MAX,
        }
    }
    ways.try_into().unwrap_or(usize::MAX)
}

/// Visits the hands of `count` dice that have some property, in the dictionary order of their
/// positions, for as long as `visit` says to go on.
///
/// `can_finish` tells whether the choices for the first few dice are those of such a hand. So no
/// dead end is entered, and each hand takes at most 2·`count` calls.
pub(crate) fn in_dictionary_order(
    count: usize,
    can_finish: &dyn Fn(&[bool]) -> bool,
    visit: &mut dyn FnMut(&[bool]) -> bool,
) {
    let mut hand = Hand::new();
    loop {
        let is_open = can_finish(&hand);
        if is_open && hand.len() < count {
            hand.push(true);
        } else if is_open && !visit(&hand) {
            return;
        } else {
            // Give away the last die that I took.
            let Some(last) = hand.iter().rposition(|&mine| mine) else {
                return;
            };
            hand.truncate(last);
            hand.push(false);
        }
    }
}
