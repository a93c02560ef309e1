//! The small parsers: durations, names, addresses, versions and placeholders. None may panic.

#![no_main]

use capilint_fuzz::grammar::placeholder::{self, Variables};
use capilint_fuzz::grammar::{duration, names, net, paths, spelling, version};
use capilint_fuzz::yaml::templates;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (left, right) = text.split_once('|').unwrap_or((text, "v1.2.é"));
    let _ = (
        duration::seconds(text),
        duration::is_timestamp(text),
        duration::is_quantity(text),
    );
    let _ = (
        names::is_label_key(text),
        names::is_image_repository(text),
        names::may_be_equal(left, right),
    );
    let _ = (
        net::parse_url(text),
        net::split_host_port(text),
        net::is_port_range(text),
    );
    let _ = net::Cidr::parse(left)
        .zip(net::Cidr::parse(right))
        .map(|(a, b)| a.overlaps(b));
    let _ = (
        version::tolerant(text),
        version::is_loose(text),
        version::Release::parse(text),
    );
    let _ = (
        paths::is_within(left, right),
        spelling::nearest(left, [right]),
    );
    let _ = (
        templates::has_template_marks(text),
        templates::is_ytt(text),
        placeholder::sole_default(text),
    );
    let variables = Variables::from([("A".into(), right.into())]);
    placeholder::replace(left, |found| {
        placeholder::evaluate(found, &variables).unwrap_or_default()
    });
});
