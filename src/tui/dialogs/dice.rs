//! Asking the table for a roll.

use ratatui::{layout::Rect, text::Line};

use super::{Input, Reply};
use crate::{
    history::{Answer, Asking, Viewer},
    language::describe_roll,
    rules::Dice,
    tui::{
        canvas::{Canvas, Put, wrap},
        keys::{Action, Scope},
        scene::Scene,
        widgets::{log, notice::Notice, typing::Typing},
    },
};

/// It is open for as long as the battle is asking, so it keeps only what has been typed.
#[derive(Default)]
pub struct DiceTray {
    typing: Typing,
}

/// A total, or one face for each die. Nothing at all means "roll for me".
fn read(text: &str, dice: Dice) -> Result<Answer, String> {
    let words = text.split([' ', '+', ',', ';']).filter(|word| !word.is_empty());
    let numbers: Vec<i32> = words
        .map(|word| word.parse().map_err(|_| format!("`{word}` is not a number")))
        .collect::<Result<_, _>>()?;
    match numbers[..] {
        [] => Ok(Answer::RollForMe),
        [total] if (dice.least()..=dice.most()).contains(&total) => Ok(Answer::Total(total)),
        [total] => Err(format!(
            "{dice} gives {} to {}, not {total}: type what the dice show, with no bonus",
            dice.least(),
            dice.most()
        )),
        _ if numbers.len() != usize::from(dice.count) => Err(format!(
            "{dice} has {}: type each, or their total",
            crate::language::count(dice.count, "face")
        )),
        _ => match numbers.iter().find(|face| !(1..=i32::from(dice.sides)).contains(face)) {
            Some(face) => Err(format!("a d{} has no {face}", dice.sides)),
            None => Ok(Answer::Total(numbers.iter().sum())),
        },
    }
}

impl DiceTray {
    pub fn input(&mut self, input: &Input, asking: &Asking) -> Reply {
        match (input.action_in(&[Scope::Lists, Scope::Dice, Scope::Everywhere]), input) {
            (Some(Action::Close), _) => {
                self.typing = Typing::default();
                Reply::Close
            }
            (Some(Action::Choose), _) => read(std::mem::take(&mut self.typing).text(), asking.roll.dice)
                .map_or_else(Reply::Complain, Reply::Answer),
            (Some(Action::RollTheRest), _) => {
                self.typing = Typing::default();
                Reply::Answer(Answer::RollTheRest)
            }
            (Some(Action::RollAgain), _) => {
                self.typing = Typing::default();
                Reply::Retract
            }
            (_, Input::Typed(event)) => {
                self.typing.input(event);
                Reply::Stay
            }
            _ => Reply::Stay,
        }
    }

    /// At the foot of `room`, so that the map stays in sight.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        room: Rect,
        scene: Scene,
        asking: &Asking,
        notice: Option<&Notice>,
    ) {
        let (theme, width) = (canvas.theme, room.width.saturating_sub(4));
        let so_far = scene.tell(&asking.so_far[asking.so_far.len().saturating_sub(1)..]);
        let rolls = so_far.iter().flat_map(|item| log::rows(theme, item, true, width));
        let mut lines: Vec<_> = rolls.collect();
        lines.drain(..lines.len().saturating_sub(4));
        lines.extend(notice.into_iter().flat_map(|notice| wrap(notice.line(theme), width, 2)));
        let unseen = !Viewer::knows_of(scene.battle, asking.roll.ship);
        let question = if unseen {
            format!("The GM rolls {}", asking.roll.dice)
        } else {
            describe_roll(scene.battle, asking.roll)
        };
        lines.extend(wrap(Line::default().put(theme.key, question), width, 0));
        let height = (lines.len() as u16 + 3).max(5).min(room.height);
        let inner = canvas.dialog_at("Roll", Rect { y: room.bottom() - height, height, ..room });
        let Some(entry) = inner.rows().nth(lines.len()) else { return };
        canvas.lines(inner, lines);
        let label = if asking.roll.dice.count > 1 { "total or faces: " } else { "the die shows: " };
        canvas.render(Line::styled(label, theme.faint), entry);
        let skip = label.len() as u16;
        self.typing
            .draw(canvas, Rect { x: entry.x + skip, width: entry.width.saturating_sub(skip), ..entry });
        let enter = if self.typing.text().is_empty() { "roll for me" } else { "take it" };
        let mut hints = vec![(Action::Choose, enter), (Action::RollTheRest, ""), (Action::Close, "back out")];
        if asking.is_answered() {
            hints.insert(1, (Action::RollAgain, ""));
        }
        canvas.hints(&hints);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_or_every_face_is_taken() {
        let read = |text| read(text, Dice::new(2, 8));
        assert_eq!([read("13"), read(" 5 8"), read("5+8")], [const { Ok(Answer::Total(13)) }; 3]);
        assert_eq!(read(""), Ok(Answer::RollForMe));
        for text in ["1", "17", "9 4", "0 4", "1 2 3", "five", "99999999999"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
