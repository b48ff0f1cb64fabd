//! What a reader of the finished SVG and HTML relies on.

mod labels;
mod legible;

use nalgebra::dmatrix;
use plot::{Axis, Chart, Color, Figure, Handle, HeatMap, Mark, Page, Panel, Side};
use report::{Html, View, capture_for};

/// One row of panels, with no title or caption.
fn drawn(panels: impl IntoIterator<Item = impl Into<Panel>>) -> Figure {
    Page::new("", "", "").row(200.0, panels).draw()
}

fn on_a_log_axis(marks: impl IntoIterator<Item = Mark>) -> Chart {
    Chart::new(Axis::linear("x"), Axis::log("y")).with_all(marks)
}

fn in_a_unit_square(marks: impl IntoIterator<Item = Mark>) -> Chart {
    let [x, y] = ["x", "y"].map(|name| Axis::linear(name).range(0.0, 1.0));
    Chart::new(x, y).with_all(marks)
}

/// A figure that has markup wherever it takes text.
fn hostile_figure() -> Figure {
    let text = "<b>\"a\" & 'b'\u{1}";
    let y = Axis::linear(text).range(0.0, 2.0);
    let chart = Chart::new(Axis::categories(text, [text]), y)
        .title(text)
        .with(Mark::bars([(0.0, 1.0)], 0.5).label(text))
        .with(Mark::note((0.0, 1.0), Side::Above, text));
    let heat_map = HeatMap::new(text, &dmatrix![1.0, -0.001], text, text);
    Page::new("test", text, text)
        .row(240.0, [Panel::from(chart), heat_map.into()])
        .draw()
}

#[test]
fn text_stays_text_in_a_figure() {
    let figure = hostile_figure();
    let document = roxmltree::Document::parse(figure.svg()).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("b")));
    let shown = document
        .descendants()
        .filter(|node| node.is_text() && node.text().unwrap().trim() == "<b>\"a\" & 'b'");
    assert_eq!(shown.count(), 13);
}

