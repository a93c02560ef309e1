//! The certificates and keys in a cluster's Secrets and files. No message or place shows their text.

use std::borrow::Cow;

use super::reader::Reader;
use crate::contents::certificates::{self, Certificate, PublicKey, Unusable};
use crate::contents::{self, Content};
use crate::grammar::{net, stand_in};
use crate::model::{Doubt, Field, Object, Outcome, Read, Skip, each};
use crate::rules::Context;
use crate::rules::node::release_table::exit_of;
use crate::view::{Args, Component, Kubeadm, Role};

const KUBEADM_STOPS: &str = "kubeadm stops and the control plane never comes up";
const PEER_PORT: &str = "2380";
/// No certificate or key is this short, so such a text is a note of what belongs there.
const SHORTEST_PEM: usize = 150;
/// The flags of a certificate and of its key, and whether the component exits if they do not match.
const PAIR_FLAGS: [(&str, &str, bool); 7] = [
    ("tls-cert-file", "tls-private-key-file", true),
    ("etcd-certfile", "etcd-keyfile", true),
    ("cert-file", "key-file", true),
    ("peer-cert-file", "peer-key-file", true),
    (
        "cluster-signing-cert-file",
        "cluster-signing-key-file",
        true,
    ),
    ("kubelet-client-certificate", "kubelet-client-key", false),
    ("proxy-client-cert-file", "proxy-client-key-file", false),
];
const AUTHORITY_FLAGS: [&str; 4] = [
    "client-ca-file",
    "etcd-cafile",
    "oidc-ca-file",
    "requestheader-client-ca-file",
];

/// PEM text, with the program that reads it.
struct Material<'a> {
    content: Content<'a>,
    reader: Reader<'a>,
}

impl Material<'_> {
    /// The key of the string, so that no excerpt shows the string itself.
    fn place(&self) -> Field<'_> {
        self.content.holder.key()
    }

    fn unusable(&self, why: Unusable, noun: &str, cx: &mut Context) -> Skip {
        let text = &self.content.text;
        let (fault, help) = match why {
            Unusable::Unknown => return Skip::Unknown,
            _ if text.len() < SHORTEST_PEM || stand_in::has_substitution(text) => {
                return Skip::Unknown;
            }
            // An example's PEM is often cut short.
            Unusable::NoBlock if text.contains(['<', '$', '*', '[']) || text.contains("...") => {
                return Skip::Unknown;
            }
            Unusable::Encrypted => (
                "this key has a passphrase".to_owned(),
                "remove it with `openssl pkey`",
            ),
            Unusable::OtherBlock => (
                format!("this PEM holds no {noun}"),
                "check that the certificate and the key are not swapped",
            ),
            Unusable::NoBlock if contents::looks_encoded(text) => (
                format!("this is base64, and not a {noun} in PEM"),
                "encode it once less, and keep its BEGIN and END lines",
            ),
            Unusable::NoBlock => (
                format!("this is not a {noun} in PEM"),
                "keep its line breaks: write it in a `|` block, not a `>` one",
            ),
        };
        cx.report(&self.reader, "unusable", self.place(), fault, help);
        Skip::Absent
    }

    fn certificates(&self, cx: &mut Context) -> Read<Vec<Certificate>> {
        certificates::read(&self.content.text).map_err(|why| self.unusable(why, "certificate", cx))
    }

    /// Checks that this is the private key of `public`, which `owner` holds.
    fn check_key_of(&self, public: &PublicKey, owner: &Material, cx: &mut Context) -> Outcome {
        let key = PublicKey::of_private_key(&self.content.text);
        if key.map_err(|why| self.unusable(why, "private key", cx))? != *public {
            let help =
                "use the key that belongs to it; in a chain, the key's own certificate comes first";
            cx.report(
                &self.reader,
                "key-mismatch",
                self.place(),
                "this key does not match its certificate",
                help,
            )
            .with_doubt(owner.reader.doubt())
            .related(owner.place(), "the certificate");
        }
        Ok(())
    }

    /// The verdict changes with the day, so it is never an error.
    fn check_dates(&self, any_of: &[Certificate], cx: &mut Context) {
        let faults: Option<Vec<String>> = any_of.iter().map(Certificate::date_fault).collect();
        if let Some([fault, ..]) = faults.as_deref() {
            let message = format!("this certificate {fault}, so connections that rely on it fail");
            cx.warn("validity", self.place(), message, "issue a new one");
        }
    }
}

