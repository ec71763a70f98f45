//! The features of a line: how it looks, where it stands, and on what kind of page.

use super::cards::{Cards, Deck, repeats};
use super::forest::Table;
use super::landmarks::Landmarks;
use super::level::{Level, share, signed_size, size};
use super::outline::{ARTICLE_PROSE, Group, Line, Outline, ROOT, greatest};
use crate::readers::html::cues::{CUE_COUNT, Cue, Cues, bytes_within};
use crate::readers::html::page::{Page, Run};
use crate::readers::html::tags::Tag;
use crate::weights::features;

/// What is left of a line's prose if it is in comments, a sidebar or the like.
const FURNITURE_WORTH: f32 = 0.15;
/// The part of its prose that a line gives to its group, that group's parent, and so on.
const CREDITS: [f32; 3] = [1.0, 0.6, 0.3];
/// The digits in so much of a line are counted.
const SAMPLE_BYTES: usize = 32;

features! {
    /// The *top* is the group with the most prose close below it. *Clean* prose discounts that in
    /// furniture. Each `in_` feature is 0 outside such a part, and the higher, the less of the
    /// page's prose the part holds: a class on a wrapper of everything says little.
    struct Looks {
        bytes: Level,
        links: Level,
        tags: Level,
        images: Level,
        bytes_from_headline: Level,
        headings_before: Level,
        digits: Level,
        ending: Level,
        block: Level,
        heading_level: Level,
        previous_links: Level,
        next_bytes: Level,
        next_links: Level,
        group_runs: Level,
        group_run_bytes: Level,
        group_links: Level,
        group_prose: Level,
        group_controls: Level,
        group_credit: Level,
        group_opening_links: Level,
        group_slot_uses: Level,
        parent_run_bytes: Level,
        parent_links: Level,
        parent_prose: Level,
        slot_uses: Level,
        slot_prose: Level,
        page_prose: Level,
        prose_before: Level,
        lines_from_top: Level,
        depth_in_top: Level,
        shared_with_top: Level,
        is_headline: bool,
        lines_from_headline: Level,
        prose_from_headline: Level,
        shared_with_headline: Level,
        lines_from_opening: Level,
        in_furniture: Level,
        in_content: Level,
        in_story: Level,
        in_lead: Level,
        in_comment: Level,
        in_related: Level,
        in_sharing: Level,
        in_side: Level,
        in_menu: Level,
        in_footer: Level,
        in_header: Level,
        in_byline: Level,
        in_author: Level,
        in_caption: Level,
        in_promotion: Level,
        in_notice: Level,
        in_form: Level,
        in_hidden: Level,
        in_article: Level,
        in_main: Level,
        in_list: Level,
        in_table: Level,
        in_code: Level,
        in_quote: Level,
        in_product: Level,
        in_details: Level,
        in_review: Level,
        in_filter: Level,
        in_results: Level,
        in_title: Level,
        is_repeat: bool,
        repeats: Level,
        group_repeats: Level,
        slot_bytes: Level,
        slot_line_bytes: Level,
        slot_repeats: Level,
        slot_links: Level,
        share_of_card: Level,
        deck_cards: Level,
        deck_card_runs: Level,
        deck_card_bytes: Level,
        deck_links: Level,
        deck_images: Level,
        deck_prices: Level,
        deck_of_page: Level,
        deck_of_largest: Level,
        bytes_before: Level,
        group_bytes: Level,
        largest_deck_of_page: Level,
        largest_deck_cards: Level,
        largest_deck_prices: Level,
        page_prices: Level,
        page_prose_share: Level,
        top_prose: Level,
        has_main: bool,
        says_article: bool,
        says_thread: bool,
        says_product: bool,
        says_list: bool,
        address_depth: Level,
    }
}

pub(super) const FEATURE_NAMES: &[&str] = Looks::NAMES;

/// How narrow the innermost part with each cue is, and last, that with any cue of furniture.
type Narrowness = [Level; CUE_COUNT + 1];
const ANY_FURNITURE: usize = CUE_COUNT;

