//! The fixes as a unified diff.

use std::io::{self, Write};

use similar::TextDiff;

use crate::diagnostics::{is_unsafe, printable};
use crate::source::Text;

const CONTEXT_LINES: usize = 3;

pub fn write(out: &mut dyn Write, name: &str, old: Vec<u8>, new: Vec<u8>) -> io::Result<()> {
    let [old, new] = [old, new].map(Text::decode);
    let name = printable(name);
    // A fix never touches a credential, but the lines around one could show it.
    let has_credentials = crate::diagnostics::holds_credentials(&old);
    let diff = TextDiff::from_lines(old.as_str(), new.as_str());
    let mut unified = diff.unified_diff();
    let text = unified
        .context_radius(if has_credentials { 0 } else { CONTEXT_LINES })
        .header(&format!("a/{name}"), &format!("b/{name}"))
        .to_string();
    for line in text.split_inclusive('\n') {
        let content = line.trim_end_matches(['\n', '\r']);
        if has_credentials
            && crate::diagnostics::holds_credentials(&Text::decode(
                content.get(1..).unwrap_or_default().into(),
            ))
        {
            writeln!(out, "{} (a line that holds a credential)", &content[..1])?;
        } else if content.contains(|c| c != '\t' && is_unsafe(c)) {
            writeln!(out, "{}", printable(content))?;
        } else {
            out.write_all(line.as_bytes())?;
        }
    }
    Ok(())
}
