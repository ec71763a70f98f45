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
}

impl<'h> Attributes<'h> {
    #[inline(always)]
    pub(super) fn read(scanner: &mut Scanner<'h>) -> (Self, Ending) {
        let mut own = Self::default();
        let ending = scanner.attributes(|name, value| match name.key {
            CLASS => own.class = value,
            ID => own.id = value,
            ROLE => own.role = value,
            ITEMPROP => own.itemprop = value,
            HREF => own.href = Some(value),
            STYLE => own.is_collapsed = is_display_none(value),
            // Find-in-page reveals what is hidden "until-found".
            HIDDEN => own.is_hidden = !value.eq_ignore_ascii_case("until-found"),
            ARIA_HIDDEN => own.is_aria_hidden = value == "true",
            _ => {}
        });
        (own, ending)
    }
}

fn is_display_none(style: &str) -> bool {
    memchr::memchr_iter(b':', style.as_bytes()).any(|colon| {
        style[..colon].ends_with("display")
            && style[colon + 1..].trim_ascii_start().starts_with("none")
    })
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
