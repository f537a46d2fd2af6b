//! The sources that a user names, in order, with ids that never repeat.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::naming::{self, Name};
use super::pairing::Index;
use super::store::{self, name_of};
use super::{Item, Listed, Notes, Outputs, Place, answer_file, arrange, unpacked};
use crate::{Answers, Fault, ReadOptions};

/// Everything that a [`Reader`](crate::Reader) will read.
#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) items: Vec<Item>,
    pub(crate) outputs: Option<Outputs>,
    pub(crate) notes: Notes,
}

pub(crate) fn list(sources: &[&Path], options: &ReadOptions) -> Result<Listing, Fault> {
    let (mut listing, mut neighbours) = (Listing::default(), HashMap::new());
    let wants_answers = options.wants_stored() || options.plan_answer_files || sources.len() > 1;
    for (&source, name) in sources.iter().zip(names(sources)) {
        let mut notes = Notes::default();
        let prefix = if sources.len() > 1 { format!("{name}/") } else { String::new() };
        let mut items = match files_below(source, &mut notes)? {
            Some(files) => arrange(files, &mut notes),
            None => vec![lone(source, sources.len() > 1, wants_answers.then_some(&mut neighbours))],
        };
        for item in items.iter_mut().filter(|item| wants_answers && item.answer.is_none()) {
            item.answer = in_twin_folder(&item.file);
        }
        if options.plan_answer_files {
            answer_file::plan(&mut items);
        }
        for item in &mut items {
            // A lone file's name is its path already; only the folders that tell it apart are new.
            let is_lone = item.file.on_disk() == Some(source) || source.as_os_str() == "-";
            item.prefix =
                if is_lone { name.strip_suffix(&*item.file.path).unwrap_or("") } else { &prefix }
                    .to_owned();
        }
        if items.is_empty() && sources.len() > 1 {
            notes.warnings.push(".: no case found here".to_owned());
        }
        listing.items.extend(items);
        listing.notes.litter += notes.litter;
        listing
            .notes
            .warnings
            .extend(notes.warnings.into_iter().map(|warning| format!("{prefix}{warning}")));
    }
    // `grade tests/*` names the answers along with their inputs.
    let answers: HashSet<PathBuf> = listing
        .items
        .iter()
        .filter_map(|item| Some(item.answer.as_ref()?.on_disk()?.into()))
        .collect();
    listing.items.retain(|item| !item.file.on_disk().is_some_and(|path| answers.contains(path)));
    make_ids(&mut listing.items);

    if let Answers::From(folder) = &options.answers {
        let not_a_folder = || {
            Fault::new("the answers must be a folder or a zip")
                .in_file(&name_of(folder.as_os_str()))
        };
        let files = files_below(folder, &mut Notes::default())?.ok_or_else(not_a_folder)?;
        let prefix = format!("{}/", names(&[folder]).concat());
        listing.outputs =
            Some(Outputs::new(unpacked(files, &mut listing.notes), prefix, &mut listing.items));
    }
    Ok(listing)
}

/// The files in a folder or a zip. `None` for any other source that exists.
fn files_below(source: &Path, notes: &mut Notes) -> Result<Option<Vec<Listed>>, Fault> {
    let in_source = |fault: Fault| fault.in_file(&name_of(source.as_os_str()));
    if source.as_os_str() == "-" {
        Ok(None)
    } else if source.metadata().map_err(|error| in_source(Fault::unreadable(&error)))?.is_dir() {
        Ok(Some(store::walk(source, usize::MAX, notes)))
    } else if store::is_zip(source) {
        store::members(source).map(Some).map_err(in_source)
    } else {
        Ok(None)
    }
}

/// Each source's own name, or its whole path where two would be the same.
fn names(sources: &[&Path]) -> Vec<String> {
    let whole = |source: &Path| name_of(source.as_os_str()).trim_end_matches('/').to_owned();
    let short = |source: &Path| source.file_name().map_or_else(|| whole(source), name_of);
    let mut counts: HashMap<String, usize> = HashMap::new();
    sources.iter().for_each(|source| *counts.entry(short(source)).or_default() += 1);
    sources
        .iter()
        .map(|source| if counts[&short(source)] == 1 { short(source) } else { whole(source) })
        .collect()
}

/// A file that is named on its own, with the answer that lies beside it.
fn lone(
    source: &Path,
    among_others: bool,
    neighbours: Option<&mut HashMap<PathBuf, Index>>,
) -> Item {
    if source.as_os_str() == "-" {
        let file = Listed { path: "-".into(), place: Place::StandardInput, size: None };
        return Item::new(file, None, Some(among_others));
    }
    let path = name_of(source.file_name().unwrap_or(source.as_os_str()));
    let size = source.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
    let answer = neighbours.filter(|_| size.is_some()).and_then(|neighbours| {
        let folder = source.parent().unwrap_or(Path::new(""));
        let index = neighbours.entry(folder.into()).or_insert_with(|| {
            let mut files = store::walk(&folder.join("."), 1, &mut Notes::default());
            files.retain(|file| !naming::is_litter(&file.path) && !naming::is_table(&file.path));
            Index::new(files, false)
        });
        let candidates = index.candidates(&path, &Name::of(&path)).into_iter();
        let (_, best) = candidates.filter(|&(_, at)| index.files[at].0.path != path).min()?;
        let file = &index.files[best].0;
        // Spelled as the user would spell it, so that it is known again among the sources.
        Some(Listed {
            place: Place::Disk(folder.join(file.on_disk()?.file_name()?)),
            ..file.clone()
        })
    });
    Item::new(Listed { path, place: Place::Disk(source.into()), size }, answer, Some(among_others))
}

/// The answer in `output/`, for a file of a source that is `input/` itself or lies in it.
fn in_twin_folder(file: &Listed) -> Option<Listed> {
    let on_disk = file.on_disk()?;
    let folder = name_of(on_disk.ancestors().nth(file.path.split('/').count())?.file_name()?);
    let path = naming::is_input_marker(&folder).then(|| format!("{folder}/{}", file.path))?;
    let name = answer_file::usual(&path);
    let place = Some(answer_file::beside(on_disk, &path, &name)).filter(|twin| twin.is_file())?;
    Some(Listed { path: format!("../{name}"), place: Place::Disk(place), size: None })
}

/// Ids that would repeat, even once `#k` is added, keep their extension, or else get a number.
fn make_ids(items: &mut [Item]) {
    let short = |item: &Item| format!("{}{}", item.prefix, item.id);
    let mut counts: HashMap<String, usize> = HashMap::with_capacity(items.len());
    items.iter().for_each(|item| *counts.entry(short(item)).or_default() += 1);
    let mut given = HashSet::with_capacity(items.len());
    for item in items {
        let id = short(item);
        let is_clear = counts[&id] == 1
            && !id.rsplit_once('#').is_some_and(|(file, _)| counts.contains_key(file));
        let id = if is_clear { id } else { item.label() };
        item.id.clone_from(&id);
        for number in 2.. {
            if given.insert(item.id.clone()) {
                break;
            }
            item.id = format!("{id}~{number}");
        }
    }
}
