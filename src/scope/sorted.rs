//! Lookups in sorted lists.

/// The part of a list, sorted by `field`, in which that is `wanted`.
pub fn run_of<T, K: Ord>(sorted: &[T], wanted: K, field: impl Fn(&T) -> K) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| field(item) < wanted)..];
    &rest[..rest.partition_point(|item| field(item) == wanted)]
}
