//! The Management Game: what each partner of a symbiote does for the whole (Turney, 2021 and 2022).
//!
//! The symbiote runs on the plane with one partner red and the others blue. A cell that descends
//! from both is *mixed*: orange on red's side, green on blue's. Colours never change which cells live.

use serde::Serialize;
use symlife_engine::plane::{Colouring, Hues, Plane};

use crate::model::contest::{GameSettings, Monitor};
use crate::model::plane;
use crate::{Colour, Error, Genome, Result, Rule};

/// How the Management Game is played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RoleSettings {
    /// The rule: B3/S23 by default. Its birth counts must be odd.
    pub rule: Rule,
    /// The steps: 1,000 by default, as in the papers.
    pub steps: u32,
}

impl Default for RoleSettings {
    fn default() -> Self {
        RoleSettings { rule: Rule::LIFE, steps: 1000 }
    }
}

/// Each colour's final count minus its initial count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// Cells that descend from this partner alone.
    pub red: i64,
    /// Cells that descend from the other partners alone.
    pub blue: i64,
    /// Mixed cells on this partner's side.
    pub orange: i64,
    /// Mixed cells on the others' side.
    pub green: i64,
}

/// One partner's roles. "Manager" has nearly opposite meanings in the two years, so each has its own field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Partner {
    /// Its first column in the genome.
    pub left: u32,
    /// Its columns.
    pub width: u32,
    /// Its first row.
    pub top: u32,
    /// Its rows.
    pub height: u32,
    /// Its live cells at the start.
    pub population: u32,
    /// The cells that it gains when it runs by itself, which may be negative.
    pub growth_alone: i64,
    /// The growth of each colour when this partner is red.
    pub growth: Growth,
    /// Its share of the whole's growth: red + ⅔ orange + ⅓ green.
    pub weighted_growth: f64,
    /// Whether it supports the other side's births: green > red + orange. Only a pair has this role.
    pub manager_2021: Option<bool>,
    /// Whether it leads mixed births: orange > green.
    pub manager_2022: bool,
    /// Whether it does better in the whole than alone: `weighted_growth` > `growth_alone`.
    pub insider: bool,
    /// Whether it grows more with the others than without: orange + green > red.
    pub ensemblist: bool,
}

/// The roles in a symbiote.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Roles {
    /// The partners, in the order of [`Genome::partners`].
    pub partners: Vec<Partner>,
    /// The cells that the whole gains, which may be negative.
    pub growth: i64,
    /// Whether the whole grows more than its partners do alone, added up.
    pub success_by_sum: bool,
    /// Whether the whole grows more than each partner does alone.
    pub success_by_maximum: bool,
    /// Whether exactly one partner is a manager in the sense of 2022.
    pub management: bool,
    /// Whether every partner is an insider.
    pub mutualism: bool,
    /// Whether every partner is an ensemblist.
    pub interaction: bool,
}

