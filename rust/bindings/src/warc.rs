//! The records of a web archive.

use pyo3::prelude::*;
use rubricate_core::readers::warc::{self, Page, Record};

use crate::errors::guarded;

type Reason = Option<&'static str>;
/// The fields of a [`Page`], in their order.
type Fields<'d> = (String, Option<&'d [u8]>, Option<String>, Reason, Reason, String);

fn fields(page: Page<'_>) -> Fields<'_> {
    (page.url, page.body, page.content_type, page.incomplete, page.failure, page.codings)
}

/// The pages of the records from `at` on, and the offset of what follows them, which lies past the
/// data after a record that is too large. Then how many bytes that needs, or else its damage.
#[pyfunction]
pub fn warc_pages<'d>(
    py: Python<'_>,
    data: &'d [u8],
    mut at: usize,
    is_all: bool,
    max_block_bytes: usize,
) -> PyResult<(Vec<Fields<'d>>, usize, usize, Reason)> {
    py.detach(|| {
        guarded(|| {
            let mut pages = Vec::new();
            while let Some(rest) =
                data.get(at..).filter(|rest| !(is_all && rest.trim_ascii().is_empty()))
            {
                match warc::record(rest, is_all, max_block_bytes) {
                    // Alone, so that the others do not wait to learn whether it is all there.
                    Record::Whole(size, _) if size > rest.len() && !pages.is_empty() => {
                        return (pages, at, 1, None);
                    }
                    Record::Whole(size, page) => {
                        pages.extend(page.map(fields));
                        at = at.saturating_add(size);
                    }
                    Record::Short(wanted) => return (pages, at, wanted, None),
                    Record::Damaged(passed, cause) => return (pages, at + passed, 0, Some(cause)),
                }
            }
            (pages, at, 0, None)
        })
    })
}
