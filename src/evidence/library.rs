//! Loads the texts of sources for a run: each once, shared between drafts, and let go when memory runs short.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::cache::Cache;
use super::extract;
use super::source::{Held, Origin, Source};
use crate::config::{Config, files};
use crate::draft::{Draft, NamedSource, Role, SourceId};

/// The most bytes of text to keep for later drafts. With its indexes a text takes about four times its size.
const BUDGET: usize = 64 << 20;

pub struct Library<'a> {
    config: &'a Config,
    cache: &'a Cache,
    /// Looked at again for each wave of drafts, since the run itself may make the cache.
    has_cache: AtomicBool,
    shelf: Mutex<Shelf>,
}

#[derive(Default)]
struct Shelf {
    slots: FxHashMap<SourceId, Slot>,
    bytes: usize,
}

#[derive(Default)]
struct Slot {
    held: Arc<OnceLock<Held>>,
    /// How many of the drafts announced have yet to borrow it.
    wanted_by: usize,
    bytes: usize,
}

impl<'a> Library<'a> {
    pub fn new(config: &'a Config, cache: &'a Cache) -> Self {
        Self { config, cache, has_cache: AtomicBool::new(cache.exists()), shelf: Mutex::default() }
    }

    fn shelf(&self) -> std::sync::MutexGuard<'_, Shelf> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says which drafts come next, so that a text is kept just until the last of them has had it.
    pub fn announce<'d>(&self, drafts: impl Iterator<Item = &'d Draft>) {
        self.has_cache.store(self.cache.exists(), Ordering::Relaxed);
        let mut shelf = self.shelf();
        for source in drafts.flat_map(|draft| &draft.sources).filter(|source| self.is_loaded(source)) {
            shelf.slots.entry(source.id.clone()).or_default().wanted_by += 1;
        }
    }

    pub fn has_texts_for(&self, draft: &Draft) -> bool {
        draft.sources.iter().any(|source| self.is_loaded(source))
    }

    fn is_loaded(&self, source: &NamedSource) -> bool {
        self.has_cache.load(Ordering::Relaxed) || matches!(source.id, SourceId::File(_))
    }

    /// The texts of a draft's sources, in its order.
    pub fn borrow(&self, draft: &Draft) -> Vec<Held> {
        let held = |source: &NamedSource| match &source.id {
            SourceId::File(name) if let Some(barred) = self.bar(name, source.role, draft) => barred,
            _ if !self.is_loaded(source) => not_cached(),
            id => self.shared(id),
        };
        draft.sources.iter().map(held).collect()
    }

    fn bar(&self, name: &str, role: Role, draft: &Draft) -> Option<Held> {
        let is_markdown = matches!(files::extension(name.as_ref()).as_str(), "md" | "markdown" | "mdx");
        if name == draft.project_path {
            return Some(Held::Barred("is the draft itself"));
        }
        if role == Role::Flag {
            return None;
        }
        match self.config.project.confine(name).map(|real| self.config.project.name_of(&real)) {
            Err(refusal) => Some(Held::Refused(refusal)),
            Ok(real) if real == draft.project_path => Some(Held::Barred("is the draft itself")),
            Ok(real) if self.config.in_source_folder(&real) => None,
            Ok(_) if is_markdown => Some(Held::Barred("is Markdown outside the source folders, and so a draft")),
            Ok(_) => self.config.settings.confine_sources.then_some(Held::Barred("lies outside the source folders")),
        }
    }

    fn shared(&self, id: &SourceId) -> Held {
        let cell = self.shelf().slots.get(id).map(|slot| slot.held.clone()).unwrap_or_default();
        let held = cell.get_or_init(|| self.load(id)).clone();
        let mut shelf = self.shelf();
        let Shelf { slots, bytes } = &mut *shelf;
        if let Some(slot) = slots.get_mut(id) {
            *bytes -= slot.bytes;
            slot.wanted_by -= 1;
            slot.bytes = if let Held::Text(source) = &held { source.text.len() } else { 0 };
            if slot.wanted_by == 0 {
                slots.remove(id);
            } else if *bytes + slot.bytes > BUDGET && *bytes > 0 {
                (slot.held, slot.bytes) = (Arc::default(), 0);
            } else {
                *bytes += slot.bytes;
            }
        }
        held
    }

    fn load(&self, id: &SourceId) -> Held {
        let source = match id {
            SourceId::File(name) => extract::from_file(&self.config.project.path_of(name)).map(|extracted| {
                let mut source = Source::new(name, extracted.text, Origin::Local);
                source.partial = extracted.partial;
                Some(source)
            }),
            _ => self.cache.slot(id).text(),
        };
        match source {
            Ok(Some(source)) => Held::Text(Arc::new(source)),
            Ok(None) => not_cached(),
            Err(error) => Held::Unavailable(format!("{error:#}")),
        }
    }
}

fn not_cached() -> Held {
    Held::Unavailable("its text is not in the cache".to_owned())
}
