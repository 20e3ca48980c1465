//! Slow work on files, done on another thread so that no key waits for it.

use std::{
    collections::VecDeque,
    sync::{Arc, mpsc},
    thread,
};

use super::App;

/// What the app is told when a job is done.
pub type Answer = Box<dyn FnOnce(&mut App) + Send>;
type Job = Box<dyn FnOnce() -> Answer + Send>;

/// An answer for one screen, which is dropped if that has been left meanwhile.
pub fn to_the<Screen: 'static>(
    screen: fn(&mut App) -> Option<&mut Screen>,
    tell: impl FnOnce(&mut Screen) + Send + 'static,
) -> Answer {
    Box::new(move |app| _ = screen(app).map(tell))
}

/// It does one job at a time, in order, so that a later write never overtakes an earlier one.
#[derive(Default)]
pub struct Clerk {
    waiting: VecDeque<Job>,
    in_hand: Option<mpsc::Receiver<Answer>>,
    /// Rung when a job is done.
    pub bell: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Clerk {
    pub fn take_on(&mut self, job: impl FnOnce() -> Answer + Send + 'static) {
        self.waiting.push_back(Box::new(job));
        self.start_next();
    }

    /// Tells the app of the job that is done, if one is.
    pub fn report(&mut self, app: &mut App) {
        let answer = match self.in_hand.as_ref().map(mpsc::Receiver::try_recv) {
            None | Some(Err(mpsc::TryRecvError::Empty)) => return,
            Some(done) => done.ok(),
        };
        self.deliver(answer, app);
    }

    /// Waits for every job.
    pub fn finish(&mut self, app: &mut App) {
        while let Some(in_hand) = &self.in_hand {
            self.deliver(in_hand.recv().ok(), app);
        }
    }

    fn deliver(&mut self, answer: Option<Answer>, app: &mut App) {
        match answer {
            Some(answer) => answer(app),
            None => app.notify(Err("hexwake failed while it was reading or writing a file".into())),
        }
        self.in_hand = None;
        self.start_next();
    }

    fn start_next(&mut self) {
        if self.in_hand.is_none()
            && let Some(job) = self.waiting.pop_front()
        {
            let ((sender, answer), bell) = (mpsc::channel(), self.bell.clone());
            self.in_hand = Some(answer);
            thread::spawn(move || {
                _ = sender.send(job());
                bell.inspect(|ring| ring());
            });
        }
    }
}
