mod expand;
mod grammar;
mod limits;
mod model;
mod schema;
mod scope;
mod source;
mod tables;
mod template;
mod view;
mod yaml;
fn main() {}
