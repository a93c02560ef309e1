//! How far a run has got, for another thread to show.

use std::sync::atomic::AtomicUsize;

/// Both count units, and are zero while files are still being read.
#[derive(Default)]
pub struct Tally {
    pub done: AtomicUsize,
    pub total: AtomicUsize,
}
