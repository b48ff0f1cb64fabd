//! A notebook's file, and what we require of its outputs.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::workspace::{self, elements};

const MOST_BYTES: usize = 1_000_000;

#[derive(PartialEq)]
pub(super) struct Notebook {
    json: Value,
    bytes: usize,
}

impl Notebook {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = workspace::read(path)?;
        Ok(Self {
            json: serde_json::from_str(&text).context("it is not a notebook")?,
            bytes: text.len(),
        })
    }

    /// Fails at the first cell whose outputs are not those that `fresh` has.
    pub(super) fn require_outputs_of(&self, fresh: &Self) -> Result<()> {
        for (index, (stored, fresh)) in self.outputs().zip(fresh.outputs()).enumerate() {
            if stored != fresh {
                bail!(
                    "code cell {} has a stale output; `cargo xtask notebooks` renews it\n{}",
                    index + 1,
                    first_difference(&format!("{stored:#}"), &format!("{fresh:#}"))
                );
            }
        }
        Ok(())
    }

    /// Fails unless each SVG output that has an id is the file of that name in `figures`.
    pub(super) fn require_figures_in(&self, figures: &Path) -> Result<()> {
        for output in self.outputs().flat_map(elements) {
            let lines = elements(&output["data"]["image/svg+xml"]);
            let svg: String = lines.filter_map(Value::as_str).collect();
            let Some(name) = root_id(&svg) else { continue };
            let published = workspace::read(figures.join(format!("{name}.svg")))?;
            ensure!(
                svg == published,
                "its figure differs from figures/{name}.svg, which `cargo reproduce` writes\n{}",
                first_difference(&published, &svg)
            );
        }
        Ok(())
    }

    pub(super) fn require_small(&self) -> Result<()> {
        let bytes = self.bytes;
        ensure!(bytes < MOST_BYTES, "it has {bytes} bytes, over 1 MB");
        Ok(())
    }

    /// Each code cell's list of outputs.
    fn outputs(&self) -> impl Iterator<Item = &Value> {
        elements(&self.json["cells"]).filter_map(|cell| cell.get("outputs"))
    }
}

fn root_id(svg: &str) -> Option<&str> {
    let (attributes, _) = svg.split_once("<svg")?.1.split_once('>')?;
    Some(attributes.split_once(" id=\"")?.1.split_once('"')?.0)
}

/// Both texts around the first character at which they differ.
fn first_difference(stored: &str, fresh: &str) -> String {
    let pairs = stored.chars().zip(fresh.chars());
    let start = pairs.take_while(|(a, b)| a == b).count().saturating_sub(40);
    let excerpt = |text: &str| {
        let excerpt: String = text.chars().skip(start).take(100).collect();
        excerpt.replace('\n', " ")
    };
    let (stored, fresh) = (excerpt(stored), excerpt(fresh));
    format!("  stored: {stored}\n  fresh:  {fresh}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_root_element_names_a_figure() {
        assert_eq!(
            root_id(r#"<svg width="1" id="a-1"><g id="b">"#),
            Some("a-1")
        );
        assert_eq!(root_id(r#"<svg data-id="a"><g id="b">"#), None);
    }

    #[test]
    fn a_difference_is_shown_however_far_in() {
        let start = "λ".repeat(500);
        let shown = first_difference(&format!("{start}4.57"), &format!("{start}4.58"));
        assert!(shown.contains("λ4.57") && shown.contains("λ4.58"));
        assert!(shown.chars().count() < 150);
    }

    #[test]
    fn a_megabyte_is_too_much() {
        let json = Value::Null;
        let bytes = MOST_BYTES;
        assert!(Notebook { json, bytes }.require_small().is_err());
    }
}
