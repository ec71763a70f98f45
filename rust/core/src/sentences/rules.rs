//! Judges a terminator by the words on both sides of it.

use super::attribution::{is_attribution, is_source};
use super::mark::{Closer, Kind, Mark};
use super::model::Features;
use super::unspaced::{ends_in_script, ends_without_space};
use super::{Sentences, spaced};
use crate::text::{first, is_unspaced, last, skip_space};

pub(super) enum Verdict {
    Ends,
    Continues,
    Doubtful(Features),
}

impl From<bool> for Verdict {
    fn from(ends: bool) -> Self {
        if ends { Self::Ends } else { Self::Continues }
    }
}

pub(super) fn judge(scan: &mut Sentences, mark: &Mark) -> Verdict {
    let text = scan.text;
    let before = &text[scan.start..mark.start];
    let after = &text[skip_space(text, mark.end)..];
    let gap = &text[mark.end..text.len() - after.len()];
    let next = first(after);
    // Dutch opens a quotation with two commas.
    let goes_on = matches!(next, ',' | ';' | '，' | '、' | '；' | '،' | ')' | '\0')
        && !after.starts_with(",,");
    // A blank line ends the sentence by itself.
    if before.is_empty() || goes_on || gap.starts_with("\n\n") {
        return Verdict::Continues;
    }
    if mark.closer == Closer::Quote && (is_source(after) || is_attribution(after, mark, text)) {
        return Verdict::Continues;
    }
    if mark.kind == Kind::Script || is_unspaced(last(before)) && is_unspaced(next) {
        return ends_in_script(before, mark, gap, after, text).into();
    }
    if gap.is_empty() {
        return ends_without_space(before, mark, after).into();
    }
    spaced::judge(scan, mark, before, gap, after)
}
