//! The names that a page's site goes by.

use crate::document::key::{Trigrams, key_of};
use crate::readers::html::metadata::Metadata;

/// A shorter name is found inside other words by chance.
const MIN_MENTIONED_BYTES: usize = 4;
/// A host spells a name without its accents and small words, so this much of it is enough.
const MIN_SHARED: f32 = 0.7;
/// The labels of a host that name no site.
const COMMON_LABELS: [&str; 9] = ["www", "m", "co", "com", "org", "net", "gov", "ac", "web"];
const MAX_NAMES: usize = 16;
const MAX_ADDRESS_BYTES: usize = 256;

pub(crate) struct Site {
    /// As keys.
    names: Vec<String>,
    stated: Option<String>,
    host: String,
    /// The page says that it is the site's front page.
    pub(super) is_front_page: bool,
}

impl Site {
    pub(super) fn new(metadata: &Metadata) -> Self {
        let address = metadata.address().unwrap_or_default();
        let (host, path) = host_and_path(crate::text::head(&address, MAX_ADDRESS_BYTES));
        let is_front_page = !host.is_empty() && path.is_empty();
        let in_tags = metadata.named(&["og:site_name", "application-name"]);
        let stated = in_tags.as_deref().map(key_of);
        let mut site = Self { names: Vec::new(), stated, host: host.to_owned(), is_front_page };
        for name in in_tags.into_iter().chain(metadata.linked("\"publisher\"")) {
            site.add(&name);
        }
        site.add(host);
        // The labels before the one that was registered name a section, a product or a language.
        let mut labels = host.rsplit('.').skip(1).filter(|label| !COMMON_LABELS.contains(label));
        site.add(labels.next().unwrap_or(""));
        site
    }

    pub(super) fn add(&mut self, name: &str) {
        let key = key_of(name);
        if !key.is_empty() && self.names.len() < MAX_NAMES && !self.names.contains(&key) {
            self.names.push(key);
        }
    }

    pub(super) fn is_called(&self, key: &str) -> bool {
        self.names.iter().any(|name| name == key)
    }

    /// Only by the name that it states, if it states one: a person's site has their name as its host.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        let key = key_of(name);
        self.stated.as_ref().map_or_else(|| self.is_called(&key), |stated| *stated == key)
    }

    /// Whether `key` has one of the names in it, or is a part of one.
    pub(super) fn is_mentioned(&self, key: &str) -> bool {
        let mut own = Trigrams::default();
        own.add(key);
        let is_shared = |name: &String| own.share_of(name) >= MIN_SHARED || name.contains(key);
        let mut names = self.names.iter().filter(|name| name.len() >= MIN_MENTIONED_BYTES);
        key.len() >= MIN_MENTIONED_BYTES && names.any(is_shared)
    }

    /// Whether a link to `address` leads to the front page, as a logo does.
    pub(super) fn is_home(&self, address: &str) -> bool {
        let (host, path) = host_and_path(address);
        let is_own = host.is_empty() || self.host.is_empty() || host == self.host;
        let is_root = path.is_empty() && (address == "/" || !host.is_empty());
        is_own && (is_root || matches!(path, "index.html" | "index.htm" | "index.php"))
    }
}

/// The host without `www.`, and what follows its slash.
fn host_and_path(address: &str) -> (&str, &str) {
    let starts = ["https://", "http://", "//"];
    match starts.into_iter().find_map(|start| address.strip_prefix(start)) {
        Some(rest) => {
            let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
            (host.strip_prefix("www.").unwrap_or(host), path)
        }
        None => ("", address.trim_start_matches(['.', '/'])),
    }
}
