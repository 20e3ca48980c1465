//! The scenario editor: the map with a cursor on it, and beside it the ships or a form.

mod brush;
mod commands;
mod filing;
mod findings;
mod forms;
mod import;
mod layout;
mod mouse;
mod pages;
mod panels;
mod text_box;

use std::{path::PathBuf, time::Duration};

use crossterm::event::Event;

use self::{
    brush::Brush,
    filing::{Filing, SaveAs},
    import::ImportBox,
    mouse::Grip,
    pages::{Page, Passage},
    text_box::TextBox,
};
use crate::{
    rules::{Hex, Prose, ShipId, Square},
    scenario::{
        Catalogue,
        edit::{Manuscript, Workbench},
    },
    tui::{
        Request,
        canvas::Clicks,
        dialogs::{Input, help::Help},
        keys::{Action, Edit, Scope, key_for},
        map::{Camera, Overlay},
        widgets::{forecast::Forecaster, form::FormView, notice::Notice},
    },
};

const PLACING: &[Scope] = &[Scope::Placing, Scope::Editing, Scope::Forms, Scope::Everywhere];
const PAINTING: &[Scope] = &[Scope::Painting, Scope::Editing, Scope::Forms, Scope::Everywhere];
const HELP: &[Scope] =
    &[Scope::Placing, Scope::Editing, Scope::Painting, Scope::Forms, Scope::Lists, Scope::Everywhere];
/// Work is put on disk, and its odds worked out, once the hands have been still for this long.
const LULL: Duration = Duration::from_millis(200);

/// What the cursor does as it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tool {
    Point,
    Carry,
    Paint { down: bool },
}

enum Dialog {
    Help(Help),
    Writing(Passage, Box<TextBox>),
    Import(Box<ImportBox>),
    SaveAs(SaveAs),
}

/// What the camera is to do at the next frame, when the size of the map is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Framing {
    Opening,
    FitAll,
    Cursor,
    Still,
}

/// Where an editor's files go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Whither {
    /// The file that holds its unsaved work.
    pub draft: PathBuf,
    /// The folder for a scenario that is given only a name.
    pub scenarios: PathBuf,
    pub working: PathBuf,
}

pub struct Editor {
    bench: Workbench,
    filing: Filing,
    camera: Camera,
    framing: Framing,
    cursor: Hex,
    /// A place in the scenario's list of ships.
    chosen: Option<usize>,
    tool: Tool,
    brush: Brush,
    grip: Option<Grip>,
    /// The forms that are open, the innermost last.
    pages: Vec<(Page, FormView)>,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    /// Which mistake was last gone to.
    mistake: Option<usize>,
    overlay: Option<Overlay>,
    forecaster: Option<Forecaster>,
    /// The revisions of the bench that the overlay, and the odds, are for.
    seen: (Option<u64>, Option<u64>),
    requests: Vec<Request>,
    referred: Option<Action>,
}

