//! Replaces the matches of a pattern.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::between::output_limit;
use super::{Marks, Matcher, SearchError};
use crate::Span;

/// No text gains more bytes in one replacement, or a few in a row would multiply any ratio.
const MAX_GROWTH: usize = 256 << 20;
/// A result longer than twice its text and this is measured before it is made.
const UNMEASURED_BYTES: usize = 4096;

/// A piece of what replaces a match.
pub enum Part {
    /// Literal text.
    Text(String),
    /// What the group of this number captured, if anything. Group 0 is the whole match.
    Group(usize),
}

/// A pattern and its replacement.
pub struct Replacer {
    matcher: Arc<Matcher>,
    /// Here a group is given by its place in `wanted`.
    parts: Vec<Part>,
    wanted: Vec<usize>,
    all: bool,
}

impl Replacer {
    /// Replaces the first match, or `all`.
    pub fn new(matcher: Arc<Matcher>, mut parts: Vec<Part>, all: bool) -> Self {
        let mut wanted = Vec::new();
        for part in &mut parts {
            if let Part::Group(group) = part {
                if !wanted.contains(group) {
                    wanted.push(*group);
                }
                *group = wanted.iter().take_while(|&other| other != group).count();
            }
        }
        Self { matcher, parts, wanted, all }
    }

    /// Whether a search may need the backtracking engine, and so be slow on a short text.
    pub fn backtracks(&self) -> bool {
        self.matcher.backtracks()
    }

    /// The new text. One that would be too long is refused before it is allocated.
    pub fn replace<'t>(&self, text: &'t str) -> Result<Cow<'t, str>, SearchError> {
        let limit = output_limit(text).min(text.len() + MAX_GROWTH);
        let room = limit.min(2 * text.len() + UNMEASURED_BYTES);
        let (output, size) = self.write(text, room, limit, |_, _| ())?;
        match output {
            _ if size > limit => Err(SearchError::TooMuchGrowth(limit)),
            _ if size > room => Ok(self.write(text, size, limit, |_, _| ())?.0),
            output => Ok(output),
        }
    }

    /// Moves `marks` to where [`Replacer::replace`] puts them. They go with a group that is kept.
    pub fn move_marks(&self, text: &str, marks: &mut Marks) -> Result<(), SearchError> {
        self.write(text, 0, usize::MAX, |piece, to| marks.copied(piece, to)).map(drop)
    }

    /// The result as far as it fits in `room`, and its whole size, counted to just past `limit`.
    /// `copied` is told of each piece of `text` that is kept, and of its new place.
    fn write<'t>(
        &self,
        text: &'t str,
        room: usize,
        limit: usize,
        mut copied: impl FnMut(Span, usize),
    ) -> Result<(Cow<'t, str>, usize), SearchError> {
        let (mut output, mut done) = (None, 0);
        self.matcher.captures(text, &self.wanted, |span, groups| {
            let output = output.get_or_insert_with(|| Output::new(text.len(), room));
            copied(done..span.start, output.size);
            output.push(&text[done..span.start]);
            for part in &self.parts {
                let piece = match part {
                    Part::Text(literal) => literal,
                    Part::Group(place) => {
                        let group = groups[*place].clone().unwrap_or_default();
                        // What a look-ahead has captured also stays where it is.
                        if group.end <= span.end {
                            copied(group.clone(), output.size);
                        }
                        &text[group]
                    }
                };
                output.push(piece);
            }
            done = span.end;
            if self.all && output.size <= limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        copied(done..text.len(), output.as_ref().map_or(0, |output| output.size));
        let Some(mut output) = output else { return Ok((text.into(), text.len())) };
        output.push(&text[done..]);
        Ok((output.text.into(), output.size))
    }
}

/// Counts all that it is given, and keeps what fits.
struct Output {
    text: String,
    size: usize,
    room: usize,
}

impl Output {
    fn new(expected: usize, room: usize) -> Self {
        Self { text: String::with_capacity(expected), size: 0, room }
    }

    #[inline]
    fn push(&mut self, piece: &str) {
        self.size = self.size.saturating_add(piece.len());
        if self.size <= self.room {
            self.text.push_str(piece);
        }
    }
}
