//! Having a job carried out, by the helper if there is one.

use std::io;
use std::process::Command;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::os::{self, ParentProcess};
use crate::run::helper::client::Helper;
use crate::run::job::Job;
use crate::run::outcome::Run;
use crate::run::supervise::PreparedJob;

#[derive(Debug)]
pub(crate) struct Executor {
    helper: Option<Helper>,
    pub(crate) cancel: Cancel,
}

impl Executor {
    pub(crate) fn new(helper: Option<Command>, cancel: &Cancel) -> io::Result<Self> {
        let helper = helper.filter(|_| os::NEEDS_A_HELPER);
        Ok(Self { helper: helper.map(Helper::start).transpose()?, cancel: cancel.clone() })
    }

    pub(crate) fn execute(&mut self, job: Job) -> Result<Run, Error> {
        if self.cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        match &mut self.helper {
            Some(helper) => helper.run(job, &self.cancel),
            None => PreparedJob::new(job, ParentProcess::Shared)
                .supervise(&|| self.cancel.is_cancelled()),
        }
    }
}
