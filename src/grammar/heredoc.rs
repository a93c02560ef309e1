//! Finds the heredocs of a shell script or a Terraform file, line by line.

use std::ops::Range;

use rustc_hash::FxHashMap;

pub struct Heredoc<'a> {
    /// The line with the operator, and the lines that it continues.
    pub command: &'a str,
    /// Where the command starts.
    pub start: usize,
    /// Whole lines.
    pub body: Range<usize>,
    /// Nothing in it is expanded.
    pub is_quoted: bool,
    /// It is written `<<-`.
    pub is_indented: bool,
}

#[derive(Default)]
pub struct Script<'a> {
    pub heredocs: Vec<Heredoc<'a>>,
    /// The lines outside them, each with the lines that it continues, and where it starts.
    pub commands: Vec<(usize, &'a str)>,
}

/// One that never ends is left out.
pub fn read(text: &str) -> Script<'_> {
    let mut starts = vec![0];
    let mut numbers_of: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (number, line) in text.split_inclusive('\n').enumerate() {
        starts.push(starts[number] + line.len());
        numbers_of.entry(line.trim()).or_default().push(number);
    }
    let mut script = Script::default();
    let (mut first, mut next) = (0, 1);
    while next < starts.len() {
        let command = text[starts[first]..starts[next]].trim_end();
        if command.ends_with('\\') && next + 1 < starts.len() {
            next += 1;
            continue;
        }
        script.commands.push((starts[first], command));
        for (word, is_quoted, is_indented) in operators(command) {
            let numbers = numbers_of.get(word).map_or(&[][..], Vec::as_slice);
            if let Some(&end) = numbers.get(numbers.partition_point(|number| *number < next)) {
                script.heredocs.push(Heredoc {
                    command,
                    start: starts[first],
                    body: starts[next]..starts[end],
                    is_quoted,
                    is_indented,
                });
                next = end + 1;
            }
        }
        (first, next) = (next, next + 1);
    }
    script
}

/// Each delimiter, whether it is quoted, and whether a dash comes before it. One inside a string is for
/// another shell, which gets the text with one more round of escapes undone.
fn operators(command: &str) -> Vec<(&str, bool, bool)> {
    let mut found = Vec::new();
    let (mut quote, mut previous) = (None, ' ');
    let mut chars = command.char_indices();
    while let Some((at, c)) = chars.next() {
        match (c, quote) {
            ('\\', None | Some('"')) => _ = chars.next(),
            ('(', Some('"')) if previous == '$' => quote = None,
            (_, Some(open)) if c == open => quote = None,
            (_, Some(_)) => {}
            ('"' | '\'', None) => quote = Some(c),
            ('#', None) if previous.is_whitespace() => break,
            ('<', None) if previous != '<' => found.extend(delimiter(&command[at..])),
            _ => {}
        }
        previous = c;
    }
    found
}

fn delimiter(operator: &str) -> Option<(&str, bool, bool)> {
    let rest = operator.strip_prefix("<<")?;
    let spaced = rest.strip_prefix('-').unwrap_or(rest);
    let written = spaced.trim_start_matches([' ', '\t']);
    let bare = written.trim_start_matches(['"', '\'', '\\']);
    let word = bare
        .split(|c: char| c.is_whitespace() || "\"'<>|&;()".contains(c))
        .next()?;
    (!word.is_empty()).then_some((word, bare.len() < written.len(), spaced.len() < rest.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_operator_with_its_end_starts_a_heredoc() {
        let text = "# cat <<A\necho '<<A' <<<A $((1<<2))\nx=\"$(cat <<-'A' \\\n >f\n\tone\n\tA\n)\"\ncat <<A <<\\B\r\ntwo <<B\r\nA\r\nB\r\ncat <<C\n";
        let script = read(text);
        let found = script.heredocs.iter();
        let found = found.map(|it| (&text[it.body.clone()], it.is_quoted, it.is_indented));
        assert_eq!(
            found.collect::<Vec<_>>(),
            [
                ("\tone\n", true, true),
                ("two <<B\r\n", false, false),
                ("", true, false)
            ]
        );
    }
}
