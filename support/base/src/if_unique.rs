//! The answer of the verbs that make sense only for a puzzle with one solution.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::{Answer, Outcome, Picture, Verdict};

/// A result, or the family's `check` that stands in its way: `none`, `multiple`, or `unknown` if time ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IfUnique<T, Check> {
    /// The puzzle has one solution.
    Yes(T),
    /// It does not, or the search gave up.
    No(Check),
}

impl<T, Check> IfUnique<T, Check> {
    /// The result, if there is one.
    pub fn unique(self) -> Option<T> {
        if let Self::Yes(result) = self { Some(result) } else { None }
    }
}

/// An answer that is drawn on its puzzle.
pub trait DrawnOn<Puzzle> {
    /// The picture of this answer to `puzzle`.
    fn drawn_on(&self, puzzle: &Puzzle) -> Picture;
}

impl<T, Check> IfUnique<T, Check> {
    /// The result, or what is wrong with the puzzle.
    pub fn picture<Puzzle>(&self, puzzle: &Puzzle) -> Picture
    where
        T: DrawnOn<Puzzle>,
        Check: DrawnOn<Puzzle>,
    {
        match self {
            Self::Yes(result) => result.drawn_on(puzzle),
            Self::No(check) => check.drawn_on(puzzle),
        }
    }
}

impl<T: Display, Check: Display> Display for IfUnique<T, Check> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Yes(result) => result.fmt(f),
            Self::No(check) => check.fmt(f),
        }
    }
}

impl<T: Serialize, Check: Serialize> Serialize for IfUnique<T, Check> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a, T> {
            verdict: &'static str,
            #[serde(flatten)]
            result: &'a T,
        }
        match self {
            Self::Yes(result) => Record { verdict: Verdict::Unique(()).name(), result }.serialize(serializer),
            Self::No(check) => check.serialize(serializer),
        }
    }
}

impl<T: Answer, Check: Answer> Answer for IfUnique<T, Check> {
    const END: &str = T::END;

    fn outcome(&self) -> Outcome {
        match self {
            Self::Yes(result) => result.outcome(),
            Self::No(check) => check.outcome(),
        }
    }

    fn reason(&self) -> Option<String> {
        match self {
            Self::Yes(result) => result.reason(),
            Self::No(check) => check.reason(),
        }
    }
}
