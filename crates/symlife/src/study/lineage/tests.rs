use super::*;
use crate::model::random::{Purpose, Stream};

fn birth(id: u64, operator: Operator, parents: &[u64]) -> Birth {
    let mut birth = Birth::unknown(id, Genome::from_rows(&["OO"]).unwrap());
    (birth.parent_a, birth.parent_b) = (parents.first().copied(), parents.get(1).copied());
    (birth.operator, birth.generation) = (Some(operator), Some(id as u32 / 2));
    birth
}

fn traced(births: &[Birth], ids: &[u64]) -> Result<Lineage> {
    Lineage::from_births(births.iter().cloned().map(Ok), ids)
}

fn family() -> Vec<Birth> {
    use Operator::*;
    let mut births = vec![birth(0, Founder, &[]), birth(1, Founder, &[]), birth(2, Founder, &[])];
    births.extend([birth(3, Fusion, &[0, 0]), birth(4, Crossover, &[3, 2]), birth(6, Flip, &[1])]);
    births[5].replaced = Some(3);
    births
}

#[test]
fn a_lineage_holds_exactly_the_ancestors() {
    let ids = |lineage: &Lineage| lineage.ancestors().iter().map(|ancestor| ancestor.id).collect::<Vec<_>>();
    let lineage = traced(&family(), &[4]).unwrap();
    assert_eq!(ids(&lineage), [0, 2, 3, 4]);
    assert_eq!(ids(&lineage.first_parents()), [0, 3, 4]);
    assert_eq!(ids(&traced(&family(), &[6, 3]).unwrap()), [0, 1, 3, 6]);
    assert!(traced(&family(), &[5]).unwrap_err().to_string().contains("no individual 5"));
}

#[test]
fn the_phylogeny_table_follows_the_standard() {
    let table = traced(&family(), &[4]).unwrap().to_phylogeny_csv();
    let starts = [
        "id,ancestor_list,origin_time,",
        "0,[none],0,inf,founder",
        "2,[none],1,",
        "3,[0],1,3,fusion",
        "4,\"[3,2]\",2,",
    ];
    assert_eq!(table.lines().count(), starts.len());
    table.lines().zip(starts).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
}

#[test]
fn impossible_parents_are_dropped() {
    let births = [birth(1, Operator::Crossover, &[1, 2]), birth(2, Operator::Crossover, &[0, 1])];
    let lineage = traced(&births, &[2]).unwrap();
    assert_eq!((&*lineage.ancestors[0].parents, &*lineage.ancestors[1].parents), (&[][..], &[1][..]));
}

#[test]
fn an_outline_of_thousands_is_short_connected_and_keeps_every_fusion() {
    let mut stream = Stream::new(1, Purpose::Birth);
    let mut births: Vec<_> = (0..100).map(|id| birth(id, Operator::Founder, &[])).collect();
    for id in 100..10_000 {
        let parents = [(); 2].map(|()| id - 1 - stream.below(100) as u64);
        births.push(birth(id, if id % 1500 == 0 { Operator::Fusion } else { Operator::Crossover }, &parents));
    }
    let lineage = traced(&births, &[9999]).unwrap();
    let outline = lineage.outline();
    assert!(lineage.ancestors().len() > 5000 && outline.len() < 100, "{}", outline.len());
    let fusions = outline.iter().filter(|milestone| milestone.ancestor.operator == Some(Operator::Fusion));
    assert!(fusions.clone().all(|fusion| fusion.from.iter().map(|from| from.id).eq(fusion.ancestor.parents.clone())));
    assert_eq!(fusions.count() as u64, lineage.operators()["fusion"]);

    let mut reached = std::collections::BTreeSet::from([9999]);
    for milestone in outline.iter().rev() {
        assert!(reached.remove(&milestone.ancestor.id));
        reached.extend(milestone.from.iter().map(|from| from.id));
    }
    assert!(reached.is_empty());
}

#[test]
fn the_trees_of_first_parents_get_one_root() {
    let lineage = traced(&family(), &[4, 6]).unwrap();
    assert_eq!((lineage.roots(), lineage.common_root()), (vec![0, 1, 2], None));
    let forest = lineage.first_parents();
    assert_eq!((forest.roots(), forest.common_root()), (vec![0, 1], Some(7)));
    let table = forest.to_phylogeny_csv();
    let links = Vec::from_iter(table.lines().skip(1).map(|line| line.split_once("],").unwrap().0));
    assert_eq!(links, ["7,[none", "0,[7", "1,[7", "3,[0", "4,[3", "6,[1"]);
    assert_eq!(traced(&family(), &[4]).unwrap().first_parents().common_root(), None);
}
