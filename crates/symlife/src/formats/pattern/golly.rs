//! Rule files that teach Golly the Immigration Game, which it does not ship.

use crate::formats::palette;
use crate::{Error, Result, Rule};

/// The name of a rule's two-colour form: `Immigration` for Life, else one like `Immigration_B37_S23`.
///
/// Golly looks for it in a file of this name with `.rule` added, and symlife reads it back as the rule.
pub fn immigration_rule_name(rule: Rule) -> String {
    if rule == Rule::LIFE { "Immigration".into() } else { format!("Immigration_{rule}").replace('/', "_") }
}

/// The text of Golly's `.rule` file for a rule's two-colour form. Its birth counts must be odd.
pub fn immigration_rule_file(rule: Rule) -> Result<String> {
    if !rule.allows_two_colours() {
        return Err(Error::Input(format!("rule {rule} has no two-colour form: its birth counts must all be odd")));
    }
    let mut text = format!(
        "@RULE {}\n\n\
         {rule} in two colours, written by symlife. State 1 is red and state 2 is blue.\n\
         A survivor keeps its colour, and a newborn takes that of most of its parents.\n\n\
         @TABLE\n\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n\n\
         # The cell, its eight neighbours, and what it becomes. Unlisted cases stay as they are.\n",
        immigration_rule_name(rule)
    );
    for live in 0..=8 {
        for red in 0..=live {
            let neighbours = "1,".repeat(red) + &"2,".repeat(live - red) + &"0,".repeat(8 - live);
            if rule.is_born(live as u32) {
                text += &format!("0,{neighbours}{}\n", if 2 * red > live { 1 } else { 2 });
            }
            if !rule.survives(live as u32) {
                text += &format!("1,{neighbours}0\n2,{neighbours}0\n");
            }
        }
    }
    text += "\n@COLORS\n\n";
    for (state, colour) in [palette::DEAD, palette::RED, palette::BLUE].into_iter().enumerate() {
        let [red, green, blue] = colour.0;
        text += &format!("{state} {red} {green} {blue}\n");
    }
    Ok(text)
}
