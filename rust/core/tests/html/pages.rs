//! Random pages, sound and damaged.

use fastrand::Rng;

const TEXTS: &[&str] = &[
    "dues",
    "Größe",
    "港の灯台",
    "Дом",
    " ",
    "  \n\t ",
    "\r\n",
    "a &amp; b",
    "&eacute;",
    "&#x41;",
    "&notit;",
    "&nbsp;",
    "x & y",
    "1 < 2",
    "3 > 2",
    "so\u{ad}ft",
    "\"",
    "'",
    "=",
    "¿í«\u{a0}»",
    "a sentence that is longer than one lane  of sixteen bytes, by far ",
];
const ASIDES: &[&str] = &[
    "<br>",
    "<BR/>",
    "<img src=a/b alt='>'>",
    "<input value=\"<p>\">",
    "<wbr>",
    "<!-- <p>no -->",
    "<!-->",
    "<!--->",
    "<!-- a --!>",
    "<!-- -- > -->",
    "<?php no ?>",
    "<![CDATA[no]]>",
    "</>",
    "<script>if (a < b) '</p>no'</script>",
    "<SCRIPT type=x>no</scriptx></Script >",
    "<script><!-- <script>no</script> no --></script>",
    "<script><!-- no </script>",
    "<style>p > a { no: '<b>' }</style>",
    "<textarea><p>no</textarea>",
    "<iframe><p>no</iframe>",
];
/// These hide what is in them, so a cut in one changes more than one word.
const HIDING: &[&str] = &[
    "<svg><title>no</title><path d='M0'/><g><style>a{}</style></g></svg>",
    "<select><option>no<option>no</select>",
    "<template><p>no</p></template>",
    "<ruby>灯<rp>(<rt>no<rp>)</ruby>",
    "<span hidden>no</span>",
];
const ATTRIBUTES: &[&str] = &[
    "",
    "",
    " class=a",
    " class=\"a > b\"",
    " id = 'it\"s'",
    " a b=c/ d",
    " data-x=\"\"y",
    "\nhref=/a ",
    " title='a very long value that takes more than one lane, with < and > in it'",
];

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

pub struct Writer {
    pub rng: Rng,
    pub may_hide: bool,
}

impl Writer {
    fn element(&mut self, name: &str, inside: String, may_stay_open: bool) -> String {
        let start = if self.rng.u8(..8) == 0 { name.to_uppercase() } else { name.into() };
        let end =
            if may_stay_open && self.rng.bool() { String::new() } else { format!("</{name}>") };
        format!("<{start}{}>{inside}{end}", pick(&mut self.rng, ATTRIBUTES))
    }

    fn some(&mut self, mut part: impl FnMut(&mut Self) -> String) -> String {
        (0..self.rng.usize(1..4)).map(|_| part(self)).collect()
    }

    fn inline(&mut self, depth: usize) -> String {
        self.some(|own| match own.rng.u8(..8) {
            0 | 1 if depth > 0 => {
                let name =
                    pick(&mut own.rng, &["b", "i", "span", "my-own-element", "label", "cite"]);
                let inside = own.inline(depth - 1);
                own.element(name, inside, false)
            }
            2 => pick(&mut own.rng, ASIDES).into(),
            3 if own.may_hide => pick(&mut own.rng, HIDING).into(),
            _ => pick(&mut own.rng, TEXTS).into(),
        })
    }

    fn items(&mut self, list: &str, item: &str, inside: impl Fn(&mut Self) -> String) -> String {
        let items = self.some(|own| {
            let inside = inside(own);
            own.element(item, inside, true)
        });
        self.element(list, items, list == "tr")
    }

    pub fn blocks(&mut self, depth: usize) -> String {
        self.some(|own| match own.rng.u8(..if depth > 0 { 7 } else { 2 }) {
            0 => own.inline(2),
            1 => {
                let (name, inside) = (pick(&mut own.rng, &["p", "p", "h2", "pre"]), own.inline(2));
                own.element(name, inside, name == "p")
            }
            2 => own.items("ul", "li", |own| own.blocks(depth - 1)),
            3 => own.items("dl", "dd", |own| own.blocks(depth - 1)),
            4 => {
                let rows = own.some(|own| own.items("tr", "td", |own| own.blocks(depth - 1)));
                own.element("table", rows, false)
            }
            _ => {
                let name = pick(&mut own.rng, &["div", "section", "figure", "blockquote", "nav"]);
                let inside = own.blocks(depth - 1);
                own.element(name, inside, false)
            }
        })
    }
}

/// `page` with a few stretches dropped, repeated or moved, and a few signs put in.
pub fn damaged(rng: &mut Rng, mut page: String) -> String {
    for _ in 0..rng.usize(1..5) {
        let start = page.floor_char_boundary(rng.usize(..=page.len()));
        let end = page.floor_char_boundary(start + rng.usize(..30));
        let stretch = match rng.u8(..3) {
            0 => page.drain(start..end).collect(),
            1 => page[start..end].to_owned(),
            _ => pick(rng, &["<", ">", "\"", "'", "</", "<!--", "-->", "=", "&"]).to_owned(),
        };
        if rng.bool() {
            page.insert_str(page.floor_char_boundary(rng.usize(..=page.len())), &stretch);
        }
    }
    page
}
