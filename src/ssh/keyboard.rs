//! From a client's bytes to the events that a local terminal would give.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use termina::{Parser, event as wire};

const ESCAPE: &[u8] = b"\x1b";
const PASTE: &[u8] = b"\x1b[200~";

/// A packet may hold many keys, or part of one.
#[derive(Default)]
pub struct Keyboard {
    parser: Parser,
    /// How the bytes since the last event begin, and how many there are.
    head: Vec<u8>,
    unfinished: usize,
    gives_up: Option<Instant>,
    events: VecDeque<Event>,
}

impl Keyboard {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        for &byte in bytes {
            // The parser would take two presses of Esc for one, or Esc and an arrow for three keys.
            if self.head == ESCAPE && [byte] == ESCAPE {
                self.give_up();
            }
            self.unfinished += 1;
            self.head.extend((self.head.len() < PASTE.len()).then_some(byte));
            self.parser.parse(&[byte], true);
            while let Some(event) = self.parser.pop() {
                self.events.extend(translate(event));
                self.head.clear();
                self.unfinished = 0;
            }
        }
        let patience = match &self.head[..] {
            [] => None,
            ESCAPE => Some(50),
            // The rest of a paste must not be taken for keys, however slow the link.
            PASTE => Some(5000),
            _ => Some(300),
        };
        self.gives_up = patience.map(|millis| now + Duration::from_millis(millis));
    }

    /// How many bytes are held for a sequence that has not ended.
    pub fn unfinished(&self) -> usize {
        self.unfinished
    }

    /// When to call [`Self::give_up`], if nothing more has come.
    pub fn gives_up(&self) -> Option<Instant> {
        self.gives_up
    }

    /// A lone escape was the Esc key. Anything else was cut off, and would swallow later keys.
    pub fn give_up(&mut self) {
        self.parser.parse(&[], false);
        self.events.extend(self.parser.pop().and_then(translate));
        *self = Self { events: std::mem::take(&mut self.events), ..Self::default() };
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub fn pop(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
}

fn translate(event: termina::Event) -> Option<Event> {
    Some(match event {
        termina::Event::Key(key) if key.kind != wire::KeyEventKind::Release => {
            Event::Key(KeyEvent::new(key_code(key.code)?, modifiers(key.modifiers)))
        }
        termina::Event::Mouse(wire::MouseEvent { kind, column, row, modifiers: held }) => {
            Event::Mouse(MouseEvent { kind: gesture(kind)?, column, row, modifiers: modifiers(held) })
        }
        termina::Event::Paste(text) => Event::Paste(text),
        _ => return None,
    })
}

fn key_code(code: wire::KeyCode) -> Option<KeyCode> {
    macro_rules! alike {
        ($($key:ident)*) => {
            match code {
                wire::KeyCode::Char(c) => Some(KeyCode::Char(c)),
                wire::KeyCode::Function(number) => Some(KeyCode::F(number)),
                wire::KeyCode::Escape => Some(KeyCode::Esc),
                $(wire::KeyCode::$key => Some(KeyCode::$key),)*
                _ => None,
            }
        };
    }
    alike!(Enter Backspace Tab BackTab Left Right Up Down Home End PageUp PageDown Insert Delete)
}

fn modifiers(held: wire::Modifiers) -> KeyModifiers {
    let pairs = [
        (wire::Modifiers::SHIFT, KeyModifiers::SHIFT),
        (wire::Modifiers::ALT, KeyModifiers::ALT),
        (wire::Modifiers::CONTROL, KeyModifiers::CONTROL),
    ];
    pairs.into_iter().filter(|&(theirs, _)| held.contains(theirs)).map(|(_, ours)| ours).collect()
}

fn gesture(kind: wire::MouseEventKind) -> Option<MouseEventKind> {
    let button = |button| match button {
        wire::MouseButton::Left => MouseButton::Left,
        wire::MouseButton::Right => MouseButton::Right,
        wire::MouseButton::Middle => MouseButton::Middle,
    };
    Some(match kind {
        wire::MouseEventKind::Down(which) => MouseEventKind::Down(button(which)),
        wire::MouseEventKind::Up(which) => MouseEventKind::Up(button(which)),
        wire::MouseEventKind::Drag(which) => MouseEventKind::Drag(button(which)),
        wire::MouseEventKind::Moved => MouseEventKind::Moved,
        wire::MouseEventKind::ScrollUp => MouseEventKind::ScrollUp,
        wire::MouseEventKind::ScrollDown => MouseEventKind::ScrollDown,
        wire::MouseEventKind::ScrollLeft | wire::MouseEventKind::ScrollRight => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(keyboard: &mut Keyboard) -> Vec<Event> {
        std::iter::from_fn(|| keyboard.pop()).collect()
    }

    fn key(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    #[test]
    fn packets_may_split_anywhere() {
        let bytes = "\x1b\x1b[Aé\r\x1b[1;2C\x1b[<0;5;7M\x1b[200~end\x1b[A\x1b[201~".as_bytes();
        let kind = MouseEventKind::Down(MouseButton::Left);
        let expected = [
            key(KeyCode::Esc),
            key(KeyCode::Up),
            key(KeyCode::Char('é')),
            key(KeyCode::Enter),
            Event::Key(KeyEvent::new(KeyCode::Right, KeyModifiers::SHIFT)),
            Event::Mouse(MouseEvent { kind, column: 4, row: 6, modifiers: KeyModifiers::NONE }),
            Event::Paste("end\x1b[A".into()),
        ];
        for size in 1..=bytes.len() {
            let mut keyboard = Keyboard::default();
            bytes.chunks(size).for_each(|packet| keyboard.feed(packet, Instant::now()));
            assert_eq!(heard(&mut keyboard), expected, "in packets of {size}");
            assert_eq!(keyboard.gives_up(), None);
        }
    }

    #[test]
    fn a_lone_escape_is_a_key_and_a_cut_off_sequence_is_nothing() {
        let mut keyboard = Keyboard::default();
        for unfinished in [ESCAPE, b"\x1b[<0;", b"\x1b]", PASTE, b"\xe2\x96"] {
            keyboard.feed(unfinished, Instant::now());
            assert!(keyboard.gives_up().is_some());
            keyboard.give_up();
        }
        keyboard.feed(b"f", Instant::now());
        assert_eq!(heard(&mut keyboard), [key(KeyCode::Esc), key(KeyCode::Char('f'))]);
    }
}
