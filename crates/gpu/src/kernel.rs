//! The forms in which `game.wgsl` is compiled, and the boards that each takes.

use symlife_engine::{Rule, Torus};

/// lavapipe ends a thread's loops after 65,535 turns in all, in silence. Setting out the board takes some too.
const LOOP_TURNS: u32 = 50_000;
/// A record has 14 bits for each.
const MOST_STEPS_IN_A_SLICE: u32 = (1 << 14) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    threads: u32,
    /// Of 32 cells, in one copy of the board.
    words: u32,
}

impl Size {
    /// Small workgroups let more games share a compute unit. The large one takes what shared memory the device has.
    pub fn both(limits: &wgpu::Limits) -> [Size; 2] {
        let words = (limits.max_compute_workgroup_storage_size.min(48 << 10) - 64) / 16;
        [
            Size { threads: 64, words: 512 },
            Size { threads: limits.max_compute_invocations_per_workgroup.min(256), words },
        ]
    }

    pub fn takes(self, torus: Torus) -> bool {
        across(torus) <= self.threads && words(torus) <= self.words
    }

    /// The most steps on this board in one dispatch.
    pub fn slice(self, torus: Torus) -> u32 {
        let tall = torus.height().div_ceil(self.threads / across(torus));
        (LOOP_TURNS / (tall + 3)).min(MOST_STEPS_IN_A_SLICE)
    }
}

fn across(torus: Torus) -> u32 {
    torus.width().div_ceil(32)
}

/// The words of one plane of a board.
pub fn words(torus: Torus) -> u32 {
    across(torus) * torus.height()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel {
    pub size: Size,
    /// Life has a circuit of its own.
    pub is_life: bool,
}

impl Kernel {
    pub fn new(size: Size, rule: Rule) -> Kernel {
        Kernel { size, is_life: rule == Rule::LIFE }
    }

    pub fn source(self) -> String {
        let Kernel { size: Size { threads, words }, is_life } = self;
        format!(
            "const THREADS = {threads}u;\nconst WORDS = {words}u;\nconst LIFE = {is_life};\n{}",
            include_str!("game.wgsl")
        )
    }
}
