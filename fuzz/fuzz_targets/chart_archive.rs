#![no_main]

use capilint::fuzzing;

libfuzzer_sys::fuzz_target!(init: fuzzing::allow_caught_panics(), |input: &[u8]| fuzzing::chart_archive(input));
