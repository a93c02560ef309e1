//! Certificates and private keys in PEM, read as Go reads them. Of a key only its public half is kept.

use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use p256::pkcs8::DecodePrivateKey;
use rsa::Pkcs1v15Sign;
use rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey, EncodeRsaPublicKey};
use rsa::sha2::{Digest, Sha256, Sha384, Sha512};
use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::der::oid::db::{rfc5280, rfc5912};
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::{BasicConstraints, ExtendedKeyUsage};
use x509_cert::spki::SubjectPublicKeyInfoOwned;

use crate::limits;

struct Block<'a> {
    label: &'a str,
    is_encrypted: bool,
    der: Vec<u8>,
}

/// Why a text holds no certificate, or no private key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unusable {
    /// It has no block of any kind that can be decoded.
    NoBlock,
    /// It has a key where a certificate belongs, or the reverse.
    OtherBlock,
    Encrypted,
    /// Go may well read it, but capilint cannot.
    Unknown,
}

/// The blocks that Go decodes: each marker starts a line, and text around the blocks is passed over.
fn blocks(text: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut open: Option<(Block, String)> = None;
    for line in text.lines().map(str::trim_end) {
        let marker = |start| line.strip_prefix(start)?.strip_suffix("-----");
        if let Some(label) = marker("-----BEGIN ") {
            let block = Block {
                label,
                is_encrypted: label.starts_with("ENCRYPTED"),
                der: Vec::new(),
            };
            open = Some((block, String::new()));
        } else if let Some(label) = marker("-----END ") {
            if let Some((block, body)) = open.take()
                && block.label == label
                && let Ok(der) = STANDARD.decode(body)
            {
                blocks.push(Block { der, ..block });
            }
        } else if let Some((block, body)) = &mut open {
            if line.contains(':') {
                block.is_encrypted |= line.contains("ENCRYPTED");
            } else {
                body.extend(line.split_whitespace());
            }
        }
    }
    blocks
}

/// The public half of a key, as a certificate holds it.
#[derive(PartialEq, Eq)]
pub struct PublicKey(Vec<u8>);

impl PublicKey {
    fn of(info: &SubjectPublicKeyInfoOwned) -> Self {
        Self(info.subject_public_key.raw_bytes().to_vec())
    }

    /// The first `PUBLIC KEY` block of a text.
    pub fn read(text: &str) -> Option<Self> {
        let block = blocks(text)
            .into_iter()
            .find(|it| it.label == "PUBLIC KEY")?;
        Some(Self::of(
            &SubjectPublicKeyInfoOwned::from_der(&block.der).ok()?,
        ))
    }

    /// The public half of the first private key of a text.
    pub fn of_private_key(text: &str) -> Result<Self, Unusable> {
        let blocks = blocks(text);
        match blocks.iter().find(|it| it.label.ends_with("PRIVATE KEY")) {
            Some(block) if block.is_encrypted => Err(Unusable::Encrypted),
            Some(block) => Self::derive(&block.der).ok_or(Unusable::Unknown),
            None if blocks.is_empty() => Err(Unusable::NoBlock),
            None => Err(Unusable::OtherBlock),
        }
    }

    fn derive(der: &[u8]) -> Option<Self> {
        if der.len() > limits::KEY_BYTES {
            return None;
        }
        if let Ok(key) =
            rsa::PrivateKey::from_pkcs1_der(der).or(rsa::PrivateKey::from_pkcs8_der(der))
        {
            return Some(Self(key.to_public_key().to_pkcs1_der().ok()?.into_vec()));
        }
        if let Ok(key) = p256::SecretKey::from_der(der) {
            return Some(Self(key.public_key().to_sec1_bytes().into()));
        }
        let key = p384::SecretKey::from_der(der).ok()?;
        Some(Self(key.public_key().to_sec1_bytes().into()))
    }
}

/// Whether the first block of a text is something other than a private key, such as `EC PARAMETERS`.
pub fn starts_with_other_block(text: &str) -> bool {
    let blocks = blocks(text);
    blocks
        .first()
        .is_some_and(|it| !it.label.ends_with("PRIVATE KEY"))
}

pub struct Certificate(CertificateInner<Raw>);

/// The certificates of a text, of which there is at least one.
pub fn read(text: &str) -> Result<Vec<Certificate>, Unusable> {
    let mut blocks = blocks(text);
    if blocks.is_empty() {
        return Err(Unusable::NoBlock);
    }
    blocks.retain(|block| block.label == "CERTIFICATE");
    if blocks.is_empty() {
        return Err(Unusable::OtherBlock);
    }
    let parse = |block: &Block| CertificateInner::from_der(&block.der).map(Certificate);
    let parsed: Result<Vec<_>, _> = blocks.iter().map(parse).collect();
    parsed.map_err(|_| Unusable::Unknown)
}

