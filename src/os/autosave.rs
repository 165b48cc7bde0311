//! The one way in which anything in progress is kept: a game, a series or a draft.
//!
//! Each save gives the file a new name, so two running copies that continue the same
//! file part ways at their next save, and never write over or remove each other's work.

use super::files::FileError;
use super::folder::Folder;
use super::job::lock;
use super::store::Store;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Autosave {
    /// Tells the store which waiting change a newer one makes needless.
    id: u32,
    /// The file's name on the disk. Only the store's job knows it, since a write may fail or be skipped.
    on_disk: Arc<Mutex<Option<String>>>,
}

impl Default for Autosave {
    /// For something that has no file yet.
    fn default() -> Autosave {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Autosave {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            on_disk: Arc::default(),
        }
    }
}

impl Autosave {
    /// For something that was read from this file.
    pub fn of(name: String) -> Autosave {
        let autosave = Autosave::default();
        *lock(&autosave.on_disk) = Some(name);
        autosave
    }

    /// Saves under a new name. The text is made on the store's job.
    pub fn save(&self, store: &mut Store, name: String, text: impl Fn() -> String + Send + 'static) {
        self.change(store, name.clone(), move |file, folder| {
            file.write(folder, &name, &text())
        });
    }

    pub fn remove(&self, store: &mut Store) {
        self.change(store, String::new(), Autosave::delete);
    }

    /// Queues a save of several steps. If one fails, all are done again later.
    pub fn change(
        &self,
        store: &mut Store,
        name: String,
        steps: impl Fn(&Autosave, &mut Folder) -> Result<(), FileError> + Send + 'static,
    ) {
        let file = self.clone();
        store.queue(name, Some(self.id), Box::new(move |folder| steps(&file, folder)));
    }

    /// A step: writes under the old name and then renames, so that at any moment there is exactly one whole file.
    pub fn write(&self, folder: &mut Folder, name: &str, text: &str) -> Result<(), FileError> {
        folder.write(lock(&self.on_disk).get_or_insert_with(|| name.into()), text)?;
        self.rename(folder, name)
    }

    /// A step: removes the file, if there is one.
    pub fn delete(&self, folder: &mut Folder) -> Result<(), FileError> {
        let mut on_disk = lock(&self.on_disk);
        if let Some(name) = &*on_disk {
            folder.remove(name)?;
        }
        *on_disk = None;
        Ok(())
    }

    /// A step that follows a [`write`](Autosave::write).
    pub fn rename(&self, folder: &mut Folder, name: &str) -> Result<(), FileError> {
        if let Some(old) = &mut *lock(&self.on_disk) {
            folder.rename(old, name)?;
            *old = name.into();
        }
        Ok(())
    }
}
