mod limits;
mod source;
mod yaml;
fn main() {}
