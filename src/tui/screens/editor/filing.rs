//! Saving, keeping unsaved work, and leaving. The editor only asks: the drawer has the files.

use std::path::{Path, PathBuf};

use ratatui::{layout::Rect, text::Line};

use super::{
    Dialog, Editor, Whither,
    pages::{Page, Parting},
};
use crate::{
    files::stem_for,
    language::count,
    rules::Name,
    scenario::{
        Scenario,
        edit::{Manuscript, Origin},
    },
    tui::{
        Errand, Request,
        canvas::{Canvas, Put, wrap},
        dialogs::Input,
        drawer::Unsaved,
        keys::Action,
        widgets::typing::Typing,
    },
};

pub struct Filing {
    /// Its `scenario` is brought up to date only when it is to be written.
    manuscript: Manuscript,
    pub whither: Whither,
    /// Whether to leave once the save or the draft that has been asked for is on disk.
    leaving: bool,
    /// A save has been asked for, and not yet answered.
    saving: bool,
    /// So has another, which needs to know what the first has put on disk.
    next_save: Option<PathBuf>,
}

impl Filing {
    pub fn new(manuscript: Manuscript, whither: Whither) -> Self {
        Self { manuscript, whither, leaving: false, saving: false, next_save: None }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.manuscript.origin {
            Origin::File(path) => Some(path),
            Origin::New | Origin::BuiltIn(_) => None,
        }
    }

    pub fn has_saved(&self, scenario: &Scenario) -> bool {
        self.manuscript.saved == *scenario
    }

    pub fn is_on_disk(&self) -> bool {
        self.manuscript.on_disk.is_some()
    }
}

impl Editor {
    fn manuscript(&self) -> Manuscript {
        Manuscript { scenario: self.bench.scenario().clone(), ..self.filing.manuscript.clone() }
    }

    /// Asks for any unsaved work to be put where a crash cannot lose it.
    pub fn keep_draft(&mut self) {
        let unsaved = (!self.filing.has_saved(self.bench.scenario())).then(|| self.manuscript());
        self.send_draft(unsaved);
    }

    fn send_draft(&mut self, unsaved: Option<Manuscript>) {
        let errand = Errand::Keep(self.filing.whither.draft.clone(), unsaved.map(Box::new));
        self.requests.push(Request::Errand(errand));
    }

    pub fn kept(&mut self, result: Result<(), String>) {
        match (result, !self.filing.saving && std::mem::take(&mut self.filing.leaving)) {
            (Ok(()), true) => self.requests.push(Request::Leave),
            (Ok(()), false) => {}
            (Err(cause), _) => self.warn(cause),
        }
    }

    pub(super) fn save(&mut self, then_leave: bool) {
        match self.filing.path() {
            Some(path) => self.save_to(path.into(), then_leave),
            None => self.ask_where(then_leave),
        }
    }

    pub(super) fn ask_where(&mut self, then_leave: bool) {
        let name = stem_for(&self.bench.scenario().name, "scenario");
        self.dialog = Some(Dialog::SaveAs(SaveAs { typing: Typing::suggesting(&name), then_leave }));
    }

    pub(super) fn save_to(&mut self, path: PathBuf, then_leave: bool) {
        self.filing.leaving = then_leave;
        if std::mem::replace(&mut self.filing.saving, true) {
            self.filing.next_save = Some(path);
            return;
        }
        // A catalogue is named from the scenario's folder, and must still be found from another.
        if let Some(folder) =
            self.filing.path().and_then(Path::parent).filter(|&old| Some(old) != path.parent())
        {
            self.bench.change(|scenario| {
                scenario.catalogue =
                    scenario.catalogue.take().map(|name| folder.join(name.trim()).display().to_string());
            });
        }
        let mut manuscript = self.manuscript();
        if self.filing.path() != Some(&path) {
            manuscript.on_disk = None;
        }
        self.tell("Saving…");
        self.requests.push(Request::Errand(Errand::Save(path, Box::new(manuscript))));
    }

    /// Takes the manuscript as it now stands on disk.
    pub fn saved(&mut self, result: Result<Manuscript, Unsaved>) {
        self.filing.saving = false;
        let next_save = self.filing.next_save.take();
        match result {
            Ok(manuscript) => {
                self.filing.manuscript = manuscript;
                let path = self.filing.path().unwrap_or(Path::new("")).display();
                self.tell(match self.bench.mistakes().len() {
                    0 => format!("Saved to {path}"),
                    mistakes => format!("Saved, with {}, to {path}", count(mistakes, "mistake")),
                });
                match next_save {
                    Some(path) => self.save_to(path, self.filing.leaving),
                    None => self.keep_draft(),
                }
            }
            Err(unsaved) => {
                let then_leave = std::mem::take(&mut self.filing.leaving);
                self.ask_where(then_leave);
                self.warn(unsaved.to_string());
            }
        }
        self.catch_up();
    }

    pub(super) fn leave(&mut self) {
        if self.filing.has_saved(self.bench.scenario()) {
            self.part(Parting::Discard);
        } else {
            self.open(Page::Leaving);
        }
    }

    pub(super) fn part(&mut self, parting: Parting) {
        match parting {
            Parting::Save => self.save(true),
            Parting::Keep => {
                self.filing.leaving = true;
                self.keep_draft();
            }
            Parting::Discard => {
                self.send_draft(None);
                self.requests.push(Request::Leave);
            }
        }
    }
}

/// The question of where to save.
pub struct SaveAs {
    typing: Typing,
    pub then_leave: bool,
}

impl SaveAs {
    /// A bare name is for the GM's own folder of scenarios; anything more is a path.
    fn path(&self, whither: &Whither) -> Option<PathBuf> {
        let typed = Some(self.typing.text().trim()).filter(|typed| !typed.is_empty())?;
        if !typed.contains(std::path::is_separator) && !typed.ends_with(".ron") {
            return Some(whither.scenarios.join(format!("{typed}.ron")));
        }
        let path: PathBuf = whither.working.join(typed).components().collect();
        Some(if path.extension().is_some() { path } else { path.with_extension("ron") })
    }

    /// Returns the path once it is chosen.
    pub fn input(&mut self, input: &Input, whither: &Whither) -> Option<PathBuf> {
        match (input.action(), input) {
            (Some(Action::Choose), _) => return self.path(whither),
            (_, Input::Typed(event)) => self.typing.input(event),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, whither: &Whither) {
        let theme = canvas.theme;
        let inner = canvas.dialog("Save as", 60, 5);
        let (entry, rest) = (Rect { height: 1, ..inner }, Rect { y: inner.y + 1, height: 4, ..inner });
        canvas.wipe(entry, theme.bar);
        self.typing.draw(canvas, entry);
        let path = self.path(whither).map(|path| Name::new(&path.to_string_lossy())).unwrap_or_default();
        let lines = [
            Line::default().put(theme.faint, "A name goes in your own folder; NAME.ron in the working one."),
            Line::default().put(theme.text, path),
        ];
        canvas.lines(rest, lines.into_iter().flat_map(|line| wrap(line, inner.width, 0)));
        canvas.hints(&[(Action::Choose, "save"), (Action::Close, "cancel")]);
    }
}
