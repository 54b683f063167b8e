//! The report's sections, in their order.

use maud::{Markup, html};

use super::figure::Figure;
use super::groups::{Group, Sample, Study};
use super::layout::{Page, Portrait, Surround, gallery, list};
use super::outcome::Outcome;
use super::published::{self, When};
use super::table::{AGREEMENT, Table};
use super::{
    comparisons, counters, differences, explanations, interactions, plots, progress, sequels, strength, sweep,
};
use crate::formats::text::counted;
use crate::model::evolution::Parameters;
use crate::study::analysis::Measure;

/// What stands at the head and foot of the page.
pub(super) struct Heading<'a> {
    pub title: &'a str,
    pub rng_seed: Option<u64>,
    pub warnings: &'a [String],
    pub notes: &'a [String],
}

/// How to read the table of the paper's measures, and how far it agrees with what was published.
fn agreement(study: &Study, overview: &Table) -> Markup {
    let tested = overview.cells().filter(|cell| cell.z.is_some()).count();
    html! {
        "External fitness is a genome's points against shuffles of its own cells. It shows that their arrangement "
        "matters. It does not show strength, since dead margin raises it by weakening the shuffles."
        @if study.groups.iter().any(|group| group.source.is_some()) {
            " Turney's " span.published { "published value" } " stands below ours."
        }
        @for group in study.groups.iter().filter(|group| group.source.is_some()) {
            @for correction in published::corrections(group.run()) { " In " (group.name) ", " (correction) "." }
        }
        @if study.groups.iter().any(|group| group.source.is_some() && !group.is_comparable()) {
            " " strong {
                "His runs ended at generation " (published::LAST)
                ", so runs of another length are not tested against them."
            }
        }
        @if tested > 0 {
            " " i { "z" } " is the difference in standard errors, with our spread standing in where he gives none. "
            strong {
                (tested - overview.cells().filter(|cell| cell.differs()).count())
                " of the " (tested) " values agree within " (AGREEMENT) " standard errors."
            }
        }
    }
}

fn best(sample: &Sample) -> Portrait<'_> {
    let fact = |(name, measure)| Some(format!("{name} {:.3}", sample.value(measure, When::Last)?));
    let facts = [("elite's strength", Measure::Strength), ("external fitness", Measure::Fitness)];
    Portrait {
        genome: &sample.best.genome,
        rule: sample.run.parameters().rule,
        name: sample.name.clone(),
        description: format!("The best genome of {}", sample.name),
        facts: facts.into_iter().filter_map(fact).collect(),
        stem: format!("{}-best", sample.name),
    }
}

fn setup(group: &Group) -> Markup {
    let run = group.run();
    let mut changes =
        Vec::from_iter(group.changes(&Parameters::default()).iter().map(|(key, value)| format!("{key} = {value}")));
    for (key, genomes) in [("from", run.from()), ("against", run.against())] {
        changes.extend((!genomes.is_empty()).then(|| format!("{key} {}", counted(genomes.len() as u64, "genome"))));
    }
    changes.extend(run.labels().iter().map(|(key, value)| format!("{key} = {value}")));
    let seed = |sample: &Sample| {
        format!("{}: {}", sample.name, sample.run.rng_seed().map_or("unknown".into(), |seed| seed.to_string()))
    };
    let seeds = Vec::from_iter(group.samples.iter().map(seed));
    html! {
        tr {
            th scope="row" { (group) }
            td { @if changes.is_empty() { "none" } @for change in &changes { code { (change) } " " } }
            td { @if group.earliest_end() < group.last { (group.earliest_end()) " to " } (group.last) }
            td { details { summary { (counted(seeds.len() as u64, "run")) } (list(&seeds)) } }
        }
    }
}

fn method(study: &Study, notes: &[String]) -> Markup {
    let columns = ["Changes from the paper's parameters", "Last generation", "RNG seeds"];
    html! {
        figure.wide.setup {
            .scroll tabindex="0" {
                table {
                    thead { tr { td {} @for column in columns { th scope="col" { (column) } } } }
                    tbody { @for group in &study.groups { (setup(group)) } }
                }
            }
            @if !notes.is_empty() {
                details { summary { (counted(notes.len() as u64, "note")) " on the measures" } (list(notes)) }
            }
        }
    }
}

fn facts(study: &Study, rng_seed: Option<u64>) -> Vec<String> {
    let games = study.samples().map(|sample| sample.run.games()).sum::<u64>();
    let counts = [(study.samples().count(), "run"), (study.groups.len(), "group")];
    let mut facts =
        Vec::from_iter(counts.iter().filter(|count| count.0 > 1).map(|&(count, noun)| counted(count as u64, noun)));
    facts.push(counted(study.groups.iter().map(|group| group.last).max().unwrap_or(0).into(), "generation"));
    facts.extend(match games {
        0 => None,
        1..1_000_000 => Some(counted(games, "game")),
        _ => Some(format!("{:.1} million games", games as f64 / 1e6)),
    });
    facts.extend(rng_seed.map(|seed| format!("RNG seed {seed}")));
    facts
}

fn introduction(study: &Study) -> String {
    let mut text = "Two patterns of the Game of Life share a board, one red and one blue, and the colour that gains more \
        cells wins. Those that win most have children, and a round of such births is a generation. Each pattern, with the \
        box around it, is called a genome, and those that a run starts with are its founders."
        .to_owned();
    if study.groups.iter().any(|group| group.run().parameters().layer != study.groups[0].run().parameters().layer) {
        text += " In layer 1 a child differs from its parent by flipped cells. Layer 2 also lets it grow and shrink, layer 3 \
            adds mating, and layer 4 adds symbiosis, in which two whole genomes fuse into one.";
    }
    text
}

