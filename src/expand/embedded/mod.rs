//! Finds the manifests in a text: all of it, a script's heredocs, or the blocks of cloud-init's user data.

mod blocks;
mod expansion;
mod fate;

use crate::grammar::heredoc;
use crate::model::{Doubt, names_our_api};
use crate::template::{Budget, HOLE, Hole, Traced, Unfollowed};
pub use blocks::{blocks, without_margin};
use fate::Commands;

/// As user data that writes a script that runs another over SSH.
const MOST_LEVELS: usize = 4;

#[derive(Clone, Default)]
pub struct Manifests {
    pub text: Traced,
    pub doubt: Option<Doubt>,
    /// They seem to be a patch.
    pub are_partial: bool,
}

#[derive(Default)]
pub struct Embedded {
    pub found: Vec<Manifests>,
    /// The text has a manifest in some other place too, such as a string.
    pub has_unread: bool,
}

/// How many lines give a manifest one of our APIs, or may once they are rendered.
pub fn count_headers(text: &str) -> usize {
    let is_header = |line: &&str| {
        let is_a_key = |after: &str| {
            let rest = after.trim_start_matches(['"', '\'', '\\', ' ']);
            rest.starts_with(':') || rest.starts_with("= ")
        };
        line.split("apiVersion").skip(1).any(is_a_key)
            && !line.trim_start().starts_with('#')
            && may_name_our_api(line)
    };
    text.lines().filter(is_header).count()
}

/// Whether it names one of our APIs, or its group with the version left to a variable.
pub fn may_name_our_api(text: &str) -> bool {
    let has_variable = |group: &str| {
        let mut rests = text.split(group).skip(1);
        rests.any(|rest| {
            ["{{", "$", "v{{", "v$"]
                .iter()
                .any(|it| rest.starts_with(it))
        })
    };
    names_our_api(text)
        || (text.contains("apiVersion")
            && ["kubeadm.k8s.io/", "cluster.x-k8s.io/"]
                .into_iter()
                .any(has_variable))
}

impl Embedded {
    pub fn in_text(text: Traced, budget: &mut Budget) -> Result<Self, Unfollowed> {
        let mut embedded = Self::default();
        let whole = Manifests {
            text,
            ..Manifests::default()
        };
        embedded.search(whole, 0, budget)?;
        Ok(embedded)
    }

    fn search(
        &mut self,
        mut outer: Manifests,
        level: usize,
        budget: &mut Budget,
    ) -> Result<(), Unfollowed> {
        let text = outer.text.as_str();
        let is_yaml = starts_as_yaml(text);
        if is_yaml && blocks::has_top_key(text, "apiVersion") {
            outer.text = with_open_margins(&with_holes_for_markers(&outer.text));
            self.found.push(outer);
            return Ok(());
        }
        let mut unread = count_headers(text);
        let inner = match is_yaml {
            _ if level == MOST_LEVELS || unread == 0 => Vec::new(),
            true => {
                let texts = blocks(&outer.text, &|_| true).into_iter();
                texts
                    .map(|text| {
                        (
                            count_headers(text.as_str()),
                            Manifests {
                                text,
                                ..Manifests::default()
                            },
                        )
                    })
                    .collect()
            }
            false => heredocs(&outer.text, budget)?,
        };
        for (headers, mut own) in inner {
            unread = unread.saturating_sub(headers);
            own.doubt = own.doubt.or(outer.doubt.clone());
            own.are_partial |= outer.are_partial;
            self.search(own, level + 1, budget)?;
        }
        self.has_unread |= unread > 0;
        Ok(())
    }
}

/// Whether its first line of substance is a key, a list's item or a separator, as no script's is.
fn starts_as_yaml(text: &str) -> bool {
    let is_substance =
        |line: &&str| !line.is_empty() && !line.starts_with('#') && !line.starts_with(HOLE);
    let first = text.lines().map(str::trim).find(is_substance);
    let word = first
        .and_then(|line| line.split_whitespace().next())
        .unwrap_or_default();
    !text.starts_with("#!/") && (word.ends_with(':') || word == "-" || word == "---")
}

/// Each with the number of headers that it accounts for.
fn heredocs(text: &Traced, budget: &mut Budget) -> Result<Vec<(usize, Manifests)>, Unfollowed> {
    let script = heredoc::read(text.as_str());
    let commands = Commands::of(&script, text.as_str());
    let mut found = Vec::new();
    for heredoc in &script.heredocs {
        let headers = count_headers(&text.as_str()[heredoc.body.clone()]);
        if headers == 0 {
            continue;
        }
        budget.spend(commands.size() + heredoc.command.len())?;
        let tabs = if heredoc.is_indented { usize::MAX } else { 0 };
        let body = text.outdented(heredoc.body.clone(), tabs, &['\t']);
        let is_expanded = !heredoc.is_quoted || heredoc.command.contains("envsubst");
        let body = if is_expanded {
            expansion::expand(&body)
        } else {
            Some(body)
        };
        if let Some(body) = body {
            let (text, fate) = commands.follow(heredoc, body, budget)?;
            let (doubt, are_partial) = (fate.doubt, fate.is_patch);
            found.push((
                headers,
                Manifests {
                    text,
                    doubt,
                    are_partial,
                },
            ));
        }
    }
    Ok(found)
}

/// `@NAME@` is for `sed`, and no YAML where it starts a value.
fn with_holes_for_markers(text: &Traced) -> Traced {
    let (mut out, mut copied, whole) = (Traced::default(), 0, text.as_str());
    let is_in_name =
        |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || *byte == b'_';
    for (at, _) in whole.match_indices('@') {
        let end = at + 1 + whole[at + 1..].bytes().take_while(is_in_name).count();
        if at >= copied && end > at + 1 && whole[end..].starts_with('@') {
            out.copy_from(text, copied..at);
            copied = end + 1;
            out.push_hole(Hole::of(&whole[at..end]), text.place_of(at..copied));
        }
    }
    out.copy_from(text, copied..whole.len());
    out
}

/// A hole at the very start of a line may bring its own indentation, and so add to any map or list above it.
fn with_open_margins(text: &Traced) -> Traced {
    if !text.as_str().contains(&format!("\n{HOLE}")) {
        return text.clone();
    }
    let mut out = Traced::default();
    let mut margins: Vec<usize> = Vec::new();
    let mut awaits_value = false;
    for line in text.as_str().split_inclusive('\n') {
        let (range, content) = (text.range_of(line), line.trim());
        if line.starts_with(HOLE) && content.ends_with('}') && !content.contains(' ') {
            let below = margins.last().filter(|_| awaits_value).map(|it| it + 2);
            for margin in below
                .into_iter()
                .chain(margins.drain(..).rev())
                .filter(|it| *it > 0)
            {
                out.push_added(&" ".repeat(margin));
                out.push_hole(Hole::of(content), text.place_of(range.clone()));
                out.push_added("\n");
            }
        } else if !content.is_empty() && !content.starts_with('#') {
            let margin = line.len() - line.trim_start().len();
            margins.truncate(margins.partition_point(|it| *it < margin));
            margins.push(margin);
            if content.starts_with("- ") && content.contains(':') {
                margins.push(margin + 2);
            }
            awaits_value = content.ends_with([':', '|']);
        }
        out.copy_from(text, range);
    }
    out
}
