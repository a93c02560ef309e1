//! The whole engine, fixes included, on one file.

#![no_main]

use std::path::{Path, PathBuf};

use capilint_fuzz::engine::{self, Files, Request, Settings};
use capilint_fuzz::grammar::version::Release;
use capilint_fuzz::rules::Versions;

struct OneFile<'a>(&'a [u8]);

impl Files for OneFile<'_> {
    fn read(&self, _: &Path) -> std::io::Result<Vec<u8>> {
        Ok(self.0.to_vec())
    }

    fn is_file(&self, _: &Path) -> bool {
        false
    }
}

libfuzzer_sys::fuzz_target!(init: capilint_fuzz::allow_caught_panics(), |bytes: &[u8]| {
    let request = Request { files: [PathBuf::from("/a.yaml")].into(), ..Request::default() };
    let settings = Settings {
        versions: Versions { capi: Release::v1(14), kubernetes: None },
        variables: Default::default(),
        catalog: Default::default(),
        overrides: Vec::new(),
        selected: Vec::new(),
        ignored: Vec::new(),
    };
    assert!(engine::fix(&request, &settings, &OneFile(bytes)).report.unreadable.is_empty());
});
