//! The natural order of a type and a supplied one, side by side.

use quandary_sort::order::{Compose, by_key, by_ref};
use quandary_sort::{merge_sort, quicksort_by};

/// The derived order compares names first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Fruit {
    name: &'static str,
    price: f64,
}

fn main() {
    let basket = [("pear", 0.55), ("fig", 0.9), ("banana", 0.25), ("apple", 0.55), ("cherry", 0.1)]
        .map(|(name, price)| Fruit { name, price });

    let mut natural = basket;
    merge_sort(&mut natural);

    let mut by_price = basket;
    quicksort_by(&mut by_price, by_key(|fruit: &Fruit| fruit.price).then(by_ref(|fruit: &Fruit| fruit.name)));

    println!("natural order    by price, then name");
    for (left, right) in natural.iter().zip(&by_price) {
        println!("{:8}{:.2}     {:8}{:.2}", left.name, left.price, right.name, right.price);
    }
}
