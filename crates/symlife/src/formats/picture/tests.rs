use std::io::Cursor;

use super::Picture;
use super::canvas::MAX_SIDE;
use super::film::encode;
use crate::formats::palette;
use crate::formats::pattern::Pattern;
use crate::{Board, Colour, Genome, Torus};

fn board(cells: &[(u32, u32, Colour)]) -> Board {
    let mut board = Board::new(Torus::new(3, 2).unwrap());
    cells.iter().for_each(|&(x, y, colour)| board.set(x, y, Some(colour)));
    board
}

/// The colour in the middle of each cell of a 3 × 2 board, from pixels of so many bytes.
fn middles(pixels: &[u8], width: usize, bytes: usize) -> Vec<palette::Rgb> {
    let cell = width / 3;
    let at = |index: usize| ((index / 3 * cell + cell / 2) * width + index % 3 * cell + cell / 2) * bytes;
    (0..6).map(|index| palette::Rgb(pixels[at(index)..][..3].try_into().unwrap())).collect()
}

fn expected(board: &Board) -> Vec<palette::Rgb> {
    let of = |colour| if colour == Colour::Red { palette::RED } else { palette::BLUE };
    (0..6).map(|index| board.get(index % 3, index / 3).map_or(palette::DEAD, of)).collect()
}

fn decode_png(file: Vec<u8>) -> (png::OutputInfo, Vec<u8>) {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap(), pixels)
}

#[test]
fn a_png_shows_each_cell() {
    let board = board(&[(0, 0, Colour::Red), (1, 0, Colour::Red), (2, 1, Colour::Blue)]);
    let (info, pixels) = decode_png(Picture::of_board(&board).to_png());
    assert_eq!(middles(&pixels, info.width as usize, 3), expected(&board));
}

#[test]
fn a_vast_pattern_shrinks_and_keeps_its_cells() {
    let far = Pattern::from_cells([(0, 0, Colour::Red), (1 << 40, 5, Colour::Red)]);
    let (info, pixels) = decode_png(Picture::of_pattern(&far).to_png());
    assert_eq!((info.width, info.height), (MAX_SIDE, 1));
    assert_eq!(pixels.chunks(3).filter(|&pixel| pixel == palette::LIVE.0).count(), 2);
}

#[test]
fn an_svg_has_the_margin_and_keeps_its_title_as_text() {
    let svg = Picture::of_genome(&Genome::from_rows(&[".OO.", "...."]).unwrap()).to_svg("<script>");
    assert!(svg.contains("viewBox=\"0 0 4 2\"") && svg.contains("d=\"M1 0h2v1h-2z\""), "{svg}");
    assert!(svg.contains("<title>&lt;script&gt;</title>"));
}

#[test]
fn a_film_plays_back_its_boards() {
    let still = board(&[(2, 1, Colour::Blue)]);
    let boards = [board(&[(0, 0, Colour::Red), (2, 1, Colour::Red)]), still.clone(), still, board(&[])];
    let film = encode(boards[0].torus(), super::film::FULL, boards.iter().cloned().map(Ok)).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(film)).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height()) * 4];
    for board in &boards {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let below = screen[usize::from(frame.top) * width * 4..].chunks_mut(4);
        below
            .zip(frame.buffer.chunks(4))
            .filter(|(_, new)| new[3] != 0)
            .for_each(|(old, new)| old.copy_from_slice(new));
        assert_eq!(middles(&screen, width, 4), expected(board));
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}
