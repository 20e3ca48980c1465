//! What is wrong with a scenario: where, why, and what would cure it.

use std::{fmt::Display, ops::RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Field(&'static str),
    Item(usize),
}

/// The way from the top of a scenario to one value, as in `ships[2].weapons[0].kind`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place(pub Vec<Turning>);

impl Place {
    pub fn top(field: &'static str) -> Self {
        Self(vec![Turning::Field(field)])
    }

    pub fn field(&self, name: &'static str) -> Self {
        self.then(Turning::Field(name))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(Turning::Item(index))
    }

    /// The field that it ends at, unless it ends at an item of a list.
    pub fn last_field(&self) -> Option<&'static str> {
        match self.0.last()? {
            Turning::Field(name) => Some(name),
            Turning::Item(_) => None,
        }
    }

    fn then(&self, turning: Turning) -> Self {
        Self(self.0.iter().copied().chain([turning]).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub place: Place,
    pub cause: String,
    pub cure: String,
}

#[derive(Default)]
pub(super) struct Mistakes(pub Vec<Mistake>);

impl Mistakes {
    pub fn add(&mut self, place: Place, cause: impl Into<String>, cure: impl Into<String>) {
        self.0.push(Mistake { place, cause: cause.into(), cure: cure.into() });
    }

    /// Whether the value of `field` is in `range`; if it is not, that is a mistake.
    pub fn within<T: PartialOrd + Display>(
        &mut self,
        place: &Place,
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> bool {
        let fits = range.contains(&value);
        if !fits {
            let cure = format!("write a number from {} to {}", range.start(), range.end());
            self.add(place.field(field), format!("`{field}` cannot be {value}"), cure);
        }
        fits
    }

    pub fn at_most(&mut self, place: &Place, field: &'static str, count: usize, most: usize) -> bool {
        if count > most {
            self.add(
                place.field(field).item(most),
                format!("too many {field}: {count}"),
                format!("the limit is {most}"),
            );
        }
        count <= most
    }

    pub fn named(&mut self, place: &Place, field: &'static str, name: &str) {
        let most = crate::rules::limits::NAME;
        if name.is_empty() {
            self.add(
                place.field(field),
                format!("`{field}` is empty"),
                format!("write one, as in {field}: \"Osprey\""),
            );
        } else if name.chars().count() > most {
            self.add(
                place.field(field),
                format!("`{field}` is too long"),
                format!("keep it to {most} characters"),
            );
        }
    }
}

/// `text`, cut off after `most` characters, so that a message can quote it.
pub(super) fn shortened(text: &str, most: usize) -> String {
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
