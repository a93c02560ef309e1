//! Lookups in sorted lists.

/// The part of a list, sorted by `field`, in which that is `wanted`.
pub fn run_of<T, K: Ord>(sorted: &[T], wanted: K, field: impl Fn(&T) -> K) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| field(item) < wanted)..];
    let is_in_run = |item: &T| field(item) == wanted;
    // Most runs have one item at most.
    let searched = if rest.get(1).is_some_and(is_in_run) {
        rest
    } else {
        &rest[..rest.len().min(1)]
    };
    &rest[..searched.partition_point(is_in_run)]
}
