//! A piece of the input that one thread parses: a slab of a table, or a few files.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::encoding::Opened;
use crate::folder::{Item, Listed, Outputs};
use crate::limits::{MIB, TEXT_BYTES, too_large};
use crate::table::{Cutter, Slab, Table};
use crate::text::{self, Found};
use crate::{Batch, Fault, ReadOptions, Stored};

/// What all the chunks of a reader share.
#[derive(Default)]
pub(crate) struct Context {
    options: ReadOptions,
    pub(crate) outputs: Option<Outputs>,
    /// Held while a large text is in memory, so that many threads do not hold many.
    large_text: Mutex<()>,
    /// At most one for each file, in no order.
    warnings: Mutex<Vec<String>>,
}

impl Context {
    pub(crate) fn new(options: ReadOptions, outputs: Option<Outputs>) -> Self {
        Self { options, outputs, ..Self::default() }
    }

    /// What parsing has found so far, in an order that does not depend on the threads.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings.lock().map(|found| found.clone()).unwrap_or_default();
        warnings.sort();
        warnings.extend(self.outputs.iter().flat_map(Outputs::orphans));
        warnings
    }
}

/// Work from [`Reader::read`](crate::Reader::read). Keep one for each thread.
#[derive(Default)]
pub struct Chunk {
    context: Arc<Context>,
    table: Option<Arc<Table>>,
    slab: Slab,
    /// With the file's start, if the reader has had to open it.
    files: VecDeque<(Item, Option<Result<Opened, Fault>>)>,
    bytes: u64,
}

impl Chunk {
    /// Replaces the contents of `batch` with the next entries. `false` once there are no more.
    pub fn parse(&mut self, batch: &mut Batch) -> bool {
        batch.clear();
        if let Some(table) = self.table.as_ref().filter(|_| self.slab.rows_left() > 0) {
            table.parse(&mut self.slab, &self.context.options, batch);
            if let Some(outputs) = &self.context.outputs {
                let output =
                    |id: &str| self.context.answers(outputs.for_id(id)?, outputs.prefix(), 1).pop();
                batch.replace_stored(|id| output(id).unwrap_or_default());
            }
            return true;
        }
        let has_files = !self.files.is_empty();
        while !batch.is_full()
            && let Some((item, opened)) = self.files.pop_front()
        {
            self.context.parse_file(item, opened, batch);
        }
        has_files
    }

    /// The bytes of input that it stands for, to measure progress by.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn reset(&mut self, context: &Arc<Context>) {
        (self.context, self.table, self.bytes) = (Arc::clone(context), None, 0);
        self.files.clear();
    }

    pub(crate) fn cut_from(&mut self, table: &Arc<Table>, cutter: &mut Cutter) -> bool {
        let has_more = cutter.cut(&mut self.slab);
        if has_more {
            (self.table, self.bytes) = (Some(Arc::clone(table)), self.slab.bytes as u64);
        }
        has_more
    }

    pub(crate) fn add_file(&mut self, item: Item, opened: Option<Result<Opened, Fault>>) {
        self.bytes = self.bytes.saturating_add(item.file.size.unwrap_or(0));
        self.files.push_back((item, opened));
    }

    pub(crate) fn files(&self) -> usize {
        self.files.len()
    }
}

impl Context {
    fn parse_file(&self, item: Item, opened: Option<Result<Opened, Fault>>, batch: &mut Batch) {
        let is_large = |file: &Listed| file.size > Some(4 * MIB as u64);
        let _alone = (is_large(&item.file) || item.answer.as_ref().is_some_and(is_large))
            .then(|| self.large_text.lock());
        let label = item.label();
        let bytes = whole(&item.file, opened);
        let scan = match &bytes {
            Ok(bytes) => text::scan(bytes, 1),
            Err(fault) => text::Scan { fault: Some(fault.clone()), ..text::Scan::default() },
        };
        if let Some(line) = scan.hidden_case
            && let Ok(mut warnings) = self.warnings.lock()
        {
            warnings.push(format!(
                "{label}:{line}: skipped as a label; start each case on a line of its own"
            ));
        }

        let answers = match (&item.answer, &self.outputs) {
            (Some(file), Some(outputs)) => {
                Some(self.answers(file, outputs.prefix(), scan.cases.len()))
            }
            (Some(file), None) if self.options.wants_stored() => {
                Some(self.answers(file, &item.prefix, scan.cases.len()))
            }
            _ if self.options.wants_stored() => None,
            _ => Some(Vec::new()),
        };
        let mut answers = answers.map(Vec::into_iter);

        let (first, count) = (batch.cases().len(), scan.cases.len());
        let is_several = count + usize::from(scan.fault.is_some()) > 1;
        for (number, Found { case, stored, lines }) in (1..).zip(releasing(scan.cases)) {
            batch.extend_id(&item.id);
            if is_several {
                batch.extend_id("#");
                batch.extend_id(itoa::Buffer::new().format::<usize>(number));
            }
            let stored = match &mut answers {
                Some(answers) => answers.next().unwrap_or_default(),
                None => stored.placed(|fault| fault.in_file(&label)),
            };
            match case {
                Ok(case) => {
                    batch.add_case(case, lines.clone(), &self.options);
                    let header = || lines.peek().map_or(1, |line| line.number);
                    batch.push_case(None, stored, &self.options, |fault| {
                        fault.on_line(header()).in_file(&label)
                    });
                }
                Err(fault) => batch.push_fault(fault.in_file(&label)),
            }
        }
        let cases = first..batch.cases().len();
        if let Some(fault) = scan.fault {
            batch.extend_id(&item.id);
            batch.push_fault(fault.in_file(&label));
        } else if let Some(answer_file) = item.answer_file.filter(|_| cases.len() == count) {
            batch.answer_files.push((cases, answer_file));
        }
    }

    /// The answers in `file` for `count` cases.
    fn answers(&self, file: &Listed, prefix: &str, count: usize) -> Vec<Stored> {
        let is_output = self.outputs.is_some();
        let answers = match whole(file, None) {
            Ok(text) => text::answers::from_file(&text, count, is_output),
            Err(fault) if is_output && !fault.is_unreadable() => {
                vec![Stored::Garbled(fault); count]
            }
            Err(fault) => vec![Stored::Unusable(fault); count],
        };
        let in_file = |stored: Stored| {
            stored.placed(|fault| fault.in_file(&format!("{prefix}{}", file.path)))
        };
        answers.into_iter().map(in_file).collect()
    }
}

/// The items in order, giving their memory back on the way, so that a million are not held twice.
fn releasing<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.reverse();
    std::iter::from_fn(move || {
        if items.len().is_multiple_of(1 << 15) {
            items.shrink_to_fit();
        }
        items.pop()
    })
}

fn whole(file: &Listed, opened: Option<Result<Opened, Fault>>) -> Result<Vec<u8>, Fault> {
    let too_large = || {
        too_large("a text file", TEXT_BYTES)
            .hint("split it, or keep the cases in a CSV, which may be of any size")
    };
    if file.size > Some(TEXT_BYTES as u64) {
        return Err(too_large());
    }
    opened.unwrap_or_else(|| file.open())?.into_bytes(TEXT_BYTES)?.ok_or_else(too_large)
}
