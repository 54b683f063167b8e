//! The report's HTML: one file, with no script and nothing to fetch.

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::figure::Figure;
use super::groups::{Group, Sample, Study};
use super::published::{self, When};
use super::table::{AGREEMENT, Table};
use super::{comparisons, explanations, plots};
use crate::analysis::Measure;
use crate::evolution::Parameters;
use crate::picture::Picture;
use crate::text::{counted, escape_markup as escape};

/// What stands at the head and foot of the page.
pub(super) struct Heading<'a> {
    pub title: &'a str,
    pub rng_seed: Option<u64>,
    pub warnings: &'a [String],
    pub notes: &'a [String],
}

/// The page as it is being written.
#[derive(Default)]
struct Page {
    /// The links to its sections.
    contents: String,
    body: String,
    /// Each figure and table as files: their names and contents.
    files: Vec<(String, String)>,
}

fn list(items: &[String]) -> String {
    format!("<ul>{}</ul>", items.iter().map(|item| format!("<li>{}</li>", escape(item))).collect::<String>())
}

fn download(label: &str, name: &str, media_type: &str, contents: &str) -> String {
    let (name, data) = (escape(name), BASE64_STANDARD.encode(contents));
    format!(r#"<a download="{name}" href="data:{media_type};base64,{data}" aria-label="Download {name}">{label}</a>"#)
}

fn card(class: &str, [tag, title, caption]: [&str; 3], links: &str, content: &str) -> String {
    let tag = if tag.is_empty() { String::new() } else { format!("<span class=\"tag\">{tag}</span>") };
    format!(
        "<figure class=\"{class}\"><header><h3>{}{tag}</h3><span class=\"files\">{links}</span></header>\n\
         {content}\n<figcaption>{}</figcaption></figure>\n",
        escape(title),
        escape(caption)
    )
}

impl Page {
    /// Adds a file, and returns the link that saves it.
    fn file(&mut self, stem: &str, extension: &str, media_type: &str, contents: String) -> String {
        let name = format!("{stem}.{extension}");
        let link = download(&extension.to_uppercase(), &name, media_type, &contents);
        self.files.push((name, contents));
        link
    }

    fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) -> String {
        let draw = |figure: Figure| {
            let svg = self.file(&figure.name, "svg", "image/svg+xml", figure.to_svg(true));
            let links = svg + &self.file(&figure.name, "csv", "text/csv", figure.to_csv());
            card("plot", [figure.tag, &figure.title, &figure.caption], &links, &figure.to_svg(false))
        };
        figures.into_iter().map(draw).collect()
    }

    /// Those of `tables` that have rows. One of many columns takes the page's whole width.
    fn tables(&mut self, tables: impl IntoIterator<Item = Table>) -> String {
        let write = |table: Table| {
            let link = self.file(&table.name, "csv", "text/csv", table.to_csv());
            let class = if table.rows[0].1.len() > 3 { "wide" } else { "narrow" };
            let content = format!("<div class=\"scroll\" tabindex=\"0\">{}</div>", table.to_html());
            card(class, [table.tag, &table.title, &table.caption], &link, &content)
        };
        tables.into_iter().filter(|table| !table.rows.is_empty()).map(write).collect()
    }

    /// Adds a section, unless it has no cards. `lead` is markup.
    fn section(&mut self, title: &str, lead: &str, cards: impl FnOnce(&mut Page) -> String) {
        let (id, cards) = (title.to_lowercase().replace(' ', "-"), cards(self));
        if !cards.is_empty() {
            self.contents += &format!("<a href=\"#{id}\">{title}</a>");
            self.body += &format!(
                "<section id=\"{id}\"><h2>{title}</h2><p>{lead}</p>\n<div class=\"cards\">\n{cards}</div></section>\n"
            );
        }
    }
}

/// How to read the first table, and how far it agrees with what was published.
fn verdict(study: &Study, overview: &Table) -> String {
    let mut text = "Each value is a mean over runs, ± the standard deviation between them.".to_owned();
    if study.groups.iter().any(|group| group.source.is_some()) {
        text += " Turney's <span class=\"published\">published value</span> stands below ours.";
    }
    if study.groups.iter().any(|group| group.source.is_some() && !group.is_comparable()) {
        text += &format!(
            " <strong>His runs ended at generation {}, so runs of another length are not tested against them.</strong>",
            published::LAST
        );
    }
    let tested = overview.cells().filter(|cell| cell.z.is_some()).count();
    if tested > 0 {
        text += &format!(
            " <i>z</i> is the difference in standard errors, with our spread standing in where he gives none. \
             <strong>{} of the {tested} values agree within {AGREEMENT} standard errors.</strong>",
            tested - overview.cells().filter(|cell| cell.differs()).count()
        );
    }
    text
}

fn champion(sample: &Sample) -> String {
    let (genome, name) = (&sample.champion.genome, escape(&sample.name));
    let file = format!("{}-best.rle", sample.name.replace(|c: char| !c.is_alphanumeric(), "-").trim_matches('-'));
    let fitness = sample.value(Measure::Fitness, When::Last).map(|value| format!(" · elite {value:.3}"));
    format!(
        "<li><div class=\"genome\" style=\"--cells:{}\">{}</div><b>{name}</b><span>{} × {}{} {}</span></li>\n",
        genome.width(),
        Picture::of_genome(genome).to_svg(&format!("The best genome of {}", sample.name)),
        genome.width(),
        genome.height(),
        fitness.unwrap_or_default(),
        download("RLE", &file, "text/plain", &genome.to_rle(sample.run.parameters().rule)),
    )
}

