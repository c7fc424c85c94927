//! The files below a folder, in sorted order and in bounded memory.
//!
//! The system lists a folder in no order, and one may hold more names than fit in memory. So a
//! folder is read a page at a time: the least names after the last that was given.

use std::{
    collections::{BTreeSet, BinaryHeap},
    ffi::{OsStr, OsString},
    fs, io,
    path::{Path, PathBuf},
};

/// The most memory that one page takes.
const PAGE_WEIGHT: usize = 8 << 20;

/// A path that could not be looked at, and why.
pub type Failure = (PathBuf, io::Error);

pub struct Files {
    /// From the top down to the one being listed.
    open: Vec<Folder>,
    /// The real paths of the top folder, and of each that was reached through a link.
    roots: BTreeSet<PathBuf>,
    page_weight: usize,
}

struct Folder {
    path: PathBuf,
    /// Names still to be given, the next one last.
    page: Vec<OsString>,
    weight: usize,
    last: Option<OsString>,
    /// Whether names may follow those of the page.
    has_more: bool,
}

impl Files {
    pub fn new(folder: &Path) -> Self {
        let roots = folder.canonicalize().into_iter().collect();
        Self { open: vec![Folder::new(folder.into())], roots, page_weight: PAGE_WEIGHT }
    }

    /// The next entry of the innermost folder that has one left.
    fn next_entry(&mut self) -> Option<Result<PathBuf, Failure>> {
        loop {
            let (folder, outer) = self.open.split_last_mut()?;
            if let Some(name) = folder.page.pop() {
                return Some(Ok(folder.path.join(folder.last.insert(name))));
            }
            if !folder.has_more {
                self.open.pop();
            } else if let Err(error) = folder.read_page(self.page_weight) {
                return self.open.pop().map(|folder| Err((folder.path, error)));
            } else if folder.weight + outer.iter().map(|it| it.weight).sum::<usize>()
                > self.page_weight * 3 / 2
            {
                outer.iter_mut().for_each(Folder::drop_page);
            }
        }
    }

    /// Whether an entry is a file. A folder is opened, to be listed next.
    fn visit(&mut self, path: &Path) -> io::Result<bool> {
        let entry = path.symlink_metadata()?;
        let target = if entry.is_symlink() { path.metadata()? } else { entry.clone() };
        if target.is_dir() && (!entry.is_symlink() || self.leads_somewhere_new(path)?) {
            self.open.push(Folder::new(path.into()));
        }
        // A pipe or a device might never end.
        Ok(target.is_file())
    }

    fn leads_somewhere_new(&mut self, link: &Path) -> io::Result<bool> {
        let target = link.canonicalize()?;
        let is_below_a_root = target.ancestors().any(|above| self.roots.contains(above));
        let next_root = self.roots.range(target.clone()..).next();
        let is_above_a_root = next_root.is_some_and(|root| root.starts_with(&target));
        Ok(!is_below_a_root && !is_above_a_root && self.roots.insert(target))
    }
}

impl Iterator for Files {
    type Item = Result<PathBuf, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let path = match self.next_entry()? {
                Ok(path) => path,
                failure => return Some(failure),
            };
            match self.visit(&path) {
                Ok(true) => return Some(Ok(path)),
                Ok(false) => {}
                Err(error) => return Some(Err((path, error))),
            }
        }
    }
}

impl Folder {
    fn new(path: PathBuf) -> Self {
        Self { path, page: Vec::new(), weight: 0, last: None, has_more: true }
    }

    fn read_page(&mut self, most: usize) -> io::Result<()> {
        let weight_of = |name: &OsStr| name.len() + 2 * size_of::<OsString>();
        let mut page = BinaryHeap::new();
        // The least name that did not fit. The page holds all before it, and none after.
        let mut left_out: Option<OsString> = None;
        (self.page, self.weight) = (Vec::new(), 0);
        for entry in fs::read_dir(&self.path)? {
            let name = entry?.file_name();
            if name.as_encoded_bytes().starts_with(b".")
                || self.last.as_ref().is_some_and(|last| name <= *last)
                || left_out.as_ref().is_some_and(|left_out| name > *left_out)
            {
                continue;
            }
            self.weight += weight_of(&name);
            page.push(name);
            while self.weight > most && page.len() > 1 {
                left_out = page.pop();
                self.weight -= left_out.as_deref().map_or(0, weight_of);
            }
        }
        self.has_more = left_out.is_some();
        self.page = page.into_sorted_vec();
        self.page.reverse();
        Ok(())
    }

    fn drop_page(&mut self) {
        self.has_more |= !self.page.is_empty();
        (self.page, self.weight) = (Vec::new(), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_too_large_for_a_page_are_listed_whole_and_in_order() {
        let top = tempfile::tempdir().unwrap();
        let mut expected = Vec::new();
        for outer in 0..12 {
            let folder = top.path().join(format!("{outer}{}", "x".repeat(outer)));
            fs::create_dir(&folder).unwrap();
            for inner in 0..outer {
                expected.push(folder.join(format!("{}", inner * 7)));
                fs::write(expected.last().unwrap(), "").unwrap();
            }
        }
        expected.sort();
        for page_weight in [1, 200, PAGE_WEIGHT] {
            let files = Files { page_weight, ..Files::new(top.path()) };
            assert_eq!(files.map(Result::unwrap).collect::<Vec<_>>(), expected);
        }
    }
}
