//! What no webhook reads: the files that a node is given, flags in combination, certificates and kind.

pub mod admission;
pub mod audit;
pub mod authentication;
pub mod authorization;
pub mod certificates;
pub mod combinations;
pub mod credentials;
mod decoding;
pub mod encryption;
pub mod files;
mod flag_lists;
mod flags;
pub mod kind;
pub mod kind_patches;
pub mod kubelet;
mod kubelet_resources;
mod kubelet_settings;
pub mod patches;
mod pods;
mod reader;
pub mod scheduler;
mod server_flags;
pub mod static_pods;
