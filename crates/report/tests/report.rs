//! What readers of sentences, tables and documents rely on.

use std::panic::catch_unwind;

use report::words::*;
use report::{Document, Explain, Html, Table, capture, display, require};

#[test]
fn numbers_read_well() {
    let shown = [0.023_491, -3853.7, 999_999.9, 1.289e15, 2e-7, -0.0].map(number);
    assert_eq!(shown, ["0.02349", "-3854", "1e6", "1.289e15", "2e-7", "0"]);
    let shown = [54.0, 12_345.0, 999_999.0, 3.21e9, 4.14e15].map(roughly);
    assert_eq!(
        shown,
        ["54", "12,000", "1 million", "3.2 billion", "4.1e15"]
    );
    let shown = [-415_678.0, 1234.56, 123.0, f64::NAN].map(|x| grouped(x, 5));
    assert_eq!(shown, ["-415,680", "1,234.6", "123", "undefined"]);
    let shown = [1, 0, 1_234_567].map(|n| count(n, "row"));
    assert_eq!(shown, ["1 row", "0 rows", "1,234,567 rows"]);
    assert_eq!(list(1..=3), "1, 2 and 3");
    assert!(list(1..=20).ends_with("11, 12 and 8 more"));
}

#[test]
fn a_limit_is_never_shown_past_itself() {
    let shown = [0.5, 0.999_99, 1.000_01, 0.1, -2.0 / 3.0].map(limit);
    assert_eq!(shown, ["0.5", "0.9999", "1", "0.1", "-0.6667"]);
    for k in -3000..3000 {
        let value = 1.234_567_f64.powi(k);
        let shown: f64 = limit(value).parse().unwrap();
        assert!(shown <= value && shown > 0.999 * value, "{value}: {shown}");
    }
}

#[test]
fn the_users_text_commands_nothing() {
    assert_eq!(quoted("a\u{202e}b\x1b[2J\n"), "\"a�b [2J \"");
    let html = Html::from(Table::new("<b>", ["<b>"]).row(["<b>"])).folded("<b>");
    assert_eq!(html.markup().matches("&lt;b&gt;").count(), 4);
}

#[test]
fn names_keep_their_order_and_numbers_stay_whole() {
    assert_eq!(
        Html::text("גיל האב2, גובה and 4.9e-7.").markup(),
        "<bdi>גיל האב2</bdi>, <bdi>גובה</bdi> and <span style=\"white-space:nowrap\">4.9e-7.</span>"
    );
}

#[test]
fn a_document_is_text_and_html() {
    let (mut document, mut part) = (Document::default(), Document::default());
    part.table(Table::new("", ["name", "λ"]).rows([["年齢", "10.5"], ["x", "-"]]));
    document.heading("Modes");
    document.embed(Html::paragraph("a picture"));
    document.fold("All", part);
    assert_eq!(
        document.to_string(),
        "Modes\n-----\n\nAll\n  name     λ\n  年齢  10.5\n  x        -"
    );
    let html = document.html();
    let (open, folded) = html.markup().split_once("<details").unwrap();
    assert!(open.contains("a picture") && folded.contains("年齢"));
}

#[test]
fn html_is_also_shown_as_markdown_and_as_text() {
    let mut document = Document::default();
    document.code("a\n\n  $b$");
    document.table(Table::new("Modes", ["<b>", "λ"]).row(["x", "2"]));
    let shown = capture(|| document.evcxr_display());
    let [_, markdown, plain] = <[_; 3]>::try_from(shown).unwrap();
    assert_eq!([markdown.0, plain.0], ["text/markdown", "text/plain"]);
    assert!(markdown.1.contains("<code>a&#10;&#10;  &#36;b&#36;</code>"));
    assert_eq!(plain.1, "a\n  $b$\nModes\n<b> | λ\nx | 2");
}

/// What a cell that stops says.
fn last_words(cell: fn()) -> String {
    *catch_unwind(cell).unwrap_err().downcast().unwrap()
}

#[test]
fn a_capture_survives_a_panic_in_one_within_it() {
    fn inner() {
        display("text/plain", "lost");
        require(false, "Too big.");
    }
    let shown = capture(|| {
        assert_eq!(last_words(|| drop(capture(inner))), "Too big.");
        display("text/plain", "kept");
    });
    assert_eq!(shown, [("text/plain".to_owned(), "kept".to_owned())]);
}

#[test]
fn an_error_is_explained_by_its_sentence() {
    let words = last_words(|| _ = "x".parse::<f64>().explain());
    assert_eq!(words, "invalid float literal");
}
