//! The files behind the app: it serves the app's requests from the local disk.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    App, Drawer, Errand, Request, Saving,
    clerk::{Clerk, to_the},
    screens::start::Glimpse,
};
use crate::{
    files::write_whole,
    history::{self, Record, Report, SaveFile, Session, Viewer, fresh_seed, read_save},
    scenario::Scenario,
    table::{Table, Whereabouts},
};

#[derive(Default)]
pub struct Desk {
    save: Option<SaveFile>,
    /// The start of a battle that has not begun, which is not yet worth a file.
    held: Vec<Record>,
    failing: bool,
    clerk: Clerk,
}

impl Desk {
    pub fn show_start(&mut self, app: &mut App) {
        self.put_away(app, None);
        app.show_start(history::saved_battles());
        Drawer::local().stock(app);
    }

    /// With no `save`, one is made in the data folder.
    pub fn play(&mut self, app: &mut App, session: Session, save: Option<SaveFile>) {
        self.keep(app, session, save, App::play);
    }

    /// As [`Self::play`], at a table that others can join.
    pub fn host(
        &mut self,
        app: &mut App,
        session: Session,
        save: Option<SaveFile>,
        at: Whereabouts,
    ) -> Table {
        self.keep(app, session, save, |app, session| {
            let (table, chair) = Table::lay(session, at);
            app.sit(chair);
            table
        })
    }

    /// Saves a battle that `open` puts on the screen.
    fn keep<T>(
        &mut self,
        app: &mut App,
        session: Session,
        save: Option<SaveFile>,
        open: impl FnOnce(&mut App, Session) -> T,
    ) -> T {
        self.put_away(app, Some(save.unwrap_or_else(|| SaveFile::unnamed(&session.setup().name))));
        let resumed = session.is_saved();
        let opened = open(app, session);
        if resumed {
            self.write(app, Vec::new());
        }
        opened
    }

    /// Closes the save in use, and takes up the `next`.
    fn put_away(&mut self, app: &mut App, next: Option<SaveFile>) {
        (self.save, self.held, self.failing) = (next, Vec::new(), false);
        self.settle_editor(app);
    }

    /// An editor must hear how its writes went before it leaves the screen, and may then ask for more.
    fn settle_editor(&mut self, app: &mut App) {
        while app.editor().is_some() {
            self.clerk.finish(app);
            let requests = app.take_requests();
            if requests.is_empty() {
                return;
            }
            for request in requests {
                if let Request::Errand(errand) = request {
                    Drawer::local().run(errand)(app);
                }
            }
        }
    }

    /// Has `bell` rung whenever there is something more to [`Self::serve`].
    pub fn on_progress(&mut self, bell: impl Fn() + Send + Sync + 'static) {
        self.clerk.bell = Some(Arc::new(bell));
    }

    /// Serves the last requests, and waits for all that is still being written.
    pub fn close(&mut self, app: &mut App) {
        app.wind_up();
        self.settle_editor(app);
        self.serve(app);
        self.clerk.finish(app);
    }

    /// Where the battle is saved, if all of it is.
    pub fn saved_at(&self) -> Option<&Path> {
        self.save.as_ref().filter(|_| !self.failing)?.path()
    }

    /// Returns whether the app goes on.
    pub fn serve(&mut self, app: &mut App) -> bool {
        loop {
            self.clerk.report(app);
            let requests = app.take_requests();
            if requests.is_empty() {
                return true;
            }
            for request in requests {
                let unopened = |path: &Path, cause| format!("cannot open {}: {cause}", path.display());
                match request {
                    Request::Quit | Request::Unseated => return false,
                    // The next key is meant for the screen that these open.
                    Request::Errand(errand @ (Errand::Edit(_) | Errand::Quick)) => {
                        Drawer::local().run(errand)(app)
                    }
                    Request::Errand(errand) => self.clerk.take_on(move || Drawer::local().run(errand)),
                    Request::Demo => app.demo(None, fresh_seed()),
                    Request::Lesson => app.lesson(fresh_seed()),
                    Request::Save(records) => self.write(app, records),
                    Request::Leave => self.leave(app),
                    Request::Preview(path) => self.clerk.take_on(|| {
                        let found = read_save(&path)
                            .map(|session| Glimpse::of(&session))
                            .map_err(|cause| cause.to_string());
                        to_the(App::start_screen, move |start| start.glimpsed(&path, found))
                    }),
                    Request::Start(setup) => self.play(app, Session::new(*setup, fresh_seed()), None),
                    Request::Branch(session) => self.play(app, *session, None),
                    Request::Resume(path) => match SaveFile::resume(&path) {
                        Ok((session, save)) => self.play(app, session, Some(save)),
                        Err(cause) => app.notify(Err(unopened(&path, cause))),
                    },
                    Request::Replay(path) => match read_save(&path) {
                        Ok(session) => app.replay(session),
                        Err(cause) => app.notify(Err(unopened(&path, cause))),
                    },
                    Request::Report(viewer) => {
                        let suffix = if viewer == Viewer::Gm { "" } else { "-players" };
                        self.hand_out(app, suffix, "html", move |session| {
                            Ok(Report::new(session, viewer).html())
                        });
                    }
                    Request::Export => self.hand_out(app, "-survivors", "ron", |session| {
                        Scenario::survivors_file(session.setup(), session.battle())
                    }),
                }
            }
        }
    }

    /// Writes a new file in the working folder, named after the save, and says where.
    fn hand_out(
        &mut self,
        app: &mut App,
        suffix: &str,
        extension: &'static str,
        text: impl FnOnce(&Session) -> Result<String, String> + Send + 'static,
    ) {
        let Some(session) = app.copy_session() else { return };
        let stem =
            self.saved_at().and_then(Path::file_stem).map_or("battle".into(), |stem| stem.to_string_lossy());
        let stem = format!("{stem}{suffix}");
        app.notify(Ok("writing…".into()));
        self.clerk.take_on(move || {
            let path = free_name(&stem, extension);
            let written =
                text(&session).and_then(|text| write_whole(&path, &text).map_err(|cause| cause.to_string()));
            let shown = std::path::absolute(&path).unwrap_or(path).display().to_string();
            let news = written.map(|()| format!("written to {shown}"));
            Box::new(move |app| app.notify(news.map_err(|cause| format!("cannot write {shown}: {cause}"))))
        });
    }

    /// A battle that could not be saved is not dropped on one key.
    fn leave(&mut self, app: &mut App) {
        if self.failing {
            self.write(app, Vec::new());
        }
        if std::mem::take(&mut self.failing) {
            return app.notify(Err("this battle is not saved: leave again to give it up".into()));
        }
        self.show_start(app);
    }

    fn write(&mut self, app: &mut App, records: Vec<Record>) {
        let Some(save) = &mut self.save else { return };
        self.held.extend(records);
        if save.path().is_none() && matches!(self.held[..], [Record::Start { .. }]) {
            return;
        }
        let written = save.write(&std::mem::take(&mut self.held));
        self.failing = written.is_err();
        app.saved(match written {
            Ok(()) => Saving::Saved,
            Err(cause) => {
                let place = save.path().map_or("the data folder".into(), |path| path.display().to_string());
                Saving::Failed(format!("cannot save to {place}: {cause}"))
            }
        });
    }
}

fn free_name(stem: &str, extension: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    let names = std::iter::once(format!("{stem}.{extension}")).chain(numbered);
    names.map(PathBuf::from).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