/// Finds the roles of the partners that the genome's borders part, or else `seams`, if any are given. A seam is the
/// index of a dead column, such as a fusion's [`seam`](crate::model::evolution::Birth::seam).
pub fn roles(genome: &Genome, seams: &[u32], settings: &RoleSettings, monitor: &Monitor) -> Result<Roles> {
    let &RoleSettings { rule, steps } = settings;
    GameSettings { rule, steps: Some(steps), ..GameSettings::default() }.validate()?;
    let parts = parts(genome, seams)?;
    let grow = |colouring, red: usize| -> Result<Growth> {
        let present = parts.iter().enumerate().filter(|&(index, _)| index == red || colouring == Colouring::Mixed);
        let cells = present.flat_map(|(index, cells)| {
            let colour = if index == red { Colour::Red } else { Colour::Blue };
            cells.iter().filter(|&&(x, y)| genome.is_live(x, y)).map(move |&(x, y)| (x.into(), y.into(), colour))
        });
        let mut plane = Plane::new(rule, colouring, cells).map_err(plane::halted)?;
        let start = plane.hues();
        plane::advance(&mut plane, steps.into(), monitor)?;
        let gain = |count: fn(Hues) -> u64| count(plane.hues()) as i64 - count(start) as i64;
        Ok(Growth {
            red: gain(|h| h.red),
            blue: gain(|h| h.blue),
            orange: gain(|h| h.orange),
            green: gain(|h| h.green),
        })
    };

    let mut partners: Vec<Partner> = Vec::new();
    for (index, cells) in parts.iter().enumerate() {
        let growth_alone = grow(Colouring::One, index)?.red;
        let growth = match partners[..] {
            // The second of a pair sees the first's game with the colours swapped.
            [Partner { growth: Growth { red, blue, orange, green }, .. }] if parts.len() == 2 => {
                Growth { red: blue, blue: red, orange: green, green: orange }
            }
            _ => grow(Colouring::Mixed, index)?,
        };
        let Growth { red, orange, green, .. } = growth;
        let thirds = 3 * red + 2 * orange + green;
        let span = |axis: fn(&(u32, u32)) -> u32| {
            let (first, last) =
                cells.iter().map(axis).fold((u32::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
            (first, last - first + 1)
        };
        let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
        partners.push(Partner {
            left,
            width,
            top,
            height,
            population: cells.iter().filter(|&&(x, y)| genome.is_live(x, y)).count() as u32,
            growth_alone,
            growth,
            weighted_growth: thirds as f64 / 3.0,
            manager_2021: (parts.len() == 2).then_some(green > red + orange),
            manager_2022: orange > green,
            insider: thirds > 3 * growth_alone,
            ensemblist: orange + green > red,
        });
    }
    let Growth { red, blue, orange, green } = partners[0].growth;
    let growth = red + blue + orange + green;
    Ok(Roles {
        growth,
        success_by_sum: growth > partners.iter().map(|partner| partner.growth_alone).sum(),
        success_by_maximum: partners.iter().all(|partner| growth > partner.growth_alone),
        management: partners.iter().filter(|partner| partner.manager_2022).count() == 1,
        mutualism: partners.iter().all(|partner| partner.insider),
        interaction: partners.iter().all(|partner| partner.ensemblist),
        partners,
    })
}

/// The cells that a genome gains when it runs by itself.
pub(crate) fn growth(genome: &Genome, settings: &RoleSettings, monitor: &Monitor) -> Result<i64> {
    let cells = genome.cells().map(|(x, y)| (x.into(), y.into(), Colour::Red));
    let mut plane = Plane::new(settings.rule, Colouring::One, cells).map_err(plane::halted)?;
    plane::advance(&mut plane, settings.steps.into(), monitor)?;
    Ok(plane.hues().red as i64 - i64::from(genome.population()))
}

/// Whether it has two or more partners, and one of them grows as much alone.
pub(crate) fn has_outsider(genome: &Genome, rule: Rule) -> bool {
    let settings = RoleSettings { rule, ..RoleSettings::default() };
    genome.partners().len() > 1
        && !roles(genome, &[], &settings, &Monitor::default()).expect("no genome outgrows the plane so soon").mutualism
}

/// The partners' cells. Seams side by side make one border, and those at the edges part nothing.
fn parts(genome: &Genome, seams: &[u32]) -> Result<Vec<Vec<(u32, u32)>>> {
    for &seam in seams {
        if seam >= genome.width() {
            let last = genome.width() - 1;
            return Err(Error::Input(format!("seam {seam} is outside the genome, whose columns run from 0 to {last}")));
        }
        if let Some(y) = (0..genome.height()).find(|&y| genome.is_live(seam, y)) {
            return Err(Error::Input(format!("seam {seam} has a live cell in row {y}: a seam must be a dead column")));
        }
    }
    let mut is_seam = vec![false; genome.width() as usize];
    seams.iter().for_each(|&seam| is_seam[seam as usize] = true);
    let parts =
        if seams.is_empty() { genome.partners() } else { genome.with_borders(|x, _| is_seam[x as usize]).partners() };
    if parts.len() < 2 {
        return Err(Error::Input("roles need two or more partners, with a seam between each and the next".into()));
    }
    Ok(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(rows: &[&str], seams: &[u32], steps: u32) -> Result<Roles> {
        let settings = RoleSettings { steps, ..RoleSettings::default() };
        roles(&Genome::from_rows(rows).unwrap(), seams, &settings, &Monitor::default())
    }

    /// Figure 9 of Turney (September 2022), counted over the whole plane.
    const TRIO: [&str; 5] =
        ["........O....OO", "OOO.O..O...O.O.", "OO.OO..O...O..O", ".......OO....O.", ".OO.........OOO"];

    #[test]
    fn the_published_trio_has_its_colour_counts_and_roles() {
        let found = play(&TRIO, &[5, 10], 1000).unwrap();
        let expected = [([-10, -15, 7, 29], 22, false), ([-5, -20, 0, 36], 50, false), ([-10, -8, 29, 0], 94, true)];
        assert_eq!(found.partners.len(), 3);
        for (partner, ([red, blue, orange, green], alone, manager)) in found.partners.iter().zip(expected) {
            assert_eq!((partner.growth, partner.growth_alone), (Growth { red, blue, orange, green }, alone));
            assert_eq!((partner.manager_2021, partner.manager_2022), (None, manager));
            assert!(!partner.insider && partner.ensemblist);
        }
        assert_eq!((found.growth, found.management, found.mutualism, found.interaction), (11, true, false, true));
    }

    #[test]
    fn borders_part_the_partners_whichever_way_they_run() {
        let growths = |found: Roles| Vec::from_iter(found.partners.iter().map(|p| (p.growth, p.growth_alone)));
        let upright = Genome::from_rows(&TRIO).unwrap().with_borders(|x, _| x == 5 || x == 10);
        let on_its_side = roles(&upright.turned(4), &[], &RoleSettings::default(), &Monitor::default()).unwrap();
        let last = &on_its_side.partners[2];
        assert_eq!((last.left, last.width, last.top, last.height), (0, 5, 11, 4));
        assert_eq!(growths(on_its_side), growths(play(&TRIO, &[5, 10], 1000).unwrap()));
        assert!(has_outsider(&upright, Rule::LIFE));
    }

    #[test]
    fn a_pair_starts_as_workers_and_dies_as_managers() {
        let managers = |steps| play(&["O.O"], &[1], steps).unwrap().partners.into_iter().map(|p| p.manager_2021);
        assert!(managers(0).eq([Some(false); 2]) && managers(1).eq([Some(true); 2]));
    }

    #[test]
    fn mirroring_a_pair_swaps_its_partners() {
        let mirrored = TRIO.map(|row| row.chars().rev().collect::<String>());
        let (there, back) = (play(&TRIO, &[5], 1000), play(&mirrored.each_ref().map(String::as_str), &[9], 1000));
        let growths = |found: Result<Roles>| found.unwrap().partners.into_iter().map(|p| (p.growth, p.growth_alone));
        assert!(growths(there).eq(growths(back).rev()));
    }

    #[test]
    fn seams_must_be_dead_columns_between_partners() {
        assert_eq!(play(&[".O..O."], &[5, 0, 2, 3, 3], 0).unwrap().partners.len(), 2);
        for (seams, cause) in [(&[1][..], "live cell"), (&[6], "outside"), (&[0], "two or more"), (&[], "two or more")]
        {
            assert!(play(&[".O..O."], seams, 0).unwrap_err().to_string().contains(cause), "{seams:?}");
        }
    }
}
