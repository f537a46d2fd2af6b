//! What figures depend on, besides the cases.

use std::process::Command;
use std::{env, fs};

use fearless_simd::Level;
use ladderpipe_core::Cap;
use serde::Serialize;

/// What figures were measured with. Each field is the column of its name.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The version of this library.
    pub version: &'static str,
    /// The processor's model, or its architecture if the system does not tell.
    pub processor: String,
    /// The vector instructions that are chosen at run time, such as `avx2` or `neon`.
    pub instruction_set: String,
    /// The most rungs that may be added, or `any`.
    pub max_added: String,
}

impl Conditions {
    pub(super) fn here(cap: Cap) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            processor: processor(),
            instruction_set: instruction_set(),
            max_added: match cap {
                Cap::AtMost(rungs) => rungs.to_string(),
                Cap::Any => "any".to_owned(),
            },
        }
    }
}

fn processor() -> String {
    let model = match env::consts::OS {
        "macos" => model_from_sysctl(),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => model_from_cpuinfo(),
    };
    let model = model.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    if model.is_empty() { env::consts::ARCH.to_owned() } else { model }
}

fn model_from_sysctl() -> Option<String> {
    let said = Command::new("/usr/sbin/sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
    String::from_utf8(said.ok()?.stdout).ok()
}

fn model_from_cpuinfo() -> Option<String> {
    let text = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = text.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.to_owned())
}

/// The variants of a level differ by target, and only its `Debug` names them all: `Sse4_2(…)`.
fn instruction_set() -> String {
    let level = format!("{:?}", Level::new());
    level.split('(').next().unwrap_or_default().to_lowercase().replace('_', ".")
}
