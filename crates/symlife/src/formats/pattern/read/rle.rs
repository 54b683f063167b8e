//! Run-length encoding.

use super::fields::{coordinate, position};
use super::lines::{Line, Lines};
use crate::formats::pattern::cells::{Cells, Count, Fault};
use crate::formats::pattern::write::GENOME_MARK;
use crate::formats::pattern::{Bounds, Grid, Pattern, SourceRule, rules};
use crate::formats::text::quoted;
use crate::{Colour, Error, Genome, Result};

const MAX_HEADER_LINES: usize = 100_000;

/// What the lines before the body say.
#[derive(Default)]
struct Header {
    /// Whether the body has had a cell that kills its neighbours, which bears on the rule.
    has_killers: std::cell::Cell<bool>,
    width: Option<u64>,
    height: Option<u64>,
    rule: Option<SourceRule>,
    grid: Grid,
    position: Option<(i64, i64)>,
    is_genome: bool,
    /// The last line ended in `rule =`.
    awaits_rule: bool,
}

/// The key and the rest of a line that begins `key =`.
fn field(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let line = line.skip(line.text.bytes().take_while(|byte| b" \t,;".contains(byte)).count());
    let key = &line.text[..line.text.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let value = line.skip(key.len()).trimmed().after("=")?.trimmed();
    (!key.is_empty()).then_some((key, value))
}

pub(super) fn is_header(line: Line) -> bool {
    field(line).is_some_and(|(key, _)| ["x", "y"].iter().any(|side| key.eq_ignore_ascii_case(side)))
}

/// Whether a line opens a body that has no header.
pub(super) fn is_bare_body(line: Line) -> bool {
    let (opening, rest) =
        line.text.split_at(line.text.bytes().take_while(|byte| b"0123456789boBOA.$ \t".contains(byte)).count());
    let has_tag = opening.contains(['b', 'o', 'B', 'O', 'A']);
    // With a `$` it is a body even if a slip follows, and the reader will point to the slip.
    opening.contains('$') && (has_tag || rest.is_empty())
        || has_tag && (rest.starts_with('!') || rest.is_empty() && opening.contains(|c: char| c.is_ascii_digit()))
}

/// The length of the rule at the start of a text, which may hold spaces and be followed by the body.
fn rule_length(text: &str) -> usize {
    let mut end = 0;
    for word in text.split_ascii_whitespace().take(16) {
        let so_far = &text[..end];
        let is_survival = word.starts_with(['S', 's']) && !word.contains(['$', '!', '=']);
        let continues = so_far.is_empty()
            || so_far.ends_with(['/', ':'])
            || word.starts_with(['/', ':', ','])
            || so_far.ends_with(',') && word.bytes().all(|byte| byte.is_ascii_digit() || b"+-*,".contains(&byte))
            || is_survival && !so_far.contains(['S', 's'])
            || word.eq_ignore_ascii_case("life");
        if !continues {
            break;
        }
        end += text[end..].find(word).unwrap_or(0) + word.len();
    }
    text[..end].trim_end_matches([',', ';', ' ']).len()
}

/// A field's value without the body that follows it at once, if the line break between them was lost.
fn unglued(text: &str, is_value: impl Fn(&str) -> bool) -> Result<&str, String> {
    const LONGEST_VALUE: usize = 100;
    let Some(row_end) = text.find(['$', '!']) else { return Ok(text) };
    let row =
        text[..row_end].bytes().rev().take_while(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'.' | b'A'..=b'X'));
    let ends = row_end - row.count()..=row_end.min(LONGEST_VALUE);
    let values = Vec::from_iter(ends.map(|end| &text[..end]).filter(|value| is_value(value)));
    // Nobody takes Life's last digits for a count, unless more digits follow.
    let is_usual = |value: &&&str| {
        ["s23", "23/3", "23/b3"].iter().any(|end| value.to_ascii_lowercase().ends_with(end))
            && !text[value.len()..].starts_with(|c: char| c.is_ascii_digit())
    };
    match (values.iter().find(is_usual), &values[..]) {
        (_, []) => Ok(text),
        (Some(value), _) | (None, [value]) => Ok(value),
        (None, [.., shorter, longer]) => Err(format!(
            "the body follows the header with no line break, and if it starts with a count this can mean two things: \
             the header may end in {} or in {}. Put the body on a line of its own",
            quoted(shorter),
            quoted(longer)
        )),
    }
}

