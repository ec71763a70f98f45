//! Feeds our scanner's tokens to html5ever's tree builder.
//!
//! html5ever's own tokenizer is slower, and cannot be stopped inside a tag of endless attributes.

use std::cell::Cell;

use ego_tree::{NodeId, Tree};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, LocalName, local_name};

use super::limits::{DomError, MAX_OPEN_ELEMENTS};
use super::sink::Sink;
use super::tokens::{Pieces, cdata};
use super::tree::{Node, Syntax};
use crate::readers::html::scanner::{self, Ending, Scanner};
use crate::text::opens_with;

/// Counting the open elements takes a step for each, so it is not done for every token.
const TOKENS_PER_COUNT: usize = 32;

pub(super) fn build(html: &str) -> Result<Tree<Node>, DomError> {
    // Without scripts, the pictures and links inside `<noscript>` are elements.
    // A `srcdoc` page needs no doctype to be read without quirks, where a table ends a paragraph.
    let options =
        TreeBuilderOpts { scripting_enabled: false, iframe_srcdoc: true, ..Default::default() };
    let builder = TreeBuilder::new(Sink::new(html), options);
    let mut feeder = Feeder {
        html,
        scanner: Scanner::new(html),
        pieces: Pieces::new(html, Syntax::Html),
        builder,
    };
    let mut tokens = 0;
    while feeder.feed_next()? {
        tokens += 1;
        if tokens % TOKENS_PER_COUNT == 0 && feeder.open_elements() > MAX_OPEN_ELEMENTS {
            return Err(DomError::TooDeep);
        }
        feeder.builder.sink.check()?;
    }
    feeder.send(Token::EOFToken);
    feeder.builder.end();
    Ok(feeder.builder.sink.finish())
}

struct Feeder<'h> {
    html: &'h str,
    scanner: Scanner<'h>,
    pieces: Pieces<'h>,
    builder: TreeBuilder<NodeId, Sink>,
}

impl Feeder<'_> {
    /// Whether there was a token left.
    fn feed_next(&mut self) -> Result<bool, DomError> {
        let is_foreign = || self.builder.adjusted_current_node_present_but_not_in_html_namespace();
        if let Some(declaration) = self.scanner.next_declaration(is_foreign) {
            match cdata(declaration) {
                Some(text) if is_foreign() => self.send(Token::CharacterTokens(text.into())),
                // The sink keeps a comment's markup as it is, so a doctype is kept as one too.
                _ => self.send(Token::CommentToken(declaration.into())),
            }
            return Ok(true);
        }
        match self.scanner.next() {
            None => return Ok(false),
            Some(scanner::Token::Text(text) | scanner::Token::Verbatim(text)) => {
                self.send(Token::CharacterTokens(self.pieces.decoded(text)));
            }
            Some(scanner::Token::Start(name)) => {
                let name = self.pieces.name(name);
                return self.start(name);
            }
            Some(scanner::Token::End(name)) => {
                let name = self.pieces.name(name);
                self.end(name);
            }
        }
        Ok(true)
    }

    fn send(&self, token: Token) {
        // Only the answer to a start tag changes how the markup goes on.
        let _ = self.builder.process_token(token, 0);
    }

    /// Whether any markup is left after the tag and its raw text.
    fn start(&mut self, name: LocalName) -> Result<bool, DomError> {
        let (attributes, ending) = self.pieces.attributes(&mut self.scanner)?;
        if ending == Ending::CutOff {
            return Ok(false);
        }
        let token = tag(TagKind::StartTag, name.clone(), attributes, ending);
        match self.builder.process_token(token, 0) {
            TokenSinkResult::RawData(kind) => {
                let raw = self.scanner.raw_text_of(&name);
                let text = if kind == RawKind::Rcdata {
                    self.pieces.decoded(raw)
                } else {
                    self.pieces.verbatim(raw)
                };
                self.send(Token::CharacterTokens(text));
                self.end(name);
            }
            TokenSinkResult::Plaintext => {
                self.send(Token::CharacterTokens(self.html[self.scanner.offset()..].into()));
                return Ok(false);
            }
            // A tracking picture in there would end the head, before its title and metadata.
            _ if name == local_name!("noscript")
                && self.builder.sink.is_newest_in_head()
                && self.has_end_of_noscript() =>
            {
                let raw = self.scanner.raw_text_of(&name);
                self.send(Token::CommentToken(raw.into()));
                self.end(name);
            }
            _ => {}
        }
        Ok(true)
    }

    /// Whether the `<noscript>` that has just begun is closed before another one begins.
    fn has_end_of_noscript(&self) -> bool {
        let rest = &self.html.as_bytes()[self.scanner.offset()..];
        let is_named = |at: &usize| opens_with(&rest[at + 1..], "noscript");
        memchr::memchr2_iter(b'<', b'/', rest).find(is_named).is_some_and(|at| rest[at] == b'/')
    }

    fn end(&self, name: LocalName) {
        self.send(tag(TagKind::EndTag, name, Vec::new(), Ending::Open));
    }

    fn open_elements(&self) -> usize {
        let counter = Counter::default();
        self.builder.trace_handles(&counter);
        counter.0.get()
    }
}

fn tag(kind: TagKind, name: LocalName, attrs: Vec<Attribute>, ending: Ending) -> Token {
    let self_closing = ending == Ending::SelfClosed;
    Token::TagToken(Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false })
}

#[derive(Default)]
struct Counter(Cell<usize>);

impl Tracer for Counter {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}
