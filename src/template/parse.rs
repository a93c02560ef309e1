//! Builds a template's tree, and refuses what Go's parser refuses.

use smol_str::SmolStr;

use super::function::{Function, Reads};
use super::lex::{self, Token, syntax};
use super::tree::{Block, Constant, Control, Kind, Operand, Pipeline, Statement, Term, Tree};
use super::value::{Failure, Returned};
use crate::limits;
use crate::source::{FileId, Span};

pub type Find<'a> = &'a dyn Fn(&str) -> Option<&'static Function>;

/// `text` is all of `file`. A failure comes with the action at which it was met.
pub fn parse(text: &str, file: FileId, find: Find) -> Result<Tree, (Failure, Span)> {
    let mut parser = Parser {
        text,
        file,
        action: &text[..0],
        tokens: Vec::new(),
        find,
        tree: Tree::default(),
        variables: vec!["$"],
        depth: 0,
        loops: 0,
    };
    match parser.whole() {
        Ok(body) => Ok(Tree {
            body: body.into(),
            ..parser.tree
        }),
        Err(failure) => Err((failure, parser.span(parser.action))),
    }
}

/// What ends a run of statements.
enum End {
    Text,
    Block,
    Else,
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
    /// The one that is being read.
    action: &'a str,
    /// The next one is last.
    tokens: Vec<Token<'a>>,
    find: Find<'a>,
    tree: Tree,
    /// Those in scope.
    variables: Vec<&'a str>,
    depth: usize,
    /// How many `range` bodies are open.
    loops: usize,
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Returned<Vec<Statement>> {
        self.tokens = lex::tokens(self.text, &mut self.action)?;
        self.tokens.reverse();
        match self.statements()? {
            (body, End::Text) => Ok(body),
            (_, End::Block) => syntax("an `end` closes nothing"),
            (_, End::Else) => syntax("an `else` belongs to nothing"),
        }
    }

