use itertools::Itertools;
use oddsmith_core::Die;

use crate::{Draft, Error, few};

/// The judge's question: which half of the dice wins most often? Positions count from 1.
///
/// Each die is a list of equally likely faces. Of equal picks, the first in dictionary order is
/// given. Ten dice take a few microseconds, and a thousand some tens of milliseconds.
///
/// ```
/// let dice = [[1, 2, 3, 4, 5, 6], [3, 3, 3, 3, 4, 4], [1, 3, 3, 4, 4, 4], [1, 1, 4, 4, 5, 5]];
/// assert_eq!(oddsmith_dice::pick_dice(&dice)?, [1, 4]);
/// # Ok::<(), oddsmith_dice::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Die::from_faces`], [`Draft::half`] and [`Draft::best_dice`], and
/// [`Error::Unproven`] after the [default time limit](crate::DEFAULT_TIME_LIMIT).
pub fn pick_dice(dice: &[impl AsRef<[i64]>]) -> Result<Vec<usize>, Error> {
    let faces = dice.iter().map(|faces| faces.as_ref().iter().copied());
    let mut pick = match few::best_half(faces.clone()) {
        Some((pick, _)) => pick,
        None => {
            let dice: Vec<_> = faces.map(Die::from_faces).try_collect()?;
            Draft::half(dice)?.best_dice()?.proven()?
        }
    };
    pick.iter_mut().for_each(|index| *index += 1);
    Ok(pick)
}
