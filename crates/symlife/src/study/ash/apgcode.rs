//! Catagolue's names for objects.

use super::cycle::{Cycle, Point};
use crate::formats::pattern::apgcode_body;

/// Larger objects get no code of their own.
const MAX_SIDE: i64 = 40;

/// The object's apgcode: the shortest encoding of any phase in any orientation, then the first in ASCII order.
pub(super) fn apgcode(cycle: &Cycle) -> String {
    let (kind, number) = match (cycle.moves(), cycle.period()) {
        (true, period) => ('q', period),
        (false, 1) => ('s', cycle.phases[0].len()),
        (false, period) => ('p', period),
    };
    let eligible = cycle.phases.iter().filter(|phase| fits(phase));
    let bodies = eligible.flat_map(|phase| (0..8).map(move |turn| apgcode_body(&turned(phase, turn))));
    match bodies.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
        Some(body) => format!("x{kind}{number}_{body}"),
        None => format!("ov_{kind}{number}"),
    }
}

fn fits(cells: &[Point]) -> bool {
    let span = |axis: fn(&Point) -> i64| Some(cells.iter().map(axis).max()? - cells.iter().map(axis).min()?);
    span(|cell| cell.0).max(span(|cell| cell.1)) < Some(MAX_SIDE)
}

fn turned(cells: &[Point], turn: u8) -> Vec<Point> {
    let mirrored = |bit: u8, at: i64| if turn & bit == 0 { at } else { -at };
    let cells = cells.iter().map(|&(y, x)| (mirrored(1, y), mirrored(2, x)));
    cells.map(|(y, x)| if turn & 4 == 0 { (y, x) } else { (x, y) }).collect()
}

pub(super) const COMMON_NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xp2_7", "blinker"),
    ("xs6_696", "beehive"),
    ("xq4_153", "glider"),
    ("xs7_2596", "loaf"),
    ("xs5_253", "boat"),
    ("xs6_356", "ship"),
    ("xs4_252", "tub"),
    ("xs8_6996", "pond"),
    ("xs7_25ac", "long boat"),
    ("xp2_7e", "toad"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xp2_318c", "beacon"),
    ("xs6_25a4", "barge"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs8_69ic", "mango"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xs9_31ego", "integral sign"),
    ("xs10_69ar", "loop"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xs7_178c", "eater 1"),
    ("xs8_25ak8", "long barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs14_69bqic", "paperclip"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs6_bd", "snake"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs8_178k8", "tub with tail"),
    ("xs9_4aar", "hat"),
    ("xs8_312ko", "canoe"),
    ("xs12_raar", "table on table"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xp2_2a54", "clock"),
    ("xp2_rhewehr", "spark coil"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp15_4r4z4r4", "pentadecathlon"),
];

/// What people call the object that has this apgcode in Life, if it is a common one.
pub fn common_name(apgcode: &str) -> Option<&'static str> {
    COMMON_NAMES.iter().find(|&&(code, _)| code == apgcode).map(|&(_, name)| name)
}
