//! The attributes that reading a page needs.

use super::scanner::{Ending, Name, Scanner};
use super::tags::key_of;

const CLASS: u64 = key_of(b"class");
const ID: u64 = key_of(b"id");
const ROLE: u64 = key_of(b"role");
const ITEMPROP: u64 = key_of(b"itemprop");
const HREF: u64 = key_of(b"href");
const STYLE: u64 = key_of(b"style");
const HIDDEN: u64 = key_of(b"hidden");
const ARIA_HIDDEN: u64 = key_of(b"aria-hidden");
const ARIA_CONTROLS: u64 = key_of(b"aria-controls");
const SHADOW_ROOT_MODE: u64 = key_of(b"shadowrootmode");
const ROW_SPAN: u64 = key_of(b"rowspan");
const COLUMN_SPAN: u64 = key_of(b"colspan");
const START: u64 = key_of(b"start");
const REVERSED: u64 = key_of(b"reversed");
const DATETIME: u64 = key_of(b"datetime");
const VALUE: u64 = key_of(b"value");

/// What an element says of itself. Values are as they were written, and empty if they are missing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attributes<'h> {
    pub(crate) class: &'h str,
    pub(crate) id: &'h str,
    pub(crate) role: &'h str,
    pub(crate) itemprop: &'h str,
    pub(crate) href: Option<&'h str>,
    /// By the `hidden` attribute.
    pub(crate) is_hidden: bool,
    /// By `display: none` in its own style. A script may show it, as it does a tab.
    pub(crate) is_collapsed: bool,
    /// Hidden from screen readers: an icon, or the whole page while a dialog is open.
    pub(crate) is_aria_hidden: bool,
    /// A list that counts down.
    pub(crate) is_reversed: bool,
}

/// Those that matter only at the element's start.
#[derive(Default)]
pub(super) struct Passing<'h> {
    pub(super) controls: &'h str,
    pub(super) is_shadow_root: bool,
    /// By its own style, as word processors write a `<sup>`.
    pub(super) is_raised: bool,
    pub(super) row_span: &'h str,
    pub(super) column_span: &'h str,
    /// Of a list's first item, or of an item.
    pub(super) number: &'h str,
    pub(super) datetime: &'h str,
}

impl<'h> Attributes<'h> {
    #[inline(always)]
    pub(super) fn read(scanner: &mut Scanner<'h>) -> (Self, Passing<'h>, Ending) {
        let (mut own, mut passing) = (Self::default(), Passing::default());
        let ending = scanner.attributes(
            #[inline(always)]
            |name, value| match name.key {
                CLASS => own.class = value,
                ID => own.id = value,
                ROLE => own.role = value,
                ITEMPROP => own.itemprop = value,
                HREF => own.href = Some(value),
                STYLE => (own.is_collapsed, passing.is_raised) = read_style(value),
                // Find-in-page reveals what is hidden "until-found".
                HIDDEN => own.is_hidden = !value.eq_ignore_ascii_case("until-found"),
                ARIA_HIDDEN => own.is_aria_hidden = value == "true",
                ARIA_CONTROLS => passing.controls = value,
                SHADOW_ROOT_MODE => passing.is_shadow_root = true,
                ROW_SPAN => passing.row_span = value,
                COLUMN_SPAN => passing.column_span = value,
                REVERSED => own.is_reversed = true,
                START | VALUE => passing.number = value,
                DATETIME => passing.datetime = value,
                _ => {}
            },
        );
        (own, passing, ending)
    }
}

/// Whether it has `display: none`, and `vertical-align: super`. The last declaration counts.
fn read_style(style: &str) -> (bool, bool) {
    let (mut is_collapsed, mut is_raised) = (false, false);
    for colon in memchr::memchr_iter(b':', style.as_bytes()) {
        let (name, value) = style.as_bytes().split_at(colon);
        let (name, value) = (name.trim_ascii_end(), value[1..].trim_ascii_start());
        if name.last_chunk::<7>().is_some_and(|end| end.eq_ignore_ascii_case(b"display")) {
            is_collapsed =
                value.first_chunk::<4>().is_some_and(|own| own.eq_ignore_ascii_case(b"none"));
        } else if name.ends_with(b"vertical-align") {
            is_raised = value.starts_with(b"super");
        }
    }
    (is_collapsed, is_raised)
}

/// The values of the attributes called `names`, for the few tags that need others.
pub(super) fn values_of<'h, const N: usize>(
    scanner: &mut Scanner<'h>,
    names: [&str; N],
) -> ([&'h str; N], Ending) {
    let mut values = [""; N];
    let ending = scanner.attributes(|found: Name, value| {
        let is_it = |name: &&str| found.bytes.eq_ignore_ascii_case(name.as_bytes());
        if let Some(place) = names.iter().position(is_it) {
            values[place] = value;
        }
    });
    (values, ending)
}