#[test]
fn the_html_holds_the_file_and_the_caption_as_text() {
    let figure = hostile_figure();
    let image = legible::images(Html::from(&figure).markup()).remove(1);
    let inner = image.split_once('\n').unwrap().1.strip_suffix("</svg>\n");
    assert_eq!(inner, Some(figure.svg()));
    let html = Html::from(figure);
    let (picture, caption) = html.markup().split_once("<figcaption").unwrap();
    assert!(picture.contains(r#"data-figure="test""#) && !html.markup().contains("<b>"));
    assert!(caption.contains("&lt;b&gt;"));
}

#[test]
fn values_that_are_not_finite_draw_nothing_wild() {
    let points = [
        (0.0, 1.0),
        (1.0, f64::INFINITY),
        (f64::NAN, 2.0),
        (2.0, -1e308),
        (3.0, 0.0),
    ];
    let marks = [
        Mark::line(points).dashed(),
        Mark::dots(points),
        Mark::bars(points, 0.5),
        Mark::band(points.map(|(x, y)| (x, y, y))),
    ];
    let figure = drawn([on_a_log_axis(marks)]);
    let document = roxmltree::Document::parse(figure.svg()).unwrap();
    let lists = document
        .descendants()
        .filter_map(|node| node.attribute("points"));
    let coordinates: Vec<i32> = lists
        .flat_map(|list| list.trim().split([' ', ',']))
        .map(|n| n.parse().unwrap())
        .collect();
    assert!(coordinates.len() > 20 && coordinates.iter().all(|n| (0..7600).contains(n)));
}

#[test]
fn a_chart_says_when_it_is_empty() {
    for (y, is_empty) in [(1.0, false), (0.0, true), (f64::NAN, true)] {
        let figure = drawn([on_a_log_axis([Mark::dots([(1.0, y)])])]);
        assert_eq!(figure.svg().contains("No value"), is_empty, "{y}");
    }
}

#[test]
fn a_decade_is_not_matched_to_a_linear_unit() {
    let chart = || on_a_log_axis([Mark::line([(0.0, 1.0), (1e300, 9.0)])]);
    assert_eq!(drawn([chart().equal_units()]).svg(), drawn([chart()]).svg());
}

#[test]
fn what_leaves_its_chart_is_pointed_to() {
    let arch = || Mark::line([(0.0, 0.0), (0.5, 2.0), (1.0, 0.0)]);
    let cases = [
        (Mark::line([(0.0, 0.0), (1.0, 1.0)]), 0),
        (arch(), 2),
        (arch().endless(), 0),
        (Mark::line([(0.0, 5.0), (1.0, f64::INFINITY)]), 1),
        (Mark::dots([(0.5, 0.5), (2.0, 0.5), (0.5, f64::NAN)]), 1),
        (Mark::bars([(0.2, 0.5), (0.8, 3.0)], 0.1), 1),
        (Mark::error_bars([(0.2, 0.1, 0.9), (0.8, -1.0, 2.0)]), 2),
    ];
    for (mark, count) in cases {
        let figure = drawn([in_a_unit_square([mark.clone()])]);
        assert_eq!(figure.svg().matches("beyond").count(), count, "{mark:?}");
        legible::assert_legible(&figure, "beyond");
    }
}

#[test]
fn series_differ_in_more_than_their_colours() {
    let points = [(0.2, 0.2), (0.8, 0.8)];
    let kinds = [Mark::line, Mark::dots, Mark::rings].map(|kind| kind(points));
    let others = [Mark::line(points).dashed(), Mark::bars(points, 0.1)];
    for mark in kinds.iter().chain(&others) {
        let series = (0..6).map(|k| mark.clone().color(Color::series(k)));
        let figure = drawn([in_a_unit_square(series)]);
        let looks = ["0072B2", "D55E00", "009E73", "CC79A7", "E69F00", "56B4E9"].map(|colour| {
            let element = figure.svg().lines().find(|it| it.contains(colour));
            element.unwrap().replace(colour, "")
        });
        assert_eq!(std::collections::HashSet::from(looks).len(), 6, "{mark:?}");
    }
}

#[test]
fn a_drag_holds_only_the_chart_that_has_the_handle() {
    let figure = |at: f64, axis: fn(&str) -> Axis, label: &str| {
        let dots = Mark::dots([(at, 1.0), (9.0 * at, 2.0)]).label(label);
        let chart = Chart::new(axis("x"), Axis::linear("y")).with(dots);
        let page = Page::new("", "", "")
            .row(200.0, [chart.clone()])
            .row(150.0, [chart]);
        page.draw()
            .with(Handle::new("\"a\\", (at, 1.0)).free(["x", "y"], 9.0, 1.0))
    };
    let part = |html: &str, before: &str, after: char| {
        let rest = html.split_once(before).unwrap().1;
        rest.split(after).next().unwrap().to_owned()
    };
    let free = Html::from(figure(1.0, Axis::log, "a"));
    let handles = part(free.markup(), "data-handles='", '\'');
    let handles: serde_json::Value = serde_json::from_str(&handles).unwrap();
    assert_eq!(handles[0]["name"], "\"a\\");
    let hold = part(free.markup(), ",narrow", '"');
    let held = figure(2.0, Axis::log, "a").when_held(move |window| {
        assert!(window.log_x && window.x.0 < 1.0 && (9.0..12.0).contains(&window.x.1));
        figure(2.0, Axis::linear, &"a legend that grows ".repeat(9))
    });
    let view = View::Page {
        hold: format!("narrow{hold}"),
    };
    let html = capture_for(&view, || held.and(Html::paragraph("")).evcxr_display())
        .remove(0)
        .1;
    let scales = |frame: &str| Vec::from_iter(frame.split(' ').skip(5)).join(" ");
    assert_eq!(scales(&part(&html, ",narrow", '"')), scales(&hold));
    let svg = &legible::images(&html)[0];
    legible::legible_texts(svg, "held");
    // Each chart has a sample in its legend, and only the first has lost a dot.
    assert_eq!(
        ["<circle", "beyond"].map(|it| svg.matches(it).count()),
        [5, 1]
    );
}

#[test]
fn the_files_have_the_numbers_and_the_parameters() {
    let y = Axis::log("y").floor(1e-9, "≈ 0");
    let chart = Chart::new(Axis::categories("x", ["=a"]), y)
        .title("A \"b\", c")
        .with_all([
            Mark::line([(0.0, 0.1 + 0.2), (1.0, 1e-9)]).label("-1"),
            Mark::bars([(0.1, 2.0)], 0.7),
            Mark::band([(1.0, 2.0, 3.0), (4.0, 5.0, 6.0)]),
            Mark::error_bars([(1e-300, 1.0, 2.0)]),
        ]);
    let map = HeatMap::new("W", &dmatrix![1.5, -2.0], "to", "from").row_names(["r"]);
    let figure = Page::new("n", "Title", "Caption")
        .row(200.0, [Panel::from(chart), map.into()])
        .draw();
    let (width, parameters) = (Some(85.0), "a=<1>\nb=2".to_owned());
    let files = capture_for(&View::Files { width, parameters }, || {
        figure.evcxr_display()
    });
    let [(_, name), (_, svg), (_, csv)] = <[_; 3]>::try_from(files).unwrap();
    assert!(name == "n" && svg.contains(r#"width="85mm""#));
    assert!(svg.contains("\na=&lt;1&gt;\nb=2</metadata>"));
    let texts = legible::legible_texts(&svg, "print");
    assert!(!texts.iter().any(|it| it == "Title" || it == "Caption"));
    let expected = r#"panel,chart,series,mark,x_axis,y_axis,x,y,low,high,value,x_label,y_label
1,"A ""b"", c","'-1","line","x","y",0,0.30000000000000004,,,,"'=a",
1,"A ""b"", c","'-1","line","x","y",1,,,,,,"≈ 0"
1,"A ""b"", c","mark 2","bar","x","y",0.1,2,,,,,
1,"A ""b"", c","mark 3","band","x","y",1,,2,3,,,
1,"A ""b"", c","mark 3","band","x","y",4,,5,6,,,
1,"A ""b"", c","mark 4","error bar","x","y",1e-300,,1,2,,,
2,"W","W","cell","from","to",1,1,,,1.5,,"r"
2,"W","W","cell","from","to",2,1,,,-2,,"r"
"#;
    assert_eq!(csv, expected);
}
