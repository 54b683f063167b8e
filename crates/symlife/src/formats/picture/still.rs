//! PNG and SVG.

use super::canvas::{Layout, MAX_SIDE, PALETTE, palette_bytes};
use crate::formats::palette::{BLUE, BORDER, DEAD, GREEN, GRID, LIVE, PURPLE, RED, Rgb};
use crate::formats::pattern::Pattern;
use crate::formats::text::markup_text;
use crate::{Board, Genome};

/// The longer side that a small picture is enlarged towards, in pixels.
const WANTED_SIDE: u32 = 960;

/// A box of cells, ready to be drawn.
///
/// ```
/// use symlife::{Genome, picture::Picture};
///
/// let svg = Picture::of_genome(&Genome::from_rows(&[".OO", "OO.", ".O."])?).to_svg("R-pentomino");
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), symlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    columns: u64,
    rows: u64,
    /// Row by row.
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    x: u64,
    y: u64,
    length: u32,
    ink: Rgb,
}

impl Picture {
    fn new(columns: u64, rows: u64, cells: impl Iterator<Item = (u64, u64, Rgb)>) -> Picture {
        let mut runs: Vec<Run> = Vec::new();
        for (x, y, ink) in cells {
            match runs.last_mut() {
                Some(run) if (run.x + u64::from(run.length), run.y, run.ink) == (x, y, ink) => run.length += 1,
                _ => runs.push(Run { x, y, length: 1, ink }),
            }
        }
        Picture { columns: columns.max(1), rows: rows.max(1), runs }
    }

    /// A genome with its dead margin. A symbiote has its borders in grey, and each partner in another colour.
    pub fn of_genome(genome: &Genome) -> Picture {
        let mut cells = Vec::from_iter(genome.borders().map(|cell| (cell, BORDER)));
        if genome.has_borders() {
            let inks = [RED, BLUE, GREEN, PURPLE, LIVE].into_iter().cycle();
            for (partner, ink) in genome.partners().into_iter().zip(inks) {
                cells.extend(partner.into_iter().filter(|&(x, y)| genome.is_live(x, y)).map(|cell| (cell, ink)));
            }
            cells.sort_by_key(|&((x, y), _)| (y, x));
        }
        let plain = genome.cells().filter(|_| !genome.has_borders()).map(|cell| (cell, LIVE));
        let cells = plain.chain(cells).map(|((x, y), ink)| (x.into(), y.into(), ink));
        Picture::new(genome.width().into(), genome.height().into(), cells)
    }

    /// A whole board, in red and blue.
    pub fn of_board(board: &Board) -> Picture {
        let cells = board.cells().map(|(x, y, colour)| (x.into(), y.into(), colour.into()));
        Picture::new(board.torus().width().into(), board.torus().height().into(), cells)
    }

    /// A pattern's torus or bounding box, in its one colour or two.
    pub fn of_pattern(pattern: &Pattern) -> Picture {
        let (view, two_colours) = (pattern.view(), pattern.has_two_colours());
        let cells = pattern.cells().map(|(x, y, colour)| {
            (x.abs_diff(view.left), y.abs_diff(view.top), if two_colours { colour.into() } else { LIVE })
        });
        Picture::new(view.width, view.height, cells)
    }

    /// A PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let layout = Layout::new(self.columns, self.rows, WANTED_SIDE, MAX_SIDE);
        let mut pixels = layout.background();
        for run in &self.runs {
            (0..run.length).for_each(|at| layout.paint(&mut pixels, run.x + u64::from(at), run.y, run.ink));
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, layout.width as u32, layout.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette_bytes());
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&pixels).and_then(|()| writer.finish()))
            .expect("the pixels fill the layout, and writing to memory cannot fail");
        file
    }

    /// An SVG file, which can also stand inside HTML: it has no ids and no styles. A cell is one unit.
    pub fn to_svg(&self, title: &str) -> String {
        let Picture { columns, rows, .. } = *self;
        let longer = columns.max(rows) as f64;
        let scale = (f64::from(WANTED_SIDE) / longer).min(16.0);
        let pixels = |cells: u64| (cells as f64 * scale).ceil();
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {columns} {rows}\" \
             role=\"img\"><title>{}</title><rect width=\"{columns}\" height=\"{rows}\" fill=\"{DEAD}\"/>",
            pixels(columns),
            pixels(rows),
            markup_text(maud::html! { (title) }),
        );
        for ink in PALETTE {
            let runs = self.runs.iter().filter(|run| run.ink == ink);
            let path: String = runs.map(|Run { x, y, length, .. }| format!("M{x} {y}h{length}v1h-{length}z")).collect();
            if !path.is_empty() {
                svg += &format!("<path fill=\"{ink}\" d=\"{path}\"/>");
            }
        }
        if scale >= 6.0 {
            let lines = (0..=columns).map(|x| format!("M{x} 0v{rows}"));
            let path: String = lines.chain((0..=rows).map(|y| format!("M0 {y}h{columns}"))).collect();
            svg += &format!("<path fill=\"none\" stroke=\"{GRID}\" stroke-width=\"0.07\" d=\"{path}\"/>");
        }
        svg + "</svg>\n"
    }
}
