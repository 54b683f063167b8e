use super::{gzip, parse, rows};
use crate::formats::pattern::{Grid, SourceRule};
use crate::{Colour, Rule, Torus};

const GLIDER: &str = ".O./..O/OOO";

const CLEAN: [&str; 15] = [
    "! \"glider\" (cells 5)\n1k1h@!\n.O\n2.O\n3O\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D Glider\n#L .A$..\n#L A$3A\n",
    ".X.\n..X\nXXX\n",
    ".#\n..#\n###\n",
    "# Glider\n.#.\n..#\n###\n",
    "#N Glider\n#C x = 1, y = 1! Costs $5\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "x = 3, y = 3, rule = LifeHistory\n.A$2BC$AEA!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    "xq4_456\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "# saved by numpy\n0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00\n",
];

#[test]
fn a_body_that_is_glued_to_its_header_is_read_unless_it_can_mean_two_things() {
    for header in ["", ", rule = B3/S23", ",rule=23/3", ", rule = Life", ", rule = B37/S23", ", rule = B2/S"] {
        let [glued, apart] = ["", "\n"].map(|gap| parse(format!("x = 7, y = 3{header}{gap}bo$3bo$2o2b3o!")));
        assert_eq!(glued.to_genome().unwrap(), crate::store::naming::built_in("acorn").unwrap(), "{header}");
        assert_eq!(glued.rule(), apart.rule());
    }
    assert_eq!(rows("x = 2, y = 2, rule = LifeHistory2A$2A!"), "OO/OO");
    for glued in ["2, rule = B3/S232o$2o!", "2, rule = B3/S234bo$o!", "2, rule = B3/S23:T30,15bo$o!", "22o$2o!"] {
        let refusal =
            crate::formats::pattern::Pattern::parse(format!("x = 5, y = {glued}"), "test").unwrap_err().to_string();
        assert!(refusal.contains("starts with a count this can mean two things"), "{refusal}");
    }
}

#[test]
fn every_format_survives_every_way_of_saving_and_pasting() {
    for clean in CLEAN {
        let each_line = |before: &str, after: &str| -> String {
            clean.lines().map(|line| format!("{before}{line}{after}\n")).collect()
        };
        let texts = [
            clean.to_owned(),
            clean.trim_end().to_owned(),
            clean.to_uppercase(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace(' ', "\u{A0}"),
            format!("\n \n{clean}\n\t\n"),
            format!("{clean}\x1a"),
            each_line("\t", " \t"),
            each_line("> > ", ""),
            each_line("\u{200B}", "\u{A0}"),
            format!("[CODE]{}[/CODE] Enjoy!", clean.trim_end()),
            format!("Look, it moves!\n```\n{clean}```\nYours, B.\n"),
            format!("<pre><code class=\"life\">{clean}</code></pre>"),
        ];
        assert_eq!(rows(clean.replace('\n', "\r\r\n")), GLIDER);
        for text in texts {
            assert_eq!(rows(&text), GLIDER, "{text:?}");
            for mark in ["", "\u{FEFF}"] {
                let marked = format!("{mark}{text}");
                assert_eq!(rows(gzip(marked.as_bytes())), GLIDER, "{text:?}");
            }
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect();
                assert_eq!(rows(bytes), GLIDER, "{text:?}");
            }
        }
    }
}

