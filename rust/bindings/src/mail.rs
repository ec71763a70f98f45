//! Mail: on the core's threads, or one message at a time where other readers have to help.

use std::borrow::Cow;

use pyo3::prelude::*;
use rubricate_core::document::Extent;
use rubricate_core::readers::ReadError;
use rubricate_core::readers::mail::{Letter, ReadRtf, mailbox};

use crate::errors::{guard, raised};
use crate::reading::{Reading, Request};

/// A name, a content type and the content.
type File = (String, Option<String>, Vec<u8>);

/// `None` if the mail needs other readers.
pub fn read_alone(data: &[u8], request: Request) -> Result<Option<Reading>, ReadError> {
    let mut needs_rtf = false;
    let (reading, files) = read(data, request, &mut |_| {
        needs_rtf = true;
        Ok(String::new())
    })?;
    Ok((files.is_empty() && !needs_rtf).then_some(reading))
}

/// With the attachments whose text is wanted.
fn read(
    data: &[u8],
    request: Request,
    read_rtf: &mut ReadRtf,
) -> Result<(Reading, Vec<File>), ReadError> {
    let letter = Letter::of(data)?;
    let parsed = letter.parsed(request.detail(), read_rtf)?;
    let has_body = parsed.blocks.iter().any(|block| block.extent == Extent::Main);
    let is_enough = (request.main_content && has_body)
        || (request.only_headline && parsed.headline().is_some());
    let files = letter.attachments.into_iter().filter(|_| !is_enough);
    let [to, cc, bcc] = letter.recipients.map(|own| (!own.is_empty()).then(|| own.join("\n")));
    Ok((
        Reading { to, cc, bcc, message_id: letter.id, ..Reading::of(parsed, request) },
        files.map(|file| (file.name, file.content_type, file.data)).collect(),
    ))
}

/// `read_rtf` takes a body in RTF, and gives its text and the cause of its having none.
#[pyfunction]
pub fn read_mail(
    py: Python<'_>,
    data: &[u8],
    request: Request,
    read_rtf: Py<PyAny>,
) -> PyResult<(Reading, Vec<File>)> {
    let mut failure = None;
    let mut by_python = |rtf: &[u8]| {
        let outcome = Python::attach(|py| read_rtf.call1(py, (rtf,))?.extract(py));
        let (text, cause): (Option<String>, Option<String>) =
            outcome.map_err(|error| failure = Some(error)).unwrap_or_default();
        cause.map_or(Ok(text.unwrap_or_default()), Err)
    };
    let outcome = py.detach(|| guard(|| read(data, request, &mut by_python)));
    failure.map_or_else(|| outcome.map_err(raised), Err)
}

/// Where each envelope line of a mailbox starts and ends.
#[pyfunction]
pub fn envelopes(data: &[u8]) -> Vec<(usize, usize)> {
    mailbox::envelopes(data).map(|line| (line.start, line.end)).collect()
}

/// A message of a mailbox without its escapes, or `None` if it is marked as deleted.
#[pyfunction]
pub fn as_sent(message: &[u8]) -> Option<Cow<'_, [u8]>> {
    mailbox::as_sent(message)
}