impl Certificate {
    pub fn public_key(&self) -> PublicKey {
        PublicKey::of(self.0.tbs_certificate().subject_public_key_info())
    }

    /// False only if it certainly lacks `CA:TRUE`.
    pub fn may_be_authority(&self) -> bool {
        let constraints = self.0.tbs_certificate().get_extension::<BasicConstraints>();
        constraints.map_or(true, |found| found.is_some_and(|(_, it)| it.ca))
    }

    pub fn may_be_client(&self) -> bool {
        self.allows(rfc5280::ID_KP_CLIENT_AUTH)
    }

    pub fn may_be_server(&self) -> bool {
        self.allows(rfc5280::ID_KP_SERVER_AUTH)
    }

    /// With no extended key usage, every use is allowed.
    fn allows(&self, usage: x509_cert::der::oid::ObjectIdentifier) -> bool {
        match self.0.tbs_certificate().get_extension::<ExtendedKeyUsage>() {
            Ok(Some((_, ExtendedKeyUsage(listed)))) => {
                listed.contains(&usage) || listed.contains(&rfc5280::ANY_EXTENDED_KEY_USAGE)
            }
            _ => true,
        }
    }

    /// Says why it is not valid today, as in "expired on 2020-01-31".
    pub fn date_fault(&self) -> Option<String> {
        let validity = self.0.tbs_certificate().validity();
        let now = SystemTime::UNIX_EPOCH.elapsed().ok()?;
        let (fault, time) = if now > validity.not_after.to_unix_duration() {
            ("expired on", validity.not_after)
        } else if now < validity.not_before.to_unix_duration() {
            ("is not valid until", validity.not_before)
        } else {
            return None;
        };
        let moment = time.to_date_time().to_string();
        Some(format!("{fault} {}", moment.split('T').next()?))
    }

    /// False only if `signer` certainly did not sign it.
    fn may_be_signed_by(&self, signer: &Self) -> bool {
        let (own, other) = (self.0.tbs_certificate(), signer.0.tbs_certificate());
        own.issuer() == other.subject() && self.verify(&signer.public_key().0) != Some(false)
    }

    /// `None` for an algorithm that capilint lacks.
    fn verify(&self, key: &[u8]) -> Option<bool> {
        let signed = self.0.tbs_certificate().to_der().ok()?;
        let signature = self.0.signature().raw_bytes();
        let (digest, scheme) = match self.0.signature_algorithm().oid {
            rfc5912::SHA_256_WITH_RSA_ENCRYPTION | rfc5912::ECDSA_WITH_SHA_256 => (
                Sha256::digest(signed).to_vec(),
                Pkcs1v15Sign::new::<Sha256>(),
            ),
            rfc5912::SHA_384_WITH_RSA_ENCRYPTION | rfc5912::ECDSA_WITH_SHA_384 => (
                Sha384::digest(signed).to_vec(),
                Pkcs1v15Sign::new::<Sha384>(),
            ),
            rfc5912::SHA_512_WITH_RSA_ENCRYPTION | rfc5912::ECDSA_WITH_SHA_512 => (
                Sha512::digest(signed).to_vec(),
                Pkcs1v15Sign::new::<Sha512>(),
            ),
            _ => return None,
        };
        if let Ok(key) = rsa::PublicKey::from_pkcs1_der(key) {
            return Some(key.verify(scheme, &digest, signature).is_ok());
        }
        let verdict = match p256::ecdsa::VerifyingKey::from_sec1_bytes(key) {
            Ok(key) => p256::ecdsa::Signature::from_der(signature)
                .and_then(|signature| key.verify_prehash(&digest, &signature)),
            Err(_) => {
                let key = p384::ecdsa::VerifyingKey::from_sec1_bytes(key).ok()?;
                p384::ecdsa::Signature::from_der(signature)
                    .and_then(|signature| key.verify_prehash(&digest, &signature))
            }
        };
        Some(verdict.is_ok())
    }
}

/// False only if the first of `chain` certainly does not lead to any of `roots`, through the rest of it.
pub fn may_lead_to(chain: &[Certificate], roots: &[Certificate]) -> bool {
    let Some((mut current, rest)) = chain.split_first() else {
        return true;
    };
    let mut unused: Vec<&Certificate> = rest.iter().collect();
    loop {
        let vouches = |root: &Certificate| root.0 == current.0 || current.may_be_signed_by(root);
        if chain.len() > limits::CHAIN_CERTIFICATES || roots.iter().any(vouches) {
            return true;
        }
        match unused.iter().position(|it| current.may_be_signed_by(it)) {
            Some(signer) => current = unused.swap_remove(signer),
            None => return false,
        }
    }
}
