//! A page of cards in sections: one file, with no script and nothing to fetch.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::svg::{Drawing, WIDTH};
use super::table::Table;
use crate::formats::picture::Picture;
use crate::formats::text::markup_text;
use crate::{Genome, Rule};

/// The page as it is being written.
#[derive(Default)]
pub(super) struct Page {
    sections: Vec<(&'static str, Markup)>,
    /// The sections for specialists, which follow the others.
    folded: Vec<Markup>,
    /// Each figure and table as files: their names and contents.
    pub files: Vec<(String, String)>,
}

/// What stands around the sections.
pub(super) struct Surround<'a> {
    /// Such as `report`.
    pub kind: &'a str,
    pub title: &'a str,
    pub introduction: &'a str,
    pub facts: &'a [String],
    /// What must be read before the results.
    pub notice: Markup,
    pub credit: Markup,
}

/// A genome in a gallery.
pub(super) struct Portrait<'a> {
    pub genome: &'a Genome,
    pub rule: Rule,
    pub name: String,
    /// What it is, for those who cannot see it.
    pub description: String,
    /// What follows its size.
    pub facts: Vec<String>,
    /// What its file is named after.
    pub stem: String,
}

impl Render for Portrait<'_> {
    fn render(&self) -> Markup {
        let file = format!("{}.rle", self.stem.replace(|c: char| !c.is_alphanumeric(), "-").trim_matches('-'));
        html! {
            li {
                .genome style={ "--cells:" (self.genome.width()) } {
                    (PreEscaped(Picture::of_genome(self.genome).to_svg(&self.description)))
                }
                b { (self.name) }
                span {
                    (self.genome.width()) " × " (self.genome.height()) " "
                    (download("RLE", &file, "text/plain", &self.genome.to_rle(self.rule)))
                }
                @for fact in &self.facts { span { (fact) } }
            }
        }
    }
}

pub(super) fn gallery(heading: impl Render, portraits: &[Portrait]) -> Markup {
    let widest = portraits.iter().map(|portrait| portrait.genome.width()).max().unwrap_or(0);
    html! {
        figure class=(if portraits.len() > 3 { "wide" } else { "narrow" }) {
            header { h3 { (heading) } }
            ul.gallery style={ "--widest:" (widest) } { @for portrait in portraits { (portrait) } }
        }
    }
}

pub(super) fn list(items: &[String]) -> Markup {
    html! { ul { @for item in items { li { (item) } } } }
}

pub(super) fn data_url(media_type: &str, contents: impl AsRef<[u8]>) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(contents))
}

fn download(label: &str, name: &str, media_type: &str, contents: &str) -> Markup {
    html! {
        a download=(name) href=(data_url(media_type, contents)) aria-label={ "Download " (name) } { (label) }
    }
}

pub(super) fn card(class: &str, [tag, title, caption]: [&str; 3], links: Markup, content: Markup) -> Markup {
    html! {
        figure class=(class) {
            header {
                h3 { (title) @if !tag.is_empty() { span.tag { (tag) } } }
                span.files { (links) }
            }
            (content)
            @if !caption.is_empty() { figcaption { (caption) } }
        }
    }
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-")
}

impl Page {
    /// Adds a file, and returns the link that saves it.
    fn file(&mut self, stem: &str, extension: &str, media_type: &str, contents: String) -> Markup {
        let name = format!("{stem}.{extension}");
        let link = download(&extension.to_uppercase(), &name, media_type, &contents);
        self.files.push((name, contents));
        link
    }

    /// Each takes a third of the page's width, a half or the whole, as it was drawn for.
    pub fn drawings(&mut self, drawings: impl IntoIterator<Item = Drawing>) -> Markup {
        html! {
            @for drawing in drawings {
                @let links = html! {
                    (self.file(&drawing.name, "svg", "image/svg+xml", markup_text(drawing.to_svg(true)) + "\n"))
                    (self.file(&drawing.name, "csv", "text/csv", drawing.csv.clone()))
                };
                @let width = drawing.canvas.width;
                @let class = if width < WIDTH { "plot small" } else if width > WIDTH { "plot wide" } else { "plot" };
                (card(class, [drawing.tag, &drawing.title, &drawing.caption], links, drawing.to_svg(false)))
            }
        }
    }

    /// Those of `tables` that have rows. One of many columns takes the page's whole width.
    pub fn tables(&mut self, tables: impl IntoIterator<Item = Table>) -> Markup {
        html! {
            @for table in tables.into_iter().filter(|table| !table.rows.is_empty()) {
                @let link = self.file(&table.name, "csv", "text/csv", table.to_csv());
                @let class = if table.is_wide() { "wide" } else { "narrow" };
                (card(class, [table.tag, &table.title, &table.caption], link, table.to_html()))
            }
        }
    }

    /// Adds a section, unless it has no cards.
    pub fn section(&mut self, title: &'static str, lead: impl Render, cards: impl FnOnce(&mut Page) -> Markup) {
        let cards = cards(self);
        if !cards.0.is_empty() {
            let section = html! { section id=(anchor(title)) { h2 { (title) } p { (lead) } .cards { (cards) } } };
            self.sections.push((title, section));
        }
    }

    /// Adds a section that stays closed until it is asked for, unless it has no cards. `hint` says what it holds.
    pub fn fold(&mut self, [title, hint]: [&str; 2], lead: impl Render, cards: impl FnOnce(&mut Page) -> Markup) {
        let cards = cards(self);
        self.folded.extend((!cards.0.is_empty()).then(|| {
            html! {
                details.fold id=(anchor(title)) { summary { b { (title) } " " (hint) } p { (lead) } .cards { (cards) } }
            }
        }));
    }

    pub fn to_html(&self, around: &Surround) -> String {
        let version = env!("CARGO_PKG_VERSION");
        markup_text(html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="generator" content={ "symlife " (version) };
                    link rel="icon" href="data:,";
                    title { (around.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body class=(around.kind) {
                    header.masthead {
                        p.brand {
                            svg viewBox="0 0 29 29" aria-hidden="true" {
                                path fill="#0072b2" d="M10 0h9v9h-9zM20 10h9v9h-9zM20 20h9v9h-9z" {}
                                path fill="#d55e00" d="M0 20h9v9H0zM10 20h9v9h-9z" {}
                            }
                            "symlife " (around.kind)
                        }
                        h1 { (around.title) }
                        p { (around.introduction) }
                        ul.facts { @for fact in around.facts { li { (fact) } } }
                    }
                    nav aria-label="Sections" {
                        @for (title, _) in &self.sections { a href={ "#" (anchor(title)) } { (title) } }
                        @if !self.folded.is_empty() { a href="#details" { "Details" } }
                    }
                    main {
                        (around.notice)
                        @for (_, section) in &self.sections { (section) "\n" }
                        @if !self.folded.is_empty() {
                            section #details { h2 { "Details" } @for section in &self.folded { (section) "\n" } }
                        }
                    }
                    footer { p { "Made by symlife " (version) ". " (around.credit) } }
                }
            }
            "\n"
        })
    }
}