impl Header {
    fn read_comment(&mut self, line: Line) -> Result<(), Fault> {
        if let Some(fields) = line.after("#CXRLE") {
            let mut starts = fields.text.match_indices(['P', 'p']).map(|(at, _)| fields.skip(at));
            if let Some(value) = starts.find_map(|start| start.after("Pos")?.trimmed().after("=")) {
                let numbers = value.text.split(char::is_alphabetic).next().unwrap_or("");
                let fault = || line.fault(format_args!("Pos {} is not x,y of up to 18 digits each", quoted(numbers)));
                self.position = Some(position(numbers).ok_or_else(fault)?);
            }
        } else if let Some(text) = line.comment('C') {
            self.is_genome |= text.eq_ignore_ascii_case(GENOME_MARK);
        } else if let Some(text) = line.comment('R').filter(|text| !text.is_empty() && position(text).is_none()) {
            // `#r` is the rule. `#R` is a position, which Golly ignores, or a rule in the manner of Life 1.05.
            match rules::parse(text) {
                Ok((rule, grid)) => (self.rule, self.grid) = (Some(rule), grid),
                Err(fault) if line.text.starts_with("#r") => return Err(line.fault(fault)),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Reads the `key = value` fields of a line, and returns what follows them.
    fn read_fields<'a>(&mut self, mut line: Line<'a>) -> Result<Line<'a>, Fault> {
        if std::mem::take(&mut self.awaits_rule)
            && let Ok((rule, grid)) = rules::parse(&line.text[..rule_length(line.text)])
        {
            (self.rule, self.grid) = (Some(rule), grid);
            return Ok(line.skip(rule_length(line.text)));
        }
        let mut count = 0;
        while let Some((key, value)) = field(line) {
            count += 1;
            if count > 16 {
                return Err(line.fault("the header has too many fields: it is written x = 3, y = 3, rule = B3/S23"));
            }
            let mut text = value.text.split([' ', '\t', ',', ';']).next().unwrap_or("");
            match key.to_ascii_lowercase().as_str() {
                "x" | "y" => {
                    let is_number = |text: &str| {
                        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
                        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
                    };
                    text = unglued(text, is_number).map_err(|f| line.fault(f))?;
                    if !is_number(text) {
                        return Err(line.fault(format_args!("{key} = {} is not a whole number", quoted(text))));
                    }
                    // A size that cannot be true counts as none, since only the body says where cells are.
                    let size = Some(coordinate(text).map_or(0, |size| size.max(0) as u64));
                    *(if key.eq_ignore_ascii_case("x") { &mut self.width } else { &mut self.height }) = size;
                }
                "rule" | "rules" if value.is_blank() => self.awaits_rule = true,
                "rule" | "rules" => {
                    let parse = |text: &str| rules::parse(text.trim_matches(['"', '\'']));
                    text = &value.text[..rule_length(value.text)];
                    text = unglued(text, |text| parse(text).is_ok()).map_err(|f| line.fault(f))?;
                    let (rule, grid) = parse(text).map_err(|f| line.fault(f))?;
                    (self.rule, self.grid) = (Some(rule), grid);
                }
                // Other programs add these, and none of them changes the cells.
                "h" | "v" | "gen" | "skip" | "fps" | "color" => {}
                _ => return Err(line.fault(format_args!("the header has {}, not x, y or rule", quoted(key)))),
            }
            line = value.skip(text.len());
        }
        Ok(if count == 0 { line } else { line.skip(line.text.bytes().take_while(|b| b" \t,;".contains(b)).count()) })
    }
}

/// A body on its way in, a line at a time.
struct Body<'a, Put> {
    header: &'a Header,
    /// Takes each run of live cells, as x, y, length and colour.
    put: Put,
    x: i64,
    y: i64,
    count: Count,
    /// The body has been put in capitals, so `B` is dead and `O` alive.
    is_shouted: bool,
}

