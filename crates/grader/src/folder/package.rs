//! The layout of an ICPC or a Kattis problem package.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ladderpipe_io::{BytePairs, Message, files_in_order};
use ladderpipe_runner::{EntryPoint, Language, OwnSource, ProgramFile};

use super::MOST_BYTES;
use super::comparison::{Equality, Spacing};
use super::layout::{
    FolderKind, GroupRules, Layout, TopLevel, YamlFile, is_a_limit, pairs_in, quickest, read_text,
};
use super::programs::OwnProgram;

/// What the format of ICPC packages gives one that names no limit.
const ICPC_MEMORY_MIB: u64 = 2048;

impl Layout {
    /// Both the legacy version of the format and the later ones, which rename most things.
    pub(super) fn of_package(folder: &Path) -> Result<Self, Message> {
        let manifest = YamlFile::read(&folder.join("problem.yaml"))?;
        let kinds = [manifest.words("type"), manifest.words("validation")].concat();
        let is_of_kind = |kind: &str| kinds.iter().any(|word| word == kind);
        if is_of_kind("interactive") {
            return Err(Message::new("folder-is-interactive"));
        }
        if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|it| is_of_kind(it)) {
            return Err(Message::new("folder-kind-is-unsupported").with("kind", kind));
        }
        if folder.join("include").is_dir() {
            return Err(Message::new("folder-includes-code"));
        }

        let data = folder.join("data");
        let mut stored = if data.is_dir() { pairs_in(&data)? } else { BytePairs::default() };
        stored
            .pairs
            .retain(|pair| pair.id.starts_with("sample/") || pair.id.starts_with("secret/"));
        let mut layout = Self::new(FolderKind::Icpc, stored);
        let name = &manifest.yaml["name"];
        layout.title = name.as_str().or(name["en"].as_str()).map(String::from);
        layout.limits.memory_mib =
            manifest.number(&["limits", "memory"])?.map_or(ICPC_MEMORY_MIB, |mib| mib as u64);
        if let Some(mib) = manifest.number(&["limits", "output"])? {
            layout.limits.output_bytes = MOST_BYTES.min((mib * f64::from(1 << 20)) as usize);
        }
        if let Some(seconds) = time_limit_of_package(folder, &manifest)? {
            layout.limits.cpu_time = Duration::from_secs_f64(seconds);
            layout.allows_extras = false;
        }

        let accepted = programs_in(&folder.join("submissions/accepted"));
        layout.reference = quickest(accepted.into_iter().flatten());
        for name in ["input_validators", "input_format_validators"] {
            layout.validators.extend(programs_in(&folder.join(name)).into_iter().flatten());
        }
        let mut checkers = Vec::new();
        // Only the legacy format has to ask for its validators.
        let version = manifest.yaml["problem_format_version"].as_str();
        if is_of_kind("custom") || version.is_some_and(|it| !it.starts_with("legacy")) {
            checkers = programs_in(&folder.join("output_validators"));
        }
        if folder.join("output_validator").is_dir() {
            checkers = vec![program_at(&folder.join("output_validator"))];
        }
        if is_of_kind("custom") && checkers.is_empty() {
            return Err(Message::new("folder-lacks-validator"));
        }
        layout.checkers = checkers.into_iter().collect::<Result<_, _>>()?;
        layout.read_rules_of_package(&data, &manifest)?;
        layout.own_places = vec![folder.into()];
        Ok(layout)
    }

    fn read_rules_of_package(&mut self, data: &Path, manifest: &YamlFile) -> Result<(), Message> {
        let rules_in = |group: &str| {
            let mut rules = GroupRules::default();
            let mut own_flags = Vec::new();
            // A folder takes what it does not set from the nearest one above it that does.
            let folders: Vec<&Path> = Path::new(group).ancestors().collect();
            for folder in folders.into_iter().rev() {
                for name in ["testdata.yaml", "test_group.yaml"] {
                    let settings = YamlFile::read(&data.join(folder).join(name))?;
                    own_flags = settings.flags_of("output_validator").unwrap_or(own_flags);
                    rules.input_flags =
                        settings.flags_of("input_validator").unwrap_or(rules.input_flags);
                }
            }
            rules.output_flags = [manifest.words("validator_flags"), own_flags].concat();
            if self.checkers.is_empty() {
                rules.comparison = comparison_by_flags(&rules.output_flags)?;
            }
            Ok::<_, Message>(rules)
        };
        let folders = self.stored.pairs.iter().filter_map(|pair| pair.id.rsplit_once('/'));
        let mut groups: Vec<&str> = folders.map(|(folder, _)| folder).collect();
        groups.dedup();
        let usual_rules = rules_in(groups.last().unwrap_or(&"secret"))?;
        let by_group = groups.iter().map(|&group| Ok((group.to_owned(), rules_in(group)?)));
        self.rules_by_group = by_group.collect::<Result<_, Message>>()?;
        self.usual_rules = usual_rules;
        Ok(())
    }
}

/// The flags of the format's default output validator.
fn comparison_by_flags(flags: &[String]) -> Result<Equality, Message> {
    let mut comparison = Equality { ignores_case: true, ..Equality::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags.next().and_then(|word| word.parse().ok());
            number
                .map(Some)
                .ok_or_else(|| Message::new("folder-flag-lacks-number").with("flag", flag))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_tolerance" => comparison = comparison.within(tolerance()?),
            "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
            _ => return Err(Message::new("folder-unknown-flag").with("flag", flag)),
        }
    }
    Ok(comparison)
}

/// The legacy manifest has no time limit, so Kattis and DOMjudge each have a file for it.
fn time_limit_of_package(folder: &Path, manifest: &YamlFile) -> Result<Option<f64>, Message> {
    if let Some(seconds) = manifest.number(&["limits", "time_limit"])? {
        return Ok(Some(seconds));
    }
    let of_domjudge = read_text(&folder.join("domjudge-problem.ini"))?.unwrap_or_default();
    let settings = of_domjudge.lines().filter_map(|line| line.split_once('='));
    let mut values = settings.filter(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value);
    let of_kattis = read_text(&folder.join(".timelimit"))?;
    let Some(text) = of_kattis.as_deref().or(values.next()) else { return Ok(None) };
    let seconds = text.trim().trim_matches(['\'', '"']).parse().ok().filter(is_a_limit);
    seconds.map(Some).ok_or_else(|| Message::new("folder-bad-time-limit"))
}

/// A package has each program as a file, or as a folder of its own.
fn programs_in(folder: &Path) -> Vec<Result<OwnProgram, Message>> {
    let names = TopLevel::of(folder).map(|top| top.names).unwrap_or_default();
    names.iter().map(|name| program_at(&folder.join(name))).collect()
}

fn program_at(place: &Path) -> Result<OwnProgram, Message> {
    let files = if place.is_dir() { files_in_order(place) } else { vec![place.into()] };
    let lacks_an_entry_point = |file: &&PathBuf| {
        !ProgramFile::read(file).is_ok_and(|source| source.entry_point() == EntryPoint::Present)
    };
    let sources = files.iter().filter(|file| Language::of(file).is_some());
    let main = sources.min_by_key(lacks_an_entry_point).cloned();
    let main = main.ok_or_else(|| {
        Message::new("folder-program-in-no-language").with("path", place.display())
    })?;
    Ok(OwnProgram::new(OwnSource { main, others: files, ..OwnSource::default() }))
}
