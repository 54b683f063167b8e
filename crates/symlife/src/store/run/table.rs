//! The tables: append-only CSV files whose first column, the *key*, never falls. No field needs quoting.

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub(super) enum Table {
    Births,
    Elite,
    Generations,
}

impl Table {
    pub const ALL: [Table; 3] = [Table::Births, Table::Elite, Table::Generations];

    pub fn file(self) -> &'static str {
        ["births.csv", "elite.csv", "generations.csv"][self as usize]
    }

    pub fn header(self) -> &'static str {
        match self {
            Table::Births => {
                "id,generation,drawn,operator,mutation,parent_a,parent_b,replaced,fitness,fitness_a,fitness_b,width,height,live,seam,rle\n"
            }
            Table::Elite => "generation,rank,id,fitness\n",
            Table::Generations => "generation,area,density,diversity,similarity\n",
        }
    }
}

/// The part of a table that a checkpoint vouches for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Extent {
    pub bytes: u64,
    pub crc32: u32,
}

impl Extent {
    #[must_use]
    pub fn followed_by(self, bytes: &[u8]) -> Extent {
        let mut hasher = Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        Extent { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() }
    }
}
