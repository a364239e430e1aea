//! Comparators that compose. They are plain closures, so the standard library's sorts take them too.

use std::cmp::Ordering;

pub use crate::natural::compare as natural;

/// Compares by the natural order of a computed key.
pub fn by_key<T, K: PartialOrd>(key: impl Fn(&T) -> K) -> impl Fn(&T, &T) -> Ordering {
    move |a, b| natural(&key(a), &key(b))
}

/// Compares by the natural order of a key borrowed from the element, such as a name.
pub fn by_ref<T, K: PartialOrd + ?Sized>(key: impl Fn(&T) -> &K) -> impl Fn(&T, &T) -> Ordering {
    move |a, b| natural(key(a), key(b))
}

/// Builds comparators from comparators.
///
/// ```
/// use quandary_sort::order::{Compose, by_key, natural};
///
/// let mut words = ["fig", "pear", "kiwi"];
/// quandary_sort::quicksort_by(&mut words, by_key(|word: &&str| word.len()).reversed().then(natural));
/// assert_eq!(words, ["kiwi", "pear", "fig"]);
/// ```
pub trait Compose<T>: Fn(&T, &T) -> Ordering + Sized {
    /// Breaks this comparator's ties with `next`.
    fn then(self, next: impl Fn(&T, &T) -> Ordering) -> impl Fn(&T, &T) -> Ordering {
        move |a, b| self(a, b).then_with(|| next(a, b))
    }

    /// The opposite order. Ties stay ties, so a merge sort still keeps them as they came.
    fn reversed(self) -> impl Fn(&T, &T) -> Ordering {
        move |a, b| self(b, a)
    }
}

impl<T, F: Fn(&T, &T) -> Ordering> Compose<T> for F {}
