//! capilint: an offline linter for Cluster API and kubeadm manifests.
//!
//! The product is the binary: there is no Rust API, and `main` is exported only for `src/main.rs`.
//! Each module imports only from those that `docs/architecture.md` lists before it.

mod cel;
mod check;
mod cli;
mod commands;
mod contents;
mod diagnostics;
mod expand;
#[cfg(fuzzing)]
pub mod fuzzing;
mod grammar;
mod ide;
mod input;
mod limits;
mod migrate;
mod model;
mod parallel;
mod plan;
mod policy;
mod project;
mod report;
mod rules;
mod schema;
mod scope;
mod server;
mod settings;
mod source;
mod tables;
mod template;
mod view;
mod yaml;

use std::process::ExitCode;

#[doc(hidden)]
pub fn main() -> ExitCode {
    // Some dependencies panic on odd input. Those panics are caught and become findings or skips.
    if std::env::var_os("CAPILINT_DEBUG").is_none() {
        std::panic::set_hook(Box::new(|_| {}));
    }
    // The main thread's stack is small on some systems, so all work runs on the pool's.
    match rayon::ThreadPoolBuilder::new()
        .stack_size(limits::STACK_BYTES)
        .build()
    {
        Ok(pool) => pool.install(cli::run),
        Err(_) => cli::run(),
    }
}
