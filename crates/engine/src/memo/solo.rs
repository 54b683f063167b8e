//! What a shape becomes when it is alone.

use super::classes::{Class, Classes};
use crate::board::ones;
use crate::circuit::{Circuit, Fitted, Life, Sum};
use crate::vector::Portable;
use crate::{Rule, Shape};

/// The steps at which a shape's state is kept, in two flights. Most genomes that ever become the same do so
/// in the first, so only its states have classes.
pub const RUNGS: [[u32; FLIGHT]; 2] = [[0, 2, 4, 6, 9, 12, 16, 24], [32, 42, 54, 68, 84, 102, 124, 156]];
pub const FLIGHT: usize = 8;
/// The longest side of a shape that is followed.
pub const MAX_SIDE: u16 = 40;

/// The reach of a rung that was not attained: it is within range of everything.
const EVERYWHERE: i16 = 4000;

/// A shape's first steps on the plane. Lengths are in half cells from the centre of its box, so that
/// mirroring only changes signs.
pub struct Solo {
    /// For each flight, and left, right, up and down, how far the centres of live cells reach before each rung.
    pub reach: [[[i16; FLIGHT]; 4]; 2],
    pub classes: [Class; FLIGHT],
    /// At each rung, the centre of the cells' bounding box.
    pub centres: [[i8; 2]; 2 * FLIGHT],
    /// At each rung that was attained, the cells in that box.
    pub states: Vec<Shape>,
}

/// A patch of the plane, with a column in each word. Its outermost cells stay dead.
struct Frame {
    columns: [u64; Frame::WIDTH],
    /// The bounding box as left, right, top and bottom, unless there are no cells.
    bounds: Option<[usize; 4]>,
}

impl Frame {
    /// Fusion makes genomes wide rather than high.
    const WIDTH: usize = 112;

    /// Renews the bounds, given columns beyond which there are no cells.
    fn measure(&mut self, within: std::ops::Range<usize>) {
        let rows = self.columns[within.clone()].iter().fold(0, |all, column| all | column);
        let mut used = within.filter(|&x| self.columns[x] != 0);
        self.bounds = used.next().map(|left| {
            [left, used.next_back().unwrap_or(left), rows.trailing_zeros() as usize, rows.ilog2() as usize]
        });
    }

    /// Takes a step, unless it might not fit.
    fn step<C: Circuit<Portable>>(&mut self, circuit: &C) -> bool {
        let Some([left, right, top, bottom]) = self.bounds else { return true };
        if top < 1 || bottom > 62 || left < 2 || right + 6 > Frame::WIDTH {
            return false;
        }
        let sum = |four: [u64; 4]| -> Sum<_> {
            C::live_sum(
                Portable(four.map(|column| column << 1)),
                Portable(four),
                Portable(four.map(|column| column >> 1)),
            )
        };
        let mut before = 0;
        for x in (left - 1..=right + 1).step_by(4) {
            let [a, b, c, d, after] = self.columns[x..x + 5].try_into().expect("five columns");
            let block = [sum([a, b, c, d]), sum([before, a, b, c]), sum([b, c, d, after])];
            self.columns[x..x + 4].copy_from_slice(&circuit.live(block, Portable([a, b, c, d])).0);
            before = d;
        }
        self.measure(left - 1..right + 2);
        true
    }

    /// The cells in their bounding box.
    fn shape(&self) -> Shape {
        let Some([left, right, top, bottom]) = self.bounds else { return Shape::new(0, 0, std::iter::empty()) };
        let columns = &self.columns[left..=right];
        let mut cells = Vec::with_capacity(columns.iter().map(|column| column.count_ones() as usize).sum());
        for (x, column) in (0..).zip(columns) {
            cells.extend(ones(column >> top).map(|y| [x, y as u16]));
        }
        Shape::from_cells(columns.len() as u16, (bottom - top + 1) as u16, cells.into())
    }
}

impl Solo {
    /// Follows a shape whose sides are at most `MAX_SIDE`.
    pub fn follow(rule: Rule, shape: &Shape, classes: &mut Classes) -> Solo {
        let sides = [shape.width, shape.height].map(usize::from);
        let corner = [(Frame::WIDTH - 4 - sides[0]) / 2, (64 - sides[1]) / 2];
        let mut frame = Frame { columns: [0; Frame::WIDTH], bounds: None };
        for &[x, y] in &shape.cells {
            frame.columns[corner[0] + usize::from(x)] |= 1 << (corner[1] + usize::from(y));
        }
        frame.measure(corner[0]..corner[0] + sides[0]);
        let middle = [0, 1].map(|axis| (2 * corner[axis] + sides[axis]) as i16 - 1);
        let from_middle = |bounds: [usize; 4]| [0, 1, 2, 3].map(|side| 2 * bounds[side] as i16 - middle[side / 2]);

        let mut solo = Solo {
            reach: [[[EVERYWHERE; FLIGHT]; 4]; 2],
            classes: Default::default(),
            centres: Default::default(),
            states: Vec::with_capacity(FLIGHT),
        };
        // Few genomes keep apart for longer than this on the board that they are given.
        let last_step = (7 * sides[0].max(sides[1]) as u32).saturating_sub(10).max(RUNGS[0][FLIGHT - 1]);
        let (mut step, fitted) = (0, Fitted::new(rule));
        for (rung, &due) in RUNGS.as_flattened().iter().take_while(|&&due| due <= last_step).enumerate() {
            let mut reach = [-2 * EVERYWHERE; 4];
            while step < due {
                if let Some([left, right, top, bottom]) = frame.bounds.map(from_middle) {
                    reach = [reach[0].max(-left), reach[1].max(right), reach[2].max(-top), reach[3].max(bottom)];
                }
                if !if rule == Rule::LIFE { frame.step(&Life) } else { frame.step(&fitted) } {
                    return solo;
                }
                step += 1;
            }
            let state = frame.shape();
            if rung < FLIGHT {
                let Some(class) = classes.classify(rung, &state) else { return solo };
                solo.classes[rung] = class;
            }
            for (side, reach) in reach.into_iter().enumerate() {
                solo.reach[rung / FLIGHT][side][rung % FLIGHT] = reach;
            }
            if let Some([left, right, top, bottom]) = frame.bounds.map(from_middle) {
                solo.centres[rung] = [(left + right) / 2, (top + bottom) / 2].map(|at| at as i8);
            }
            solo.states.push(state);
        }
        solo
    }
}