fn narrowed(mut outer: Narrowness, cues: Cues, level: Level) -> Narrowness {
    cues.numbers().for_each(|cue| outer[cue] = level);
    if cues.meets(Cues::FURNITURE) {
        outer[ANY_FURNITURE] = level;
    }
    outer
}

/// What all the lines of a group have in common.
struct GroupLooks {
    runs: Level,
    run_bytes: Level,
    links: Level,
    prose: Level,
    controls: Level,
    credit: Level,
}

pub(super) fn table(page: &Page, outline: &Outline, landmarks: &Landmarks) -> Table {
    let cards = Cards::of(page, outline);
    let Outline { lines, groups, .. } = outline;
    let clean = clean_prose(outline, landmarks);
    let group_clean = outline.sums(|at, _| clean[at]);
    let slot_clean = outline.slot_sums(|at, _| clean[at]);
    let page_clean = group_clean[ROOT];
    let narrowness_of = |prose: f32| (Level::MAX - share(prose, page_clean)).max(1);
    let narrowness = outline.inherited([0; CUE_COUNT + 1], |outer, at, group| {
        narrowed(outer, group.cues, narrowness_of(group_clean[at]))
    });
    let clean_before = sums_before(&clean);
    let credits = credits(outline, &clean);
    let top = greatest(&credits);
    let depth_in_top = outline.inherited(0, |outer: Level, at, _| match outer {
        0 => Level::from(at == top),
        _ => outer.saturating_add(1),
    });
    let with_top = outline.shared_with(&groups[top].lines);
    let headline = landmarks.headline.unwrap_or(groups[top].lines.start);
    let with_headline = outline.shared_with(&(headline..headline + 1));
    let describe = |(at, group): (usize, &Group)| GroupLooks {
        runs: size(group.runs),
        run_bytes: size(group.bytes / group.runs.max(1.0)),
        links: share(group.link_bytes, group.bytes),
        prose: share(group_clean[at], page_clean),
        controls: size(group.controls),
        credit: share(credits[at], credits[top]),
    };
    let group_looks: Vec<_> = groups.iter().enumerate().map(describe).collect();
    let measure = |line: &Line| (size(line.bytes), share(line.link_bytes, line.bytes));
    let measures: Vec<_> = lines.iter().map(measure).collect();
    let (firsts, counts) = repeats(page, outline);
    let repeated = |at: usize, line: &Line| if firsts[at] < at { line.bytes } else { 0.0 };
    let (group_repeats, slot_repeats) = (outline.sums(repeated), outline.slot_sums(repeated));
    let slot_bytes = outline.slot_sums(|_, line| line.bytes);
    let slot_lines = outline.slot_sums(|_, _| 1.0);
    let slot_links = outline.slot_sums(|_, line| line.link_bytes);
    let bytes_before = sums_before(&Vec::from_iter(lines.iter().map(|line| line.bytes)));
    let (page_bytes, largest) = (groups[ROOT].bytes, cards.decks[cards.largest]);
    let mut headings_before: Level = 0;
    let has_main = groups.iter().any(|group| group.cues.meets(Cues::of(&[Cue::Main])));
    let genre = &landmarks.genre;

    Table::of(lines.len(), |at| {
        let card = cards.of_group[lines[at].group].map(|card| &groups[card]);
        let deck = card.map_or(Deck::default(), |card| cards.decks[card.slot]);
        let (line, before) = (&lines[at], at.wrapping_sub(1));
        let run = &page.runs[line.run];
        let text = &page.text[run.text.clone()];
        if at > headline && line.block.heading_level().is_some() {
            headings_before = headings_before.saturating_add(1);
        }
        let previous = measures.get(before).copied().unwrap_or_default();
        let next = measures.get(at + 1).copied().unwrap_or_default();
        let (group, parent) = (&group_looks[line.group], &group_looks[groups[line.group].parent]);
        let within = narrowed(narrowness[line.group], line.cues, narrowness_of(clean[at]));
        let nearest_in_top = at.min(groups[top].lines.end - 1).max(groups[top].lines.start);
        let lines_from = |other: usize| signed_size((at as isize - other as isize) as f32);
        Looks {
            bytes: measures[at].0,
            links: measures[at].1,
            tags: size(run.tags as f32),
            bytes_from_headline: signed_size(bytes_before[at] - bytes_before[headline]),
            headings_before,
            images: size(run.images as f32),
            digits: digits(page, run),
            ending: ending(text) as Level,
            block: block_rank(line.block),
            heading_level: line.block.heading_level().map_or(0, u8::cast_signed),
            previous_links: previous.1,
            next_bytes: next.0,
            next_links: next.1,
            group_runs: group.runs,
            group_run_bytes: group.run_bytes,
            group_links: group.links,
            group_prose: group.prose,
            group_controls: group.controls,
            group_credit: group.credit,
            group_opening_links: measures[groups[line.group].lines.start].1,
            group_slot_uses: size(outline.slot_uses[groups[line.group].slot] as f32),
            parent_run_bytes: parent.run_bytes,
            parent_links: parent.links,
            parent_prose: parent.prose,
            slot_uses: size(outline.slot_uses[line.slot] as f32),
            slot_prose: share(slot_clean[line.slot], page_clean),
            page_prose: size(page_clean) / 4,
            prose_before: share(clean_before[at], page_clean),
            lines_from_top: lines_from(nearest_in_top),
            depth_in_top: depth_in_top[line.group],
            shared_with_top: share(groups[top].bytes, groups[with_top[line.group]].bytes),
            is_headline: landmarks.headline == Some(at),
            lines_from_headline: lines_from(headline),
            prose_from_headline: share(clean_before[at] - clean_before[headline], page_clean),
            shared_with_headline: share(groups[with_headline[line.group]].runs, groups[ROOT].runs),
            lines_from_opening: landmarks.opening.map_or(Level::MAX, lines_from),
            in_furniture: within[ANY_FURNITURE],
            in_content: within[Cue::Content as usize],
            in_story: within[Cue::Story as usize],
            in_lead: within[Cue::Lead as usize],
            in_comment: within[Cue::Comment as usize].max(within[Cue::Reply as usize]),
            in_related: within[Cue::Related as usize],
            in_sharing: within[Cue::Sharing as usize],
            in_side: within[Cue::Side as usize].max(within[Cue::Aside as usize]),
            in_menu: within[Cue::Menu as usize],
            in_footer: within[Cue::Footer as usize],
            in_header: within[Cue::Header as usize],
            in_byline: within[Cue::Byline as usize],
            in_author: within[Cue::Author as usize],
            in_caption: within[Cue::Caption as usize],
            in_promotion: within[Cue::Promotion as usize],
            in_notice: within[Cue::Notice as usize],
            in_form: within[Cue::Form as usize],
            in_hidden: within[Cue::Hidden as usize],
            in_article: within[Cue::Article as usize],
            in_main: within[Cue::Main as usize],
            in_list: within[Cue::List as usize],
            in_table: within[Cue::Table as usize],
            in_code: within[Cue::Code as usize],
            in_quote: within[Cue::Quote as usize],
            in_product: within[Cue::Product as usize],
            in_details: within[Cue::Details as usize],
            in_review: within[Cue::Review as usize],
            in_filter: within[Cue::Filter as usize],
            in_results: within[Cue::Results as usize],
            in_title: within[Cue::Title as usize],
            is_repeat: firsts[at] < at,
            repeats: size(counts[firsts[at]]),
            group_repeats: share(group_repeats[line.group], groups[line.group].bytes),
            slot_bytes: share(slot_bytes[line.slot], page_bytes),
            slot_line_bytes: size(slot_bytes[line.slot] / slot_lines[line.slot]),
            slot_repeats: share(slot_repeats[line.slot], slot_bytes[line.slot]),
            slot_links: share(slot_links[line.slot], slot_bytes[line.slot]),
            share_of_card: card.map_or(-1, |card| share(line.bytes, card.bytes)),
            deck_cards: size(deck.cards),
            deck_card_runs: size(deck.runs / deck.cards.max(1.0)),
            deck_card_bytes: size(deck.bytes / deck.cards.max(1.0)),
            deck_links: share(deck.link_bytes, deck.bytes),
            deck_images: share(deck.images, deck.cards),
            deck_prices: share(deck.prices, deck.cards),
            deck_of_page: share(deck.bytes, page_bytes),
            deck_of_largest: share(deck.bytes, largest.bytes),
            bytes_before: share(bytes_before[at], page_bytes),
            group_bytes: share(groups[line.group].bytes, page_bytes),
            largest_deck_of_page: share(largest.bytes, page_bytes) / 8,
            largest_deck_cards: size(largest.cards) / 2,
            largest_deck_prices: share(largest.prices, largest.cards) / 32,
            page_prices: size(cards.prices) / 4,
            page_prose_share: share(page_clean, page_bytes) / 8,
            top_prose: size(credits[top]) / 2,
            has_main,
            says_article: genre.is_article,
            says_thread: genre.is_thread,
            says_product: genre.is_product,
            says_list: genre.is_list,
            address_depth: genre.depth.map_or(-1, |depth| depth.min(3) as Level),
        }
        .values()
    })
}

