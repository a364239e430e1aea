//! The manual's Rust examples, as doctests.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/manual.rs"));
