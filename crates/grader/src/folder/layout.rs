//! What a problem's folder holds: its limits, its stored tests, its programs, and how it compares.
//!
//! A folder with `problem.yaml` is an ICPC `package`. One with `metadata.yaml` or a program called
//! `correct*` is laid out as testcase.ac's are. Any other is plain. Nothing here runs a program, and
//! each failure is a clause that says why the problem cannot be judged.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ladderpipe_io::{BytePairs, Message, ReadOptions, SourceFile, decode};
use ladderpipe_runner::{Language, Limits, OwnSource};
use yaml_rust2::{Yaml, YamlLoader};

use super::MOST_BYTES;
use super::comparison::{Equality, Spacing};
use super::programs::OwnProgram;
use crate::problem::Test;

const USUAL_LIMITS: Limits =
    Limits { output_bytes: MOST_BYTES, ..Limits::new(Duration::from_secs(2), 512) };
/// Even an empty program is measured at several MiB, which is all that some problems allow.
const LEAST_MEMORY_MIB: u64 = 16;
const MOST_SETTINGS_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FolderKind {
    Plain,
    Icpc,
    TestcaseAc,
}

pub(super) struct Layout {
    pub(super) kind: FolderKind,
    pub(super) title: Option<String>,
    pub(super) limits: Limits,
    pub(super) allows_extras: bool,
    pub(super) stored: BytePairs,
    /// Whether its one test is an empty input.
    pub(super) has_no_input: bool,
    /// Whether it says that several outputs are right, and has nothing to tell them by.
    pub(super) lacks_its_checker: bool,
    pub(super) reference: Option<OwnProgram>,
    /// Each makes an input from the seed that is its argument.
    pub(super) generators: Vec<OwnProgram>,
    /// Each always prints the same input, whose answer may be in the file that goes with it.
    pub(super) fixed_generators: Vec<(OwnProgram, Option<SourceFile>)>,
    pub(super) validators: Vec<OwnProgram>,
    pub(super) checkers: Vec<OwnProgram>,
    /// The files and folders that hold no student's solution.
    pub(super) own_places: Vec<PathBuf>,
    pub(super) usual_rules: GroupRules,
    /// A package may set other rules for each folder of its tests.
    pub(super) rules_by_group: Vec<(String, GroupRules)>,
}

/// How the tests of one group are checked.
#[derive(Clone, Default)]
pub(super) struct GroupRules {
    pub(super) comparison: Equality,
    /// The further arguments of a package's output validators.
    pub(super) output_flags: Vec<String>,
    /// Those of its input validators.
    pub(super) input_flags: Vec<String>,
}

