//! One run's champion beside its first ancestor, and a game that it plays.

use maud::{Markup, PreEscaped, html};

use super::groups::Sample;
use super::layout::{Portrait, card, data_url, gallery};
use crate::formats::picture::{Picture, small_film};
use crate::formats::text::counted;
use crate::model::contest::{Contest, Engine, Pick, Scoring};
use crate::model::evolution::Operator;
use crate::store::run::Run;
use crate::study::lineage::{Ancestor, Lineage};
use crate::{Error, Genome, Result, Torus};

/// A game of more is not shown, since a hundred are played to choose it.
const MOST_CELL_UPDATES: u64 = 10_000_000_000;

/// The founder from which an individual descends through first parents, and a sentence on that. An import may not know.
fn first_ancestor(run: &Run, id: u64, engine: &Engine) -> Result<Option<(Ancestor, String)>> {
    let line = match Lineage::trace(run, &[id], engine.monitor()) {
        Ok(lineage) => lineage.first_parents(),
        Err(Error::Input(_)) => return Ok(None),
        Err(error) => return Err(error),
    };
    let Some((root, later)) = line.ancestors().split_first().filter(|(root, _)| root.generation == Some(0)) else {
        return Ok(None);
    };
    let mut descent = match later.len() {
        0 => "It is itself one of the founders.".to_owned(),
        births => {
            format!("It descends by {} from one of the founders, its first ancestor.", counted(births as u64, "birth"))
        }
    };
    let fusion = later.iter().rfind(|birth| birth.operator.as_ref().is_some_and(Operator::is_fusion));
    if let Some(generation) = fusion.and_then(|fusion| fusion.generation) {
        descent += &format!(" On the way, in generation {generation}, two genomes were fused side by side into one.");
    }
    Ok(Some((root.clone(), descent)))
}

/// The typical game of the champion against a rival, moving on a screen and at its end on paper.
fn game(run: &Run, champion: &Genome, (rival, name): (&Genome, &str), engine: &mut Engine) -> Result<Markup> {
    let settings = run.parameters().game();
    let is_quick = |(torus, steps): (Torus, u32)| {
        u64::from(torus.width()) * u64::from(torus.height()) * u64::from(steps) <= MOST_CELL_UPDATES
    };
    if !settings.board_for(champion, rival).is_ok_and(is_quick) {
        return Ok(Markup::default());
    }
    let contest = Contest::new(champion, rival, Contest::DEFAULT_TRIALS, run.rng_seed().unwrap_or(0));
    let game = contest.game(&settings, Pick::Typical.trial(engine, &settings, contest)?)?;
    let end = engine.advance(settings.rule, &game.opening, game.steps)?;
    let (first, last, torus) = (game.opening.counts(), end.counts(), end.torus());
    let scores = settings.scoring.scores(first, last);
    let verdict = ["blue wins", "it is a tie", "red wins"][(scores.red.cmp(&scores.blue) as i8 + 1) as usize];
    let rule = match settings.scoring {
        Scoring::Growth => "Only cells gained count",
        _ => "The final count decides",
    };
    let caption = format!(
        "The champion is red, and the {name} is blue. They play for {} on a board of {} × {} whose edges wrap around. \
        Red goes from {} to {}, and blue from {} to {}. {rule}, so {verdict}.",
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

/// `opening` is what has to be said of the champion first.
pub(super) fn cards(sample: &Sample, opening: &str, engine: &mut Engine) -> Result<Markup> {
    let (run, champion) = (&sample.run, &sample.best);
    let (founder, descent) = match first_ancestor(run, champion.id, engine)? {
        Some((root, descent)) => ((root.id != champion.id).then_some((root.genome, "first ancestor")), descent),
        None => (run.best_founders()?.into_iter().next().map(|best| (best.genome, "best founder")), String::new()),
    };
    let founder = founder.as_ref().map(|(genome, name)| (genome, *name));
    let portrait = |genome, name: &str, generation: u32| Portrait {
        genome,
        rule: run.parameters().rule,
        name: format!("The {name}"),
        description: format!("The cells of the {name}"),
        facts: vec![counted(Genome::population(genome).into(), "live cell"), format!("generation {generation}")],
        stem: format!("{}-{}", sample.name, name),
    };
    let before = founder.map(|(genome, name)| portrait(genome, name, 0));
    let portraits = Vec::from_iter(before.into_iter().chain([portrait(&champion.genome, "champion", sample.last)]));
    let rival = match run.against() {
        [] => founder,
        [only] => Some((only, "opponent")),
        [first, ..] => Some((first, "first opponent")),
    };
    Ok(html! {
        p { (opening) " " (descent) }
        (gallery(format!("What evolved in {}", sample.name), &portraits))
        @if let Some(rival) = rival { (game(run, &champion.genome, rival, engine)?) }
    })
}
