//! What ties a file of fitted weights to the features that it was fitted on.
//!
//! A file starts with a header: [`MAGIC`], [`VERSION`] and a hash of the features' names in their
//! order, all little-endian. So a feature cannot be added, dropped or moved without a refit. One
//! whose meaning changes needs a new name.

use crate::lexicon::mix;

const MAGIC: [u8; 4] = *b"RBWT";
/// Raise this when the numbers after the header are laid out in another way.
const VERSION: u32 = 1;

/// Why a file of weights cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// It is some other file.
    #[error("the weights have no header; fit them with the scripts in training/")]
    NoHeader,
    /// It has this version.
    #[error(
        "the weights have version {0}, not {VERSION}; refit them with the scripts in training/"
    )]
    Version(u32),
    /// Its hash is that of other names.
    #[error("the weights are for other features; refit them with the scripts in training/")]
    Features,
    /// It has this many bytes after the header.
    #[error("{0} bytes of weights do not fit the model; refit them with the scripts in training/")]
    Size(usize),
}

/// Declares a model's features as a struct, which knows their names and their order.
macro_rules! features {
    (
        $(#[$doc:meta])*
        struct $name:ident $(<$lifetime:lifetime>)? {
            $($(#[$field_doc:meta])* $field:ident: $type:ty,)+
        }
    ) => {
        $(#[$doc])*
        struct $name $(<$lifetime>)? {
            $($(#[$field_doc])* $field: $type,)+
        }

        impl $(<$lifetime>)? $name $(<$lifetime>)? {
            /// The names of the features, in the order of their weights.
            const NAMES: &'static [&'static str] = &[$(stringify!($field)),+];

            #[inline(always)]
            fn values<T>(self) -> [T; [$(stringify!($field)),+].len()]
            where
                $($type: Into<T>,)+
            {
                [$(self.$field.into()),+]
            }
        }
    };
}
pub(crate) use features;

/// The feature names of each part of a model.
type Names<'a> = &'a [&'a [&'a str]];

fn hash(names: Names) -> u64 {
    let parts: Vec<_> = names.iter().map(|part| part.join(" ")).collect();
    parts.join("\n").bytes().fold(0, |state, byte| mix(state, byte.into()))
}

/// What a file of weights for these features starts with.
pub(crate) fn header(names: Names) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &hash(names).to_le_bytes()].concat()
}

/// The rest of `file`, if its header is the one for these features.
pub(crate) fn after_header<'f>(file: &'f [u8], names: Names) -> Result<&'f [u8], WeightsError> {
    let rest = file.strip_prefix(&MAGIC).ok_or(WeightsError::NoHeader)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(WeightsError::NoHeader)?;
    match u32::from_le_bytes(version) {
        VERSION => rest.strip_prefix(&hash(names).to_le_bytes()).ok_or(WeightsError::Features),
        other => Err(WeightsError::Version(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_change_of_the_names_is_refused() {
        let file = [header(&[&["size", "place"], &["rank"]]), vec![7]].concat();
        assert_eq!(after_header(&file, &[&["size", "place"], &["rank"]]), Ok(&[7][..]));
        let changes: [Names; 5] = [
            &[&["place", "size"], &["rank"]],
            &[&["size"], &["place", "rank"]],
            &[&["size", "place"], &["rank", "cues"]],
            &[&["size", "place"]],
            &[&["sizep", "lace"], &["rank"]],
        ];
        for names in changes {
            assert_eq!(after_header(&file, names), Err(WeightsError::Features), "{names:?}");
        }
    }
}
