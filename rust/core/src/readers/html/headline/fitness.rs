//! Texts that stand where a title does, and say nothing about the page.

use crate::document::stand_ins;

/// What a site calls its first page or an unfinished one, as keys without a number at the end.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "loading", "home", "homepage", "welcome", "start", "startseite", "willkommen", "accueil",
    "bienvenue", "inicio", "início", "portada", "páginainicial", "startpagina", "startsida",
    "forside", "etusivu", "stronagłówna", "anasayfa", "beranda", "trangchủ", "главная",
    "главнаястраница", "головна", "αρχική", "الرئيسية", "דףהבית", "首页", "首頁", "主页", "ホーム",
    "トップページ", "홈",
];
/// The parts of a site or of a page, as keys.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "index", "news", "blog", "article", "articles", "details", "forum", "forums", "shop", "archive",
    "blogarchive", "viewtopic", "pressrelease", "pressreleases", "menu", "mainmenu", "navigation",
    "navigationmenu", "search", "contents", "tableofcontents", "comments", "share", "newsletter",
    "advertisement", "aktuelles", "archiv", "neuigkeiten", "nachrichten", "artikel", "blogarchiv", "presse",
    "pressemitteilung", "pressemitteilungen", "menü", "hauptmenü", "suche", "inhalt",
    "inhaltsverzeichnis", "actualités", "sommaire", "noticias", "notícias", "menú", "notizie",
    "nieuws", "новости", "меню", "содержание", "新闻", "目录", "ニュース", "目次", "뉴스",
];
/// None of the keys above is longer.
const MAX_LISTED_BYTES: usize = 32;
const YEARS: std::ops::Range<u32> = 1900..2100;
const DAYS: std::ops::RangeInclusive<u32> = 1..=31;
const MAX_DATE_BYTES: usize = 40;

/// How well a text could serve as a headline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fitness {
    /// A placeholder, a file's name, an address, or no word at all.
    Unfit,
    /// A label or a date, which is a headline only if a heading and the metadata agree on it.
    Label,
    Fit,
}

pub(super) fn fitness(text: &str, key: &str) -> Fitness {
    let is_listed = |list: &[&str], key: &str| {
        // The first byte rules most out without a call to compare the rest.
        let is_it = |one: &&str| {
            one.len() == key.len() && one.bytes().next() == key.bytes().next() && *one == key
        };
        key.len() <= MAX_LISTED_BYTES && list.iter().any(is_it)
    };
    let unnumbered = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_template = text.starts_with("{{") && text.ends_with("}}");
    let is_default = stand_ins::is_default(unnumbered) || is_listed(PLACEHOLDERS, unnumbered);
    if key.is_empty()
        || is_default
        || is_template
        || is_location(text)
        || stand_ins::is_file_stem(text)
    {
        Fitness::Unfit
    } else if is_listed(LABELS, key) || is_date(text) {
        Fitness::Label
    } else {
        Fitness::Fit
    }
}

/// A file's name or an address. A word processor puts its own name and a dash before the former.
fn is_location(text: &str) -> bool {
    let is_file = stand_ins::ends_as_file(text);
    let is_address = text.starts_with("http://") || text.starts_with("https://");
    text.starts_with("Microsoft Word - ") || ((is_file || is_address) && !text.contains(' '))
}

/// A year and a day with a month, which is a number or one word, and perhaps a weekday before.
pub(super) fn is_date(text: &str) -> bool {
    if text.len() > MAX_DATE_BYTES || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let text = match text.split_once(", ") {
        Some((weekday, rest)) if weekday.chars().all(char::is_alphabetic) => rest,
        _ => text,
    };
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter_map(|one| one.parse().ok());
    // Shorter ones only join the numbers, as "th", "de" and 年 do.
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 2);
    let words = words.count();
    numbers().any(|number| YEARS.contains(&number))
        && numbers().any(|number| DAYS.contains(&number))
        && words <= 1
        && numbers().count() + words >= 3
}
