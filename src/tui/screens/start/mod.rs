//! The start screen: resume a battle or pick a scenario, with a preview of each.

mod prepare;
mod quick;

use std::{cell::OnceCell, collections::HashMap, path::PathBuf, time::Duration};

use crossterm::event::Event;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::Line,
};
use strum::VariantArray;

use self::{prepare::Making, quick::Quick};
use crate::{
    history::{Session, Viewer},
    language::{count, describe_outcome},
    rules::Battle,
    scenario::{Setup, Source, built_ins, title_of_built_in},
    tui::{
        Errand, Request, Shelved,
        canvas::{Canvas, Clicks, Put, fit, wrap},
        dialogs::{Input, briefing, help::Help},
        keys::{Action, Edit, Scope},
        map::{Camera, Map, Zoom},
        stages::Playbill,
        theme::Theme,
        widgets::{forecast::Forecaster, list::List},
    },
};

const SCOPES: &[Scope] = &[Scope::Start, Scope::Preparing, Scope::Lists, Scope::Everywhere];

enum Choice {
    /// With what was found in it, once it has been looked into.
    Save(Shelved, Option<Result<Box<Session>, String>>),
    /// Read only when it is first looked at, so that a long list costs nothing at the start.
    Scenario(Source, OnceCell<Result<Box<Setup>, String>>),
    Stage(Playbill),
    /// One of the GM's own, with what it builds to once it has been looked into.
    File(PathBuf, Option<Result<Box<Setup>, String>>),
    /// Unsaved work from the editor, likewise.
    Draft(Shelved, Option<Result<Box<Setup>, String>>),
    Making(Making),
}

pub struct StartScreen {
    choices: Vec<Choice>,
    list: List,
    help: Option<Help>,
    notice: Option<String>,
    /// Whether there is a drawer behind it, without which nothing in [`prepare`] is offered.
    stocked: bool,
    /// By the place of their scenario in the list.
    odds: HashMap<usize, Forecaster>,
    quick: Option<Box<Quick>>,
}

impl StartScreen {
    /// The battle played last comes first, and the older ones after the scenarios.
    pub fn new(saves: Vec<Shelved>) -> Self {
        let mut saves = saves.into_iter().map(|save| Choice::Save(save, None));
        let scenarios = built_ins().into_iter().map(|source| Choice::Scenario(source, OnceCell::new()));
        let stages = Playbill::VARIANTS.iter().copied().map(Choice::Stage);
        let choices = saves.next().into_iter().chain(scenarios).chain(stages).chain(saves).collect();
        Self {
            choices,
            list: List::default(),
            help: None,
            notice: None,
            stocked: false,
            odds: HashMap::new(),
            quick: None,
        }
    }

