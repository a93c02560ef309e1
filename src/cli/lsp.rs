//! `capilint lsp`.

use std::path::{Path, PathBuf};

use super::Exit;
use super::baseline::BaselineFile;
use super::setup::Setup;
use crate::diagnostics::Report;
use crate::project::{Files, Request};
use crate::server::{self, Checkout};
use crate::settings::Settings;

struct Folder {
    setup: Setup,
    baseline: Option<BaselineFile>,
}

/// As the protocol has it, leaving without `shutdown` is a failure.
pub fn run() -> Exit {
    if server::serve(&open) {
        Exit::Clean
    } else {
        Exit::Findings
    }
}

fn open(root: &Path) -> Result<Box<dyn Checkout>, String> {
    let mut setup = Setup::of_folder(root)?;
    super::policies::add(&[], &mut setup)?;
    let baseline = BaselineFile::configured(&setup)?;
    Ok(Box::new(Folder { setup, baseline }))
}

impl Checkout for Folder {
    fn request(&self) -> Request<'_> {
        self.setup.request()
    }

    fn settings(&self) -> &Settings {
        &self.setup.settings
    }

    fn files(&self) -> &dyn Files {
        &self.setup.disk
    }

    fn is_excluded(&self, path: &Path) -> bool {
        self.setup
            .disk
            .excludes
            .cover(path, &self.setup.working_folder)
    }

    fn supporting_files(&self) -> Vec<PathBuf> {
        let config = &self.setup.config;
        let named = [&config.policies, &config.crds]
            .into_iter()
            .flatten()
            .flatten()
            .chain(&config.baseline);
        let named = named.map(|path| config.folder.join(path));
        named
            .chain(config.variable_files())
            .chain(config.path.clone())
            .collect()
    }

    fn apply_baseline(&self, report: &mut Report, request: &Request) {
        if let Some(baseline) = &self.baseline {
            baseline.leave_out(report, request, &self.setup);
        }
    }
}
