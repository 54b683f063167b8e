//! One run's champion beside its first ancestor, and a game that it plays.

use maud::{Markup, PreEscaped, html};

use super::groups::Sample;
use super::layout::{Portrait, card, data_url, gallery};
use crate::formats::picture::{Picture, small_film};
use crate::formats::text::counted;
use crate::model::contest::{Contest, Engine, Pick};
use crate::store::run::Run;
use crate::study::lineage::Lineage;
use crate::{Error, Genome, Result};

/// The founder from which an individual descends through first parents. An imported run may not know.
fn first_ancestor(run: &Run, id: u64, engine: &Engine) -> Result<Option<Genome>> {
    match Lineage::trace(run, &[id], engine.monitor()) {
        Ok(lineage) => {
            let line = lineage.first_parents();
            Ok(line.ancestors().first().filter(|root| root.generation == Some(0)).map(|root| root.genome.clone()))
        }
        Err(Error::Input(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The typical game of the champion against a rival, moving on a screen and at its end on paper.
fn game(run: &Run, champion: &Genome, (rival, name): (&Genome, &str), engine: &mut Engine) -> Result<Markup> {
    let settings = run.parameters().game();
    if settings.board_for(champion, rival).is_err() {
        return Ok(Markup::default());
    }
    let contest = Contest::new(champion, rival, Contest::DEFAULT_TRIALS, run.rng_seed().unwrap_or(0));
    let game = contest.game(&settings, Pick::Typical.trial(engine, &settings, contest)?)?;
    let end = engine.advance(settings.rule, &game.opening, game.steps)?;
    let (first, last, torus) = (game.opening.counts(), end.counts(), end.torus());
    let scores = settings.scoring.scores(first, last);
    let verdict = ["blue wins", "it is a tie", "red wins"][(scores.red.cmp(&scores.blue) as i8 + 1) as usize];
    let caption = format!(
        "The champion is red, and the {name} is blue. They play for {} on a board of {} × {} whose edges wrap around. \
        Red goes from {} to {}, and blue from {} to {}, so {verdict}.",
        counted(game.steps.into(), "step"),
        torus.width(),
        torus.height(),
        counted(first.red.into(), "cell"),
        last.red,
        first.blue,
        last.blue,
    );
    let still = |board, title| html! { div { (PreEscaped(Picture::of_board(board).to_svg(title))) (title) } };
    let pictures = html! {
        img.film src=(data_url("image/gif", small_film(engine, settings.rule, &game)?)) alt="The game, step by step";
        .stills { (still(&game.opening, "The start")) (still(&end, "The end")) }
    };
    Ok(card("game", ["", &format!("A typical game against the {name}"), &caption], Markup::default(), pictures))
}

pub(super) fn cards(sample: &Sample, engine: &mut Engine) -> Result<Markup> {
    let (run, champion) = (&sample.run, &sample.best);
    let (founder, name) = match first_ancestor(run, champion.id, engine)? {
        Some(ancestor) => (ancestor, "first ancestor"),
        None => (run.elite(0)?.swap_remove(0).genome, "best founder"),
    };
    let portrait = |genome, name: &str, generation: u32| Portrait {
        genome,
        rule: run.parameters().rule,
        name: format!("The {name}"),
        description: format!("The cells of the {name}"),
        facts: vec![counted(Genome::population(genome).into(), "live cell"), format!("generation {generation}")],
        stem: format!("{}-{}", sample.name, name),
    };
    let portraits = [portrait(&founder, name, 0), portrait(&champion.genome, "champion", sample.last)];
    let rival = match run.against() {
        [] => (&founder, name),
        [only] => (only, "opponent"),
        [first, ..] => (first, "first opponent"),
    };
    Ok(
        html! { (gallery(format!("What evolved in {}", sample.name), &portraits)) (game(run, &champion.genome, rival, engine)?) },
    )
}