#[test]
fn odd_but_clear_spellings_are_read() {
    for text in [
        "x=3,y=3\nbo$2bo$3o",
        "x = 3 y = 3 rule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3 / S23\nbo$\n#C half way\n\n2bo$3o! and so on",
        "x = 3, y = 3, rule =\nB3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule =\nbo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:T30, 15 bo$2bo$3o!",
        "x = 3, y = 3, rule = b3s23, h = 1, v = 2\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life\n.A$2.A$3A!",
        "x = -1, y = 99999999999999999999999\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o\nx = 1, y = 1\no!",
        "#r 23/3\n#R -1 -1\n1b1o1$2b1o$3o$!",
        "bo$\n2bo$\n3o!",
        ".o.$\n..o$\nooo!",
        "Code: Select all\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nThanks",
        "Try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! and see",
        "#N Glider #C It flies. x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "`bo$2bo$3o!`",
        "```rle\nbo$2bo$3o!\n```",
        "x = 3, y = 3<br>\nbo$2bo$<br />\n3o!<br>",
        "#P 4 4\n.*\n..*\n***",
        "#Life 1.05\n.*\n\n..*\n***",
        "#Life 1.06\n9000000000,0\n9000000001,1\n8999999999\t2\n+9000000000 2\n9000000001  2",
        "[M2]\n#R LifeHistory\n1 0 1 2 0\n1 0 0 3 0\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4",
        "# a comment\n.o\n! another\n..o\nooo\n! the end",
        ".O.\n    ..O\n    OOO",
        "….\n..O.\n…O\n.OOO",
        "0;1;0;\n0;0;1;\n1;1;1;",
        "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "\"0\",\"1\",\"0\"\n\n\"0\",\"0\",\"1\"\n\n\"1\",\"1\",\"1\"",
        "0, 1, 0\n0, 0, 1\n1, 1, 1",
        "FALSE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE\nTRUE\tTRUE\tTRUE",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]\n]",
        ",,\n0,1,0\n0,0,1\n1,1,1\n,,\n,,",
        "```tsv\n0\t1\t0\n0\t0\t1\n1\t1\t1\n```",
        "x&nbsp;=&nbsp;3, y = 3, rule = LifeSuper\nHG$2XpA$3W!",
        "010\n001\n111",
        "x = 3, y = 3\nbx$2by$3z!",
        "x = 3, y = 3, rule = History\n.A$2BC$AEA!",
        "! no position\n.O\n2.O\n3O",
        "@!\n.O\n..O\nOOO",
        "#MCell 3.0\n#CCOLORS 99\n#BOARD 20x20\n#L .B$2.aC$A\n#L 2\n#L X",
        "#MCell\n#GAME Rules table\n#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2\n#L HA$2BC$AEA",
        "#MCell made this\nx = 3, y = 3\nbo$2bo$3o!",
        "#####\n# a #\n#####\n.O.\n..O\nOOO",
        "! a\n.x\n..x\nxxx",
    ] {
        assert_eq!(rows(text), GLIDER, "{text:?}");
    }
    assert_eq!(rows(b"#O J\xf6rg\nx\xa0= 3, y = 3\nbo$2bo$3o!"), GLIDER);
    assert_eq!(rows([gzip(b"bo$2b"), gzip(b"o$3o!")].concat()), GLIDER);
    assert_eq!(rows([gzip(b"bo$2bo$3o!"), vec![0; 99]].concat()), GLIDER);
    assert_eq!(rows(gzip(&gzip(b"bo$2bo$3o!"))), GLIDER);
}

#[test]
fn an_empty_line_is_a_dead_row_only_in_plaintext() {
    assert_eq!(rows("O\n\nO"), "O/./O");
    assert_eq!(rows("#Life 1.05\n*\n\n*"), "O/O");
    assert_eq!(rows("1\n\n1"), "O/O");
    assert_eq!(rows("!\n2O\n\nO"), "OO/../O.");
}

#[test]
fn a_full_block_is_the_one_matrix_without_zeros() {
    for text in ["11\n11", "1 1\n1 1", "  1 1\n  1 1", "1\t1\n1\t1", "1,  1\n1,  1"] {
        assert_eq!(rows(text), "OO/OO");
    }
}

