//! Writes many files, each whole or not at all, and none outside its folder.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, OpenOptions};
use pyo3::prelude::*;

use crate::arrow::import::{Cell, Column};
use crate::errors::{Failures, guarded};
use crate::parallel;

/// What a file costs beside its bytes.
const FILE_COST: usize = 8 << 10;

/// Writes beneath one open folder. `Dir` refuses any path that leaves it, also by a symbolic link.
struct Writer<'a> {
    root: &'a Dir,
    scratch: &'a Dir,
    /// The folder of the last file, which is usually that of the next.
    parent: Option<(&'a Path, Dir)>,
}

impl<'a> Writer<'a> {
    fn write(&mut self, path: &'a Path, temporary: &str, bytes: &[u8]) -> io::Result<()> {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(ErrorKind::InvalidFilename.into());
        };
        let parent = match self.parent.take() {
            Some((open, parent)) if open == folder => parent,
            _ if folder.as_os_str().is_empty() => self.root.try_clone()?,
            _ => self.root.open_dir(folder).or_else(|_| {
                self.root.create_dir_all(folder)?;
                self.root.open_dir(folder)
            })?,
        };
        let (_, parent) = self.parent.insert((folder, parent));
        let written = self
            .scratch
            .open_with(temporary, OpenOptions::new().write(true).create_new(true))?
            .write_all(bytes);
        written
            .and_then(|()| self.scratch.rename(temporary, parent, name))
            .inspect_err(|_| drop(self.scratch.remove_file(temporary)))
    }
}

/// Writes row `row` of `contents` to `path` under `root` for each of `files`, by way of a name
/// in `scratch` that starts with `token`. Gives the rows that failed, with their causes.
/// A full disk is no fault of one row, and raises.
#[pyfunction]
pub fn write_files(
    root: PathBuf,
    scratch: PathBuf,
    token: String,
    files: Vec<(usize, String)>,
    contents: &Bound<'_, PyAny>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Failures> {
    let column = Column::from_arrow(contents)?;
    let root = Dir::open_ambient_dir(root, cap_std::ambient_authority())?;
    let scratch = root.open_dir(scratch)?;
    let rows = column.cells();
    let cost = |&(row, _): &(usize, String)| FILE_COST + rows[row].map_or(0, Cell::len);
    let costs = guarded(|| files.iter().map(cost).collect())?;
    let mut errors =
        parallel::run(contents.py(), costs, false, progress, move |control, costs| {
            let rows = column.cells();
            let pieces = control.map_rows(costs, |piece| {
                let mut writer = Writer { root: &root, scratch: &scratch, parent: None };
                let own = files[piece].iter();
                Vec::from_iter(own.filter_map(|(row, path)| {
                    let written = writer.write(
                        Path::new(path),
                        &format!("{token}-{row}"),
                        rows[*row].map_or(&[], Cell::bytes),
                    );
                    Some((*row, written.err()?))
                }))
            })?;
            Ok(Vec::from_iter(pieces.into_iter().flatten()))
        })?;
    let is_fatal = |error: &io::Error| {
        matches!(
            error.kind(),
            ErrorKind::StorageFull
                | ErrorKind::QuotaExceeded
                | ErrorKind::ReadOnlyFilesystem
                | ErrorKind::FileTooLarge
        )
    };
    match errors.iter().position(|(_, error)| is_fatal(error)) {
        Some(fatal) => Err(errors.swap_remove(fatal).1.into()),
        None => Ok(errors.into_iter().map(|(row, error)| (row, error.to_string())).collect()),
    }
}

/// CRC-32, as in `zlib`, but with the processor's own instructions.
#[pyfunction]
pub fn checksum(data: &[u8]) -> u32 {
    crc32fast::hash(data)
}
