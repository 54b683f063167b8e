//! Golly's macrocell format: a quadtree whose nodes are shared, one a line, children first.
//!
//! A few lines can describe more cells than any memory holds, so each node is measured as it is
//! read, and the tree is expanded only when it is known to be small enough.

use super::fields::read_rule_line;
use super::lines::{Line, Lines};
use crate::Colour;
use crate::formats::pattern::cells::{Cells, Fault, too_many_cells};
use crate::formats::pattern::{Pattern, SourceRule, rules};
use crate::formats::text::quoted;

/// The deepest tree whose coordinates fit 128 bits.
const MAX_LEVEL: u32 = 120;
const MAX_NODES: usize = 1_000_000;

#[derive(Clone, Copy)]
enum Content {
    /// Bit 8 · y + x of an 8 × 8 square.
    Bits(u64),
    /// The cells of a 2 × 2 square.
    States([Option<Colour>; 4]),
    /// Indices of the north-west, north-east, south-west and south-east quarters. 0 is empty.
    Quarters([u32; 4]),
}

#[derive(Clone, Copy)]
struct Node {
    /// The side is 2 to this power.
    level: u32,
    /// Saturating.
    population: u32,
    /// How many nodes an expansion visits, saturating.
    visits: u32,
    content: Content,
}

fn read_leaf(line: Line) -> Result<Node, Fault> {
    let (mut x, mut y, mut bits) = (0, 0, 0u64);
    for (at, byte) in line.text.bytes().enumerate() {
        match byte {
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(line.unexpected(at, "a leaf is at most 8 rows of 8 cells, in ., * and $")),
        }
    }
    Ok(Node { level: 3, population: bits.count_ones(), visits: 1, content: Content::Bits(bits) })
}

fn read_node(text: &str, nodes: &[Node], rule: Option<&SourceRule>) -> Result<Node, Fault> {
    let mut fields = text.split_ascii_whitespace().map(|field| field.parse::<u32>().ok());
    let [Some(Some(level @ 1..)), Some(Some(nw)), Some(Some(ne)), Some(Some(sw)), Some(Some(se)), None] =
        std::array::from_fn(|_| fields.next())
    else {
        return Err(format!("{} is not a node: that is a level and four children, as in 4 1 2 0 3", quoted(text)));
    };
    if level == 1 {
        let cell = |state| rules::cell_in_state(state, rule).ok_or_else(|| format!("the rule has no state {state}"));
        let states = [cell(nw)?, cell(ne)?, cell(sw)?, cell(se)?];
        let population = states.iter().flatten().count() as u32;
        return Ok(Node { level, population, visits: 1, content: Content::States(states) });
    }
    let mut node = Node { level, population: 0, visits: 1, content: Content::Quarters([nw, ne, sw, se]) };
    for index in [nw, ne, sw, se].into_iter().filter(|&index| index != 0) {
        let child = nodes.get(index as usize - 1).ok_or_else(|| format!("child {index} is not an earlier node"))?;
        if child.level != level - 1 {
            return Err(format!("child {index} has level {}, where this node needs {}", child.level, level - 1));
        }
        if child.population > 0 {
            node.population = node.population.saturating_add(child.population);
            node.visits = node.visits.saturating_add(child.visits);
        }
    }
    Ok(node)
}

fn expand(nodes: &[Node], node: Node, left: i128, top: i128, cells: &mut Cells) -> Result<(), Fault> {
    let mut put = |x: usize, y: usize, colour| {
        let (x, y) = (left + x as i128, top + y as i128);
        if x.abs().max(y.abs()) > Pattern::MAX_COORDINATE.into() {
            return Err(format!(
                "pattern too large: a cell lies more than {} from the origin",
                Pattern::MAX_COORDINATE
            ));
        }
        cells.push(x as i64, y as i64, 1, colour)
    };
    match node.content {
        _ if node.population == 0 => Ok(()),
        Content::Bits(mut bits) => {
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                put(bit % 8, bit / 8, Colour::Red)?;
                bits &= bits - 1;
            }
            Ok(())
        }
        Content::States(states) => (0..4).try_for_each(|at| states[at].map_or(Ok(()), |c| put(at % 2, at / 2, c))),
        Content::Quarters(children) => (0..4).filter(|&at| children[at] != 0).try_for_each(|at| {
            let step = |half: usize| (half as i128) << (node.level - 1);
            expand(nodes, nodes[children[at] as usize - 1], left + step(at % 2), top + step(at / 2), cells)
        }),
    }
}

