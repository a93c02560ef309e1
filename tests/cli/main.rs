//! End-to-end tests: the real binary, in scratch folders.

mod bad_input;
mod cases;
mod command_line;
mod config;
mod fix;
mod formats;
mod generated;
mod git;
mod neighbours;
mod pages;
mod properties;
mod sandbox;
mod suppression;
