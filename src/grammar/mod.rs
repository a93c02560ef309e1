//! The small languages inside manifest strings: placeholders, names, addresses, versions and durations.

pub mod addresses;
pub mod capitals;
pub mod cloud_init;
pub mod delimiters;
pub mod duration;
mod effects;
pub mod go;
pub mod go_regex;
pub mod heredoc;
pub mod names;
pub mod net;
pub mod paths;
pub mod placeholder;
pub mod pointer;
pub mod selector;
pub mod shell;
pub mod spelling;
pub mod stand_in;
pub mod version;
