//! The functions of CEL and of Kubernetes' libraries. A call that is not followed here is unknown.

mod kubernetes;
mod lists;
mod operators;
mod strings;

pub use lists::sorted;

use super::value::{Evaluated, Stop, Value};
use super::work::Work;

/// `None` if the call belongs to another part of the library.
type Called<'a> = Evaluated<'a, Option<Value<'a>>>;

pub fn call<'a>(name: &str, arguments: &[Value<'a>], work: &mut Work) -> Evaluated<'a> {
    for part in [
        operators::call,
        strings::call,
        lists::call,
        kubernetes::call,
    ] {
        if let Some(value) = part(name, arguments, work)? {
            return Ok(value);
        }
    }
    Err(Stop::Unknown)
}