pub(super) fn read(lines: Lines) -> Result<Pattern, Fault> {
    let mut nodes = Vec::new();
    let mut named = None;
    let (mut has_opened, mut has_killers) = (false, false);
    let mut last = None;
    for line in lines.map(Line::trimmed).filter(|line| !line.is_blank()) {
        if let Some(text) = line.comment('R').filter(|text| !text.is_empty()) {
            read_rule_line(line, text, &mut named)?;
        } else if line.after("#FRAMES").is_some() {
            return Err(line.fault("this is a timeline of several patterns: save one frame of it"));
        } else if line.is_comment() {
            continue;
        } else if !has_opened {
            has_opened = true;
            line.after("[M2]").ok_or_else(|| line.fault("only version [M2] of the macrocell format is read"))?;
        } else if nodes.len() == MAX_NODES {
            return Err(line.fault(format_args!("pattern too large: the limit is {MAX_NODES} nodes")));
        } else {
            nodes.push(if line.text.starts_with(['.', '*', '$']) {
                read_leaf(line)?
            } else {
                read_node(line.text, &nodes, named.as_ref().map(|named| &named.0)).map_err(|fault| line.fault(fault))?
            });
            let mut fields = line.text.split_ascii_whitespace().map(str::parse::<u32>);
            has_killers |= fields.next() == Some(Ok(1)) && fields.any(|state| state == Ok(rules::KILLER));
            last = Some(line);
        }
    }
    let mut cells = Cells::default();
    if let (Some(&root), Some(last)) = (nodes.last(), last) {
        if root.population as usize > Pattern::MAX_CELLS {
            return Err(last.fault(too_many_cells()));
        }
        if root.visits as usize > 4 * Pattern::MAX_CELLS {
            return Err(last.fault("pattern too large: it has too many cells that lie far apart"));
        }
        check_all_used(&nodes).map_err(|fault| last.fault(fault))?;
        let root = cropped(&nodes, root);
        if root.level > MAX_LEVEL {
            return Err(last.fault(format_args!("pattern too large: its side is over 2^{MAX_LEVEL}")));
        }
        let half = 1i128 << (root.level - 1);
        expand(&nodes, root, -half, 1 - half, &mut cells).map_err(|fault| last.fault(fault))?;
    }
    let (rule, grid) = named.unzip();
    let rule = rule.map(|rule| if has_killers { rule.with_killers() } else { rule });
    Ok(Pattern { rule, grid: grid.unwrap_or_default(), ..cells.into_pattern() })
}

/// Moves a pattern that lies in one corner of a vast square to where its cells have coordinates.
fn cropped(nodes: &[Node], mut root: Node) -> Node {
    while root.level > Pattern::MAX_COORDINATE.ilog2()
        && let Content::Quarters(children) = root.content
    {
        let children = children.into_iter().filter_map(|index| nodes.get((index as usize).checked_sub(1)?));
        match children.filter(|child| child.population > 0).collect::<Vec<_>>()[..] {
            [&only] => root = only,
            _ => break,
        }
    }
    root
}

/// A file that has lost its end still looks whole, except that some nodes have no parent.
fn check_all_used(nodes: &[Node]) -> Result<(), Fault> {
    let mut is_used = vec![false; nodes.len() + 1];
    for node in nodes {
        if let Content::Quarters(children) = node.content {
            children.into_iter().for_each(|index| is_used[index as usize] = true);
        }
    }
    match (1..nodes.len()).find(|&index| !is_used[index]) {
        Some(index) => Err(format!("the file is cut short: node {index} is no part of the last node")),
        None => Ok(()),
    }
}
