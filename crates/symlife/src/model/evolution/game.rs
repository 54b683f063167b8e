//! A game's settings, from the text in which fronts give parameters.

use serde_json::json;

use super::Parameters;
use crate::model::contest::{GameSettings, Sources};
use crate::{Error, Result};

impl Parameters {
    /// The checked settings of a game. Each is as `given` has it by name, else as the `sources` have it, else the paper's.
    pub fn game_of(given: &[(String, String)], sources: &Sources) -> Result<GameSettings> {
        let (mut parameters, known) = (Parameters::default(), json!(GameSettings::default()));
        for (name, value) in given {
            known.get(name).ok_or_else(|| Error::Input(format!("{name} is not a setting of a game")))?;
            parameters.set(name, value)?;
        }
        let inherited = sources.beyond(|wanted| given.iter().any(|(name, _)| name == wanted))?;
        inherited.iter().try_for_each(|(name, value)| parameters.set(name, value))?;
        parameters.game().validate().map(|()| parameters.game())
    }
}