fn gallery(group: &Group) -> String {
    let champions: String = group.samples.iter().map(champion).collect();
    let heading = format!("<header><h3>{}{}</h3></header>", group.style.key(), escape(&group.name));
    let widest = group.samples.iter().map(|sample| sample.champion.genome.width()).max().unwrap_or(0);
    let class = if group.samples.len() > 2 { "wide" } else { "narrow" };
    let list = format!("<ul class=\"gallery\" style=\"--widest:{widest}\">\n{champions}</ul>");
    format!("<figure class=\"{class}\">{heading}{list}</figure>\n")
}

fn setup(group: &Group) -> String {
    let run = group.run();
    let mut changes =
        Vec::from_iter(group.changes(&Parameters::default()).iter().map(|(key, value)| format!("{key} = {value}")));
    for (key, genomes) in [("from", run.from()), ("against", run.against())] {
        changes.extend((!genomes.is_empty()).then(|| format!("{key} {}", counted(genomes.len() as u64, "genome"))));
    }
    let changes: Vec<_> = changes.iter().map(|change| format!("<code>{}</code>", escape(change))).collect();
    let seed = |sample: &Sample| {
        format!("{}: {}", sample.name, sample.run.rng_seed().map_or("unknown".into(), |seed| seed.to_string()))
    };
    format!(
        "<tr><th scope=\"row\">{}{}</th><td>{}</td><td>{}</td><td><details><summary>{}</summary>{}</details></td></tr>\n",
        group.style.key(),
        escape(&group.name),
        if changes.is_empty() { "none".into() } else { changes.join(" ") },
        group.last,
        counted(group.samples.len() as u64, "run"),
        list(&group.samples.iter().map(seed).collect::<Vec<_>>()),
    )
}

fn method(study: &Study, notes: &[String]) -> String {
    let columns = ["Changes from the paper's parameters", "Last generation", "RNG seeds"];
    let head: String = columns.iter().map(|column| format!("<th scope=\"col\">{column}</th>")).collect();
    let rows: String = study.groups.iter().map(setup).collect();
    let notes = match notes.len() as u64 {
        0 => String::new(),
        count => {
            format!("<details><summary>{} on the measures</summary>{}</details>", counted(count, "note"), list(notes))
        }
    };
    format!(
        "<figure class=\"wide setup\"><div class=\"scroll\" tabindex=\"0\"><table><thead><tr><td></td>{head}</tr></thead>\
         <tbody>\n{rows}</tbody></table></div>{notes}</figure>\n"
    )
}

fn facts(study: &Study, rng_seed: Option<u64>) -> String {
    let games = study.samples().map(|sample| sample.run.games()).sum::<u64>();
    let mut facts = vec![counted(study.samples().count() as u64, "run"), counted(study.groups.len() as u64, "group")];
    facts.push(counted(study.groups.iter().map(|group| group.last).max().unwrap_or(0).into(), "generation"));
    facts.extend(match games {
        0 => None,
        1..1_000_000 => Some(counted(games, "game")),
        _ => Some(format!("{:.1} million games", games as f64 / 1e6)),
    });
    facts.extend(rng_seed.map(|seed| format!("RNG seed {seed}")));
    facts.iter().map(|fact| format!("<li>{fact}</li>")).collect()
}

/// The page, and each figure and table as files.
pub(super) fn write(study: &Study, heading: &Heading) -> (String, Vec<(String, String)>) {
    let (mut page, overview) = (Page::default(), comparisons::overview(study));
    page.section("Results", &verdict(study, &overview), |page| page.tables([overview]));
    let lead = "Each line is the mean over a group's runs, and its band one standard deviation between them. \
        Figures and tables carry the numbers of their counterparts in the 2020 paper.";
    page.section("Evolution", lead, |page| page.figures(plots::evolution(study)));
    page.section("Tests", "Each run counts as one observation.", |page| {
        let tests = page.tables([comparisons::welch_tests(study), comparisons::correlations(study)]);
        let scatter = page.figures(plots::fitness_against(Measure::Area, study));
        tests + &scatter + &page.tables([comparisons::fitness_correlations(study)])
    });
    page.section("Symbiosis", "A fusion sets two genomes side by side, to live or die as one.", |page| {
        let tables = [comparisons::fusions(study), explanations::symbiotes(study)].into_iter();
        page.tables(tables.chain(comparisons::shuffling(study)).chain(explanations::managers(study)))
    });
    let lead = "The champions meet patterns that people built. Above 50%, evolution wins.";
    page.section("Designed patterns", lead, |page| page.tables([comparisons::designed(study)]));
    page.section(
        "Ash",
        "Ash is what remains when a pattern settles: still lifes, oscillators and spaceships.",
        |page| {
            let census = page.tables([explanations::ash(study)]);
            if census.is_empty() {
                return census;
            }
            let figures = page.figures(plots::ash(study).chain(plots::fitness_against(Measure::Productivity, study)));
            census
                + &figures
                + &page.tables([explanations::ash_correlations(study), explanations::common_objects(study)])
        },
    );
    let lead = "The best genome of each run's last generation, with its size and the external fitness of that elite. \
        The RLE files open in Golly.";
    page.section("Champions", lead, |_| study.groups.iter().map(gallery).collect());
    let lead = "The same parameters and RNG seed give the same run on any machine.";
    page.section("Setup", lead, |_| method(study, heading.notes));

    let warnings = match heading.warnings {
        [] => String::new(),
        warnings => format!("<aside><h2>Not every run is complete</h2>{}</aside>\n", list(warnings)),
    };
    let html = format!(
        include_str!("page.html"),
        title = escape(heading.title),
        style = include_str!("page.css"),
        facts = facts(study, heading.rng_seed),
        contents = page.contents,
        warnings = warnings,
        body = page.body,
        version = env!("CARGO_PKG_VERSION"),
    );
    (html, page.files)
}