    /// `part` must be a slice of the text.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(self.file, start, start + part.len())
    }

    fn skip_space(&mut self) {
        self.tokens.pop_if(|token| *token == Token::Space);
    }

    fn eat(&mut self, wanted: &Token<'a>) -> bool {
        self.skip_space();
        self.tokens.pop_if(|token| token == wanted).is_some()
    }

    fn close(&mut self, keyword: &str) -> Returned<()> {
        if self.eat(&Token::Close) {
            Ok(())
        } else {
            syntax(format!("something follows `{keyword}`"))
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Returned<T>) -> Returned<T> {
        if self.depth == limits::TEMPLATE_DEPTH {
            return Err(Failure::Limit(format!(
                "nests more than {} levels deep",
                limits::TEMPLATE_DEPTH
            )));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    fn statements(&mut self) -> Returned<(Vec<Statement>, End)> {
        let mut statements = Vec::new();
        let opener = self.action;
        while let Some(token) = self.tokens.pop() {
            if let Token::Open(action) = token {
                self.action = action;
            }
            match token {
                Token::Text("") => {}
                Token::Text(text) => statements.push(Statement {
                    span: self.span(text),
                    kind: Kind::Text(text.into()),
                }),
                _ if self.eat(&Token::Word("end")) => {
                    self.close("end")?;
                    return Ok((statements, End::Block));
                }
                _ if self.eat(&Token::Word("else")) => return Ok((statements, End::Else)),
                _ if self.depth == 0 && self.eat(&Token::Word("define")) => {
                    let name = self.template_name()?;
                    self.close("define")?;
                    self.definition(name)?;
                }
                _ => statements.push(Statement {
                    span: self.span(self.action),
                    kind: self.action()?,
                }),
            }
        }
        // If an `end` is missing, the block that lacks it is the place to look.
        self.action = opener;
        Ok((statements, End::Text))
    }

    /// Statements up to an `end`.
    fn closed_statements(&mut self) -> Returned<Vec<Statement>> {
        match self.nested(Self::statements)? {
            (statements, End::Block) => Ok(statements),
            (_, End::Else) => syntax("an `else` belongs to nothing"),
            (_, End::Text) => syntax("an `end` is missing"),
        }
    }

    fn action(&mut self) -> Returned<Kind> {
        let keyword = match self.tokens.last() {
            Some(&Token::Word(
                word @ ("if" | "with" | "range" | "template" | "block" | "break" | "continue"),
            )) => word,
            _ => return self.pipeline(&Token::Close, 1).map(Kind::Action),
        };
        self.tokens.pop();
        match keyword {
            "if" => self.control(Control::If),
            "with" => self.control(Control::With),
            "range" => self.control(Control::Range),
            "template" | "block" => {
                let name = self.template_name()?;
                let is_bare = keyword == "template" && self.eat(&Token::Close);
                let argument = if is_bare {
                    None
                } else {
                    Some(self.pipeline(&Token::Close, 1)?)
                };
                if keyword == "block" {
                    self.definition(name.clone())?;
                }
                Ok(Kind::Include { name, argument })
            }
            _ if self.loops == 0 => syntax(format!("`{keyword}` is outside a `range`")),
            _ => {
                self.close(keyword)?;
                Ok(if keyword == "break" {
                    Kind::Break
                } else {
                    Kind::Continue
                })
            }
        }
    }

    fn template_name(&mut self) -> Returned<SmolStr> {
        self.skip_space();
        match self.tokens.pop() {
            Some(Token::Constant(Constant::Text(name))) => Ok(name),
            _ => syntax("a template's name must be in quotes"),
        }
    }

    /// A named template sees none of the variables around it.
    fn definition(&mut self, name: SmolStr) -> Returned<()> {
        let variables = std::mem::replace(&mut self.variables, vec!["$"]);
        let loops = std::mem::take(&mut self.loops);
        let body = self.closed_statements()?;
        (self.variables, self.loops) = (variables, loops);
        self.tree.named.push((name, body.into()));
        Ok(())
    }

    fn control(&mut self, control: Control) -> Returned<Kind> {
        let scope = self.variables.len();
        let is_loop = usize::from(control == Control::Range);
        let head = self.pipeline(&Token::Close, 1 + is_loop)?;
        self.loops += is_loop;
        let (body, end) = self.nested(Self::statements)?;
        self.loops -= is_loop;
        let otherwise = match end {
            End::Text => return syntax("an `end` is missing"),
            End::Block => Vec::new(),
            End::Else if self.chains(control) => {
                vec![Statement {
                    span: self.span(self.action),
                    kind: self.nested(|parser| parser.control(control))?,
                }]
            }
            End::Else => {
                self.close("else")?;
                self.closed_statements()?
            }
        };
        self.variables.truncate(scope);
        Ok(Kind::Control(
            control,
            Block {
                head,
                body,
                otherwise,
            },
        ))
    }

    /// Whether an `else if` or `else with` follows, which shares the block's `end`.
    fn chains(&mut self, control: Control) -> bool {
        match control {
            Control::If => self.eat(&Token::Word("if")),
            Control::With => self.eat(&Token::Word("with")),
            Control::Range => false,
        }
    }

    fn pipeline(&mut self, end: &Token<'a>, most_variables: usize) -> Returned<Pipeline> {
        let mut pipeline = self.assignment(most_variables);
        while !self.eat(end) {
            let command = self.command()?;
            let is_value = matches!(command[0].term, Term::Constant(_) | Term::Dot)
                && command[0].fields.is_empty();
            if is_value && !pipeline.commands.is_empty() {
                return syntax("a value follows `|`, where a function must");
            }
            pipeline.commands.push(command);
        }
        if pipeline.commands.is_empty() {
            return syntax("an action or a parenthesis is empty");
        }
        Ok(pipeline)
    }

    /// A pipeline with no commands yet, and the variables that it starts by setting.
    fn assignment(&mut self, most_variables: usize) -> Pipeline {
        let mut names = Vec::new();
        let mut ahead = self
            .tokens
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, token)| **token != Token::Space);
        while let (Some((_, Token::Variable(name))), Some((position, Token::Mark(mark)))) =
            (ahead.next(), ahead.next())
        {
            names.push(*name);
            match *mark {
                "," if names.len() < most_variables => {}
                ":=" | "=" => {
                    let declares = *mark == ":=";
                    self.tokens.truncate(position);
                    self.variables.extend(&names);
                    let variables = names.into_iter().map(SmolStr::from).collect();
                    return Pipeline {
                        variables,
                        declares,
                        commands: Vec::new(),
                    };
                }
                _ => break,
            }
        }
        Pipeline::default()
    }

    fn command(&mut self) -> Returned<Vec<Operand>> {
        let mut operands = Vec::new();
        loop {
            operands.push(self.operand()?);
            let is_spaced = self.tokens.last() == Some(&Token::Space);
            if self.eat(&Token::Mark("|"))
                || matches!(self.tokens.last(), Some(Token::Close | Token::Mark(")")))
            {
                return Ok(operands);
            }
            if !is_spaced {
                return syntax("two arguments have no space between them");
            }
        }
    }

    fn operand(&mut self) -> Returned<Operand> {
        let mut fields = Vec::new();
        let term = match self.tokens.pop() {
            Some(Token::Field("")) => {
                return Ok(Operand {
                    term: Term::Dot,
                    fields,
                });
            }
            Some(Token::Field(name)) => {
                fields.push(name.into());
                Term::Dot
            }
            Some(Token::Variable(name)) if self.variables.contains(&name) => {
                Term::Variable(name.into())
            }
            Some(Token::Variable(name)) => return syntax(format!("`{name}` is not defined")),
            Some(Token::Constant(value)) => {
                return Ok(Operand {
                    term: Term::Constant(value),
                    fields,
                });
            }
            Some(Token::Word("nil")) => Term::Constant(Constant::Nil),
            Some(Token::Word(word @ ("true" | "false"))) => {
                Term::Constant(Constant::Bool(word == "true"))
            }
            Some(Token::Word(name)) => match (self.find)(name) {
                Some(function) => {
                    self.tree.edits_maps |= function.reads == Reads::AndEdits;
                    Term::Function(function)
                }
                None => return syntax(format!("there is no function `{name}`")),
            },
            Some(Token::Mark("(")) => {
                Term::Group(self.nested(|parser| parser.pipeline(&Token::Mark(")"), 1))?)
            }
            Some(Token::Mark(mark)) => return syntax(format!("an action holds a stray `{mark}`")),
            _ => return syntax("a `(` is never closed"),
        };
        while let Some(Token::Field(name)) = self
            .tokens
            .pop_if(|token| matches!(token, Token::Field(name) if !name.is_empty()))
        {
            fields.push(name.into());
        }
        Ok(Operand { term, fields })
    }
}
