//! What the tests in `tests/games.rs` cannot reach from outside. `SYMLIFE_GPU` is as there.

use symlife_engine::{Place, Shape};

use super::piece::Piece;
use super::*;

const PLACES: [Place; 2] = [Place { turn: 0, x: 0, y: 0 }, Place { turn: 0, x: 15, y: 0 }];

/// A device that no other test shares.
fn own_gpu() -> Gpu {
    let name = std::env::var("SYMLIFE_GPU").unwrap_or("llvmpipe".into());
    Gpu::new(&Adapter::choose(Some(&name)).unwrap()).unwrap()
}

fn block_and_glider() -> [Shape; 2] {
    let (block, glider) = ([(0, 0), (1, 0), (0, 1), (1, 1)], [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    [Shape::new(2, 2, block.into_iter()), Shape::new(3, 3, glider.into_iter())]
}

#[test]
fn a_dropped_dispatch_is_a_failure_and_not_the_counts_of_the_one_before() {
    let (gpu, [block, glider]) = (own_gpu(), block_and_glider());
    let play = |shapes| {
        let played = Match { shapes, torus: Torus::new(30, 15).unwrap(), steps: 4, games: 1 };
        gpu.play(Rule::LIFE, &[played], &[Placed { of_match: 0, places: PLACES }], &AtomicBool::new(false))
    };
    assert_eq!(play([&block, &glider]).unwrap(), [Counts { red: 4, blue: 5 }]);
    gpu.shared.drops_dispatches.store(true, Relaxed);
    let ends = play([&glider, &block]);
    assert!(matches!(&ends, Err(Stopped::Lost(cause)) if cause.contains("dropped")), "{ends:?}");
}

#[test]
fn the_work_of_a_settled_game_is_the_steps_that_it_played() {
    let (gpu, [block, glider], torus) = (own_gpu(), block_and_glider(), Torus::new(30, 15).unwrap());
    let steps_played = |blue| {
        let mut packer = Packer::new(Kernel::new(gpu.sizes[0], Rule::LIFE), Rule::LIFE);
        packer.push(Game { index: 0, torus, steps: 20, opening: Opening::Placed([&block, blue], PLACES) });
        let (mut piece, (reply, output), wanted) = (Piece::new(packer.piece.kernel), mpsc::channel(), Arc::new(()));
        piece.append(&packer.piece);
        gpu.jobs.send(Job { piece: packer.piece, reply, wanted: Arc::downgrade(&wanted) }).unwrap();
        piece.work_played(&output.recv().unwrap()) * 21 / piece.work - 1
    };
    assert_eq!([steps_played(&block), steps_played(&glider)], [8, 20]);
}

#[test]
fn like_devices_are_told_apart_by_their_index() {
    let names = ["GeForce RTX 4090", "GeForce RTX 4090", "Intel Arc 1"].map(String::from);
    let chosen = ["0", "1", "2", "3", "4090", "ARC"].map(|wanted| adapters::position(&names, wanted));
    assert_eq!(chosen, [Some(0), Some(1), Some(2), None, Some(0), Some(2)]);
}
