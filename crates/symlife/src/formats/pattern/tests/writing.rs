use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::parse;
use crate::formats::pattern::{Pattern, SourceRule, apgcode_body, immigration_rule_file, immigration_rule_name};
use crate::{Board, Colour, Genome, Rule, Torus};

fn genomes() -> impl Strategy<Value = Genome> {
    (1..90u32, 1..14u32, 0.0..1.0f64).prop_flat_map(|(width, height, density)| {
        prop::collection::vec(prop::bool::weighted(density.powi(3)), (width * height) as usize)
            .prop_map(move |cells| Genome::from_fn(width, height, |x, y| cells[(y * width + x) as usize]).unwrap())
    })
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn genomes_come_back_from_every_format(genome in genomes()) {
        let rle = genome.to_rle(Rule::LIFE);
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        prop_assert_eq!(&parse(rle).to_genome()?, &genome);
        prop_assert_eq!(&Genome::from_rle_body(genome.width(), genome.height(), &genome.to_rle_body())?, &genome);
        prop_assert_eq!(&parse(genome.to_picture("Name: a\nname", None)).to_genome()?, &genome);
        if genome.population() > 0 {
            let cells: Vec<(i64, i64)> = genome.cells().map(|(x, y)| (i64::from(x) - 9, y.into())).collect();
            prop_assert_eq!(Pattern::from_apgcode(&format!("xp2_{}", apgcode_body(&cells)))?.to_genome()?, genome.trimmed());
        }
    }

    #[test]
    fn boards_come_back_in_place(genome in genomes().prop_filter("live", |genome| genome.population() > 0)) {
        let torus = Torus::new(genome.width(), genome.height()).unwrap();
        let mut board = Board::new(torus);
        genome.cells().for_each(|(x, y)| board.set(x, y, Some(if x * y % 3 == 0 { Colour::Red } else { Colour::Blue })));
        let pattern = Pattern::from_board(&board).with_rule(SourceRule::Immigration(Rule::LIFE));
        prop_assert_eq!(&parse(pattern.to_rle().unwrap()), &pattern);
        prop_assert_eq!(&pattern.to_board(torus)?, &board);
    }
}

#[test]
fn the_text_is_golly_s() {
    let genome = Genome::from_rows(&["....", ".OO.", "....", "....", "O..O", "...."]).unwrap();
    assert_eq!(genome.to_rle(Rule::LIFE), "#C symlife-genome\nx = 4, y = 6, rule = B3/S23\n$b2o3$o2bo!\n");
    assert!(Genome::from_rle_body(2, 1, "3o!").is_err());
    assert_eq!(apgcode_body(&[(0, 0), (1, 0), (2, 0), (2, 1), (1, 2)]), "153");
    assert_eq!(apgcode_body(&[(0, 0), (41, 0), (3, 10)]), "1yz01zzx1");
}

#[test]
fn cells_may_lie_farther_apart_than_a_count_reaches() {
    let far = Pattern::from_cells([(-5, -7, Colour::Red), (1 << 33, 1 << 34, Colour::Red)]);
    assert!(parse(far.to_rle().unwrap()).cells().eq(far.cells()));
    assert_eq!(far.rows(), None);
}

#[test]
fn what_could_not_be_read_back_is_refused_before_it_is_spelt_out() {
    let apart = |x: i64, y: i64| Pattern::from_cells([(0, 0, Colour::Red), (x, y, Colour::Red)]).to_rle();
    assert_eq!(parse(apart(1 << 40, 1 << 40).unwrap()).population(), 2);
    for (x, y) in [(10i64.pow(16), 0), (10i64.pow(18), 0), (0, 10i64.pow(18)), (-1, i64::MIN)] {
        assert!(apart(x, y).unwrap_err().to_string().contains("too large to write"));
    }
}

#[test]
fn a_stored_genome_may_have_more_cells_than_a_pattern_file() {
    let full = Genome::from_rle_body(2237, 2237, &"2237o$".repeat(2237)).unwrap();
    assert!(full.population() == full.area() && full.area() as usize > Pattern::MAX_CELLS);
}

#[test]
fn every_two_colour_rule_has_a_name_that_reads_back() {
    let digits = |set: u32, all: &str| -> String {
        all.chars().enumerate().filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, digit)| digit).collect()
    };
    for index in 0..8192 {
        let rule: Rule = format!("B{}/S{}", digits(index >> 9, "1357"), digits(index, "012345678")).parse().unwrap();
        let pattern = parse(format!("x = 1, y = 1, rule = {}:T4,4\nB!", immigration_rule_name(rule)));
        assert_eq!(pattern.rule(), Some(&SourceRule::Immigration(rule)));
    }
    assert!(immigration_rule_file(Rule::LIFE).unwrap().starts_with("@RULE Immigration\n"));
    assert!(immigration_rule_file("B36/S23".parse().unwrap()).is_err());
}

#[test]
fn borders_survive_every_way_of_writing_a_genome() {
    let wide = "O.|".repeat(60);
    for rows in [&["OO|O.", "|||OO", "O.|.."][..], &["O|", ".|"], &["|O", "|."], &["O.", "||", ".O"], &[&wide, &wide]] {
        let genome = Genome::from_rows(rows).unwrap();
        assert_eq!(Genome::from_rle_body(genome.width(), genome.height(), &genome.to_rle_body()).unwrap(), genome);
        assert_eq!(Pattern::from_genome(&genome).to_genome().unwrap(), genome);
        for text in [genome.to_rle(Rule::LIFE), genome.to_picture("Name: a symbiote", None)] {
            assert_eq!(Pattern::parse(&text, "text").unwrap().to_genome().unwrap(), genome, "{text}");
        }
    }
    assert_eq!(Genome::from_rows(&["O|O"]).unwrap().to_rle_body(), "obo!|bo!");
    assert!(Genome::from_rle_body(3, 1, "obo!|bo").is_err() && Genome::from_rle_body(3, 1, "obo!|3bo!").is_err());
}
