//! Work on another thread, so that no frame waits for it. It is given copies, and nothing that it does reaches the game
//! but through the player's own orders.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Weak};
use std::thread::{Builder, JoinHandle};

/// As much as a main thread has, since the same rules run on either.
const STACK_BYTES: usize = 8 << 20;

/// One piece of work, and its answers. Dropping it tells the work that it may stop.
pub(crate) struct Background<T> {
    answers: Receiver<T>,
    /// Until the work has ended.
    thread: Option<JoinHandle<()>>,
    _interest: Arc<()>,
}

/// Where the work puts its answers.
pub(crate) struct Outbox<T> {
    answers: Sender<T>,
    interest: Weak<()>,
}

impl<T> Outbox<T> {
    pub(crate) fn send(&self, answer: T) {
        self.answers.send(answer).ok();
    }

    pub(crate) fn is_wanted(&self) -> bool {
        self.interest.strong_count() > 0
    }
}

impl<T: Send + 'static> Background<T> {
    /// If there is no thread to be had, it ends at once with no answer.
    pub(crate) fn start(work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let ((sender, answers), interest) = (channel(), Arc::new(()));
        let outbox = Outbox { answers: sender, interest: Arc::downgrade(&interest) };
        let thread =
            Builder::new().name("planning".into()).stack_size(STACK_BYTES).spawn(move || work(&outbox));
        Self { answers, thread: thread.ok(), _interest: interest }
    }

    /// The next answer that has come, or with `wait` the next that will. A panic in the work goes on from here.
    pub(crate) fn next(&mut self, wait: bool) -> Option<T> {
        let answer =
            if wait { self.answers.recv().map_err(TryRecvError::from) } else { self.answers.try_recv() };
        if matches!(answer, Err(TryRecvError::Disconnected))
            && let Some(Err(panic)) = self.thread.take().map(JoinHandle::join)
        {
            resume_unwind(panic);
        }
        answer.ok()
    }

    /// Whether the last answer has been taken.
    pub(crate) fn is_over(&self) -> bool {
        self.thread.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn asking_does_not_wait_for_the_work_unless_told_to() {
        let (release, gate) = channel::<()>();
        let mut work = Background::start(move |outbox| {
            gate.recv().ok();
            [1, 2].into_iter().for_each(|answer| outbox.send(answer));
        });
        assert_eq!((work.next(false), work.is_over()), (None, false));
        drop(release);
        assert_eq!([(); 3].map(|()| work.next(true)), [Some(1), Some(2), None]);
        assert!(work.is_over());
    }

    #[test]
    fn dropped_work_learns_that_it_is_not_wanted() {
        let ((release, gate), (tell, told)) = (channel::<()>(), channel());
        drop(Background::<()>::start(move |outbox| {
            gate.recv().ok();
            tell.send(outbox.is_wanted()).unwrap();
        }));
        drop(release);
        assert_eq!(told.recv(), Ok(false));
    }
}
