//! The library's remedies, as flags.

use diagnose::{Remedy, Scale};
use report::words::{harmless, number};

/// A phrase that can follow "use".
pub(super) fn as_flag(remedy: Remedy) -> String {
    match remedy {
        Remedy::Scale(Scale::None) => "--scale none".into(),
        Remedy::Scale(Scale::Center) => "--scale center".into(),
        Remedy::Scale(Scale::Standardize) => "--scale standardize".into(),
        Remedy::Bias => "a bias (drop --no-bias)".into(),
        Remedy::Exclude(names) => with_names("--exclude", &names),
        Remedy::Features(names) => with_names("--features", &names),
        Remedy::Rate(rate) => format!("--rate {}", number(rate.as_stone())),
        Remedy::Steps(steps) => format!("--steps {}", number(steps as f64)),
        Remedy::Sweeps(sweeps) => format!("--sweeps {}", number(sweeps as f64)),
        Remedy::Average => "--average".into(),
        Remedy::RandomOrder => "--order random".into(),
        Remedy::DeltaRule => "--rule delta".into(),
        Remedy::OtherSeed => "another --seed".into(),
        Remedy::Epsilon(epsilon) => format!("--epsilon {}", number(epsilon)),
        other => other.in_words(),
    }
}

/// A flag with its list of columns, which a POSIX shell passes on unchanged.
fn with_names(flag: &str, names: &[String]) -> String {
    let cell = |name: &String| match name.contains([',', '"']) {
        true => format!("\"{}\"", name.replace('"', "\"\"")),
        false => name.clone(),
    };
    let list = harmless(&names.iter().map(cell).collect::<Vec<_>>().join(","));
    let link = if list.starts_with('-') { '=' } else { ' ' };
    let quoted = shlex::try_quote(&list).unwrap_or_default();
    format!("{flag}{link}{quoted}")
}

/// The error, with its remedy as a flag.
pub(super) fn with_flag(error: diagnose::Error) -> anyhow::Error {
    anyhow::Error::msg(error.worded(as_flag))
}
