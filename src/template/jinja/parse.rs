//! A parsed template.

use minijinja::machinery::{self, Token, WhitespaceConfig, ast};

use crate::limits;
use crate::template::guesses::{TOO_COSTLY, Unfollowed};
use crate::template::traced::Traced;

pub const UNREADABLE: Unfollowed = "Jinja template that cannot be followed";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whitespace {
    /// A tag takes the line end after it.
    pub trim_blocks: bool,
    /// A tag that starts a line takes the blanks before it.
    pub lstrip_blocks: bool,
}

impl Whitespace {
    pub const ANSIBLE: Self = Self {
        trim_blocks: true,
        lstrip_blocks: false,
    };

    pub const ALL: [Self; 3] = [
        Self::ANSIBLE,
        Self {
            trim_blocks: true,
            lstrip_blocks: true,
        },
        Self {
            trim_blocks: false,
            lstrip_blocks: false,
        },
    ];

    /// Takes an option of Ansible's `template` module. Other delimiters are not followed.
    pub fn set(&mut self, option: &str, value: &str) -> Result<(), Unfollowed> {
        let is_on = ["true", "yes", "on", "1"].contains(&&*value.to_ascii_lowercase());
        match option {
            "trim_blocks" => self.trim_blocks = is_on,
            "lstrip_blocks" => self.lstrip_blocks = is_on,
            _ if option.ends_with("_string") || option.ends_with("_prefix") => {
                return Err(UNREADABLE);
            }
            _ => {}
        }
        Ok(())
    }
}

pub struct Jinja<'a> {
    pub(super) source: &'a Traced,
    pub(super) root: ast::Stmt<'a>,
    /// Where the template starts, after any header.
    pub(super) start: usize,
    pub(super) whitespace: Whitespace,
}

impl<'a> Jinja<'a> {
    /// A first line of `#jinja2: option: value` wins over `whitespace`.
    pub fn parse(source: &'a Traced, whitespace: Whitespace) -> Result<Self, Unfollowed> {
        Self::parse_keeping(source, whitespace, true)
    }

    pub(super) fn parse_keeping(
        source: &'a Traced,
        mut whitespace: Whitespace,
        keep_trailing_newline: bool,
    ) -> Result<Self, Unfollowed> {
        let mut text = source.as_str();
        if let Some((header, rest)) = text
            .strip_prefix("#jinja2:")
            .and_then(|it| it.split_once('\n'))
        {
            for (option, value) in header.split(',').filter_map(|it| it.split_once(':')) {
                whitespace.set(option.trim(), value.trim().trim_matches(['"', '\'']))?;
            }
            text = rest;
        }
        let config = WhitespaceConfig {
            keep_trailing_newline,
            lstrip_blocks: whitespace.lstrip_blocks,
            trim_blocks: whitespace.trim_blocks,
        };
        refuse_long_chains(text, config)?;
        Ok(Self {
            source,
            root: machinery::parse(text, "", Default::default(), config).map_err(|_| UNREADABLE)?,
            start: source.range_of(text).start,
            whitespace,
        })
    }
}

/// Jinja takes `for a in 1, 2`, where the parser needs brackets.
pub fn with_bracketed_tuples(source: &Traced) -> Traced {
    let (mut out, mut copied) = (Traced::default(), 0);
    let tokens = machinery::tokenize(
        source.as_str(),
        false,
        Default::default(),
        Default::default(),
    );
    let (mut is_loop, mut start, mut depth, mut has_comma) = (false, None, 0, false);
    for (token, span) in tokens.map_while(Result::ok) {
        match (token, start) {
            (Token::BlockStart | Token::VariableStart, _) => {
                (is_loop, start, depth, has_comma) = (false, None, 0, false)
            }
            (Token::ParenOpen | Token::BracketOpen | Token::BraceOpen, _) => depth += 1,
            (Token::ParenClose | Token::BracketClose | Token::BraceClose, _) => depth -= 1,
            _ if depth != 0 => {}
            (Token::Ident("for"), None) => is_loop = true,
            (Token::Ident("in"), None) if is_loop => start = Some(span.end_offset as usize),
            (Token::Comma, Some(_)) => has_comma = true,
            (Token::BlockEnd | Token::Ident("if"), Some(start))
                if std::mem::take(&mut has_comma) && start >= copied =>
            {
                out.copy_from(source, copied..start);
                copied = span.start_offset as usize;
                out.push_added("[");
                out.copy_from(source, start..copied);
                out.push_added("] ");
            }
            _ => {}
        }
    }
    out.copy_from(source, copied..source.as_str().len());
    out
}

/// The parser bounds nesting, but not the depth of the tree that `a + a + …` or many `elif`s make.
fn refuse_long_chains(text: &str, config: WhitespaceConfig) -> Result<(), Unfollowed> {
    if text.len() > limits::TEMPLATE_OUTPUT_BYTES {
        return Err(TOO_COSTLY);
    }
    let (mut in_tag, mut branches) = (0, 0);
    for token in machinery::tokenize(text, false, Default::default(), config) {
        match token.map_err(|_| UNREADABLE)?.0 {
            Token::BlockStart | Token::VariableStart => in_tag = 0,
            Token::Ident("elif") => branches += 1,
            _ => in_tag += 1,
        }
        if in_tag.max(branches) > limits::JINJA_CHAIN {
            return Err(TOO_COSTLY);
        }
    }
    Ok(())
}
