//! The original's `Seed` objects.

use std::io::BufRead;

use super::numpy::Array;
use super::pickle::{Id, Object, Pickle};
use crate::Genome;

/// The state with which later versions mark the border between a fusion's partners. It is dead in play.
const BORDER: f64 = 5.0;

const MAX_SEEDS: usize = 1_000_000;
const MAX_ATTRIBUTES: usize = 100;

/// An individual as the original stored it. Early versions have no id, birth type or parents.
#[derive(Clone)]
pub(super) struct Seed {
    pub(super) genome: Genome,
    /// The mean of its row of the score matrix.
    pub(super) fitness: f64,
    pub(super) slot: Option<u64>,
    pub(super) id: Option<u64>,
    pub(super) birth_type: Option<String>,
    pub(super) parents: [Option<u64>; 2],
}

/// The attributes of an instance of the class `Seed`.
fn attributes(pickle: &Pickle, id: Id) -> Option<&[[Id; 2]]> {
    let (callee, arguments, state) = pickle.call(id)?;
    let class = match (callee, arguments.first().map(|&class| &pickle[class])) {
        ("_reconstructor", Some(Object::Global(class))) => class,
        _ => callee,
    };
    let Object::Dict(entries) = &pickle[state?] else { return None };
    (class == "Seed" && entries.len() <= 2 * MAX_ATTRIBUTES).then(|| entries.as_chunks().0)
}

/// The genome of `cells[x][y]`.
fn read_cells(cells: &Array) -> Result<Genome, String> {
    let [width, height] = cells.shape[..] else { return Err("its cells are not a matrix".into()) };
    if let Some(state) = cells.values().find(|state| ![0.0, 1.0, BORDER].contains(state)) {
        return Err(format!("a cell is {state}: cells are 0, 1, or 5 for a border"));
    }
    let side = |side: usize| u32::try_from(side).unwrap_or(u32::MAX);
    let genome = Genome::from_fn(side(width), side(height), |x, y| cells.at(x as usize, y as usize) == 1.0)
        .map_err(|cause| cause.to_string())?;
    Ok(genome.with_borders(|x, y| cells.at(x as usize, y as usize) == BORDER))
}

/// `budget` is how many more numbers may be read. Seeds can share arrays, so a pickle's length alone is no limit.
fn read_seed(pickle: &Pickle, id: Id, budget: &mut u64) -> Result<Seed, String> {
    let attributes = attributes(pickle, id).ok_or("it is not a Model-S Seed")?;
    let get = |name: &str| attributes.iter().rfind(|[key, _]| pickle.name(*key) == Some(name)).map(|pair| pair[1]);
    let number = |name: &str| get(name).and_then(|id| pickle.number(id));
    // The original writes -1 for none.
    let index = |name: &str| number(name).filter(|number| (0.0..1e15).contains(number)).map(|number| number as u64);
    let mut array = |name: &str| {
        let array =
            get(name).and_then(|id| pickle.array(id)).ok_or(format!("its {name} is not an array of numbers"))?;
        *budget = budget.checked_sub(array.values().len() as u64).ok_or("the pickle repeats its arrays too often")?;
        Ok::<_, String>(array)
    };
    let genome = read_cells(&array("cells")?)?;
    for (name, side) in [("xspan", genome.width()), ("yspan", genome.height())] {
        if let Some(stated) = number(name).filter(|&stated| stated != f64::from(side)) {
            return Err(format!("its {name} is {stated}, but its cells are {} x {}", genome.width(), genome.height()));
        }
    }
    let history = array("history")?;
    if history.values().len() == 0 || !history.values().all(|score| (0.0..=1.0).contains(&score)) {
        return Err("its history must hold scores from 0 to 1".into());
    }
    Ok(Seed {
        genome,
        fitness: history.values().sum::<f64>() / history.values().len() as f64,
        slot: index("address"),
        id: index("unique_ID_num"),
        birth_type: get("birth_type").and_then(|id| pickle.name(id)).map(Into::into),
        parents: [index("parent_A_ID_num"), index("parent_B_ID_num")],
    })
}

