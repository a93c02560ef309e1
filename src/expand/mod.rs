//! Objects in, objects out: what kustomize builds, and what a ClusterClass makes of a Cluster.
//! Every node keeps the span where a person would edit it.

pub mod ansible;
pub mod argo;
pub mod embedded;
pub mod flux;
pub mod helm;
pub mod json_patch;
pub mod kustomize;
pub mod made;
pub mod places;
pub mod topology;
