//! Which marks are possible at all, so that an impossible outcome is exactly 0 and not noise.
//!
//! Advance runs here on sets of marks, where a sum is a union and a product adds the marks.

use std::{
    convert::Infallible,
    ops::{AddAssign, Range},
};

use super::{Walk, sample::visits_before_stop};
use crate::{number::Semiring, walk::gcd};

/// A set that holds at most the marks `least`, `least + stride`, … up to `most`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    least: u64,
    /// `u64::MAX` where there is no end.
    most: u64,
    stride: u64,
}

impl Support {
    fn only(mark: u64) -> Self {
        Self {
            least: mark,
            most: mark,
            stride: 0,
        }
    }

    /// The lowest and the highest mark of the set among `marks`, if there is one.
    pub(super) fn within(self, marks: Range<i128>) -> Option<[i128; 2]> {
        let (least, stride) = (i128::from(self.least), i128::from(self.stride.max(1)));
        let most = if self.most == u64::MAX {
            i128::MAX
        } else {
            self.most.into()
        };
        let (from, to) = (marks.start.max(least), most.min(marks.end - 1));
        let [lowest, highest] = [
            from + (least - from).rem_euclid(stride),
            to - (to - least).rem_euclid(stride),
        ];
        (lowest <= highest).then_some([lowest, highest])
    }
}

fn common_stride(a: u64, b: u64) -> u64 {
    if a == 1 || a == b { a } else { gcd(a, b) }
}

impl AddAssign<&Self> for Support {
    fn add_assign(&mut self, other: &Self) {
        if self.is_zero() {
            *self = *other;
        } else if !other.is_zero() {
            let stride = common_stride(
                common_stride(self.stride, other.stride),
                self.least.abs_diff(other.least),
            );
            *self = Self {
                least: self.least.min(other.least),
                most: self.most.max(other.most),
                stride,
            };
        }
    }
}

impl Semiring for Support {
    fn zero() -> Self {
        Self {
            least: 1,
            most: 0,
            stride: 0,
        }
    }

    fn is_zero(&self) -> bool {
        self.least > self.most
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        if !a.is_zero() && !b.is_zero() {
            let stride = common_stride(a.stride, b.stride);
            *self += &Self {
                least: a.least + b.least,
                most: a.most.saturating_add(b.most),
                stride,
            };
        }
    }
}

/// The marks with which the walk can visit each place before its stop, nearest first.
pub(super) fn before_stop(walk: &Walk) -> Vec<Support> {
    let (standing, moving) = walk
        .steps
        .split_at(walk.steps.partition_point(|step| step.length == 0));
    let stride = standing.iter().map(|step| step.mark).fold(0, gcd);
    let waiting = Support {
        least: 0,
        most: if stride == 0 { 0 } else { u64::MAX },
        stride,
    };
    let moves = moving
        .iter()
        .map(|step| (step.length, Support::only(step.mark)));
    let Ok(visits) = visits_before_stop(walk, moves, Support::only(0), &waiting, |_, _| {
        Ok::<(), Infallible>(())
    });
    visits
}