/// Each line's prose, discounted in furniture. What holds the headline is no furniture.
fn clean_prose(outline: &Outline, landmarks: &Landmarks) -> Vec<f32> {
    let is_furniture = outline.beside(Cues::FURNITURE, landmarks.headline);
    let furniture = outline.lines.iter().filter(|line| is_furniture(line));
    let furniture: f32 = furniture.map(|line| line.prose).sum();
    let rest = outline.groups[ROOT].prose - furniture;
    // No number of comments outweighs an article.
    let most = if rest < ARTICLE_PROSE { furniture } else { rest / 2.0 };
    let worth = FURNITURE_WORTH.min(most / furniture.max(1.0));
    let clean = |line: &Line| if is_furniture(line) { worth * line.prose } else { line.prose };
    outline.lines.iter().map(clean).collect()
}

fn credits(outline: &Outline, clean: &[f32]) -> Vec<f32> {
    let mut credits = vec![0.0; outline.groups.len()];
    for (line, prose) in outline.lines.iter().zip(clean) {
        let mut group = line.group;
        for part in CREDITS {
            credits[group] += part * prose;
            if group == ROOT {
                break;
            }
            group = outline.groups[group].parent;
        }
    }
    credits
}

fn sums_before(values: &[f32]) -> Vec<f32> {
    let mut sum = 0.0;
    let before = |value: &f32| {
        let before = sum;
        sum += value;
        before
    };
    values.iter().map(before).collect()
}

