//! `rubricate._native`: converts, releases the interpreter, and calls `rubricate_core`.

mod arrow;
mod delimited;
mod documents;
mod errors;
mod files;
mod jsonl;
mod kernels;
mod learnt;
mod mail;
mod old_slides;
mod options;
mod parallel;
mod pdf;
mod reading;
mod warc;

use pyo3::prelude::*;

/// Short rows spend up to half of their time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const BUG: &str = crate::errors::BUG;

    #[pymodule_export]
    use crate::{
        arrow::lists::to_lists,
        delimited::{delimited_rows, delimited_table, is_utf8},
        documents::{Builder, heading_level, numeral, read_office},
        files::{checksum, write_files},
        jsonl::{json_lines, line_ends},
        kernels::class::PyKernel,
        kernels::decoding::{charset_of, decode_as, is_binary, plain_utf8},
        learnt::Learnt,
        mail::{as_sent, envelopes, read_mail},
        old_slides::old_slides_model,
        options::{Matcher, Splitter, Titler, rouge1, suffix, text_type},
        parallel::{get_threads, is_serial, set_serial, set_threads},
        pdf::read_pdf,
        reading::join_texts,
        warc::warc_pages,
    };
}
