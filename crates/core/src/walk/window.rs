//! Sums over a sliding window, with no subtraction, which would lose the tails.
//!
//! Cut the terms into blocks as long as the window. Each window is then the end of one block and the
//! start of the next, so it is one suffix sum plus one running sum.

use crate::number::Semiring;

/// The sum of the last so many terms.
pub(super) struct Window<N> {
    /// The terms of the newer block, and after them the suffix sums of the older one.
    block: Vec<N>,
    filled: usize,
    /// The sum of the newer block.
    running: N,
}

impl<N: Semiring> Window<N> {
    pub(super) fn new(width: usize) -> Self {
        Self {
            block: vec![N::zero(); width],
            filled: 0,
            running: N::zero(),
        }
    }

    /// Takes the next term, and gives the sum of the window that ends with it.
    #[inline(always)]
    pub(super) fn push(&mut self, term: &N) -> N {
        self.block[self.filled].clone_from(term);
        self.running += term;
        self.filled += 1;
        let Some(older) = self.block.get(self.filled) else {
            return self.turn_over();
        };
        let mut sum = self.running.clone();
        sum += older;
        sum
    }

    /// Makes the full block the older one, and gives its sum.
    fn turn_over(&mut self) -> N {
        let mut suffix = N::zero();
        for term in self.block.iter_mut().rev() {
            suffix += term;
            term.clone_from(&suffix);
        }
        (self.filled, self.running) = (0, N::zero());
        suffix
    }
}

/// For each place, the sum of the `width` terms that end there, until the last term has left.
///
/// ```
/// assert_eq!(oddsmith_core::walk::window_sums(&[1.0, 2.0, 4.0], 2), [1.0, 3.0, 6.0, 4.0]);
/// ```
pub fn window_sums<N: Semiring>(terms: &[N], width: usize) -> Vec<N> {
    let (mut window, zero) = (Window::new(width), N::zero());
    let mut sums = Vec::with_capacity(terms.len() + width - 1);
    sums.extend(terms.iter().map(|term| window.push(term)));
    sums.extend((1..width).map(|_| window.push(&zero)));
    sums
}