/// Adds the seeds of a stream of pickles, each one seed or a list of them. Those before a fault are kept.
pub(super) fn read_all(mut input: impl BufRead, seeds: &mut Vec<Seed>) -> Result<(), String> {
    let at_next = |seeds: &[Seed], fault: String| format!("seed {}: {fault}", seeds.len() + 1);
    let after_last = |seeds: &[Seed], fault: String| if seeds.is_empty() { fault } else { at_next(seeds, fault) };
    let mut budget = 100_000;
    while let Some(pickle) = Pickle::read(&mut input).map_err(|fault| after_last(seeds, fault))? {
        budget += 2 * pickle.length;
        for &id in pickle.items(pickle.root).unwrap_or(std::slice::from_ref(&pickle.root)) {
            if seeds.len() == MAX_SEEDS {
                return Err(format!("too many seeds: the limit is {MAX_SEEDS} in a file"));
            }
            // Each costs something even if its arrays are tiny, so that a short file cannot name a million.
            budget = budget.saturating_sub(50);
            seeds.push(read_seed(&pickle, id, &mut budget).map_err(|fault| at_next(seeds, fault))?);
        }
    }
    if seeds.is_empty() { Err("the file holds no seed".into()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four seeds in each of protocols 0 to 5, written by Python 3.11 and NumPy 2. Their cells are
    /// int64, big-endian int32 in Fortran order, bool, and float64 in Fortran order.
    const PROTOCOLS: &[u8] = include_bytes!("../../../tests/data/pickles/protocols.bin");

    fn read(bytes: &[u8]) -> Result<Vec<Seed>, String> {
        let mut seeds = Vec::new();
        read_all(bytes, &mut seeds).map(|()| seeds)
    }

    fn fault(bytes: &[u8]) -> String {
        read(bytes).err().expect("a refusal")
    }

    #[test]
    fn every_protocol_dtype_and_order_gives_the_same_seed() {
        let seeds = read(PROTOCOLS).unwrap();
        assert_eq!(seeds.len(), 24);
        for seed in seeds {
            assert_eq!(seed.genome.rows(), ["O.O", "..O"]);
            assert_eq!((seed.fitness, seed.slot, seed.id), (0.625, Some(300), Some(1 << 40)));
            assert_eq!((seed.birth_type.as_deref(), seed.parents), (Some("sexual"), [Some(70_000), None]));
        }
    }

    #[test]
    fn a_cut_is_noticed_unless_it_falls_between_pickles() {
        for length in (0..PROTOCOLS.len()).step_by(23) {
            match read(&PROTOCOLS[..length]) {
                Ok(seeds) => assert!(seeds.len() % 4 == 0 && PROTOCOLS[length - 1] == b'.'),
                Err(fault) => assert!(fault.contains(if length == 0 { "no seed" } else { "cut short" }), "{fault}"),
            }
        }
    }

    #[test]
    fn hostile_pickles_are_refused() {
        assert!(fault(b"cos\nsystem\n(S'true'\ntR.").contains("\"os.system\""));
        assert!(fault(b"\x8c\x08builtins\x8c\x04eval\x93.").contains("\"builtins.eval\""));
        assert!(fault(b"\x8e\xff\xff\xff\xff\xff\xff\xff\x7fabc").contains("cut short"));
        assert!(fault(b"]r\xff\xff\xff\xffj\xff\xff\xff\xffa.").contains("not a Model-S Seed"));
        let nested = [&b"N"[..], &[0x85; 200_000], b"."].concat();
        assert!(fault(&nested).contains("not a Model-S Seed"));
        let doubled = [&b"N"[..], &b"2\x86".repeat(200), b"."].concat();
        assert!(fault(&doubled).contains("not a Model-S Seed"));
        assert!(fault(&vec![b'N'; 1_100_000]).contains("too large"));
    }

    #[test]
    fn one_seed_cannot_be_named_without_end() {
        let first = Pickle::read(PROTOCOLS).unwrap().unwrap().length as usize;
        // Before its last append, the pickle has a seed on top of its stack.
        let repeated = [&PROTOCOLS[..first - 2], b"p9999\n0(", &b"g9999\n".repeat(20_000), b"e."].concat();
        assert!(fault(&repeated).contains("too often"));
    }
}