/// The digits at the start of a run.
fn digits(page: &Page, run: &Run) -> Level {
    // Reading on into the next run and masking is quicker than copying this one.
    let onwards = &page.text.as_bytes()[run.text.start..];
    let sample = onwards.first_chunk().copied().unwrap_or_else(|| {
        std::array::from_fn::<_, SAMPLE_BYTES, _>(|at| onwards.get(at).copied().unwrap_or(0))
    });
    let length = run.text.len().min(SAMPLE_BYTES);
    (bytes_within(&sample, b'0', b'9') & ((1 << length) - 1)).count_ones() as Level
}

enum Ending {
    Onwards,
    Word,
    Colon,
    Call,
    Quote,
    Stop,
}

fn ending(text: &str) -> Ending {
    match text.chars().next_back() {
        Some('…' | '›' | '→' | '>' | ']') => Ending::Onwards,
        Some('.') if text.ends_with("...") => Ending::Onwards,
        Some('.' | '。' | '．' | '।' | '۔' | '։' | '።' | '။' | '។') => Ending::Stop,
        Some('"' | '”' | '“' | '’' | '«' | '»' | '」' | ';') => Ending::Quote,
        Some('!' | '?' | '！' | '？' | '؟') => Ending::Call,
        Some(':' | '：') => Ending::Colon,
        _ => Ending::Word,
    }
}

/// Orders the tags so that one threshold parts those of layout from those of text.
fn block_rank(tag: Tag) -> Level {
    match tag {
        Tag::Li | Tag::Dt | Tag::Dd => 1,
        Tag::Td | Tag::Th => 2,
        _ if tag.heading_level().is_some() => 3,
        Tag::P | Tag::Blockquote => 4,
        Tag::Pre => 5,
        _ => 0,
    }
}
