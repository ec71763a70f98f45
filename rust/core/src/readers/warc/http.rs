//! An HTTP response as a crawler stored it.

use super::{Page, TRUNCATED, fields_of, number, split_head};
use crate::text::is_space;

const PARTIAL_CONTENT: usize = 206;
const NO_RESPONSE: &str = "the record holds no HTTP response; crawl the page again";
const ONLY_A_RANGE: &str = "the record holds only a range of the file; fetch it whole";

/// `None` for any status but 2xx. `is_truncated` says that the crawler stopped on purpose.
pub(super) fn successful_response(block: &[u8], is_truncated: bool) -> Option<Page<'_>> {
    let mut rest = block;
    while let Some(status) = status_of(rest) {
        let (head, body) = split_head(rest).unwrap_or((rest, &[]));
        match status {
            // `100 Continue` comes before the answer.
            100..200 => rest = body,
            200..300 => return Some(page(status, head, body, is_truncated)),
            _ => return None,
        }
    }
    Some(Page { body: Some(block), failure: Some(NO_RESPONSE), ..Page::default() })
}

fn status_of(response: &[u8]) -> Option<usize> {
    let line = response.trim_ascii_start().strip_prefix(b"HTTP/")?;
    let version = line.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    let gap = line[version..].iter().take_while(|&&byte| byte == b' ').count();
    number(line[version + gap..].get(..3)?).filter(|_| version > 0 && gap > 0)
}

fn page<'d>(status: usize, head: &[u8], body: &'d [u8], is_truncated: bool) -> Page<'d> {
    let fields = Vec::from_iter(fields_of(head));
    let values = |name: &'static str| {
        let own = fields.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name.as_bytes()));
        own.map(|(_, value)| unfolded(value))
    };
    let last = |name| values(name).next_back().unwrap_or_default();
    let content_type = Some(last("content-type")).filter(|own| !own.is_empty());
    if status == PARTIAL_CONTENT && !is_whole(&last("content-range")) {
        return Page { content_type, failure: Some(ONLY_A_RANGE), ..Page::default() };
    }
    let codings = Vec::from_iter(values("content-encoding").chain(values("transfer-encoding")));
    let codings = codings.join(",");
    let length = number(last("content-length").as_bytes()).unwrap_or(0);
    let is_short = codings.is_empty() && (1..length).contains(&body.len());
    let incomplete = (is_truncated || is_short).then_some(TRUNCATED);
    Page { body: Some(body), content_type, incomplete, codings, ..Page::default() }
}

/// A field's bytes are Latin-1.
fn unfolded(value: &[u8]) -> String {
    let text = String::from_iter(value.iter().copied().map(char::from));
    Vec::from_iter(text.split(is_space).filter(|word| !word.is_empty())).join(" ")
}

fn is_whole(content_range: &str) -> bool {
    let range = content_range.strip_prefix("bytes ").unwrap_or_default();
    let numbers = Vec::from_iter(range.split(['-', '/']).map(|part| number(part.as_bytes())));
    matches!(numbers[..], [Some(0), Some(last), Some(size)] if last.checked_add(1) == Some(size))
}
