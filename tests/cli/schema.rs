//! Generates the JSON Schema of `.capilint.yaml`. The keys, the levels and the rule ids come from the binary.

use serde_json::{Map, Value, json};

use crate::generated::assert_current;
use crate::sandbox::Sandbox;

/// The names that capilint offers when a configuration has `?` in the place of one.
fn names_expected_in(config: &str) -> Vec<String> {
    let run = Sandbox::with(".capilint.yaml", config).run(".");
    let (_, list) = run.stderr.split_once("expected").unwrap();
    let quoted = list.split('`').skip(1).step_by(2);
    quoted.map(str::to_owned).collect()
}

fn object(config: &str) -> Value {
    let keys = names_expected_in(config).into_iter();
    let properties: Map<String, Value> = keys.map(|key| (key.clone(), property(&key))).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn property(key: &str) -> Value {
    let list = json!({"type": "array", "items": {"type": "string"}});
    let release = json!({"type": ["string", "number"], "pattern": r"^v?\d+\.\d+"});
    let map_of = |value: Value| json!({"type": "object", "additionalProperties": value});
    let (mut schema, description) = match key {
        "baseline" => (
            json!({"type": "string"}),
            "The file of findings to leave out.",
        ),
        "capi-version" => (release, "The management cluster's Cluster API release."),
        "charts" => (
            list,
            "Charts that come from a registry, or folders of them.",
        ),
        "crds" => (list, "Provider CRDs, as files or folders."),
        "exclude" => (list, "Globs of the files and folders to leave out."),
        "fail-on" => (
            json!({"enum": names_expected_in("fail-on: '?'")}),
            "The lowest severity that makes the exit code 1.",
        ),
        "files" => (
            list,
            "Globs of the files and folders that this override is for.",
        ),
        "include" => (list, "Globs of the files to check whatever their ending."),
        "kubernetes-version" => (
            release,
            "The Kubernetes release, where a manifest names none.",
        ),
        "overrides" => {
            let mut item = object("overrides: [{'?': 1}]");
            item["required"] = json!(["files"]);
            (
                json!({"type": "array", "items": item}),
                "Settings for some files. A later one wins.",
            )
        }
        "policies" => (
            list,
            "ValidatingAdmissionPolicies and their bindings, as files or folders.",
        ),
        "provider-versions" => (map_of(release), "The release of each built-in provider."),
        "rules" => (json!({"$ref": "#/$defs/levels"}), "The level of each rule."),
        "server-side" => (
            json!({"type": "boolean"}),
            "Whether the manifests go through server-side apply.",
        ),
        "var-files" => (
            list,
            "Values for variables, as .env files or clusterctl's YAML.",
        ),
        "vars" => (
            map_of(json!({"type": ["string", "number", "boolean"]})),
            "Values for variables. They win over var-files.",
        ),
        _ => panic!("describe the key `{key}` in {}", file!()),
    };
    schema["description"] = description.into();
    schema
}

fn levels() -> Value {
    let mut properties = Map::new();
    for rule in Sandbox::new()
        .run("rules -o json")
        .json()
        .as_array()
        .unwrap()
    {
        let schema = json!({"$ref": "#/$defs/level", "description": rule["summary"]});
        properties.insert(rule["id"].as_str().unwrap().to_owned(), schema);
    }
    json!({
        "type": "object",
        "properties": properties,
        "patternProperties": {"^policy/": {"$ref": "#/$defs/level"}},
        "additionalProperties": false,
    })
}

#[test]
fn the_configurations_schema_is_current() {
    let mut schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": ".capilint.yaml",
    });
    for (key, value) in object("'?': 1").as_object().unwrap() {
        schema[key] = value.clone();
    }
    // A file with nothing but comments is null.
    schema["type"] = json!(["object", "null"]);
    let level = json!({"enum": names_expected_in("rules: {etcd-quorum: '?'}")});
    schema["$defs"] = json!({"level": level, "levels": levels()});
    assert_current("capilint.schema.json", &format!("{schema:#}\n"));
}