impl<Put: FnMut(i64, i64, i64, Colour) -> Result<(), Fault>> Body<'_, Put> {
    /// The colour of a tag, with the capital that follows a prefix from `p` to `y`. None is dead.
    fn colour(&self, tag: u8, capital: Option<u8>) -> Result<Option<Colour>, &'static str> {
        let rule = self.header.rule.as_ref();
        let allowed = match rule {
            Some(SourceRule::Immigration(_)) => "an Immigration body has counts, . (dead), A, B, $ and !",
            Some(SourceRule::History(_)) => "a LifeHistory body has counts, . (dead), A to F, $ and !",
            Some(SourceRule::Super(_)) => "a LifeSuper body has counts, . (dead), A to X, pA, $ and !",
            _ if tag == b'B' => "B is a state of Immigration or LifeHistory, so the header must name one as its rule",
            _ => "an RLE body has counts, b (dead), o (alive), $ and !",
        };
        let state = match (tag, capital) {
            (b'b' | b'.', _) => 0,
            (b'B', _) if self.is_shouted => 0,
            (b'O' | b'X' | b'Y' | b'Z', _) if self.is_shouted => 1,
            (b'p'..=b'y', Some(capital)) => 24 * u32::from(tag - b'o') + u32::from(capital - b'@'),
            (b'o', _) => 1,
            // With no header to vouch for it, a body with these letters is more likely prose.
            (b'p'..=b'z', None) if self.header.width.is_some() => 1,
            (b'A'..=b'X', _) => u32::from(tag - b'@'),
            _ => return Err(allowed),
        };
        self.header.has_killers.set(self.header.has_killers.get() || state == rules::KILLER);
        rules::cell_in_state(state, rule).ok_or(allowed)
    }

    /// Gives what follows a closing `!`, if the line has one.
    fn read_line<'a>(&mut self, line: Line<'a>) -> Result<Option<Line<'a>>, Fault> {
        let located = |fault| line.fault(fault);
        let mut bytes = line.text.bytes().enumerate().peekable();
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b' ' | b'\t' => {}
                b'0'..=b'9' => self.count.push_digit(byte).map_err(located)?,
                b'!' if self.count.is_pending() => return Err(line.unexpected(at, "a count needs a tag after it")),
                b'!' => return Ok(Some(line.skip(at + 1))),
                b'$' => (self.x, self.y) = (0, self.y + self.count.take().map_err(located)?),
                _ => {
                    let capital = bytes.next_if(|(_, next)| matches!((byte, next), (b'p'..=b'y', b'A'..=b'X')));
                    let colour = self.colour(byte, capital.map(|(_, capital)| capital));
                    let count = self.count.take().map_err(located)?;
                    if let Some(colour) = colour.map_err(|allowed| line.unexpected(at, allowed))? {
                        (self.put)(self.x, self.y, count, colour).map_err(located)?;
                    }
                    self.x += count;
                }
            }
        }
        Ok(None)
    }
}

/// Whether a two-state body is in capitals: its first letter after any `B` is an `O`.
fn is_shouted(header: &Header, body: Lines) -> bool {
    let mut letters = body.content().flat_map(|line| line.text.bytes());
    !matches!(header.rule, Some(SourceRule::Immigration(_) | SourceRule::History(_) | SourceRule::Super(_)))
        && letters.find(|&byte| byte == b'!' || byte.is_ascii_alphabetic() && byte != b'B') == Some(b'O')
}

