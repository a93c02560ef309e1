//! Bounds on what one input may cost. `docs/safety.md` lists them.

pub const FILE_BYTES: usize = 64 << 20;
pub const NODES_PER_FILE: usize = 5_000_000;
pub const ALIAS_NODES_PER_FILE: usize = 1_000_000;
pub const FINDINGS_PER_FILE: usize = 50_000;
pub const YAML_DEPTH: usize = 200;
pub const VARIABLE_DEPTH: usize = 32;
/// How far a default is followed past the end of its line.
pub const VARIABLE_DEFAULT_BYTES: usize = 4096;
pub const KUSTOMIZATION_DEPTH: usize = 64;
/// Kustomizations visited in one build: a diamond repeated at every level doubles each time.
pub const KUSTOMIZATION_VISITS: usize = 20_000;
pub const KUSTOMIZATION_OBJECTS: usize = 200_000;
pub const FLUX_KUSTOMIZATIONS: usize = 25_000;
/// What one JSON patch may copy; copying a map into itself doubles it.
pub const COPIED_NODES: usize = 10_000;
/// What one compressed entry of `files` may unpack to.
pub const INFLATED_BYTES: usize = 1 << 20;
/// A larger private key, or a longer chain, is not compared with anything.
pub const KEY_BYTES: usize = 5000;
pub const CHAIN_CERTIFICATES: usize = 10;
pub const TEMPLATE_DEPTH: usize = 100;
pub const TEMPLATE_STEPS: usize = 100_000;
pub const TEMPLATE_OUTPUT_BYTES: usize = 1 << 20;
/// All the text and lists that one run of a template or a chart may make on its way.
pub const TEMPLATE_WORKING_BYTES: usize = 192 << 20;
/// For all the templates of one release.
pub const CHART_STEPS: usize = 5_000_000;
pub const CHART_OUTPUT_BYTES: usize = 16 << 20;
/// What one chart may hold with its subcharts, unpacked.
pub const CHART_BYTES: usize = 32 << 20;
pub const CHART_FILES: usize = 10_000;
/// Subcharts inside subcharts, and Applications that deploy Applications.
pub const CHART_DEPTH: usize = 16;
pub const RELEASES: usize = 100_000;
/// The unknown conditions that one rendering of Jinja or Terraform may meet, and the renderings for one host.
pub const TEMPLATE_CONDITIONS: usize = 1000;
pub const TEMPLATE_OUTCOMES: usize = 256;
/// The tokens in one tag, and the `elif`s in one template.
pub const JINJA_CHAIN: usize = 1000;
/// Statements, expressions, macros and variables inside one another.
pub const JINJA_DEPTH: usize = 300;
pub const ANSIBLE_FOLDER_DEPTH: usize = 12;
pub const CEL_BYTES: usize = 16 << 10;
/// For all the rules on one value, or one policy on one object.
pub const CEL_STEPS: usize = 2_000_000;
/// Enough for the deepest tree that the limits above let in.
pub const STACK_BYTES: usize = 64 << 20;

/// How many files around the given ones are searched: at first, and at the most.
pub const NEAR_NEIGHBOURS: usize = 128;
pub const NEIGHBOURS: usize = 50_000;
/// The longest chain is a template, its class, a Cluster, and that Cluster's pools.
pub const LINKS_IN_A_CHAIN: usize = 4;
/// A reference with more candidates, or with more equally near files that hold its name, counts as unresolved.
pub const CANDIDATES: usize = 8;
pub const UNITS_IN_A_RING: usize = 512;

/// How many minors `upgrade` steps through. Whatever is older shows at the first of them.
pub const UPGRADE_STEPS: u32 = 16;

/// What is said of a file that makes capilint panic.
pub const BUG: &str = "it trips a bug in capilint; please report it";