fn sources() -> Markup {
    html! {
        "The model and the published values are from Peter D. Turney's "
        cite { "Symbiosis Promotes Fitness Improvements in the Game of Life" } " (Artificial Life 26(3), 2020); "
        "for total-count scoring, " cite { "Modeling Major Transitions in Evolution with the Game of Life" } " (2019); "
        "for ash, " cite { "Evolution of Autopoiesis and Multicellularity in the Game of Life" } " (2021); "
        "and for managers, from 18 runs, "
        cite { "Major Cooperative Transitions and Management Theory in the Game of Life" } " (2021). "
        "Borders and the three traits are from his " cite { "Evolution of Symbiosis in the Game of Life" } " (2022)."
    }
}

fn add_the_papers_sections(page: &mut Page, study: &Study) {
    let overview = comparisons::overview(study);
    let lead = agreement(study, &overview);
    // For those who repeat the paper, this table is the answer.
    let is_tested = overview.cells().any(|cell| cell.z.is_some());
    match is_tested {
        true => page.section("Results", lead, |page| page.tables([overview])),
        false => page.fold(["Results", "The final values of the measures in Turney's paper."], lead, |page| {
            page.tables([overview])
        }),
    }
    let lead = html! {
        @if study.only_run().is_none() {
            "Each line is the mean over a group's runs, and its band one standard deviation between them. "
        }
        @if study.groups.iter().any(|group| group.source.is_some_and(|his| !his.curve(Measure::Fitness).is_empty())) {
            "A dashed line is Turney's mean for the same parameters, but for any difference that Results names. "
        }
        "Figures and tables carry the numbers of their counterparts in the 2020 paper."
    };
    page.fold(["Evolution", "Size, density and the paper's other measures, by generation."], lead, |page| {
        page.drawings(plots::evolution(study).into_iter().map(Figure::draw))
    });
    page.fold(
        ["Tests", "The paper's statistics."],
        "The paper's own tests. Each run counts as one observation.",
        |page| {
            html! {
                (page.tables([comparisons::welch_tests(study), comparisons::correlations(study)]))
                (page.drawings(plots::fitness_against(Measure::Area, study).map(Figure::draw)))
                (page.tables([comparisons::fitness_correlations(study)].into_iter().chain(sequels::best_ten(study))))
            }
        },
    );
    page.fold(
        ["Symbiosis", "What happens when two genomes fuse."],
        "A fusion sets two genomes side by side, to live or die as one.",
        |page| {
            let tables =
                [comparisons::fusions(study), sequels::benefits(study), explanations::symbiotes(study)].into_iter();
            page.tables(tables.chain(comparisons::shuffling(study)).chain(explanations::managers(study)))
        },
    );
    sequels::add_symbiotes(page, study);
    let lead = "The champions meet patterns that people built. Above 50%, evolution wins.";
    page.section("Designed patterns", lead, |page| page.tables([comparisons::designed(study)]));
    let lead = "Ash is what remains when a pattern settles: still lifes, oscillators and spaceships.";
    page.fold(["Ash", "The objects that the genomes leave behind."], lead, |page| {
        let census = explanations::ash(study);
        let figures = plots::ash(study).chain(plots::fitness_against(Measure::Productivity, study));
        html! {
            @if !census.rows.is_empty() {
                (page.tables([census]))
                (page.drawings(figures.map(Figure::draw)))
                (page.tables([explanations::ash_correlations(study), explanations::common_objects(study)]))
            }
        }
    });
}

/// The rest of the page, and each figure and table as files.
pub(super) fn write(
    mut page: Page,
    study: &Study,
    outcome: Outcome,
    heading: &Heading,
) -> (String, Vec<(String, String)>) {
    counters::add_section(&mut page, study);
    strength::add_section(&mut page, study);
    strength::add_rating(&mut page, study);
    if let Some(found) = differences::Differences::new(study, outcome) {
        page.section("Comparison", found.verdict(), |page| {
            html! { (page.drawings(sweep::drawings(study, outcome))) (page.tables(found.tables())) }
        });
    }
    interactions::add_section(&mut page, study, outcome);
    progress::add_section(&mut page, study);
    add_the_papers_sections(&mut page, study);
    let lead = "The best genome of each run's last generation, with two measures of that elite. \
        The RLE files open in Golly.";
    page.fold(["Champions", "The best genome of every run."], lead, |_| {
        html! {
            @for group in study.groups.iter().filter(|group| !group.is_counter() && study.only_run().is_none()) {
                (gallery(group, &Vec::from_iter(group.samples.iter().map(best))))
            }
        }
    });
    let lead = "The same parameters and RNG seed give the same run on any machine.";
    page.fold(
        ["Setup", "The parameters and seeds, to repeat this, and the sources."],
        lead,
        |_| html! { (method(study, heading.notes)) p { (sources()) } },
    );

    let html = page.to_html(&Surround {
        kind: "report",
        title: heading.title,
        introduction: &introduction(study),
        facts: &facts(study, heading.rng_seed),
        notice: html! {
            @if !heading.warnings.is_empty() { aside { h2 { "Not every run is complete" } (list(heading.warnings)) } }
        },
        credit: html! { "The model and every published value are Peter D. Turney's. His papers are listed under Setup." },
    });
    (html, page.files)
}