/// Passes each run of live cells to `put`, and gives what follows if a `!` closed them.
fn read_body<'a>(
    header: &Header,
    mut lines: Lines<'a>,
    put: impl FnMut(i64, i64, i64, Colour) -> Result<(), Fault>,
) -> Result<Option<Lines<'a>>, Fault> {
    let is_shouted = is_shouted(header, lines.clone());
    let mut body = Body { header, put, x: 0, y: 0, count: Count::default(), is_shouted };
    let mut last = None;
    while let Some(line) =
        lines.by_ref().map(Line::trimmed).find(|line| !line.is_blank() && !line.text.starts_with('#'))
    {
        if is_header(line) {
            break;
        }
        if let Some(rest) = body.read_line(line)? {
            return Ok(Some(lines.starting_with(rest)));
        }
        last = Some(line);
    }
    if let Some(last) = last {
        if body.count.is_pending() {
            return Err(last.fault("the file is cut short: it ends in a count, with no tag after it"));
        }
        // Either the `!` or the header may be wrong, but both together are the mark of a lost ending.
        let rows = body.y as u64 + 1;
        if let Some(height) = header.height.filter(|&height| rows < height) {
            return Err(last.fault(format_args!("the file is cut short: it ends in row {rows} of {height}, with no !")));
        }
    }
    Ok(None)
}

/// A bare body in a box, and what follows it. The box bounds the work, so it may hold more cells than a file may.
fn read_in_box(width: u32, height: u32, lines: Lines) -> Result<(Genome, Option<Lines>), Fault> {
    let (columns, rows) = (width.min(Genome::MAX_SIDE) as usize, height.min(Genome::MAX_SIDE) as usize);
    let mut live = vec![false; columns * rows];
    let put = |x: i64, y: i64, length: i64, _| {
        if x + length > columns as i64 || y >= rows as i64 {
            return Err(format!("it does not fit in {width} x {height}"));
        }
        live[y as usize * columns + x as usize..][..length as usize].fill(true);
        Ok(())
    };
    let rest = read_body(&Header::default(), lines, put)?;
    let genome = Genome::from_fn(width, height, |x, y| live[y as usize * columns + x as usize]);
    Ok((genome.map_err(|cause| cause.to_string())?, rest))
}

/// A genome's borders as live cells, if a `|` and a second body follow its first.
fn read_borders(width: u32, height: u32, rest: Option<Lines>) -> Result<Option<Genome>, Fault> {
    let Some(mut lines) = rest else { return Ok(None) };
    let next = lines.by_ref().map(Line::trimmed).find(|line| !line.is_blank());
    let Some(body) = next.and_then(|line| line.after("|")) else { return Ok(None) };
    match read_in_box(width, height, lines.starting_with(body))? {
        (borders, Some(_)) => Ok(Some(borders)),
        (_, None) => Err(body.fault("the borders are cut short: no ! closes them")),
    }
}

fn genome_box(header: &Header, pattern: &Pattern) -> Result<Bounds, Fault> {
    let (width, height) = (header.width.unwrap_or(0), header.height.unwrap_or(0));
    let bounds = Bounds { left: 0, top: 0, width, height };
    if width.min(height) == 0 || width.max(height) > Genome::MAX_SIDE.into() {
        return Err(format!(
            "a {GENOME_MARK} file has x = {width}, y = {height}: its header needs sides from 1 to {}",
            Genome::MAX_SIDE
        ));
    }
    if !pattern.lies_in(bounds) {
        return Err(format!(
            "cells lie outside the box x = {width}, y = {height}: correct the header, or remove the line #C {GENOME_MARK}"
        ));
    }
    Ok(bounds)
}

