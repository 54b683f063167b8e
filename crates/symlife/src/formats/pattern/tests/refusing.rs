use super::gzip;
use crate::Error;
use crate::formats::pattern::Pattern;

#[track_caller]
fn assert_refused(data: impl AsRef<[u8]>, cause: &str) {
    let shown = String::from_utf8_lossy(&data.as_ref()[..data.as_ref().len().min(200)]).into_owned();
    match Pattern::parse(data, "name").and_then(|pattern| pattern.to_genome()) {
        Err(Error::Input(message)) => assert!(message.contains(cause) && message.len() < 400, "{shown:?}: {message}"),
        other => panic!("{shown:?} gave {other:?}"),
    }
}

#[test]
fn junk_is_never_cells() {
    for text in [
        "Hello, world!",
        "boo",
        "Oh no!",
        "It costs $5",
        "$5",
        "404: Not Found",
        "name,age\nBob,3",
        "{\"rows\": 3}",
        "[section]\nkey = 1",
        "#!/bin/sh\necho 1",
        "# Title\n\n* one\n* two",
        "x = 3\ny = 4\nprint(x)",
        "ABBA",
        "O.K.",
        "2024",
        "101",
        "bo$2bo$you!",
        "version https://git-lfs.github.com/spec/v1",
        "Say x = 3, y = 4 to you",
        "|.O|\n|O.|",
    ] {
        assert_refused(text, "name: ");
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_refused(" \n\t\n", "empty file");
    assert_refused("\u{FEFF}", "empty file");
    assert_refused("#C nothing\n!nor here", "only comments");
    assert_refused("\n<!DOCTYPE html>\n<pre>3o!</pre>", "an HTML page");
    assert_refused("{\\rtf1 3o!}", ".rtf file");
    assert_refused("@RULE Life\nTry x = 3, y = 1 3o!", "a Golly rule");
    assert_refused(b"3\0o\0!\0", "UTF-16 without a byte-order mark");
    assert_refused(b"PK\x03\x04", "zip");
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\x03", "binary data");
    assert_refused(&gzip(b"x = 3, y = 3\nbo$2bo$3o!")[..25], "truncated gzip");
}

#[test]
fn broken_files_are_refused_by_line_and_cause() {
    for (text, cause) in [
        ("x = 3, y = 3\nbo$2b0$3o!", "line 2: a run count is 0"),
        ("x = 3, y = 3\nbo$2bo$3", "line 2: the file is cut short"),
        ("x = 3, y = 3\nbo$2bo", "ends in row 2 of 3"),
        ("x = 3, y = 3\nbo$2bo$3!", "line 2, column 9"),
        ("x = 3, y = 3\nbo$-2bo!", "'-' on line 2, column 4"),
        ("x = 3, y = 3\nbo$2bO$3o!", "'O' on line 2, column 6"),
        ("x = 3, y = 3\nbo$2bo$3o\nThanks", "line 3, column 1"),
        ("x = 3, y = 3\nAB!", "must name one as its rule"),
        ("x = 3, y = 3\n2pA!", "'p' on line 2"),
        ("x = 3, y = 3, rule = Immigration\nABC!", "'C' on line 2, column 3"),
        ("x = 3, y = 3, rule = 23/3/3\n3A!", "many-state rule 23/3/3"),
        ("x = 3, y = 3, rule = B3/S29\n3o!", "rule B3/S29"),
        ("x = 3, y = 3, rule = B3/S23:Q4\n3o!", "grid \"Q4\""),
        ("x = 3, y = 3, rul = B36/S23\n3o!", "\"rul\""),
        ("x = 3, y = 32bo$3o!", "may end in \"3\" or in \"32\""),
        ("x = 3\n3o!", "both x and y"),
        ("x = 3, y = 3", "no live cell"),
        ("#r WireWorld\nx = 3, y = 3\n3A!", "line 1: unknown or many-state"),
        ("#CXRLE Pos=1,two\nx = 3, y = 3\n3o!", "line 1: Pos"),
        ("#C symlife-genome\nx = 2, y = 1\n3o!", "line 2: cells lie outside the box"),
        ("#C symlife-genome\nx = 2000000000, y = 1\no!", "sides from 1 to 4096"),
        ("#C symlife-genome\n3o!", "sides from 1 to 4096"),
        (".O.\n..0\nOOO", "'0' on line 2, column 3"),
        ("!Name\n.Q.\n..O", "'Q' on line 2, column 2"),
        ("OXO\nX.X", "'X' on line 1, column 2"),
        (".#.\n#.O\n..O", "'#' on line 1, column 2"),
        ("xxx", "without a ."),
        ("# #\n ##", "' ' on line 1, column 2"),
        ("###\n# Glider\n.#.\n..#\n###", "line 1: this may be a comment or a row"),
        ("# Glider\n#\n.#.\n..#\n###", "line 2: this may be a comment or a row"),
        (" 111\n111", "line 2: these spaces may be dead cells"),
        ("1   1\n  1 1\n1 1  ", "line 1: these spaces may be dead cells"),
        ("1 1\n 1 1", "line 2: these spaces may be dead cells"),
        ("2.O\n3O", "line 1: these lines may be rows with counts"),
        ("3k@!\n2.O\n3", "line 3: this row ends in a count"),
        ("3k@!\n2.O\n2j@!\nO", "line 3: a second pattern"),
        ("3k@!\n.0O", "line 2: a run count is 0"),
        ("3k@!\n.OlO", "'l' on line 2, column 3"),
        ("#MCell\n#GAME Margolus\n#L A", "line 2: MCell's game \"Margolus\""),
        ("#MCell\n#GAME Generations\n#RULE 345/2/4\n#L A", "line 3: unknown or many-state"),
        ("#MCell\n#BOARD wide\n#L A", "line 2: the board"),
        ("#MCell\n#L A3", "line 2: the file is cut short"),
        ("#MCell\n#L Ao", "'o' on line 2, column 5"),
        ("#MCell\n#L A$\n2A", "line 3: each line"),
        (" O\n  O\nOOO", "line 2: this row is indented"),
        (".O.\n.A.", "'A' on line 2"),
        ("!Name: a\nOO\n!Name: b\nOO", "line 3: a second picture"),
        ("o|o\noo|o", "line 2: each |"),
        ("...\n...", "no live cell"),
        ("#Life 1.05\n#P 1\n*", "line 2: \"1\" is not a position"),
        ("#Life 1.05\n#R 23/3/3\n*", "line 2: unknown or many-state"),
        ("#Life 1.05\n*x*", "'x' on line 2, column 2"),
        ("#Life 1.06\n1 2\n3", "line 3"),
        ("#Life 1.06\n1 2 3", "line 2"),
        ("#Life 1.06\n1.5 2", "line 2"),
        ("#Life 1.06\n-9223372036854775808 0", "line 2"),
        ("0 -1\n1 0", "#Life 1.06"),
        ("[M2]\n*$\n4 2 0 0 0", "line 3: child 2 is not an earlier node"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: child 1 has level 3"),
        ("[M2]\n*$\n4 1 0 0", "line 3"),
        ("[M2]\n*********$", "line 2, column 9"),
        ("[M2]\n*$\n.*$", "cut short"),
        ("[M2]\n1 0 2 0 0", "no state 2"),
        ("[M2]\n#R R #=LE ,c1,#$R\n*$", "line 2: unknown"),
        ("[M2]\n#R R1,C2,\n*$", "line 2: unknown"),
        ("[M2]\n#R MAP$!x=3;\n*$", "line 2: unknown"),
        ("[M3]\n*$", "[M2]"),
        ("xs4_3", "holds 2 live cells"),
        ("xp2_7y", "cut short"),
        ("xq4_15-3", "'-'"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "holds no cells"),
        ("ov_s23", "holds no cells"),
        ("xs4_33\nxp2_7", "line 2"),
        ("1,0\n0,2", "value 2 of row 2 is \"2\""),
        ("1,0\n0,0.5", "\"0.5\""),
        ("#DIV/0!,0\n0,1", "\"#DIV/0!\""),
        ("1,0\n,\n0,1", "line 2: this row has no values"),
        ("x = 3, y = 1, rule = LifeHistory\nAFG!", "'G' on line 2"),
        ("#Life 1.05\n#R 23/3\n*\n#R 23/36", "line 4: a second rule"),
        ("1,0\n0,nan", "\"nan\""),
        ("1,,1\n0,1,1", "value 2 of row 1"),
        ("1\t\t1\n0\t1", "row 1"),
        ("\t1\n1\t", "row 1"),
        (",0,1\n0,1,1\n1,0,1", "no labels"),
        ("[[0,1],[1,0]", "brackets"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn claimed_sizes_are_refused_before_they_are_built() {
    assert_refused("4294967295o!", "pattern too large");
    assert_refused("@!\n4294967295O", "pattern too large");
    assert_refused("#MCell\n#L 4294967295A", "pattern too large");
    assert_refused("4294967296b!", "run count too large");
    assert_refused("o4000000000$4000000000bo!", "pattern too large for a genome");
    assert_refused("#Life 1.06\n-999999999999999999 0\n999999999999999999 0", "pattern too large for a genome");
    let tower = |top: u32, copies: fn(u32) -> String| -> String {
        (4..=top).fold("[M2]\n*$\n".into(), |text, level| text + &format!("{level} {}\n", copies(level - 3)))
    };
    assert_refused(tower(40, |child| format!("{child} {child} {child} {child}")), "pattern too large");
    for top in [100, 5000] {
        let chain = tower(top, |child| format!("{child} 0 0 0"));
        assert_eq!(super::rows(&chain), "O");
        assert_refused(format!("{chain}{} {child} 0 0 {child}", top + 1, child = top - 2), "pattern too large");
    }
    assert_refused(gzip(b"").repeat(100_000), "file too large");
    assert_refused(gzip(&[b'b'; 1 << 20]).repeat(1000), "file too large");
}
