//! `capilint upgrade`.

use super::arguments::{Lint, Upgrade};
use super::setup::Setup;
use super::{Exit, output, supporting};
use crate::commands::{self, Goal};
use crate::grammar::spelling;
use crate::grammar::version::Release;
use crate::model::{CLUSTER_API, Kind};
use crate::report::{self, Format};
use crate::tables::{self, providers, support};

fn goal(text: &str) -> Result<Goal, String> {
    let (product, release) = text.rsplit_once(':').unwrap_or(("kubernetes", text));
    let to: Release = release.parse()?;
    match product {
        "kubernetes" => {
            let newest = tables::newest_release(Kind::ClusterConfiguration);
            if to.major != 1 || to > newest {
                return Err(format!(
                    "capilint knows Kubernetes up to {newest}, not {to}"
                ));
            }
            if to <= support::V1BETA1_ENDS {
                return Err(format!(
                    "--to names a Kubernetes release, and {to} looks like one of Cluster API; write `cluster-api:{to}`"
                ));
            }
            Ok(Goal::Kubernetes(to))
        }
        CLUSTER_API => {
            // Of the releases after the tables, only upstream's plan for v1beta1 is known.
            let (first, last) = (tables::oldest_cluster_api(), support::V1BETA1_ENDS);
            if to < first || to > last {
                return Err(format!(
                    "capilint knows Cluster API from {first} to {last}, not {to}"
                ));
            }
            Ok(Goal::ClusterApi(to))
        }
        _ => {
            let Some(provider) = providers::ALL.iter().find(|it| it.name == product) else {
                let names = providers::ALL.iter().map(|it| it.name);
                let help = spelling::suggest(product, [CLUSTER_API].into_iter().chain(names));
                return Err(format!("`{product}` is not a built-in provider; {help}"));
            };
            let known = provider.releases();
            if !known.contains(&to) {
                let known = Vec::from_iter(known.iter().map(Release::to_string)).join(", ");
                return Err(format!("capilint knows {product} {known}, not {to}"));
            }
            Ok(Goal::Provider(provider, to))
        }
    }
}

pub fn run(arguments: &Upgrade, lint: &Lint) -> Result<Exit, String> {
    let to = goal(&arguments.to)?;
    let mut setup = Setup::new(&arguments.inputs, &[])?;
    setup.select(&arguments.rules);
    let mut upgrade = commands::upgrade(&setup.request(), &setup.settings, &setup.disk, to);
    let faults = supporting::faults(&setup.disk, &setup.working_folder);
    upgrade.report.unreadable.splice(0..0, faults);
    if lint.format == Format::Text {
        output::to_stdout(|out| report::upgrade::write_text(out, &upgrade, lint.quiet))?;
    } else {
        output::report(&upgrade.report, lint, &setup.working_folder, false)?;
    }
    Ok(super::lint::exit(&upgrade.report, &setup))
}
