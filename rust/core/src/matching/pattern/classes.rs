//! Named classes: `\w`, `\p{Alpha}`, `[:alpha:]`.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind, Literal};

use super::flags::{Flags, Flavor};

pub(super) fn range(low: char, high: char) -> ClassUnicode {
    ClassUnicode::new([ClassUnicodeRange::new(low, high)])
}

fn try_class(syntax: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(syntax).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        HirKind::Class(Class::Bytes(class)) => class.to_unicode_class(),
        HirKind::Literal(Literal(bytes)) => {
            str::from_utf8(&bytes).ok()?.chars().next().map(|c| range(c, c))
        }
        _ => None,
    }
}

/// The class that the `regex` crate reads `syntax` as.
pub(crate) fn class_of(syntax: &str) -> ClassUnicode {
    try_class(syntax).expect("a class written in this crate is valid")
}

pub(super) const ASCII_WORD: &str = "[0-9A-Za-z_]";
/// What `str.isalnum` accepts, and the underscore: no marks, unlike Unicode's word class.
pub(super) const RE_WORD: &str = r"[\p{L}\p{N}_]";
const CASED: &str = r"[\p{Lowercase}\p{Uppercase}\p{Lt}]";

/// `\d`, `\s`, `\w`, `\h` or `\v`, by its lower-case letter.
pub(super) fn shorthand(letter: char, flags: &Flags) -> Option<ClassUnicode> {
    let syntax = match (letter, flags.unicode_classes, flags.flavor) {
        ('d', false, _) => "[0-9]",
        ('d', true, _) => r"\d",
        ('s', false, _) => r"[ \t-\r]",
        ('s', true, Flavor::Re) => r"[\s\x1c-\x1f]",
        ('s', true, _) => r"\s",
        ('w', false, _) => ASCII_WORD,
        ('w', true, Flavor::Re) => RE_WORD,
        ('w', true, _) => r"\w",
        ('h', _, Flavor::Java) => r"[\t\p{Zs}\u180e]",
        ('v', _, Flavor::Java) => r"[\n-\r\x85\u2028\u2029]",
        _ => return None,
    };
    Some(class_of(syntax))
}

/// A POSIX class with its Unicode meaning, by its lower-case name.
fn unicode_posix(name: &str, flags: &Flags) -> Option<&'static str> {
    Some(match name {
        "lower" | "upper" | "lowercase" | "uppercase" | "titlecase" if flags.ignore_case => CASED,
        "lower" | "lowercase" => r"\p{Lowercase}",
        "upper" | "uppercase" => r"\p{Uppercase}",
        "titlecase" => r"\p{Lt}",
        "alpha" | "alphabetic" => r"\p{Alphabetic}",
        "digit" => r"\d",
        "alnum" => r"[\p{Alphabetic}\d]",
        "punct" => r"\p{P}",
        "space" | "whitespace" => r"\s",
        "blank" => r"[\t\p{Zs}]",
        "cntrl" | "control" => r"\p{Cc}",
        "xdigit" | "hexdigit" | "hex_digit" => r"[\d\p{Hex_Digit}]",
        "graph" => r"[^\s\p{Cc}\p{Cn}]",
        "print" => r"[[^\s\p{Cc}\p{Cn}]\p{Zs}]",
        "word" => r"\w",
        _ => return None,
    })
}

/// A general category, script or binary property, as the `regex` crate names them.
fn unicode(name: &str, flags: &Flags) -> Option<ClassUnicode> {
    let cased = matches!(name.rsplit('=').next(), Some("Lu" | "Ll" | "Lt"));
    try_class(&format!(r"\p{{{}}}", if cased && flags.ignore_case { "LC" } else { name }))
}

fn block(name: &str) -> Option<ClassUnicode> {
    let plain = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let wanted = match plain(name) {
        name if name == "greek" => "greekandcoptic".into(),
        name => name,
    };
    let mut blocks = ('\0'..=char::MAX).step_by(16).filter_map(unicode_blocks::find_unicode_block);
    let mut previous = None;
    let block = blocks.find(|block| {
        previous.replace(block.start()) != Some(block.start()) && plain(block.name()) == wanted
    })?;
    Some(range(char::from_u32(block.start())?, char::from_u32(block.end())?))
}

fn java_property(name: &str, flags: &Flags) -> Option<ClassUnicode> {
    const POSIX: [&str; 13] = [
        "Lower", "Upper", "Alpha", "Digit", "Alnum", "Punct", "Space", "Blank", "Cntrl", "XDigit",
        "Graph", "Print", "ASCII",
    ];
    let named = |name: &str| unicode_posix(&name.to_lowercase(), flags).map(class_of);
    if let Some((property, value)) = name.split_once('=') {
        return match &*property.to_lowercase() {
            "blk" | "block" => block(value),
            "sc" | "script" | "gc" | "general_category" => unicode(name, flags),
            _ => None,
        };
    }
    if let Some(name) = name.strip_prefix("In") {
        return block(name);
    }
    if let Some(name) = name.strip_prefix("Is") {
        return named(name).or_else(|| unicode(name, flags));
    }
    match name {
        "Lower" | "Upper" if flags.ignore_case && !flags.unicode_classes => {
            try_class("[[:alpha:]]")
        }
        _ if POSIX.contains(&name) => named(name)
            .filter(|_| flags.unicode_classes)
            .or_else(|| try_class(&format!("[[:{}:]]", name.to_lowercase()))),
        "javaLowerCase" | "javaUpperCase" | "javaTitleCase" | "javaDigit" | "javaAlphabetic" => {
            named(&name[4..])
        }
        "javaLetter" => try_class(r"\p{L}"),
        "javaLetterOrDigit" | "LD" => try_class(r"[\p{L}\d]"),
        "javaSpaceChar" => try_class(r"\p{Z}"),
        "javaWhitespace" => try_class(r"[\t-\r\x1c-\x1f\p{Z}--[\xa0\u2007\u202f]]"),
        _ if name.len() <= 2 && name.starts_with(char::is_uppercase) => {
            unicode(&format!("gc={name}"), flags)
        }
        _ => None,
    }
}

/// The class of `\p{name}`.
pub(super) fn property(name: &str, flags: &Flags) -> Option<ClassUnicode> {
    if flags.is_java() {
        return java_property(name, flags);
    }
    // With ASCII and IGNORECASE together, the package's answer depends on what stands around.
    if flags.ignore_case && !flags.unicode_classes {
        return None;
    }
    let mut class = unicode_posix(&name.to_lowercase(), flags)
        .map(class_of)
        .or_else(|| unicode(name, flags))
        .or_else(|| block(name.strip_prefix("In").or(name.strip_prefix("Block="))?))?;
    if !flags.unicode_classes {
        class.intersect(&range('\0', '\x7f'));
    }
    Some(class)
}

/// The class of `[:name:]` in the `regex` package, where four differ from their `\p`.
pub(super) fn posix(name: &str, flags: &Flags) -> Option<ClassUnicode> {
    match name {
        "digit" | "xdigit" | "alnum" | "punct" if !flags.unicode_classes => {
            try_class(&format!("[[:{name}:]]"))
        }
        "digit" | "xdigit" => try_class(&format!("[[:{name}:]]")),
        "alnum" => try_class(r"[\p{Alphabetic}0-9]"),
        "punct" => try_class(r"[\p{P}\p{S}--\p{Alphabetic}]"),
        _ => property(name, flags),
    }
}