    pub fn notify(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// The file that the preview is waiting for.
    fn wants_preview(&self) -> Option<Request> {
        match self.choices.get(self.list.cursor)? {
            Choice::Save(save, None) => Some(Request::Preview(save.path.clone())),
            own @ (Choice::File(_, None) | Choice::Draft(_, None)) => {
                Some(Request::Errand(Errand::Look(own.subject()?)))
            }
            _ => None,
        }
    }

    pub fn preview(&mut self, found: Result<Session, String>) {
        let cursor = self.list.cursor;
        for (index, choice) in self.choices.iter_mut().enumerate() {
            if let Choice::Save(_, preview) = choice {
                *preview = preview.take().filter(|_| index == cursor);
            }
        }
        if let Some(Choice::Save(_, preview)) = self.choices.get_mut(cursor) {
            *preview = Some(found.map(Box::new));
        }
    }

    /// Returns a request to pass on, or else an action that only the app can take.
    pub fn input(&mut self, event: &Event, clicks: &Clicks) -> Option<Result<Request, Action>> {
        let input = Input::for_a_list(event, clicks)?;
        self.notice = None;
        if let Some(help) = &mut self.help {
            if !help.steer(&input) {
                self.help = None;
            }
            return None;
        }
        if let Some(quick) = &mut self.quick {
            if quick.is_typing() || input.action() != Some(Action::Close) {
                return quick.input(&input).map(Ok);
            }
            self.quick = None;
            return None;
        }
        let clicked_again =
            matches!(input, Input::Row(row) if row == std::mem::replace(&mut self.list.cursor, row));
        let action = input.action_in(SCOPES).or(clicked_again.then_some(Action::Choose))?;
        if let Some(request) = self.prepare(action) {
            return Some(Ok(request));
        }
        match (action, self.choices.get(self.list.cursor)?) {
            (Action::Choose, Choice::Save(save, _)) => return Some(Ok(Request::Resume(save.path.clone()))),
            (Action::Replay, Choice::Save(save, _)) => return Some(Ok(Request::Replay(save.path.clone()))),
            (Action::Choose, Choice::Scenario(source, setup)) => {
                return Some(Ok(Request::Start(read(source, setup).clone().ok()?)));
            }
            (Action::Choose, Choice::Stage(stage)) => return Some(Ok(stage.request())),
            (Action::Help, _) => self.help = Some(Help::new(SCOPES)),
            (Action::Quit | Action::Theme, _) => return Some(Err(action)),
            _ => _ = self.list.steer(action, self.choices.len()),
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        use Constraint::{Fill, Length};
        let (theme, area) = (canvas.theme, canvas.area());
        let [banner, body, _] = area.layout(&Layout::vertical([
            Length(if area.height >= 30 { 5 } else { 3 }),
            Fill(1),
            Length(1),
        ]));
        let [menu, preview] =
            body.layout(&Layout::horizontal([Length((area.width / 3).clamp(26, 38)), Fill(1)]));
        draw_banner(canvas, banner);

        match &mut self.quick {
            Some(quick) => quick.draw(canvas, menu, preview),
            None => self.draw_choices(canvas, menu, preview),
        }
        if let Some(notice) = &self.notice {
            canvas.wipe(banner, theme.bar);
            canvas.lines(
                banner,
                wrap(Line::default().put(theme.bad, " ! ").put(theme.strong, notice), banner.width, 3),
            );
        }
        if let Some(help) = &mut self.help {
            help.show(canvas);
        }
    }

    fn draw_choices(&mut self, canvas: &mut Canvas, menu: Rect, preview: Rect) {
        let theme = canvas.theme;
        let inner = canvas.panel(menu, Line::default().put(theme.strong, "Battles"));
        let width = usize::from(inner.width).saturating_sub(1);
        self.list.draw(canvas, inner, self.choices.len(), |index| row(theme, &self.choices[index], width));
        let chosen = self.choices.get(self.list.cursor);
        match chosen {
            Some(Choice::Scenario(source, setup)) => self.draw_found(canvas, preview, read(source, setup)),
            Some(Choice::File(_, Some(found)) | Choice::Draft(_, Some(found))) => {
                self.draw_found(canvas, preview, found)
            }
            Some(Choice::Making(making)) => making.draw(canvas, preview),
            Some(Choice::Stage(stage)) => stage.draw(canvas, preview),
            Some(Choice::Save(_, Some(Ok(session)))) => draw_save(canvas, preview, session),
            Some(Choice::Save(_, Some(Err(fault)))) => draw_fault(canvas, preview, fault),
            _ => _ = canvas.panel(preview, Line::default()),
        }
        let saved = matches!(chosen, Some(Choice::Save(..)));
        let verb = match chosen {
            Some(Choice::Save(..)) => "resume",
            Some(Choice::Making(_) | Choice::Draft(..) | Choice::File(_, Some(Err(_)))) => "open",
            _ => "play",
        };
        let mut hints = vec![(Action::Up, ""), (Action::Choose, verb)];
        hints.extend(saved.then_some((Action::Replay, "")));
        if self.stocked {
            let edit = chosen.and_then(Choice::subject).map(|_| Edit::Open);
            hints.extend(
                edit.into_iter().chain([Edit::Quick, Edit::New]).map(|edit| (Action::Edit(edit), "")),
            );
        }
        canvas.hints(&[&hints[..], &[(Action::Theme, ""), (Action::Quit, ""), (Action::Help, "")]].concat());
    }

    fn draw_found(&self, canvas: &mut Canvas, area: Rect, found: &Result<Box<Setup>, String>) {
        match found {
            Ok(setup) if self.stocked => {
                draw_scenario(canvas, area, setup, &setup.briefing, self.odds.get(&self.list.cursor))
            }
            Ok(setup) => draw_briefing(canvas, area, setup, &setup.briefing),
            Err(fault) => draw_fault(canvas, area, fault),
        }
    }
}

/// The odds have a panel from the first frame, so that nothing moves when they come.
fn draw_scenario(canvas: &mut Canvas, area: Rect, setup: &Setup, story: &str, odds: Option<&Forecaster>) {
    let theme = canvas.theme;
    let [above, below] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]));
    draw_briefing(canvas, above, setup, story);
    let inner = canvas.panel(below, Line::default().put(theme.strong, "Odds and length"));
    let lines = odds.map(|odds| odds.lines(theme, &setup.battle)).unwrap_or_default();
    // Two by two. With more sides than fit, the length still does.
    let places = inner.layout::<2>(&Layout::horizontal([Constraint::Fill(1); 2]));
    let last = lines.len().saturating_sub(1);
    let kept = lines.into_iter().enumerate().filter(|&(index, _)| index < 3 || index == last);
    for (place, (_, line)) in places.into_iter().flat_map(Rect::rows).zip(kept) {
        canvas.render(line, place);
    }
}

fn draw_briefing(canvas: &mut Canvas, area: Rect, setup: &Setup, story: &str) {
    let lines = briefing::lines(canvas.theme, &setup.battle, story, area.width.saturating_sub(4));
    // Hidden ships stay off the map, as the players may be looking on.
    draw_preview(canvas, area, setup, &Viewer::Players(setup.players).view(&setup.battle), lines);
}

