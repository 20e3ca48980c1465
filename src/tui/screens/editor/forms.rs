//! Opening the forms, filling them in, and finding the one that holds a mistake.

use super::{
    Editor, Tool, key,
    pages::{Page, Then, Visit},
};
use crate::{
    scenario::Turning,
    tui::{
        dialogs::Input,
        keys::{Action, Edit, Scope},
        widgets::form::{Deed, Form, FormView, Row},
    },
};

impl Editor {
    pub(super) fn open(&mut self, page: Page) {
        self.pages.push((page, FormView::default()));
        self.list_rows();
    }

    /// Does `deed` on the innermost page. Returns `None` if what the page is about is gone.
    fn visit(&mut self, deed: Option<(usize, Deed)>) -> Option<(Form, Option<Then>)> {
        let mut scenario = self.bench.scenario().clone();
        let (battle, catalogue) = (self.bench.battle(), self.bench.catalogue());
        let mut visit =
            Visit { form: Form::new(deed), scenario: &mut scenario, battle, catalogue, then: None };
        visit.page(self.pages.last()?.0)?;
        let Visit { form, then, .. } = visit;
        self.bench.change(|now| *now = scenario);
        Some((form, then))
    }

    /// An undo can take away what a page is about, which closes it.
    pub(super) fn list_rows(&mut self) {
        while !self.pages.is_empty() {
            match (self.visit(None), self.pages.last_mut()) {
                (Some((form, _)), Some((_, view))) => return view.list(form.rows),
                _ => _ = self.pages.pop(),
            }
        }
    }

    pub(super) fn put_cursor(&mut self, wanted: impl Fn(&Row) -> bool) {
        if let Some((_, view)) = self.pages.last_mut() {
            view.fields.list.cursor = view.rows.iter().position(wanted).unwrap_or(0);
        }
    }

    pub(super) fn fill_in(&mut self, input: &Input) {
        let Some((_, view)) = self.pages.last_mut() else { return };
        match input.action_in(&[Scope::Forms, Scope::Everywhere]).filter(|_| !view.fields.is_editing()) {
            Some(Action::Close) => _ = self.pages.pop(),
            Some(action @ (Action::Help | Action::Edit(Edit::Save | Edit::Undo | Edit::Redo))) => {
                self.act(action)
            }
            _ => {
                let Some(deed) = view.input(input) else { return };
                let row = deed.0;
                let Some((form, then)) = self.visit(Some(deed)) else { return };
                if let (Some(refusal), Some((_, view))) = (form.refusal, self.pages.last_mut()) {
                    view.fields.list.cursor = row;
                    self.warn(refusal);
                }
                if let Some(then) = then {
                    self.follow(then);
                }
            }
        }
        self.list_rows();
    }

    fn follow(&mut self, then: Then) {
        match then {
            Then::Open(page) => self.open(page),
            Then::Replace(page) => {
                self.pages.pop();
                self.open(page);
            }
            Then::Launch(class) => {
                self.pages.clear();
                self.launch(class);
            }
            Then::Write(passage) => self.write(passage),
            Then::Import => self.act(Action::Edit(Edit::Import)),
            Then::Tell(text) => self.tell(text),
            Then::Part(parting) => {
                self.pages.clear();
                self.part(parting);
            }
        }
    }

    pub(super) fn go_to_mistake(&mut self) {
        let total = self.bench.mistakes().len();
        if total == 0 {
            return self.tell(format!("There is no mistake. {} plays it.", key(Edit::Play)));
        }
        let next = self.mistake.map_or(0, |last| (last + 1) % total);
        let mistake = self.bench.mistakes()[next].clone();
        (self.mistake, self.tool) = (Some(next), Tool::Point);
        if let [Turning::Field("ships"), Turning::Item(ship), ..] = mistake.place.0[..] {
            self.choose(ship);
        }
        self.pages.clear();
        for page in Page::leading_to(&mistake.place) {
            self.open(page);
            self.put_cursor(|row| row.holds(&mistake));
        }
    }
}
