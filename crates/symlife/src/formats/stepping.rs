//! Running one given board: a pattern on the plane, a torus or a tube.

use symlife_engine::plane::{Colouring, Plane};

use crate::formats::pattern::{Grid, Pattern, SourceRule};
use crate::model::contest::{Engine, GameSettings};
use crate::model::plane::{advance, halted};
use crate::{Board, Colour, Error, Result, Rule, Torus};

/// The most live cells of a result, which takes 24 bytes for each.
const MAX_POPULATION: u64 = 20_000_000;
/// Steps on the plane between reports of progress: a whole number of the engine's leaps.
const PLANE_STRETCH: u32 = 600;
/// Cell updates on a torus between reports of progress.
const TORUS_STRETCH: u64 = 1 << 35;
/// Steps on a tube between the times that its ends are moved out.
const TUBE_STRETCH: u32 = 256;

/// The pattern `steps` steps later, under `rule`, on `grid`: its own [`grid`](Pattern::grid) or another.
///
/// With blue cells the rule's birth counts must be odd. Golly's twisted, shifted and walled
/// surfaces are refused. Now and then `report` is told how many steps are done.
///
/// ```
/// use symlife::{Rule, contest::Engine, pattern::{Grid, Pattern}, stepping::advance_pattern};
///
/// let r_pentomino = Pattern::parse("b2o$2o$bo!", "text")?;
/// let ash = advance_pattern(&mut Engine::default(), Rule::LIFE, &r_pentomino, &Grid::Plane, 1103, &|_| {})?;
/// assert_eq!(ash.population(), 116);
/// # Ok::<(), symlife::Error>(())
/// ```
pub fn advance_pattern(
    engine: &mut Engine,
    rule: Rule,
    pattern: &Pattern,
    grid: &Grid,
    steps: u32,
    report: &dyn Fn(u32),
) -> Result<Pattern> {
    let has_blue = pattern.count(Colour::Blue) > 0;
    GameSettings { rule: if has_blue { rule } else { Rule::LIFE }, steps: Some(steps), ..GameSettings::default() }
        .validate()?;
    let stretches = |length: u32| {
        let starts = (0..steps.max(1)).step_by(length as usize);
        starts.inspect(|&done| report(done)).map(move |done| length.min(steps - done))
    };
    let end = match *grid {
        Grid::Plane => {
            let colouring = if has_blue { Colouring::Two } else { Colouring::One };
            let mut plane = Plane::new(rule, colouring, pattern.cells()).map_err(halted)?;
            stretches(PLANE_STRETCH).try_for_each(|steps| advance(&mut plane, steps.into(), engine.monitor()))?;
            check_population(plane.population())?;
            Pattern::from_cells(plane.cells())
        }
        Grid::Torus(torus) => {
            let length = (TORUS_STRETCH / torus.area()).min(GameSettings::MAX_STEPS.into()) as u32;
            let start = pattern.to_board(torus)?;
            let board = stretches(length).try_fold(start, |board, steps| engine.advance(rule, &board, steps))?;
            check_population((board.counts().red + board.counts().blue).into())?;
            Pattern::from_board(&board)
        }
        Grid::Tube { width, height } => stretches(TUBE_STRETCH)
            .try_fold(pattern.clone(), |now, steps| along_tube(engine, rule, &now, width, height, steps))?,
        _ => {
            return Err(Error::Input(format!(
                "the grid {grid} cannot be run: only the plane, a plain torus and a tube can"
            )));
        }
    };
    let two_colours = pattern.has_two_colours() && rule.allows_two_colours();
    let named = if two_colours { SourceRule::Immigration(rule) } else { SourceRule::LifeLike(rule) };
    Ok(end.with_rule(named).with_grid(grid.clone()))
}

/// Runs a tube as a torus so long that nothing reaches its ends in the time.
fn along_tube(
    engine: &mut Engine,
    rule: Rule,
    pattern: &Pattern,
    width: u32,
    height: u32,
    steps: u32,
) -> Result<Pattern> {
    let axis = |side: u32, first: i64, extent: u64| match side {
        0 => {
            Ok((first - i64::from(steps) - 1, u32::try_from(extent).unwrap_or(u32::MAX).saturating_add(2 * steps + 2)))
        }
        _ if extent > side.into() => Err(format!("a pattern of {extent} cells does not fit round a tube of {side}")),
        _ => Ok((-i64::from(side / 2), side)),
    };
    let bounds = pattern.bounds();
    let (left, width) = axis(width, bounds.left, bounds.width).map_err(Error::Input)?;
    let (top, height) = axis(height, bounds.top, bounds.height).map_err(Error::Input)?;
    let torus = Torus::new(width, height)
        .map_err(|cause| Error::Failed(format!("the pattern is too long for its tube, as {cause}")))?;
    let mut board = Board::new(torus);
    for (x, y, colour) in pattern.cells() {
        board.set((x - left).rem_euclid(width.into()) as u32, (y - top).rem_euclid(height.into()) as u32, Some(colour));
    }
    let end = engine.advance(rule, &board, steps)?;
    check_population((end.counts().red + end.counts().blue).into())?;
    Ok(Pattern::from_cells(end.cells().map(|(x, y, colour)| (left + i64::from(x), top + i64::from(y), colour))))
}

fn check_population(population: u64) -> Result<()> {
    if population > MAX_POPULATION {
        return Err(Error::Failed(format!(
            "the pattern has grown to {population} cells: the limit is {MAX_POPULATION}"
        )));
    }
    Ok(())
}