fn read<'a>(
    source: &Source,
    setup: &'a OnceCell<Result<Box<Setup>, String>>,
) -> &'a Result<Box<Setup>, String> {
    setup.get_or_init(|| {
        source.clone().load().map(|loaded| Box::new(loaded.setup)).map_err(|error| error.to_string())
    })
}

fn row(theme: &Theme, choice: &Choice, width: usize) -> Line<'static> {
    match choice {
        Choice::Stage(stage) => Line::default().put(theme.spend, stage),
        Choice::Scenario(source, _) => Line::default().put(theme.text, fit(title_of_built_in(source), width)),
        Choice::Making(making) => Line::default().put(theme.spend, format_args!("+ {making}")),
        Choice::File(path, _) => {
            let name = crate::rules::Name::new(&path.file_name().unwrap_or_default().to_string_lossy());
            Line::default().put(theme.strong, fit(&name, width))
        }
        Choice::Draft(draft, _) => {
            let age = age(draft.age);
            let name = fit("Unsaved work", width.saturating_sub(age.len() + 3));
            Line::default().put(theme.key, format_args!("▸ {name}")).put(theme.faint, format_args!(" {age}"))
        }
        Choice::Save(save, _) => {
            let (name, age) = (save.path.file_stem().unwrap_or_default().to_string_lossy(), age(save.age));
            let name = fit(&crate::rules::Name::new(&name), width.saturating_sub(age.len() + 3));
            Line::default()
                .put(theme.key, "▸ ")
                .put(theme.text, name)
                .put(theme.faint, format_args!(" {age}"))
        }
    }
}

fn age(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "now".into(),
        minutes @ ..60 => format!("{minutes}m"),
        minutes @ ..1440 => format!("{}h", minutes / 60),
        minutes => format!("{}d", minutes / 1440),
    }
}

fn draw_banner(canvas: &mut Canvas, area: Rect) {
    const NAME: [&str; 3] =
        ["█ █ █▀▀ █ █ █   █ ▄▀▄ █ █ █▀▀", "█▀█ █▀  ▄▀▄ █ █ █ █▀█ █▀▄ █▀ ", "▀ ▀ ▀▀▀ ▀ ▀  ▀ ▀  ▀ ▀ ▀ ▀ ▀▀▀"];
    let theme = canvas.theme;
    let name = if theme.look.ascii { ["", "H E X W A K E", ""] } else { NAME };
    let beside = [
        (theme.text, "Ship-to-ship battles"),
        (theme.faint, "for D&D 3.5 and Pathfinder"),
        (theme.faint, ""),
    ];
    let rows = name.into_iter().zip(beside).map(|(name, (style, text))| {
        Line::default().put(theme.key, format_args!("  {name:<29}   ")).put(style, text)
    });
    canvas.lines(
        Rect { y: area.y + area.height.saturating_sub(3) / 2, height: area.height.min(3), ..area },
        rows,
    );
}

fn draw_save(canvas: &mut Canvas, area: Rect, session: &Session) {
    // The players may be looking on while the GM finds the battle.
    let (theme, view) = (canvas.theme, Viewer::Players(session.setup().players).view(session.battle()));
    let state = match session.battle().outcome() {
        Some(outcome) => theme.line(&describe_outcome(&view, outcome)),
        None => Line::default().put(theme.key, format_args!("In progress: turn {}", view.turn.max(1))),
    };
    let mut lines = wrap(
        state.put(theme.faint, format_args!(" ({})", count(session.entries().len() as i64, "order"))),
        area.width.saturating_sub(4),
        0,
    );
    lines.extend(briefing::lines(theme, &view, "", area.width.saturating_sub(4)));
    draw_preview(canvas, area, session.setup(), &view, lines);
}

fn draw_preview(canvas: &mut Canvas, area: Rect, setup: &Setup, battle: &Battle, lines: Vec<Line<'static>>) {
    let inner = canvas.panel(area, Line::default().put(canvas.theme.key, &setup.name));
    let text_rows = (lines.len() as u16).min(inner.height.saturating_sub(7));
    let [sea, text] = inner.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(text_rows)]));
    let mut camera = Camera::default();
    camera.resize(Rect { x: sea.x.saturating_sub(1), width: sea.width + 1, ..sea });
    camera.fit(battle.ships.iter().filter(|ship| ship.present()).flat_map(|ship| ship.hull()), Zoom::Far);
    Map::bare(battle, &camera).draw(canvas);
    canvas.lines(text, lines);
}

fn draw_fault(canvas: &mut Canvas, area: Rect, fault: &str) {
    let theme = canvas.theme;
    let inner = canvas.panel(area, Line::default().put(theme.bad, "This cannot be played"));
    canvas.lines(
        inner,
        fault.lines().flat_map(|line| wrap(Line::default().put(theme.text, line), inner.width, 0)),
    );
}
