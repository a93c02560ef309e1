//! Certificates and keys in Secrets and files. The keys are made here, so that none is committed.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{DerSignature, SigningKey};
use p256::pkcs8::EncodePrivateKey;
use rcgen::ExtendedKeyUsagePurpose::{self, ClientAuth, ServerAuth};
use rcgen::{BasicConstraints, CertificateParams, DnType, IsCa, Issuer, KeyIdMethod};

use crate::sandbox::{Sandbox, findings_in};

struct Key {
    secret: p256::SecretKey,
    point: Box<[u8]>,
}

impl rcgen::PublicKeyData for Key {
    fn der_bytes(&self) -> &[u8] {
        &self.point
    }

    fn algorithm(&self) -> &'static rcgen::SignatureAlgorithm {
        &rcgen::PKCS_ECDSA_P256_SHA256
    }
}

impl rcgen::SigningKey for Key {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rcgen::Error> {
        let signature: DerSignature = SigningKey::from(&self.secret).sign(message);
        Ok(signature.as_bytes().to_vec())
    }
}

fn pem(label: &str, der: &[u8]) -> String {
    let body = STANDARD.encode(der);
    let lines: Vec<_> = body
        .as_bytes()
        .chunks(64)
        .map(String::from_utf8_lossy)
        .collect();
    format!(
        "-----BEGIN {label}-----\n{}\n-----END {label}-----\n",
        lines.join("\n")
    )
}

/// A key, and what its certificate will say.
struct Identity {
    key: Key,
    params: CertificateParams,
}

impl Identity {
    /// With no usage, it is a CA.
    fn new(name: &str, seed: u8, usage: Option<ExtendedKeyUsagePurpose>) -> Self {
        let secret = p256::SecretKey::from_slice(&[seed; 32]).unwrap();
        let point = secret.public_key().to_sec1_bytes();
        let mut params = CertificateParams::default();
        params.distinguished_name.push(DnType::CommonName, name);
        params.serial_number = Some(u64::from(seed).into());
        params.key_identifier_method = KeyIdMethod::PreSpecified(vec![seed]);
        match usage {
            Some(usage) => params.extended_key_usages = vec![usage],
            None => params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained),
        }
        let key = Key { secret, point };
        Self { key, params }
    }

    fn signed_by(&self, signer: &Self) -> String {
        let issuer = Issuer::from_params(&signer.params, &signer.key);
        pem(
            "CERTIFICATE",
            self.params.signed_by(&self.key, &issuer).unwrap().der(),
        )
    }

    fn key(&self) -> String {
        pem(
            "PRIVATE KEY",
            self.key.secret.to_pkcs8_der().unwrap().as_bytes(),
        )
    }
}

fn cluster(settings: &str) -> String {
    format!(
        "apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {{name: edge}}
spec:
  controlPlaneRef: {{apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: edge}}
---
apiVersion: controlplane.cluster.x-k8s.io/v1beta2
kind: KubeadmControlPlane
metadata: {{name: edge}}
spec:
  version: v1.34.1
  machineTemplate:
    spec:
      infrastructureRef: {{apiGroup: infrastructure.cluster.x-k8s.io, kind: AcmeMachineTemplate, name: edge}}
  kubeadmConfigSpec: {settings}
"
    )
}

/// A Secret in `data`. An empty text leaves its key out.
fn secret(purpose: &str, certificate: &str, key: &str) -> String {
    let mut text =
        format!("---\napiVersion: v1\nkind: Secret\nmetadata: {{name: edge-{purpose}}}\ndata:\n");
    for (name, value) in [("tls.crt", certificate), ("tls.key", key)] {
        if !value.is_empty() {
            text += &format!("  {name}: {}\n", STANDARD.encode(value));
        }
    }
    text
}

fn stacked(purpose: &str, certificate: &str, key: &str) -> String {
    cluster("{format: cloud-config}") + &secret(purpose, certificate, key)
}

fn external(authority: &str, certificate: &str, key: &str) -> String {
    let etcd = "{endpoints: ['https://etcd:2379'], caFile: /e/ca.crt, certFile: /e/client.crt, keyFile: /e/client.key}";
    cluster(&format!(
        "{{clusterConfiguration: {{etcd: {{external: {etcd}}}}}}}"
    )) + &secret("etcd", authority, "")
        + &secret("apiserver-etcd-client", certificate, key)
}

