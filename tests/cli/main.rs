//! End-to-end tests: the real binary, in scratch folders.

mod bad_input;
mod baseline;
mod cases;
mod certificates;
mod command_line;
mod config;
mod context;
mod credentials;
mod fix;
mod fix_proof;
mod flux;
mod formats;
mod generated;
mod git;
mod migrate;
mod neighbours;
mod overrides;
mod pages;
mod plan;
mod properties;
mod random;
mod sandbox;
mod statistics;
mod suppression;
mod untrusted;
mod upgrade;
