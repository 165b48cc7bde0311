//! Work on files that a screen waits for. It runs on a job, so the loop never waits for the disk.

use crate::os::folder::Folder;
use crate::os::job::Job;
use crate::os::store::Store;
use crate::text::Text;

type Work<T> = Box<dyn FnOnce(&mut Folder) -> T + Send>;

pub struct DiskJob<T> {
    /// Until it is started.
    work: Option<Work<T>>,
    job: Option<Job<(T, Vec<Text>)>>,
    /// Keys and clicks wait for its result, because what they do depends on it.
    pub holds_input: bool,
}

impl<T: Send + 'static> DiskJob<T> {
    pub fn new(work: Work<T>, holds_input: bool) -> DiskJob<T> {
        DiskJob {
            work: Some(work),
            job: None,
            holds_input,
        }
    }

    /// The result and the notices for the player, as soon as the work is done.
    pub fn poll(&mut self) -> Option<(T, Vec<Text>)> {
        self.job.as_mut()?.poll()
    }

    /// Blocks for what [`poll`](DiskJob::poll) would give.
    pub fn wait(&mut self, store: &mut Store) -> Option<(T, Vec<Text>)> {
        if store.is_writing() {
            store.flush();
        }
        self.start(store);
        self.job.as_mut()?.wait()
    }

    pub fn start(&mut self, store: &Store) {
        let Some(work) = self.work.take() else { return };
        let home = store.home();
        self.job = Some(Job::spawn(move |stop| {
            let mut folder = Folder::new(home, stop.clone());
            (work(&mut folder), folder.notices)
        }));
    }
}
