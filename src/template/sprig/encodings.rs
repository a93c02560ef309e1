//! sprig's encodings and checksums.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::source::Span;
use crate::template::convert::{Conversion, Placeholders};
use crate::template::format::json;
use crate::template::function::Reads::{Content, Copies};
use crate::template::function::{Function, function};
use crate::template::value::{Returned, Value, beyond};
use crate::template::work::Work;
use crate::yaml::Node;

pub static FUNCTIONS: &[Function] = &[
    function("b64enc", "s", Content, |args, _| {
        Ok(STANDARD.encode(args[0].text()).into())
    }),
    function("b64dec", "s", Content, |args, _| {
        match STANDARD
            .decode(args[0].text().replace(['\r', '\n'], ""))
            .map(String::from_utf8)
        {
            Ok(Ok(text)) => Ok(text.into()),
            _ => beyond("`b64dec` of what is not text in base64"),
        }
    }),
    function("toJson", "a", Copies, |args, _| {
        Ok(json(&args[0], None, true))
    }),
    function("toPrettyJson", "a", Copies, |args, _| {
        Ok(json(&args[0], Some(0), true))
    }),
    function("toRawJson", "a", Copies, |args, _| {
        Ok(json(&args[0], None, false))
    }),
    function("fromJson", "s", Content, from_json),
    function("sha1sum", "s", Content, |args, _| {
        Ok(hex(&Sha1::digest(args[0].text())))
    }),
    function("sha256sum", "s", Content, |args, _| {
        Ok(hex(&Sha256::digest(args[0].text())))
    }),
    function("sha512sum", "s", Content, |args, _| {
        Ok(hex(&Sha512::digest(args[0].text())))
    }),
    function("adler32sum", "s", Content, |args, _| {
        const MODULUS: u32 = 65521;
        let (low, high) = args[0].text().bytes().fold((1, 0), |(low, high), byte| {
            let low = (low + u32::from(byte)) % MODULUS;
            (low, (high + low) % MODULUS)
        });
        Ok((high << 16 | low).to_string().into())
    }),
];

fn hex(bytes: &[u8]) -> Value {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    digits.into()
}

pub fn from_json(args: &[Value], work: &mut Work) -> Returned {
    work.take(args[0].text().len() / 2)?;
    work.allocate(args[0].text().len() * 16)?;
    let Ok(json) = serde_json::from_str(args[0].text()) else {
        return beyond("`fromJson` of what is not JSON");
    };
    let whole = args[0].trace.of_part(0..args[0].text().len());
    let conversion = Conversion {
        placeholders: Placeholders::Text,
        trace: &|_| whole.clone(),
    };
    Ok(conversion.value(&Node::from_json(&json, Span::default())))
}
