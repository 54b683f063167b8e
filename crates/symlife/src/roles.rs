//! The Management Game: what each partner of a symbiote does for the whole (Turney, 2021 and 2022).
//!
//! The symbiote runs on the plane with one partner red and the others blue. A cell that descends
//! from both is *mixed*: orange on red's side, green on blue's. Colours never change which cells live.

use serde::Serialize;
use symlife_engine::plane::{Colouring, Hues, Plane};

use crate::contest::{GameSettings, Monitor};
use crate::{Colour, Error, Genome, Result, Rule, stepping};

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
    /// The partners, left to right.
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

/// Finds the roles of the partners that `seams` part. A seam is the index of a dead column, such
/// as a fusion's [`seam`](crate::evolution::Birth::seam).
pub fn roles(genome: &Genome, seams: &[u32], settings: &RoleSettings, monitor: &Monitor) -> Result<Roles> {
    let &RoleSettings { rule, steps } = settings;
    GameSettings { rule, steps: Some(steps), ..GameSettings::default() }.validate()?;
    let spans = spans(genome, seams)?;
    let grow = |colouring, colour_at: &dyn Fn(u32) -> Option<Colour>| -> Result<Growth> {
        let cells = genome.cells().filter_map(|(x, y)| Some((x.into(), y.into(), colour_at(x)?)));
        let mut plane = Plane::new(rule, colouring, cells).map_err(stepping::halted)?;
        let start = plane.hues();
        stepping::advance(&mut plane, steps.into(), monitor)?;
        let gain = |count: fn(Hues) -> u64| count(plane.hues()) as i64 - count(start) as i64;
        Ok(Growth {
            red: gain(|h| h.red),
            blue: gain(|h| h.blue),
            orange: gain(|h| h.orange),
            green: gain(|h| h.green),
        })
    };

    let mut partners: Vec<Partner> = Vec::new();
    for span in &spans {
        let growth_alone = grow(Colouring::One, &|x| span.contains(&x).then_some(Colour::Red))?.red;
        let growth = match partners[..] {
            // The second of a pair sees the first's game with the colours swapped.
            [Partner { growth: Growth { red, blue, orange, green }, .. }] if spans.len() == 2 => {
                Growth { red: blue, blue: red, orange: green, green: orange }
            }
            _ => grow(Colouring::Mixed, &|x| Some(if span.contains(&x) { Colour::Red } else { Colour::Blue }))?,
        };
        let Growth { red, orange, green, .. } = growth;
        let thirds = 3 * red + 2 * orange + green;
        partners.push(Partner {
            left: span.start,
            width: span.end - span.start,
            population: genome.cells().filter(|(x, _)| span.contains(x)).count() as u32,
            growth_alone,
            growth,
            weighted_growth: thirds as f64 / 3.0,
            manager_2021: (spans.len() == 2).then_some(green > red + orange),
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

/// The partners' columns. Seams side by side make one border, and those at the edges part nothing.
fn spans(genome: &Genome, seams: &[u32]) -> Result<Vec<std::ops::Range<u32>>> {
    for &seam in seams {
        if seam >= genome.width() {
            let last = genome.width() - 1;
            return Err(Error::Input(format!("seam {seam} is outside the genome, whose columns run from 0 to {last}")));
        }
        if let Some(y) = (0..genome.height()).find(|&y| genome.is_live(seam, y)) {
            return Err(Error::Input(format!("seam {seam} has a live cell in row {y}: a seam must be a dead column")));
        }
    }
    let mut ends = [seams, &[genome.width()]].concat();
    ends.sort_unstable();
    let starts = std::iter::once(0).chain(ends.iter().map(|end| end + 1));
    let spans: Vec<_> = starts.zip(&ends).map(|(start, &end)| start..end).filter(|span| !span.is_empty()).collect();
    if spans.len() < 2 {
        return Err(Error::Input("roles need two or more partners, with a seam between each and the next".into()));
    }
    Ok(spans)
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
