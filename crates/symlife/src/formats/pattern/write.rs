//! Writing RLE and plaintext.

use super::{Bounds, Pattern, SourceRule};
use crate::{Colour, Error, Genome, Result, Rule};

/// The comment that makes an RLE header's `x` and `y`, or a whole picture, a genome's box.
pub(super) const GENOME_MARK: &str = "symlife-genome";

/// The comment that tells a board that has died out from a file that has lost its cells.
pub(super) const EMPTY_MARK: &str = "symlife-empty";

const LINE_LENGTH: usize = 70;

/// Golly keeps a count in 32 signed bits.
const MAX_RUN: u64 = i32::MAX as u64;

/// The tags of dead, red and blue cells.
type Tags = [char; 3];
const ONE_COLOUR: Tags = ['b', 'o', 'o'];
const TWO_COLOURS: Tags = ['.', 'A', 'B'];

struct Body {
    text: String,
    line_start: usize,
    line_length: usize,
}

impl Body {
    fn push(&mut self, mut count: u64, tag: char) {
        while count > 0 {
            let run = count.min(MAX_RUN);
            count -= run;
            let digits = if run == 1 { 0 } else { run.ilog10() + 1 };
            if self.text.len() - self.line_start + digits as usize >= self.line_length {
                self.text.push('\n');
                self.line_start = self.text.len();
            }
            for place in (0..digits).rev() {
                self.text.push(char::from(b'0' + (run / 10u64.pow(place) % 10) as u8));
            }
            self.text.push(tag);
        }
    }
}

/// An RLE body, with its `!`, of cells that come row by row, measured from the box's corner.
fn body(cells: impl Iterator<Item = (u64, u64, Colour)>, tags: Tags, line_length: usize) -> String {
    let mut body = Body { text: String::new(), line_start: 0, line_length };
    let mut cells = cells.peekable();
    let (mut column, mut row) = (0, 0);
    while let Some((x, y, colour)) = cells.next() {
        if y > row {
            body.push(y - row, '$');
            (column, row) = (0, y);
        }
        body.push(x - column, tags[0]);
        column = x + 1;
        while cells.next_if_eq(&(column, y, colour)).is_some() {
            column += 1;
        }
        body.push(column - x, tags[if colour == Colour::Red { 1 } else { 2 }]);
    }
    body.push(1, '!');
    body.text
}

impl Genome {
    /// Other programs stop at the first `!`, and so take borders as the dead cells that they are in a game.
    fn rle_body(&self, line_length: usize) -> String {
        let red = |(x, y): (u32, u32)| (x.into(), y.into(), Colour::Red);
        let live = body(self.cells().map(red), ONE_COLOUR, line_length);
        if !self.has_borders() {
            return live;
        }
        let gap = if line_length == LINE_LENGTH { "\n" } else { "" };
        format!("{live}{gap}|{}", body(self.borders().map(red), ONE_COLOUR, line_length - 1))
    }

    /// A bare RLE body on one line, such as `bo$2bo$3o!`. It does not record the box.
    /// Any borders follow as a second body, after a `|`.
    pub fn to_rle_body(&self) -> String {
        self.rle_body(usize::MAX)
    }

    /// An RLE file that names this rule and keeps the box, dead margin included.
    pub fn to_rle(&self, rule: Rule) -> String {
        self.to_rle_naming(&SourceRule::LifeLike(rule))
    }

    /// As [`to_rle`](Self::to_rle), for any rule that a source named. Colours and marks are dropped from it.
    pub fn to_rle_naming(&self, rule: &SourceRule) -> String {
        let rule = rule.plain();
        let (width, height, body) = (self.width(), self.height(), self.rle_body(LINE_LENGTH));
        format!("#C {GENOME_MARK}\nx = {width}, y = {height}, rule = {rule}\n{body}\n")
    }

    /// Plaintext below a comment. Further comments keep a dead margin, and a rule other than Life.
    pub(crate) fn to_picture(&self, comment: &str, rule: Option<&SourceRule>) -> String {
        let mut lines = vec![format!("!{}", comment.replace(char::is_control, " "))];
        lines.extend(rule.and_then(SourceRule::plaintext_comment));
        lines.extend(self.has_margin().then(|| format!("!{GENOME_MARK}")));
        lines.extend(self.marked_rows());
        lines.join("\n") + "\n"
    }

    /// Whether an outermost row or column is dead.
    pub fn has_margin(&self) -> bool {
        let dead_row = |y| (0..self.width()).all(|x| !self.is_live(x, y));
        dead_row(0) || dead_row(self.height() - 1) || self.is_dead_column(0) || self.is_dead_column(self.width() - 1)
    }
}

impl Pattern {
    /// An RLE file with the rule, the grid and the exact position, which Golly loads cell for cell. For two colours
    /// Golly also needs the [rule file](super::immigration_rule_file).
    ///
    /// It refuses a file that would be over the limits for reading it back. Cells that lie far apart can need any
    /// amount of memory, which this finds out first.
    pub fn to_rle(&self) -> Result<String> {
        let refuse =
            |problem: String| Err(Error::Input(format!("the pattern is too large to write as RLE: {problem}")));
        if self.cells.len() > Self::MAX_CELLS {
            return refuse(format!("it has {} live cells, and the limit is {}", self.cells.len(), Self::MAX_CELLS));
        }
        let Bounds { left, top, width, height } = self.view();
        if left.unsigned_abs().max(top.unsigned_abs()) > Self::MAX_COORDINATE {
            return refuse(format!("its corner lies more than {} from the origin", Self::MAX_COORDINATE));
        }
        // Each row is spelt out from the left edge, and each full count takes 11 bytes.
        let rows = self.cells.chunk_by(|a, b| a.1 == b.1).filter_map(<[_]>::last);
        let full_counts = rows.map(|last| last.0.abs_diff(left) / MAX_RUN).fold(height / MAX_RUN, u64::saturating_add);
        // A front may add a few lines of comment.
        let room = Self::MAX_BYTES - (1 << 16);
        match (full_counts <= room as u64 / 11).then(|| self.spelt_out()).filter(|text| text.len() <= room) {
            Some(text) => Ok(text),
            None => {
                refuse(format!("its box of {width} x {height} takes over the limit of {} MiB", Self::MAX_BYTES >> 20))
            }
        }
    }

    /// The same, with each line of `comment` as a `#C` line.
    pub(crate) fn to_commented_rle(&self, comment: &str) -> Result<String> {
        // Golly reads the position only on the first line, so the comment goes second.
        let comments: String = comment.lines().map(|line| format!("\n#C {line}")).collect();
        Ok(self.to_rle()?.replacen('\n', &format!("{comments}\n"), 1))
    }

    fn spelt_out(&self) -> String {
        let (rule, tags) = match (self.life_like_rule(), &self.rule) {
            (Err(_), Some(other)) => (other.clone(), ONE_COLOUR),
            (rule, _) if self.has_two_colours() => (SourceRule::Immigration(rule.unwrap_or_default()), TWO_COLOURS),
            (rule, _) => (SourceRule::LifeLike(rule.unwrap_or_default()), ONE_COLOUR),
        };
        let Bounds { left, top, width, height } = self.view();
        let cells = self.cells().map(|(x, y, colour)| (x.abs_diff(left), y.abs_diff(top), colour));
        let (grid, body) = (&self.grid, body(cells, tags, LINE_LENGTH));
        let mark = if self.cells.is_empty() { format!("#C {EMPTY_MARK}\n") } else { String::new() };
        format!("#CXRLE Pos={left},{top}\n{mark}x = {width}, y = {height}, rule = {rule}{grid}\n{body}\n")
    }
}
