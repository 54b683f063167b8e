//! Reading a parameter's value from text, wherever the text came from.

use super::{Fission, FusionAcceptance};
use crate::model::contest::Scoring;
use crate::{Rule, Torus};

pub(super) trait Value: Sized {
    /// What stands for the value in the help text.
    const PLACEHOLDER: &'static str;

    /// The error says what is allowed.
    fn read(text: &str) -> Result<Self, String>;
}

impl Value for u32 {
    const PLACEHOLDER: &'static str = "N";

    fn read(text: &str) -> Result<u32, String> {
        whole_number(text)
    }
}

/// The error says what is allowed.
pub(crate) fn whole_number(text: &str) -> Result<u32, String> {
    // 200.0 and 1e3 are whole too, and are what a sweep in NumPy or R gives.
    match f64::read(text) {
        Ok(number) if f64::from(number as u32) == number => Ok(number as u32),
        Ok(number) if number < 0.0 => Err("it cannot be negative".into()),
        Ok(number) if number > f64::from(u32::MAX) => Err("it is far too large".into()),
        _ => Err("it must be a whole number".into()),
    }
}

impl Value for u64 {
    const PLACEHOLDER: &'static str = "N";

    fn read(text: &str) -> Result<u64, String> {
        let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
        let number = text.parse().ok().or_else(|| Some(f64::read(text).ok().filter(is_whole)? as u64));
        number.ok_or_else(|| "it must be a whole number from 0 to 2^64 - 1, written like 1e13".into())
    }
}

impl Value for f64 {
    const PLACEHOLDER: &'static str = "X";

    fn read(text: &str) -> Result<f64, String> {
        let number = text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| "it must be a finite number, written like 0.5".into())
    }
}

impl Value for bool {
    const PLACEHOLDER: &'static str = "BOOL";

    fn read(text: &str) -> Result<bool, String> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err("it must be true or false".into()),
        }
    }
}

impl<T: Value> Value for Option<T> {
    const PLACEHOLDER: &'static str = T::PLACEHOLDER;

    fn read(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") { Ok(None) } else { T::read(text).map(Some) }
    }
}

/// Types that parse themselves, each with its placeholder and what becomes of its error.
macro_rules! parsed {
    ($($type:ty: $placeholder:literal, $refusal:expr;)*) => {$(
        impl Value for $type {
            const PLACEHOLDER: &'static str = $placeholder;

            fn read(text: &str) -> Result<Self, String> {
                text.parse().map_err($refusal)
            }
        }
    )*};
}

parsed! {
    Rule: "RULE", String::from;
    Torus: "WxH", String::from;
    Scoring: "growth|total", must_be_a_choice::<Self, _>;
    Fission: "published|seam", must_be_a_choice::<Self, _>;
    FusionAcceptance: "published|strict", must_be_a_choice::<Self, _>;
}

fn must_be_a_choice<T: Value, E>(_: E) -> String {
    format!("it must be {}", T::PLACEHOLDER.replace('|', " or "))
}

/// A JSON value as the text that a user would type for it.
pub(super) fn json_text(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Null => "none".into(),
        other => other.to_string(),
    }
}

/// A user's text, short enough and plain enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    let mut shown: String = text.chars().take(60).flat_map(char::escape_debug).collect();
    if text.chars().nth(60).is_some() {
        shown.push('…');
    }
    if text.is_empty() { "empty".into() } else { shown }
}
