use dashu_int::{IBig, UBig};

use crate::Error;

/// A whole number that may serve as a weight: one of any integer type, or a [`UBig`].
pub trait Weight {
    /// The weight.
    ///
    /// # Errors
    ///
    /// [`Error::NegativeWeight`] if it is below 0.
    fn into_weight(self) -> Result<UBig, Error>;

    /// The weight, if it fits a word.
    fn to_word(&self) -> Option<u64>;
}

macro_rules! weights {
    (|$weight:ident| $word:expr; $($whole:ty),*) => {$(
        impl Weight for $whole {
            #[inline]
            fn into_weight(self) -> Result<UBig, Error> {
                TryFrom::try_from(self).map_err(|_| Error::NegativeWeight)
            }

            #[inline]
            fn to_word(&self) -> Option<u64> {
                let $weight = self;
                u64::try_from($word).ok()
            }
        }
    )*};
}
weights!(|weight| *weight; bool, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
weights!(|weight| weight; UBig, IBig);

impl<W: Weight + Clone> Weight for &W {
    #[inline]
    fn into_weight(self) -> Result<UBig, Error> {
        self.clone().into_weight()
    }

    #[inline]
    fn to_word(&self) -> Option<u64> {
        W::to_word(self)
    }
}
