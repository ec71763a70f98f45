//! What a page's metadata says that it is.

use crate::readers::html::metadata::Metadata;

/// What forum software puts in the address of a thread.
const THREAD_ADDRESSES: [&str; 5] = ["forum", "/thread", "showthread", "viewtopic", "/topic/"];

#[derive(Default)]
pub(super) struct Genre {
    pub(super) is_article: bool,
    pub(super) is_thread: bool,
    pub(super) is_product: bool,
    pub(super) is_list: bool,
    /// The steps of the path in its address, if it states one.
    pub(super) depth: Option<usize>,
}

impl Genre {
    pub(super) fn of(metadata: &Metadata) -> Self {
        let address = metadata.address();
        let steps = |address: &str| address.split('/').filter(|it| !it.is_empty()).skip(2).count();
        let is_thread =
            address.iter().any(|own| THREAD_ADDRESSES.iter().any(|it| own.contains(it)));
        let mut genre = Self { depth: address.as_deref().map(steps), is_thread, ..Self::default() };
        for name in metadata.types() {
            match name {
                "DiscussionForumPosting" | "QAPage" | "SocialMediaPosting" => {
                    genre.is_thread = true
                }
                "Product" | "ProductGroup" | "product" | "og:product" => genre.is_product = true,
                "CollectionPage" | "ItemList" | "OfferCatalog" | "SearchResultsPage"
                | "product.group" => genre.is_list = true,
                "article" | "BlogPosting" | "Recipe" => genre.is_article = true,
                _ => genre.is_article |= name.ends_with("Article"),
            }
        }
        genre
    }
}
