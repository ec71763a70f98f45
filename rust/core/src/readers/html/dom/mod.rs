//! CSS selectors on a whole tree of a page or an XML file.
//!
//! Our scanner cuts the tokens, html5ever builds the tree by the HTML standard, and the `selectors`
//! crate matches. Both can take quadratic time, so `limits` bounds their work by the markup's size.

mod dialect;
mod element;
mod extract;
mod html_tree;
mod limits;
mod markup;
mod selector;
mod sink;
mod text;
mod tokens;
mod tree;
mod xml_tree;

pub use extract::Extract;
pub use limits::DomError;
pub use selector::Selector;
pub use tree::Syntax;

use ego_tree::NodeId;
use tree::Dom;

/// A selector, and what becomes of the elements that it picks.
pub struct Operation {
    /// Picks the elements.
    pub selector: Selector,
    /// The value that each gives.
    pub extract: Extract,
    /// The values go to a field. Otherwise they replace the source, unless this deletes.
    pub has_field: bool,
    /// Stands for a blank value, and for no element at all.
    pub default_value: Option<String>,
    /// A blank value is kept.
    pub match_blanks: bool,
    /// The elements leave the tree.
    pub delete: bool,
    /// Only the first value is wanted.
    pub first: bool,
}

/// Operations that run in order on one tree.
pub struct Query {
    /// Each sees what those before it left.
    pub operations: Vec<Operation>,
    /// How the markup is read.
    pub syntax: Syntax,
    /// No new source is made, whatever the operations do.
    pub keeps_source: bool,
}

/// The result for one document.
#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    /// For each operation, the values for its field.
    pub values: Vec<Vec<String>>,
    /// What replaces the markup, if anything does.
    pub source: Option<String>,
}

impl Query {
    /// `reference` is the address that links are resolved against.
    pub fn run(&self, markup: &str, reference: Option<&str>) -> Result<Found, DomError> {
        let mut dom = Dom::read(markup, self.syntax)?;
        let mut values = Vec::with_capacity(self.operations.len());
        let (mut kept, mut has_deleted) = (None::<Vec<String>>, false);
        for operation in &self.operations {
            dom.budget.renew();
            let elements = operation.selector.select(&dom)?;
            if operation.has_field {
                values.push(operation.values(&dom, &elements, reference)?);
            } else {
                values.push(Vec::new());
                if !operation.delete {
                    let own = operation.values(&dom, &elements, reference)?;
                    kept.get_or_insert_default().extend(own);
                }
            }
            if operation.delete {
                has_deleted |= !elements.is_empty();
                dom.remove(&elements);
            }
        }
        let source = match kept {
            _ if self.keeps_source => None,
            Some(lines) => Some(lines.join("\n")),
            None if has_deleted => Some(markup::outer(&dom, dom.tree.root())?),
            None => None,
        };
        Ok(Found { values, source })
    }
}

impl Operation {
    fn values(
        &self,
        dom: &Dom,
        elements: &[NodeId],
        reference: Option<&str>,
    ) -> Result<Vec<String>, DomError> {
        if elements.is_empty() {
            return Ok(Vec::from_iter(self.default_value.clone()));
        }
        let base = self.extract.base(dom, reference);
        let (mut values, mut size) = (Vec::new(), 0);
        for &element in elements {
            let whole = self.extract.value(dom, dom.node(element), &base)?;
            let value = match whole.trim() {
                "" if !self.match_blanks => self.default_value.as_deref(),
                trimmed => Some(trimmed),
            };
            size += value.map_or(0, str::len);
            dom.budget.check_output(size)?;
            values.extend(value.map(String::from));
            if self.first && !values.is_empty() {
                break;
            }
        }
        Ok(values)
    }
}