fn read_with_ending(mut header: Header, mut lines: Lines) -> Result<(Pattern, bool), Fault> {
    let mut header_line = None;
    let mut count = 0;
    while let Some(line) = lines.next().map(Line::trimmed) {
        count += 1;
        if count > MAX_HEADER_LINES {
            return Err(line.fault(format_args!("the body must begin within {MAX_HEADER_LINES} lines")));
        }
        // After the header, a line that begins with `!` is an empty body rather than a comment.
        if line.text.starts_with('#') || line.is_comment() && header.width.is_none() {
            header.read_comment(line)?;
        } else if !line.is_blank() {
            header_line.get_or_insert(line);
            let rest = header.read_fields(line)?;
            if !rest.is_blank() && !rest.text.starts_with('#') {
                lines = lines.starting_with(rest);
                break;
            }
        }
    }
    let at_header = |fault: Fault| header_line.map_or(fault.clone(), |line| line.fault(&fault));
    if header.width.is_some() != header.height.is_some() {
        return Err(at_header("the header needs both x and y, as in x = 3, y = 3, rule = B3/S23".into()));
    }
    let mut cells = Cells::default();
    let rest = read_body(&header, lines, |x, y, length, colour| cells.push(x, y, length, colour))?;
    if header.has_killers.get() {
        header.rule = header.rule.map(SourceRule::with_killers);
    }
    let (mut pattern, is_closed) = (cells.into_pattern(), rest.is_some());
    if header.is_genome {
        let bounds = genome_box(&header, &pattern).map_err(at_header)?;
        pattern.borders = read_borders(bounds.width as u32, bounds.height as u32, rest)?;
        pattern.genome_box = Some(bounds);
    }
    pattern.frame = Some((header.width.unwrap_or(0), header.height.unwrap_or(0)));
    let on_grid = header.grid.sides().map(|(width, height)| pattern.offset_on(width, height));
    if let Some((left, top)) = header.position.or(on_grid) {
        pattern.cells.iter_mut().for_each(|cell| (cell.0, cell.1) = (cell.0 + left, cell.1 + top));
        pattern.genome_box = pattern.genome_box.map(|bounds| Bounds { left, top, ..bounds });
        pattern.frame = None;
    }
    Ok((Pattern { rule: header.rule, grid: header.grid, ..pattern }, is_closed))
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    Ok(read_with_ending(Header::default(), lines)?.0)
}

/// Where a whole header, `x = 3, y =`, first stands in a line.
fn find_header(line: Line) -> Option<Line> {
    let starts = line.text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'x' | b'X'));
    starts.map(|(at, _)| line.skip(at)).find(|start| {
        let width = start.skip(1).trimmed().after("=").map(Line::trimmed);
        let rest = width.map(|width| width.skip(width.text.bytes().take_while(u8::is_ascii_digit).count()));
        rest.and_then(|rest| rest.trimmed().after(",")?.trimmed().after("y")?.trimmed().after("=")).is_some()
    })
}

/// Reads the first RLE in a message, or in comments whose line breaks were lost, if there is one.
///
/// Only a header and a closing `!` tell its cells from the words around them, so it needs both.
pub(super) fn read_among_prose(mut lines: Lines) -> Option<Result<Pattern, Fault>> {
    let only_comments = lines.clone().content().next().is_none();
    // The comments just before the header belong to it.
    let mut comments = None;
    let (line, header) = loop {
        let before = lines.clone();
        let line = lines.next()?;
        match find_header(line).filter(|_| only_comments || !line.is_comment()) {
            Some(header) => break (line, header),
            None if line.is_comment() || line.is_blank() => comments = comments.or(Some(before)),
            None => comments = None,
        }
    };
    let prose = &line.text[..line.text.len() - header.text.len()];
    let whole = comments.filter(|_| prose.trim_ascii().is_empty()).unwrap_or_else(|| lines.starting_with(header));
    let known = Header { is_genome: prose.contains(GENOME_MARK), ..Header::default() };
    Some(read_with_ending(known, whole).and_then(|(pattern, is_closed)| {
        if !is_closed {
            return Err(line.fault("an RLE header stands among other text, and no ! closes its body"));
        }
        Ok(pattern)
    }))
}

impl Genome {
    /// The genome with this box and this bare RLE body: the inverse of [`to_rle_body`](Self::to_rle_body).
    pub fn from_rle_body(width: u32, height: u32, body: &str) -> Result<Genome> {
        let refusal = |cause| Error::Input(format!("RLE body {}: {cause}", quoted(body)));
        let (genome, rest) = read_in_box(width, height, Lines::new(body)).map_err(refusal)?;
        let borders = read_borders(width, height, rest).map_err(refusal)?;
        Ok(borders.iter().fold(genome, |genome, borders| genome.with_borders(|x, y| borders.is_live(x, y))))
    }
}