impl Editor {
    /// `shared` is what the scenario can name besides its own entries and the built-in ones.
    pub fn new(manuscript: Manuscript, shared: Catalogue, whither: Whither) -> Self {
        // Unsaved work is one step on from its file, so that an undo shows the file.
        let mut bench = Workbench::new(manuscript.saved.clone(), shared);
        bench.change(|scenario| scenario.clone_from(&manuscript.scenario));
        let first = bench.battle().ships.first().map(|ship| ship.pose.at);
        let mut editor = Self {
            bench,
            filing: Filing::new(manuscript, whither),
            camera: Camera::default(),
            framing: Framing::Opening,
            cursor: first.unwrap_or(Square(14, 14).into()),
            chosen: first.map(|_| 0),
            tool: Tool::Point,
            brush: Brush::default(),
            grip: None,
            pages: Vec::new(),
            dialog: None,
            notice: None,
            mistake: None,
            overlay: None,
            forecaster: None,
            seen: (None, None),
            requests: Vec::new(),
            referred: None,
        };
        editor.catch_up();
        editor
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.notify(Notice::plain(text));
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.notify(Notice::warning(text));
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Returns an action that only the app can take.
    pub fn input(&mut self, event: &Event, clicks: &Clicks) -> Option<Action> {
        match event {
            Event::Mouse(mouse) => self.mouse(*mouse, clicks),
            _ => self.take(Input::Typed(event.clone())),
        }
        self.catch_up();
        self.referred.take()
    }

    fn take(&mut self, input: Input) {
        self.notice = None;
        if let Some(dialog) = self.dialog.take() {
            return self.answer(dialog, &input);
        }
        if !self.pages.is_empty() {
            return self.fill_in(&input);
        }
        if let Input::Typed(Event::Paste(_)) = input {
            self.act(Action::Edit(Edit::Import));
            return self.take(input);
        }
        let scopes = if matches!(self.tool, Tool::Paint { .. }) { PAINTING } else { PLACING };
        if let Some(action) = input.action_in(scopes) {
            self.act(action);
        }
    }

    /// Gives input to a dialog, which has been taken out and is put back if it stays open.
    fn answer(&mut self, mut dialog: Dialog, input: &Input) {
        let action = input.action_in(&[Scope::Forms, Scope::Everywhere]);
        match (&mut dialog, action) {
            (_, Some(Action::Close)) => return self.bench.end_stroke(),
            (Dialog::Help(help), _) => {
                if !help.steer(input) {
                    return;
                }
            }
            (Dialog::SaveAs(asking), _) => {
                if let Some(path) = asking.input(input, &self.filing.whither) {
                    return self.save_to(path, asking.then_leave);
                }
            }
            (Dialog::Import(import), Some(Action::Edit(Edit::Save))) => {
                if let Some(classes) = import.classes() {
                    return self.enter_classes(classes);
                }
            }
            (Dialog::Import(import), _) => import.input(input, self.bench.scenario()),
            (Dialog::Writing(..), Some(Action::Edit(Edit::Save))) => {
                self.bench.end_stroke();
                return self.save(false);
            }
            // Each key goes straight into the scenario, so that a crash loses no more here than elsewhere.
            (Dialog::Writing(passage, text), _) => {
                if text.input(input) {
                    self.bench.change(|scenario| *passage.of(scenario) = Prose::new(&text.text()));
                }
            }
        }
        self.dialog = Some(dialog);
    }

    fn write(&mut self, passage: Passage) {
        let text = self.bench.change(|scenario| TextBox::new(passage.of(scenario)));
        self.bench.begin_stroke();
        self.dialog = Some(Dialog::Writing(passage, Box::new(text)));
    }

    fn chosen_ship(&self) -> Option<ShipId> {
        self.chosen.filter(|&index| index < self.bench.battle().ships.len()).map(|index| ShipId(index as u16))
    }

    /// Brings all that follows from the scenario up to date with it.
    fn catch_up(&mut self) {
        let revision = Some(self.bench.revision());
        let changed = std::mem::replace(&mut self.seen.0, revision) != revision;
        if changed {
            self.forecaster = None;
            let last = self.bench.scenario().ships.len().checked_sub(1);
            self.chosen = self.chosen.or(last).min(last);
            self.list_rows();
        }
        let shown = self.chosen_ship().filter(|_| !matches!(self.tool, Tool::Paint { .. }));
        if changed || shown != self.overlay.as_ref().map(|overlay| overlay.ship) {
            self.overlay = shown.map(|ship| Overlay::of(self.bench.battle(), ship));
        }
    }

    pub fn wake_after(&self) -> Option<Duration> {
        if self.seen.1 != self.seen.0 {
            return Some(LULL);
        }
        self.forecaster.as_ref().filter(|forecaster| forecaster.busy()).map(|_| Duration::ZERO)
    }

    pub fn tick(&mut self) {
        if self.seen.1 != self.seen.0 {
            self.seen.1 = self.seen.0;
            self.keep_draft();
            let contested = self.bench.playable().filter(|setup| setup.battle.sides.len() > 1);
            self.forecaster = contested.map(|setup| Forecaster::new(&setup.battle));
        } else if let Some(forecaster) = &mut self.forecaster {
            forecaster.advance();
        }
    }
}

/// The key that a message should name.
fn key(edit: Edit) -> String {
    key_for(Action::Edit(edit))
}