/// Checks a certificate with its key, and gives the certificate's chain.
fn check_pair(
    certificate: &Material,
    key: Read<Material>,
    cx: &mut Context,
) -> Read<Vec<Certificate>> {
    let chain = certificate.certificates(cx)?;
    certificate.check_dates(&chain[..1], cx);
    if let Ok(key) = key {
        let _ = key.check_key_of(&chain[0].public_key(), certificate, cx);
    }
    Ok(chain)
}

/// One of the Secrets that Cluster API takes a cluster's certificates from.
struct Secret<'a> {
    object: &'a Object,
    reader: Reader<'a>,
}

impl<'a> Secret<'a> {
    fn find(
        purpose: &str,
        effect: impl Into<Cow<'static, str>>,
        kubeadm: &Kubeadm,
        cx: &Context<'a>,
    ) -> Read<Self> {
        let cluster = kubeadm.context.cluster.ok_or(Skip::Unknown)?;
        let name = [&cluster.name, "-", purpose].concat();
        let object = contents::secret_named(&name, cluster, cx.scope)?;
        let root = object.root();
        // An empty Secret is there for a controller to fill.
        let mut values = root
            .get("data")
            .entries()
            .chain(root.get("stringData").entries());
        if values.all(|value| value.has_content() == Ok(false)) {
            return Err(Skip::Unknown);
        }
        let reader = Reader::new(effect, kubeadm.release());
        Ok(Self { object, reader })
    }