impl Layout {
    pub(super) fn read(folder: &Path, float_tolerance: Option<f64>) -> Result<Self, Message> {
        if !folder.is_dir() {
            return Err(Message::new("folder-is-no-folder"));
        }
        let top = TopLevel::of(folder)?;
        let has_reference = top.programs(|name| name.starts_with("correct")).next().is_some();
        let mut layout = if top.has("problem.yaml") {
            Self::of_package(folder)?
        } else if top.has("metadata.yaml") || has_reference {
            Self::of_testcase_ac(&top)?
        } else if let Some(inner) = top.problem_within() {
            return Err(
                Message::new("folder-holds-problems").with("path", folder.join(inner).display())
            );
        } else {
            Self::of_plain(&top)?
        };
        let by_group = layout.rules_by_group.iter_mut().map(|(_, rules)| rules);
        for rules in by_group.chain([&mut layout.usual_rules]) {
            rules.comparison = rules.comparison.within(float_tolerance);
        }
        layout.lacks_its_checker &= float_tolerance.is_none();
        layout.limits.memory_mib = layout.limits.memory_mib.max(LEAST_MEMORY_MIB);
        Ok(layout)
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = &OwnProgram> {
        let fixed = self.fixed_generators.iter().map(|(program, _)| program);
        let makers = self.generators.iter().chain(fixed).chain(&self.reference);
        self.checkers.iter().chain(makers).chain(&self.validators)
    }

    /// Whether it has inputs that are in no file.
    pub(super) fn makes_inputs(&self) -> bool {
        !self.generators.is_empty() || !self.fixed_generators.is_empty() || self.has_no_input
    }

    /// Such a folder needs no stored input, so `week3.txt` may as well be its statement.
    fn leave_out_guessed_inputs(&mut self) {
        let BytePairs { pairs, warnings, .. } = &mut self.stored;
        for pair in pairs.extract_if(.., |pair| pair.is_a_guess()) {
            warnings.push(Message::new("folder-guess-is-skipped").about(pair.id));
        }
    }

    /// A test's group is named from the source that was given, which may lie above or below `data`.
    pub(super) fn rules_of(&self, test: &Test) -> &GroupRules {
        let Some(own) = test.group.as_deref().map(Path::new) else { return &self.usual_rules };
        let groups = || self.rules_by_group.iter().map(|(group, rules)| (Path::new(group), rules));
        let found = groups()
            .find(|(group, _)| own.ends_with(group))
            .or_else(|| groups().find(|(group, _)| group.ends_with(own)));
        found.map_or(&self.usual_rules, |(_, rules)| rules)
    }

    pub(super) fn new(kind: FolderKind, stored: BytePairs) -> Self {
        Self {
            kind,
            title: None,
            limits: USUAL_LIMITS,
            allows_extras: true,
            stored,
            has_no_input: false,
            lacks_its_checker: false,
            reference: None,
            generators: Vec::new(),
            fixed_generators: Vec::new(),
            validators: Vec::new(),
            checkers: Vec::new(),
            own_places: Vec::new(),
            usual_rules: GroupRules::default(),
            rules_by_group: Vec::new(),
        }
    }

    fn of_plain(top: &TopLevel) -> Result<Self, Message> {
        let of_polygon = read_text(&top.folder.join("problem.xml"))?.unwrap_or_default();
        if top.names.iter().any(|name| stem(name) == "interactor")
            || of_polygon.contains("<interactor")
        {
            return Err(Message::new("folder-is-interactive"));
        }
        let mut layout = Self::new(FolderKind::Plain, pairs_in(&top.folder)?);
        layout.checkers = top.checker()?.into_iter().collect();
        layout.own_places = layout.programs().flat_map(OwnProgram::files).collect();
        if !of_polygon.is_empty() {
            layout.own_places.push(top.folder.clone());
        }
        Ok(layout)
    }

    fn of_testcase_ac(top: &TopLevel) -> Result<Self, Message> {
        let metadata = YamlFile::read(&top.folder.join("metadata.yaml"))?;
        let mut layout: Self = Self { kind: FolderKind::TestcaseAc, ..Self::of_plain(top)? };
        layout.title = metadata.yaml["title"].as_str().map(String::from);
        if let Some(milliseconds) = metadata.number(&["timeLimitMs"])? {
            layout.limits.cpu_time = Duration::from_secs_f64(milliseconds / 1e3);
        }
        if let Some(megabytes) = metadata.number(&["memoryLimitMb"])? {
            layout.limits.memory_mib = megabytes as u64;
        }
        let is_set = |key: &str| metadata.yaml[key].as_bool() == Some(true);
        layout.has_no_input = is_set("outputOnly");
        layout.lacks_its_checker = is_set("isSpecialJudge") && layout.checkers.is_empty();
        layout.usual_rules.comparison.spacing = Spacing::WithinLines;

        let starting = |start: &'static str| top.programs(move |name| name.starts_with(start));
        layout.reference = quickest(starting("correct"));
        layout.generators = starting("generator").collect();
        for generator in &mut layout.generators {
            // Its inputs are small, so optimising it would take longer than all of its runs.
            generator.source.is_unoptimised = true;
        }
        for program in starting("singlegen") {
            let answer = top.file(&format!("{}.out", program.file_name()));
            layout.fixed_generators.push((program, answer));
        }
        layout.validators = top.programs(|name| stem(name) == "validator").collect();
        layout.stored.warnings.retain(|warning| !warning.to_string().starts_with("singlegen"));
        if layout.makes_inputs() {
            layout.leave_out_guessed_inputs();
        }

        let fixed = layout.fixed_generators.iter_mut().map(|(program, _)| program);
        let makers = layout.generators.iter_mut().chain(fixed).chain(&mut layout.reference);
        for program in makers.chain(&mut layout.validators).chain(&mut layout.checkers) {
            let pinned = &metadata.yaml["codes"][program.file_name()];
            program.source.dialect = pinned.as_str().map(String::from);
        }
        let examples = starting("correct").chain(starting("rejected"));
        layout.own_places = examples.map(|program| program.source.main).collect();
        layout.own_places.extend(layout.programs().flat_map(OwnProgram::files).collect::<Vec<_>>());
        Ok(layout)
    }
}

/// The upper bound keeps every conversion of a limit in range.
pub(super) fn is_a_limit(number: &f64) -> bool {
    *number > 0.0 && *number < 1e9
}

/// Any right program will do for the reference, and a native one starts soonest.
pub(super) fn quickest(programs: impl Iterator<Item = OwnProgram>) -> Option<OwnProgram> {
    programs.min_by_key(|program| !program.is_native())
}

pub(super) fn pairs_in(folder: &Path) -> Result<BytePairs, Message> {
    BytePairs::list(&[folder], ReadOptions::default()).map_err(|fault| fault.message())
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The entries of a folder that are not hidden.
pub(super) struct TopLevel {
    folder: PathBuf,
    /// In order.
    pub(super) names: Vec<String>,
}

impl TopLevel {
    pub(super) fn of(folder: &Path) -> Result<Self, Message> {
        let entries = folder.read_dir().map_err(|error| {
            Message::new("folder-is-unreadable").saying("why", Message::of_io(&error))
        })?;
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        Ok(Self { folder: folder.into(), names })
    }

    fn has(&self, name: &str) -> bool {
        self.folder.join(name).is_file()
    }

    /// Read as plain pairs, its tests would be mixed with others', and go without their checker.
    fn problem_within(&self) -> Option<&String> {
        let manifests = ["problem.yaml", "metadata.yaml"];
        self.names.iter().find(|name| manifests.iter().any(|it| self.has(&format!("{name}/{it}"))))
    }

    fn file(&self, name: &str) -> Option<SourceFile> {
        self.has(name).then(|| SourceFile::lone(&self.folder.join(name)))
    }

    /// The programs whose names in lower case are wanted, each with the headers beside it.
    fn programs(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = OwnProgram> {
        let paths = self.names.iter().map(|name| self.folder.join(name));
        let is_header =
            |path: &PathBuf| path.extension().is_some_and(|it| it == "h" || it == "hpp");
        let headers: Vec<PathBuf> = paths.filter(is_header).collect();
        let wanted = self.names.iter().filter(move |name| is_wanted(&name.to_lowercase()));
        let sources = wanted.map(|name| self.folder.join(name));
        sources.filter(|path| Language::of(path).is_some() && path.is_file()).map(move |main| {
            OwnProgram::new(OwnSource { main, others: headers.clone(), ..OwnSource::default() })
        })
    }

    /// A checker that cannot be run is no reason to compare outputs, since that would fail right ones.
    fn checker(&self) -> Result<Option<OwnProgram>, Message> {
        let is_checker = |name: &str| stem(name) == "checker" || name == "check.cpp";
        let checker = self.programs(is_checker).next();
        match self.names.iter().find(|name| is_checker(&name.to_lowercase())) {
            Some(name) if checker.is_none() => {
                Err(Message::new("folder-checker-in-no-language").with("name", name))
            }
            _ => Ok(checker),
        }
    }
}

/// A YAML file of settings. One that is not there sets nothing.
pub(super) struct YamlFile {
    name: String,
    pub(super) yaml: Yaml,
}

impl YamlFile {
    pub(super) fn read(path: &Path) -> Result<Self, Message> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let text = read_text(path)?.unwrap_or_default();
        let documents = YamlLoader::load_from_str(&text).map_err(|error| {
            Message::new("folder-bad-yaml").with("name", &name).with("why", error)
        })?;
        match documents.into_iter().next().unwrap_or(Yaml::Null) {
            yaml @ (Yaml::Null | Yaml::Hash(_)) => Ok(Self { name, yaml }),
            _ => Err(Message::new("folder-yaml-without-keys").with("name", name)),
        }
    }

    pub(super) fn number(&self, keys: &[&str]) -> Result<Option<f64>, Message> {
        let value = keys.iter().fold(&self.yaml, |within, &key| &within[key]);
        if value.is_badvalue() || value.is_null() {
            return Ok(None);
        }
        let number = scalar_text(value).and_then(|text| text.parse().ok()).filter(is_a_limit);
        let fault = || {
            Message::new("folder-bad-limit").with("key", keys.join(".")).with("name", &self.name)
        };
        number.map(Some).ok_or_else(fault)
    }

    /// The words of a text, or the items of a list.
    pub(super) fn words(&self, key: &str) -> Vec<String> {
        match &self.yaml[key] {
            Yaml::Array(items) => items.iter().filter_map(scalar_text).collect(),
            value => {
                value.as_str().unwrap_or_default().split_whitespace().map(Into::into).collect()
            }
        }
    }

    /// The arguments for a kind of validator, if they are set, under their old key or their new one.
    pub(super) fn flags_of(&self, validator: &str) -> Option<Vec<String>> {
        let mut keys = ["flags", "args"].into_iter().map(|ending| format!("{validator}_{ending}"));
        keys.find(|key| !self.yaml[key.as_str()].is_badvalue()).map(|key| self.words(&key))
    }
}

fn scalar_text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// `None` if there is no such file.
pub(super) fn read_text(path: &Path) -> Result<Option<String>, Message> {
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = SourceFile::lone(path).read(MOST_SETTINGS_BYTES);
    let bytes = bytes.map_err(|fault| fault.message().about(path.display()))?;
    Ok(Some(decode(&bytes).into_owned()))
}
