//! Work on many items at once, with the results in their order.
//!
//! rayon's iterators are compiled anew at each use, so a source install is quicker where this one serves.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Calls `work` with each number below `count`.
pub fn for_each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().for_each(work);
}

pub fn map_range<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<Mutex<Option<T>>> = Vec::new();
    results.resize_with(count, Mutex::default);
    for_each(count, &|at| {
        let result = work(at);
        *results[at].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    let results = results.into_iter();
    results.filter_map(|it| it.into_inner().ok()?).collect()
}

pub fn map<'a, I: Sync, T: Send>(items: &'a [I], work: impl Fn(&'a I) -> T + Sync) -> Vec<T> {
    map_range(items.len(), |at| work(&items[at]))
}

pub fn flat_map<'a, I: Sync, R: IntoIterator + Send>(
    items: &'a [I],
    work: impl Fn(&'a I) -> R + Sync,
) -> Vec<R::Item> {
    map(items, work).into_iter().flatten().collect()
}

pub fn filter<I: Clone + Send + Sync>(
    items: &[I],
    is_wanted: impl Fn(&I) -> bool + Sync,
) -> Vec<I> {
    flat_map(items, |item| is_wanted(item).then(|| item.clone()))
}
