//! Finds the name that a misspelling was meant to be.

/// The closest candidate, if it is close enough to be a slip of the hand.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = (word.len() / 4).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| {
            candidate.len().abs_diff(word.len()) <= allowed && candidate.len() < 300
        })
        .map(|candidate| {
            (
                strsim::osa_distance(&word, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Whether one name is a misspelling of the other. Names that differ in their digits alone are two revisions.
pub fn is_slip(word: &str, other: &str) -> bool {
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    nearest(word, [other]).is_some() && letters(word) != letters(other)
}

/// Help that names the nearest candidate, or lists them all.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(word, candidates.clone()) {
        Some(meant) => format!("write `{meant}`"),
        None => format!("use {}", alternatives(candidates)),
    }
}

/// The name that such help tells its reader to write.
pub fn offered_by(help: &str) -> Option<&str> {
    Some(help.split_once("write `")?.1.split_once('`')?.0)
}

/// "`a`, `b` or `c`", cut short if there are many.
pub fn alternatives<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 12;
    let mut names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    if names.len() > MOST {
        let more = names.len() - (MOST - 1);
        names.truncate(MOST - 1);
        names.push(format!("one of {more} more"));
    }
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => "a defined name (there is none)".to_owned(),
    }
}

/// "1 file", "2 files".
pub fn counted<N: std::fmt::Display>(count: N, noun: &str) -> String {
    let count = count.to_string();
    match count.as_str() {
        "1" => format!("1 {noun}"),
        _ => format!("{count} {}", plural(noun)),
    }
}

pub fn plural(noun: &str) -> String {
    let is_consonant = |c| !"aeiou".contains(c);
    match noun
        .strip_suffix('y')
        .filter(|stem| stem.ends_with(is_consonant))
    {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with("ss") => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// The words of a name or a text, in lower case: `nodeIP` and `node-ip` both give `node` and `ip`.
pub fn words(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for c in text.chars() {
        let starts_word = !previous.is_ascii_alphabetic()
            || (previous.is_ascii_lowercase() && c.is_ascii_uppercase());
        match words.last_mut() {
            _ if !c.is_ascii_alphabetic() => {}
            Some(word) if !starts_word || word.is_empty() => word.push(c.to_ascii_lowercase()),
            _ => words.push(c.to_ascii_lowercase().into()),
        }
        previous = c;
    }
    words
}

/// Whether whole words of a text, one after the other, spell `term`: `providerID` has `providerid`.
pub fn has_term(text: &str, term: &str) -> bool {
    let words = words(text);
    (0..words.len()).any(|start| {
        let mut rests = words[start..].iter().scan(term, |rest, word| {
            *rest = rest.strip_prefix(word.as_str())?;
            Some(*rest)
        });
        rests.any(str::is_empty)
    })
}
