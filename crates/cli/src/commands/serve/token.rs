//! The secret that tells whoever started the server from the other users of the computer.

use std::fmt;

use axum::http::{HeaderMap, header};
use symlife::{Error, Result};

pub struct Token(String);

impl Token {
    pub fn draw() -> Result<Token> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| Error::Failed(format!("cannot draw a token: {cause}")))?;
        Ok(Token(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// Whether a request has `Authorization: token …` with it. A cookie would also go to others' servers on this host.
    pub fn admits(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"token "));
        // Every byte is compared, so that the time says nothing of how near a guess was.
        let differences = |given: &[u8]| given.iter().zip(self.0.bytes()).fold(0, |bits, (a, b)| bits | (a ^ b));
        given.is_some_and(|given| given.len() == self.0.len() && differences(given) == 0)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
