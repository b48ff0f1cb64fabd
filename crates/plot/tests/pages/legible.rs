//! Reads a finished figure as a viewer would, with none of `plot`'s own geometry.

use base64::prelude::{BASE64_STANDARD, Engine};
use plot::Figure;
use report::Html;
use roxmltree::{Document, Node};

/// The widths of ' ' to '~' in Liberation Sans, which has Arial's, in thousandths of an em.
const WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

/// Left, top, right and bottom.
type Bounds = [f64; 4];

/// The images in a figure's HTML: for a phone, and for a wide screen.
pub(crate) fn images(markup: &str) -> Vec<String> {
    let decode = |rest: &str| {
        let bytes = BASE64_STANDARD.decode(rest.split('"').next().unwrap());
        String::from_utf8(bytes.unwrap()).unwrap()
    };
    markup.split(";base64,").skip(1).map(decode).collect()
}

/// Checks the figure on a wide screen, on a phone and in print. Returns the texts of the first two.
pub(crate) fn assert_legible(figure: &Figure, case: &str) -> [Vec<String>; 2] {
    for width in [85.0, 170.0] {
        legible_texts(&figure.print(width, ""), case);
    }
    [figure.svg(), &images(Html::from(figure).markup())[0]].map(|svg| legible_texts(svg, case))
}

/// Fails if any text is under 9 pixels or, in print, 7 points, or if it leaves the page, touches
/// other text or is crossed by a line or a dot.
pub(crate) fn legible_texts(svg: &str, case: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let root = document.root_element();
    let page = numbers(root, "viewBox");
    let least = match root.attribute("width").unwrap().strip_suffix("mm") {
        Some(width) => 7.0 * 25.4 / 72.0 * page[2] / width.parse::<f64>().unwrap(),
        None => 89.9,
    };
    let all = |tag| root.children().filter(move |node| node.has_tag_name(tag));
    let texts: Vec<_> = all("text")
        .map(|node| (node.text().unwrap(), bounds(node, least)))
        .collect();
    // Grid lines are too pale to hide anything, and so are bands, which are translucent.
    let lines = all("polyline").filter(|node| node.attribute("stroke") != Some("#E9EBEE"));
    let lines = lines.chain(all("polygon").filter(|node| !node.has_attribute("opacity")));
    let lines: Vec<_> = lines.map(|node| numbers(node, "points")).collect();
    let dot = |node| {
        let [x, y, r] = ["cx", "cy", "r"].map(|name| numbers(node, name)[0]);
        [x - r, y - r, x + r, y + r]
    };
    let dots: Vec<_> = all("circle").map(dot).collect();
    let case = format!("{case}, {} pixels wide", page[2] / 10.0);
    for (k, &(text, b)) in texts.iter().enumerate() {
        let inside = b[0] >= 0.0 && b[1] >= 0.0 && b[2] <= page[2] && b[3] <= page[3];
        assert!(inside, "{case}: {text:?} is clipped");
        for &(other, c) in &texts[..k] {
            assert!(!overlap(b, c), "{case}: {text:?} overlaps {other:?}");
        }
        let mut segments = lines.iter().flat_map(|line| line.windows(4).step_by(2));
        let struck = segments.any(|s| crosses(s, b)) || dots.iter().any(|&dot| overlap(dot, b));
        assert!(!struck, "{case}: {text:?} is struck");
    }
    texts.iter().map(|text| text.0.to_owned()).collect()
}

fn numbers(node: Node, attribute: &str) -> Vec<f64> {
    let list = node.attribute(attribute).unwrap().split([' ', ',']);
    list.filter(|n| !n.is_empty())
        .map(|n| n.parse().unwrap())
        .collect()
}

fn bounds(text: Node, least: f64) -> Bounds {
    let [x, y, size] = ["x", "y", "font-size"].map(|name| numbers(text, name)[0]);
    assert!(size >= least, "{:?} is too small", text.text());
    let em = |c: char| match c {
        ' '..='~' => WIDTHS[c as usize - 32],
        '′' | '²' | '³' | '¹' | '⁰'..='₉' | 'ᵢ' | 'ᵀ' => 350,
        '\u{2e80}'.. => 1000,
        _ => 584,
    };
    let ems: f64 = text.text().unwrap().chars().map(|c| f64::from(em(c))).sum();
    let bold = if text.has_attribute("font-weight") {
        1.07
    } else {
        1.0
    };
    let width = ems / 1000.0 * size * bold;
    let before = match text.attribute("text-anchor") {
        Some("middle") => width / 2.0,
        Some("end") => width,
        _ => 0.0,
    };
    let half = size / 2.0;
    if text.has_attribute("transform") {
        [x - half, y + before - width, x + half, y + before]
    } else {
        [x - before, y - half, x - before + width, y + half]
    }
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

/// A segment crosses a box if their bounds overlap and the box has corners on both sides of it.
fn crosses(s: &[f64], b: Bounds) -> bool {
    let side = |(x, y): (f64, f64)| (s[2] - s[0]) * (y - s[1]) > (s[3] - s[1]) * (x - s[0]);
    let (left, right) = (s[0].min(s[2]), s[0].max(s[2]));
    let (top, bottom) = (s[1].min(s[3]), s[1].max(s[3]));
    let sides = [(b[0], b[1]), (b[2], b[1]), (b[0], b[3]), (b[2], b[3])].map(side);
    overlap([left, top, right, bottom], b) && sides != [sides[0]; 4]
}
