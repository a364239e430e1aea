//! The names of grades, which each family puts to its own measure.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, VariantNames};

/// How much reasoning a problem needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(Serialize, Deserialize, Display, EnumIter, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    /// The least.
    Easy,
    /// More.
    Medium,
    /// More still.
    Hard,
    /// The most, except in sudokus and nonograms.
    Expert,
    /// For sudokus and nonograms alone.
    Extreme,
}
