#![no_main]

use capilint::fuzzing;

libfuzzer_sys::fuzz_target!(init: fuzzing::allow_caught_panics(), |input: &str| fuzzing::embedded(input));
