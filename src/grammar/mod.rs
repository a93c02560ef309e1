//! The small languages inside manifest strings: names, addresses, versions and durations.

pub mod duration;
pub mod names;
pub mod net;
pub mod paths;
pub mod spelling;
pub mod version;
