//! Games as the shader reads them, in pieces that are small enough to share a dispatch.

use std::collections::HashMap;

use symlife_engine::{Counts, Place, Rule, Shape, Torus};

use crate::kernel::{Kernel, words};

/// What one dispatch can hold.
pub const MAX_GAMES: usize = 1 << 15;
pub const MAX_WORDS: usize = 1 << 20;
/// Red's count, blue's, the step that it has reached, the steps that it played to get there, and its record's serial.
const RESULT_WORDS: usize = 5;
const PLAYED: usize = 3;
const SERIAL: usize = 4;

/// `Game` in `game.wgsl`: the sides, the steps left, the rule and the slice, where its output goes, for each colour
/// where its shape is and its place, and the serial number of its dispatch.
pub type Record = [u32; 9];

/// Words times steps. A board of fewer words still takes a whole workgroup, and setting it out counts as a step.
fn work(words: u32, steps: u32) -> u64 {
    u64::from(words.max(64)) * u64::from(steps + 1)
}

/// Where a game starts from.
pub enum Opening<'a> {
    Placed([&'a Shape; 2], [Place; 2]),
    /// The red and then the blue plane that an earlier dispatch left.
    Begun(Vec<u32>),
}

pub struct Game<'a> {
    /// Its position in the batch.
    pub index: usize,
    pub torus: Torus,
    pub steps: u32,
    pub opening: Opening<'a>,
}

/// Games for one kernel. Offsets count from the piece's own start.
pub struct Piece {
    pub kernel: Kernel,
    pub records: Vec<Record>,
    pub shapes: Vec<u32>,
    pub output_words: usize,
    /// Words times steps.
    pub work: u64,
}

impl Piece {
    pub fn new(kernel: Kernel) -> Piece {
        Piece { kernel, records: Vec::new(), shapes: Vec::new(), output_words: 0, work: 0 }
    }

    /// Whether both together are within a dispatch's buffers, and within `work`.
    pub fn has_room_for(&self, other: &Piece, work: u64) -> bool {
        self.records.is_empty()
            || (self.kernel == other.kernel
                && self.work + other.work <= work
                && self.records.len() + other.records.len() <= MAX_GAMES
                && (self.shapes.len() + other.shapes.len()).max(self.output_words + other.output_words) <= MAX_WORDS)
    }

    pub fn append(&mut self, other: &Piece) {
        let (output, shapes) = (self.output_words as u32, self.shapes.len() as u32);
        let moved = |&[sides, steps, rule, to, red, red_place, blue, blue_place, serial]: &Record| {
            [sides, steps, rule, to + output, red + shapes, red_place, blue + shapes, blue_place, serial]
        };
        self.records.extend(other.records.iter().map(moved));
        self.shapes.extend(&other.shapes);
        self.output_words += other.output_words;
        self.work += other.work;
    }

    pub fn number(&mut self, serial: u32) {
        self.records.iter_mut().for_each(|[.., own]| *own = serial);
    }

    /// Whether every game's result comes from this piece, and not from an earlier dispatch through the same buffers.
    pub fn is_answered_by(&self, output: &[u32]) -> bool {
        self.records.iter().all(|&[_, _, _, to, .., serial]| output[to as usize + SERIAL] == serial)
    }

    /// The part of its work that was done before its games settled.
    pub fn work_played(&self, output: &[u32]) -> u64 {
        let played = |&[sides, _, _, to, ..]: &Record| {
            work((sides & 0xFFFF).div_ceil(32) * (sides >> 16), output[to as usize + PLAYED])
        };
        self.records.iter().map(played).sum()
    }
}

/// A piece while it is filled, with what it takes to read its output.
pub struct Packer {
    pub piece: Piece,
    rule: u32,
    /// Each shape is sent once.
    offsets: HashMap<*const Shape, u32>,
    pub tickets: Vec<Ticket>,
}

pub struct Ticket {
    index: usize,
    torus: Torus,
    steps: u32,
    slice: u32,
    output: usize,
}

impl Packer {
    pub fn new(kernel: Kernel, rule: Rule) -> Packer {
        let bits = |n: u32| u32::from(rule.is_born(n)) << n | u32::from(rule.survives(n)) << (9 + n);
        Packer {
            piece: Piece::new(kernel),
            rule: (0..=8).map(bits).sum(),
            offsets: HashMap::new(),
            tickets: Vec::new(),
        }
    }

    /// Half of each buffer leaves room for the largest game.
    pub fn is_full(&self, work: u64) -> bool {
        let Piece { records, shapes, output_words, .. } = &self.piece;
        self.piece.work >= work || records.len() >= MAX_GAMES / 2 || shapes.len().max(*output_words) >= MAX_WORDS / 2
    }

    pub fn push(&mut self, Game { index, torus, steps, opening }: Game) {
        let (sides, plane) = (torus.width() | torus.height() << 16, words(torus) as usize);
        let [(red, red_place), (blue, blue_place)] = [0, 1].map(|colour| match &opening {
            Opening::Placed(shapes, places) => {
                let Place { turn, x, y } = places[colour];
                (self.offset_of(shapes[colour]), x | y << 14 | u32::from(turn) << 28)
            }
            Opening::Begun(planes) => {
                let offset = self.piece.shapes.len() as u32;
                self.piece.shapes.push(sides);
                self.piece.shapes.extend(&planes[colour * plane..][..plane]);
                (offset, 0)
            }
        });
        let (slice, output) = (self.piece.kernel.size.slice(torus).min(steps), self.piece.output_words);
        self.piece.records.push([
            sides,
            steps,
            self.rule | slice << 18,
            output as u32,
            red,
            red_place,
            blue,
            blue_place,
            0,
        ]);
        self.piece.output_words += RESULT_WORDS + if slice < steps { 2 * plane } else { 0 };
        self.piece.work += work(plane as u32, slice);
        self.tickets.push(Ticket { index, torus, steps, slice, output });
    }

    fn offset_of(&mut self, shape: &Shape) -> u32 {
        let words = &mut self.piece.shapes;
        *self.offsets.entry(shape).or_insert_with(|| {
            let ([width, height], offset) = (shape.sides().map(usize::from), words.len());
            let across = width.div_ceil(32);
            words.push((width | height << 16) as u32);
            words.resize(offset + 1 + across * height, 0);
            for [x, y] in shape.cells().iter().map(|cell| cell.map(usize::from)) {
                words[offset + 1 + y * across + x / 32] |= 1 << (x % 32);
            }
            offset as u32
        })
    }
}

impl Ticket {
    /// Records the game's end, or gives what is left of it.
    pub fn redeem<'a>(self, output: &[u32], ends: &mut [Counts]) -> Result<Option<Game<'a>>, String> {
        let Ticket { index, torus, steps, slice, .. } = self;
        let (&[red, blue, taken, _, _], planes) =
            output[self.output..].split_first_chunk().expect("each game has its result");
        if taken == steps {
            ends[index] = Counts { red, blue };
            return Ok(None);
        }
        if taken != slice {
            return Err(format!("it took {taken} steps of a game where {slice} were asked for"));
        }
        let opening = Opening::Begun(planes[..2 * words(torus) as usize].to_vec());
        Ok(Some(Game { index, torus, steps: steps - slice, opening }))
    }
}