/// Expects one finding whose message holds the words, or none if they are empty. No PEM may be shown.
#[track_caller]
fn expect(manifest: &str, severity: &str, words: &str) {
    let sandbox = Sandbox::with("cluster.yaml", manifest);
    let report = sandbox.report(".");
    let findings = findings_in(&report);
    assert_eq!(
        findings.len(),
        usize::from(!words.is_empty()),
        "{findings:?}"
    );
    for finding in findings {
        assert_eq!(
            (&finding["rule"], &finding["severity"]),
            (&"certificate".into(), &severity.into())
        );
        assert!(
            finding["message"].as_str().unwrap().contains(words),
            "{finding}"
        );
    }
    let shown = sandbox.run(".").stdout;
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/".contains(c);
    for run in manifest
        .split(|c| !is_base64(c))
        .filter(|run| run.len() >= 64)
    {
        assert!(!shown.contains(&run[..24]), "{shown}");
    }
}

#[test]
fn an_external_etcd_needs_a_client_pair_from_its_ca() {
    let authority = Identity::new("etcd", 1, None);
    let middle = Identity::new("clients", 2, None);
    let client = Identity::new("api", 3, Some(ClientAuth));
    let (root, certificate, key) = (
        authority.signed_by(&authority),
        client.signed_by(&authority),
        client.key(),
    );
    expect(&external(&root, &certificate, &key), "", "");
    let chain = client.signed_by(&middle) + &middle.signed_by(&authority);
    expect(&external(&root, &chain, &key), "", "");
    expect(
        &external(&root, &certificate, &middle.key()),
        "error",
        "does not match",
    );
    expect(
        &external(&root, &certificate, ""),
        "error",
        "has no `tls.key`",
    );
    expect(
        &external(&root, &key, &certificate),
        "error",
        "holds no certificate",
    );
    expect(
        &external(&STANDARD.encode(&root), &certificate, &key),
        "error",
        "this is base64",
    );
    expect(
        &external(&root.replace('\n', " "), &certificate, &key),
        "error",
        "not a certificate in PEM",
    );
    expect(
        &external(&certificate, &certificate, &key),
        "error",
        "vouches for no etcd",
    );
    let locked = key.replace("PRIVATE", "ENCRYPTED PRIVATE");
    expect(
        &external(&root, &certificate, &locked),
        "error",
        "has a passphrase",
    );

    let namesake = Identity::new("etcd", 4, None);
    expect(
        &external(&root, &client.signed_by(&namesake), &key),
        "warning",
        "did not sign",
    );
    let server = Identity::new("api", 3, Some(ServerAuth));
    expect(
        &external(&root, &server.signed_by(&authority), &key),
        "warning",
        "not for clients",
    );
    let mut expired = client;
    expired.params.not_after = rcgen::date_time_ymd(2001, 2, 3);
    expect(
        &external(&root, &expired.signed_by(&authority), &key),
        "warning",
        "expired on 2001-02-03",
    );
}

#[test]
fn a_ca_that_kubeadm_signs_with_is_one_and_has_its_key() {
    let authority = Identity::new("kubernetes", 1, None);
    let leaf = Identity::new("server", 2, Some(ServerAuth));
    let root = authority.signed_by(&authority);
    expect(&stacked("ca", &root, &authority.key()), "", "");
    expect(
        &stacked("proxy", &leaf.signed_by(&authority), &leaf.key()),
        "error",
        "not a CA's",
    );
    expect(&stacked("ca", &root, ""), "warning", "has no `tls.key`");
    let after_parameters = pem("EC PARAMETERS", &[6, 0]) + &authority.key();
    expect(
        &stacked("ca", &root, &after_parameters),
        "warning",
        "only the first PEM block",
    );
    let public = pem(
        "PUBLIC KEY",
        &rcgen::PublicKeyData::subject_public_key_info(&authority.key),
    );
    expect(&stacked("sa", &public, &authority.key()), "", "");
    expect(
        &stacked("sa", &public, &leaf.key()),
        "error",
        "does not match",
    );
}

#[test]
fn a_pair_in_files_must_match_too() {
    let (server, other) = (
        Identity::new("api", 1, Some(ServerAuth)),
        Identity::new("other", 2, None),
    );
    let with_flags = |certificate: &str, key: &str, content: &str| {
        let folder = "/etc/kubernetes/pki";
        let settings = serde_json::json!({
            "clusterConfiguration": {"apiServer": {"extraArgs": [
                {"name": certificate, "value": format!("{folder}/own.crt")},
                {"name": key, "value": format!("{folder}/own.key")},
            ]}},
            "files": [
                {"path": format!("{folder}/own.crt"), "content": server.signed_by(&other)},
                {"path": format!("{folder}/own.key"), "content": content},
            ],
        });
        cluster(&settings.to_string())
    };
    let serving = |key: &str| with_flags("tls-cert-file", "tls-private-key-file", key);
    expect(&serving(&server.key()), "", "");
    expect(&serving(&other.key()), "error", "does not match");
    let client = with_flags(
        "kubelet-client-certificate",
        "kubelet-client-key",
        &other.key(),
    );
    expect(&client, "warning", "cannot use the pair");
}