    /// The value of a key that must be there.
    fn get(&self, key: &'static str, cx: &mut Context) -> Read<Material<'a>> {
        let content = Content::of_secret(self.object, key);
        if content.as_ref().is_err_and(|skip| *skip == Skip::Absent) {
            let root = self.object.root();
            let map = root.get(if root.get("data").is_set()? {
                "data"
            } else {
                "stringData"
            });
            let fault = format!("this Secret has no `{key}`");
            let help = "Cluster API reads only the keys `tls.crt` and `tls.key`";
            let may_be_external = key == "tls.key" && self.object.name.ends_with("-ca");
            cx.report(&self.reader, "missing-key", map, fault, help)
                .doubt_if(may_be_external, Doubt::CertificatesPutOnNodes);
        }
        let reader = self.reader.clone();
        Ok(Material {
            content: content?,
            reader,
        })
    }
}

pub fn in_secrets(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.role != Role::ControlPlane {
        return Ok(());
    }
    let _ = service_account_keys(kubeadm, cx);
    let _ = each(["ca", "proxy"], |purpose| {
        signing_authority(purpose, kubeadm, cx)
    });
    if kubeadm.has_external_etcd()? {
        return external_etcd_secrets(kubeadm, cx);
    }
    signing_authority("etcd", kubeadm, cx)
}

fn signing_authority(purpose: &str, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let secret = Secret::find(purpose, KUBEADM_STOPS, kubeadm, cx)?;
    let certificate = secret.get("tls.crt", cx)?;
    let key = secret.get("tls.key", cx);
    if let Ok(key) = &key
        && purpose == "ca"
        && PublicKey::of_private_key(&key.content.text).map(drop) == Ok(())
        && certificates::starts_with_other_block(&key.content.text)
    {
        let message = "Cluster API reads only the first PEM block, which is not the key, so it cannot make a kubeconfig";
        cx.warn(
            "first-block",
            key.place(),
            message,
            "delete the blocks above the key",
        );
    }
    if !check_pair(&certificate, key, cx)?[0].may_be_authority() {
        let help = "issue it with the basic constraint `CA:TRUE`";
        cx.report(
            &secret.reader,
            "not-an-authority",
            certificate.place(),
            "this certificate is not a CA's",
            help,
        );
    }
    Ok(())
}

fn service_account_keys(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let effect = "the API server cannot use its own service account tokens";
    let secret = Secret::find("sa", effect, kubeadm, cx)?;
    let (public, private) = (secret.get("tls.crt", cx)?, secret.get("tls.key", cx)?);
    // During a rotation there are several public keys.
    if public.content.text.matches("-----BEGIN").count() != 1 {
        return Ok(());
    }
    let key = PublicKey::read(&public.content.text).ok_or(Skip::Unknown)?;
    private.check_key_of(&key, &public, cx)
}

fn external_etcd_secrets(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let effect = exit_of(Component::ApiServer.name());
    let authority =
        Secret::find("etcd", effect.clone(), kubeadm, cx).and_then(|it| it.get("tls.crt", cx));
    let (certificate, key) = match Secret::find("apiserver-etcd-client", effect, kubeadm, cx) {
        Ok(secret) => match secret.get("tls.crt", cx) {
            Ok(certificate) => (Ok(certificate), secret.get("tls.key", cx)),
            Err(skip) => (Err(skip), Err(skip)),
        },
        Err(skip) => (Err(skip), Err(skip)),
    };
    etcd_client(authority, certificate, key, cx)
}

fn etcd_client(
    authority: Read<Material>,
    certificate: Read<Material>,
    key: Read<Material>,
    cx: &mut Context,
) -> Outcome {
    let roots = authority.and_then(|authority| {
        let roots = authority.certificates(cx)?;
        authority.check_dates(&roots, cx);
        // etcd's own certificate may be pinned in place of a CA's.
        if !roots
            .iter()
            .any(|root| root.may_be_authority() || root.may_be_server())
        {
            let fault = "this is a client's certificate, which vouches for no etcd";
            cx.report(
                &authority.reader,
                "client-as-authority",
                authority.place(),
                fault,
                "use the certificate of etcd's CA",
            );
            return Err(Skip::Absent);
        }
        Ok((roots, authority))
    });
    let certificate = certificate?;
    let chain = check_pair(&certificate, key, cx)?;
    let reader = &certificate.reader;
    if !chain[0].may_be_client() {
        let help = "issue it with the extended key usage `clientAuth`";
        cx.report(
            reader,
            "not-for-clients",
            certificate.place(),
            "this certificate is not for clients",
            help,
        )
        .doubt(Doubt::EtcdMayNotCheckClients);
    }
    let (roots, authority) = roots?;
    if roots.iter().any(Certificate::may_be_authority) && !certificates::may_lead_to(&chain, &roots)
    {
        let help = "issue it from that CA, and put any intermediate certificate after it";
        cx.report(
            reader,
            "other-signer",
            certificate.place(),
            "etcd's CA did not sign this certificate",
            help,
        )
        .doubt(Doubt::EtcdMayTrustAnother)
        .related(authority.place(), "etcd's CA");
    }
    Ok(())
}

pub fn in_flagged_files(args: Args, kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    if kubeadm.files().next().is_none() {
        return Ok(());
    }
    let _ = each(AUTHORITY_FLAGS, |flag| {
        let (reader, content) = Reader::open(flag, args, kubeadm, cx)?;
        let authority = Material { content, reader };
        let roots = authority.certificates(cx)?;
        authority.check_dates(&roots, cx);
        Ok(())
    });
    each(PAIR_FLAGS, |(certificate, key, is_fatal)| {
        let open = |flag| {
            let (mut reader, content) = Reader::open(flag, args, kubeadm, cx)?;
            if !is_fatal {
                reader.is_fatal = false;
                reader.effect = "the API server cannot use the pair as a client".into();
            }
            Ok(Material { content, reader })
        };
        let (certificate, key) = (open(certificate)?, open(key));
        check_pair(&certificate, key, cx).map(drop)
    })
}

pub fn in_etcd_files(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    let external = kubeadm.external_etcd();
    external.node()?;
    let args = kubeadm.args(Component::ApiServer);
    let [authority, certificate, key] = ["caFile", "certFile", "keyFile"].map(|name| {
        let field = external.get(name);
        let (reader, content) = Reader::open_path(field.filled()?, field, args, kubeadm, cx)?;
        Ok(Material { content, reader })
    });
    etcd_client(authority, certificate, key, cx)
}

pub fn peer_port(kubeadm: &Kubeadm, cx: &mut Context) -> Outcome {
    each(
        kubeadm.external_etcd().get("endpoints").items(),
        |endpoint| {
            let url = net::parse_url(endpoint.str()?).ok_or(Skip::Absent)?;
            if net::split_host_port(url.host).is_some_and(|(_, port)| port == PEER_PORT) {
                let message =
                    "2380 is the port for etcd's peers, so the API server cannot use this endpoint";
                cx.error(
                    "peer-port",
                    endpoint,
                    message,
                    "use the client port, which is usually 2379",
                )
                .doubt(Doubt::EtcdMayUseAnyPort);
            }
            Ok(())
        },
    )
}