#[test]
fn only_a_genome_file_keeps_its_margin() {
    assert_eq!(rows("x = 3, y = 2\nbo!"), "O");
    assert_eq!(rows("#C symlife-genome\nx = 3, y = 2\nbo!"), ".O./...");
    assert_eq!(rows("#C symlife-genome\nx = 2, y = 1\n!"), "..");
    assert_eq!(rows("#C symlife-genome\n#CXRLE Pos=7,-9\nx = 3, y = 2\nbo!"), ".O./...");
    assert_eq!(rows("Mine:\n#C symlife-genome\nx = 3, y = 2\nbo!"), ".O./...");
    assert_eq!(rows("#C symlife-genome x = 3, y = 2, rule = B3/S23:T9,9 bo!"), ".O./...");
}

#[test]
fn bars_mark_seams_and_keep_the_box() {
    assert_eq!(rows("..|o.|.\n..|..|o"), "...O.../......O");
    assert_eq!(parse("..|o.|.\n..|..|o").seams(), [2, 5]);
}

#[test]
fn rules_and_grids_are_told_apart() {
    let named = |rule: &str| parse(format!("x = 1, y = 1, rule = {rule}\no!"));
    let high_life: Rule = "B36/S23".parse().unwrap();
    for (text, rule) in [
        ("23/36", SourceRule::LifeLike(high_life)),
        ("HighLife", SourceRule::LifeLike(high_life)),
        ("lifehistory", SourceRule::History(Rule::LIFE)),
        ("B36/S23History", SourceRule::History(high_life)),
        ("Group-1-B37-S23", SourceRule::Immigration("B37/S23".parse().unwrap())),
        ("IMMIGRATION", SourceRule::Immigration(Rule::LIFE)),
        ("B03/S23", SourceRule::Other("B03/S23".into())),
        ("B2-a/S12", SourceRule::Other("B2-a/S12".into())),
        ("B2/S34H", SourceRule::Other("B2/S34H".into())),
        ("R5,C0,M1,S34..58,B34..45,NM", SourceRule::Other("R5,C0,M1,S34..58,B34..45,NM".into())),
    ] {
        assert_eq!(named(text).rule(), Some(&rule));
    }
    for (suffix, grid) in [
        ("t30", Grid::Torus(Torus::new(30, 30).unwrap())),
        ("T0,68", Grid::Tube { width: 0, height: 68 }),
        ("T0", Grid::Plane),
        ("T30+7,20", Grid::Other("T30+7,20".into())),
        ("K40*,20", Grid::Other("K40*,20".into())),
        ("P9,9", Grid::Other("P9,9".into())),
    ] {
        assert_eq!(named(&format!("B3/S23:{suffix}")).grid(), &grid);
    }
}

#[test]
fn cells_lie_where_golly_puts_them() {
    let first = |text: &str| parse(text).cells().next().unwrap();
    assert_eq!(first("x = 5, y = 4\nbo!"), (1, 0, Colour::Red));
    assert_eq!(first("x = 5, y = 4, rule = Immigration:T30,15\n.B!"), (-1, -2, Colour::Blue));
    assert_eq!(first("x = 0, y = 4, rule = Life:T30,15\nbo!"), (-14, -7, Colour::Red));
    assert_eq!(first("#CXRLE Gen=3 Pos=-17,4\nx = 5, y = 4\nbo!"), (-16, 4, Colour::Red));
    assert_eq!(first("#MCell\n#BOARD 10x7\n#WRAP 1\n#L 3A"), (-1, 0, Colour::Red));
    assert_eq!(first("[M2]\n*$\n4 0 0 0 1"), (0, 1, Colour::Red));

    let torus = Torus::new(5, 3).unwrap();
    let on_board = |text: &str| parse(text).to_board(torus).map(|board| board.cells().next().unwrap());
    assert_eq!(on_board("x = 1, y = 1\no!").unwrap(), (2, 1, Colour::Red));
    assert_eq!(on_board(".....\n.....\n....B").unwrap(), (4, 2, Colour::Blue));
    assert!(on_board("6o!").unwrap_err().to_string().contains("does not fit"));
    assert!(
        on_board("#CXRLE Pos=0,0\nx = 5, y = 3, rule = Life:T5,3\n4o!").unwrap_err().to_string().contains("outside")
    );
}
