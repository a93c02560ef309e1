//! capilint has no library, so its modules are compiled in here by path.

#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
pub mod engine;
#[path = "../../src/expand/mod.rs"]
mod expand;
#[path = "../../src/grammar/mod.rs"]
pub mod grammar;
#[path = "../../src/limits.rs"]
mod limits;
#[path = "../../src/model/mod.rs"]
mod model;
#[path = "../../src/rules/mod.rs"]
pub mod rules;
#[path = "../../src/schema/mod.rs"]
mod schema;
#[path = "../../src/scope/mod.rs"]
mod scope;
#[path = "../../src/source.rs"]
pub mod source;
#[path = "../../src/tables/mod.rs"]
mod tables;
#[path = "../../src/template/mod.rs"]
mod template;
#[path = "../../src/view/mod.rs"]
mod view;
#[path = "../../src/yaml/mod.rs"]
pub mod yaml;

/// Lets the panics of dependencies unwind, since capilint catches them. Its own still abort.
pub fn allow_caught_panics() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_caught = |file: &str| ["libyaml-safer", "gtmpl", "cel-", "antlr"].iter().any(|name| file.contains(name));
        if !panic.location().is_some_and(|location| is_caught(location.file())) {
            abort(panic);
        }
    }));
}
