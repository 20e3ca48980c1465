//! Words as people type them: which are the same, and what an unknown one was meant to be.

use std::fmt::Display;

use strum::VariantArray;

use crate::rules::{Battle, Name, SideId};

/// Whether two words are the same but for letter case and separators.
pub fn same_word(one: &str, other: &str) -> bool {
    let letters = |word| str::bytes(word).filter(|b| !b"_- ".contains(b)).map(|b| b.to_ascii_lowercase());
    letters(one).eq(letters(other))
}

/// `text`, cut off after `most` characters, so that a message can quote it.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(at, _)| format!("{}...", &text[..at]))
}

/// The choice that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Nothing that long is a slip, and comparing it would take long too.
    let word = word.chars().take(80).collect::<String>().to_lowercase();
    let scored = choices
        .into_iter()
        .map(|choice| (strsim::normalized_damerau_levenshtein(&word, &choice.to_lowercase()), choice));
    scored
        .filter(|&(likeness, _)| likeness >= 0.6)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, choice)| choice)
}

/// The cure for a `word` that is none of `choices`: the likely one, or else the list.
pub fn suggest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str> + Clone) -> String {
    const LISTED: usize = 30;
    if let Some(choice) = closest(word, choices.clone()) {
        return format!("did you mean `{choice}`?");
    }
    let mut listed: Vec<_> = choices.into_iter().take(LISTED + 1).collect();
    if let Some(last) = listed.get_mut(LISTED) {
        *last = "...";
    }
    if listed.is_empty() { "there are none".into() } else { format!("choose from {}", listed.join(", ")) }
}

/// The variant that is shown as `word`, or else the cure.
pub fn variant_named<T: VariantArray + Display + Copy>(word: &str) -> Result<T, String> {
    let names: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
    let found = names.iter().position(|name| same_word(name, word));
    found.map(|place| T::VARIANTS[place]).ok_or_else(|| suggest(word, names.iter().map(String::as_str)))
}

/// The side of that name, or else the cause and the cure.
pub fn side_named(battle: &Battle, name: &Name) -> Result<SideId, (String, String)> {
    let cure = || suggest(name, battle.sides.iter().map(|side| &**side));
    battle.side_named(name).ok_or_else(|| (format!("there is no side `{name}`"), cure()))
}

/// Names two sides that are a slip of the finger apart, and so may have been meant as one.
pub fn twin_sides(battle: &Battle) -> Option<String> {
    /// Shorter names, like `Red` and `Rex`, are a letter apart by chance.
    const LEAST: usize = 5;
    let letters = |side: &Name| side.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    let sides: Vec<_> = battle.sides.iter().take(50).map(|side| (side, letters(side))).collect();
    let mut pairs = sides
        .iter()
        .enumerate()
        .flat_map(|(index, one)| sides[..index].iter().map(move |other| (other, one)));
    let ((one, _), (other, _)) = pairs.find(|((one, a), (other, b))| {
        // `Fleet A` and `Fleet B` are meant to differ.
        let lettered =
            [one, other].iter().all(|side| side.rsplit(' ').next().is_some_and(|last| last.len() < 3));
        a.len().min(b.len()) >= LEAST && !lettered && strsim::damerau_levenshtein(a, b) == 1
    })?;
    Some(format!(
        "`{one}` and `{other}` are two sides, and will fight each other: if they are one, spell them alike"
    ))
}
