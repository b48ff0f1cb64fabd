//! Chapter 11's race: seven rules, each tuned on practice tables and judged on fresh ones.

use std::array::from_fn;

use anyhow::{Context, Result, ensure};
use nalgebra::{DMatrix, DVector};

use crate::Spread;
use crate::random::{random_matrix, rng};
use crate::tuning::{best_rate, typical};

type Matrix = DMatrix<f64>;
type Vector = DVector<f64>;

const N: usize = 8;
/// The rows of a table.
pub const ROWS: usize = 300;
/// Each rule, with its multiplications, divisions and roots for one row.
pub const RULES: [(&str, usize); 7] = [
    ("plain", 2 * N + 1),
    ("NLMS", 3 * N + 2),
    ("momentum", 3 * N + 1),
    ("LMS–Newton", 2 * N * N + 4 * N + 2),
    ("RLS", 2 * N * N + 4 * N),
    ("scaled", 4 * N + 2),
    ("Adam", 12 * N),
];

/// The weights after each row, by one of the [`RULES`]. The chapter writes these rules with vectors,
/// and checks that the two agree. A race runs them a million times, so here they allocate nothing.
pub fn path(rule: usize, rows: &Matrix, d: &Vector, eta: f64) -> Matrix {
    let dot = |a: &[f64; N], b: &[f64; N]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let ([mut w, mut m, mut s], mut path) = ([[0.0; N]; 3], Vec::new());
    let first = if rule == 4 { eta } else { 1e6 };
    let mut p: [[f64; N]; N] = from_fn(|j| from_fn(|k| if j == k { first } else { 0.0 }));
    let columns = rows.transpose();
    for (x, n) in columns.as_slice().as_chunks::<N>().0.iter().zip(1..) {
        let (delta, count) = (d[n as usize - 1] - dot(x, &w), f64::from(n));
        let step: [f64; N] = match RULES[rule].0 {
            "plain" => x.map(|x| eta * delta * x),
            "NLMS" => {
                let share = eta * delta / dot(x, x);
                x.map(|x| share * x)
            }
            "momentum" => {
                m = from_fn(|k| 0.9 * m[k] + eta * delta * x[k]);
                m
            }
            "scaled" => {
                s = from_fn(|k| s[k] + x[k] * x[k]);
                from_fn(|k| eta * count * delta * x[k] / s[k])
            }
            "Adam" => {
                m = from_fn(|k| 0.9 * m[k] + 0.1 * delta * x[k]);
                s = from_fn(|k| 0.999 * s[k] + 0.001 * (delta * x[k]).powi(2));
                let (a, b) = (1.0 - 0.9_f64.powi(n), 1.0 - 0.999_f64.powi(n));
                from_fn(|k| eta * m[k] / a / ((s[k] / b).sqrt() + 1e-8))
            }
            name => {
                let px: [f64; N] = from_fn(|j| dot(&p[j], x));
                let shrink = 1.0 / (1.0 + dot(x, &px));
                for (row, scale) in p.iter_mut().zip(px) {
                    *row = from_fn(|k| row[k] - scale * shrink * px[k]);
                }
                let rate = if name == "RLS" { 1.0 } else { eta * count };
                px.map(|px| rate * delta * shrink * px)
            }
        };
        w = from_fn(|k| w[k] + step[k]);
        path.extend(w);
    }
    Matrix::from_vec(N, rows.nrows(), path).transpose()
}

/// What sets a race's tables apart from the usual ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Twist {
    /// Nothing.
    Usual,
    /// Each feature is half the size of the one before.
    UnequalScales,
    /// Every fifth row is 100 times shorter, with the usual noise.
    QuietRows,
    /// The best weights change sign after row 100.
    TargetChanges,
}

/// Tables of eight normal features, of which j and k have the correlation ρ^|j − k|.
#[derive(Debug, Clone)]
pub struct Race {
    /// The rows, their targets, and the best weights at each row. The first ninth are for practice.
    tables: Vec<(Matrix, Vector, Matrix)>,
    /// The features' R is L Lᵀ.
    l: Matrix,
}

/// How a rule did on the fresh tables.
#[derive(Debug, Clone)]
pub struct Finish {
    /// The rate that did best in practice.
    pub eta: f64,
    /// For each table, ξ − ξmin after each row.
    pub curves: Vec<Vec<f64>>,
}

impl Finish {
    /// The error over the later half of the rows, by which rules are both tuned and judged.
    pub fn error(&self) -> Spread {
        Spread::of(self.curves.iter().map(|curve| late(curve)))
    }

    /// That error as a multiple of another rule's, table by table.
    pub fn over(&self, other: &Self) -> Spread {
        let pairs = self.curves.iter().zip(&other.curves);
        Spread::of(pairs.map(|(ours, theirs)| late(ours) / late(theirs)))
    }
}

fn late(curve: &[f64]) -> f64 {
    let later = &curve[curve.len() / 2..];
    later.iter().sum::<f64>() / later.len() as f64
}

impl Race {
    /// This many fresh tables, and an eighth as many for practice. Zero weights have ξ − ξmin = 1.
    pub fn new(rho: f64, noise: f64, twist: Twist, fresh: usize, seed: u64) -> Result<Self> {
        ensure!(rho.abs() <= 0.99, "ρ must lie between −0.99 and 0.99.");
        let is_workable = (1e-3..=1e2).contains(&noise);
        ensure!(is_workable, "The noise must lie between 0.001 and 100.");
        ensure!(fresh >= 8, "A race needs at least eight tables.");
        let factor =
            |of: Twist, applies: bool, by: f64| if twist == of && applies { by } else { 1.0 };
        let size = |k: usize| factor(Twist::UnequalScales, true, 0.5).powi(k as i32);
        let r = Matrix::from_fn(N, N, |j, k| {
            rho.powi(j.abs_diff(k) as i32) * size(j) * size(k)
        });
        let (l, rng) = (r.cholesky().context("R is singular")?.l(), &mut rng(seed));
        let table = |_| {
            let quiet = |n, _, x| x * factor(Twist::QuietRows, n % 5 == 4, 0.01);
            let rows = (random_matrix(ROWS, N, rng) * l.transpose()).map_with_location(quiet);
            let w = random_matrix(1, N, rng).map_with_location(|_, k, w| w / size(k));
            let w = &w / (&w * &l).norm();
            let signed = |n, k| w[k] * factor(Twist::TargetChanges, n < 100, -1.0);
            let best = Matrix::from_fn(ROWS, N, signed);
            let d = rows.component_mul(&best).column_sum() + noise * random_matrix(ROWS, 1, rng);
            (rows, d, best)
        };
        let tables = (0..fresh + fresh / 8).map(table).collect();
        Ok(Self { tables, l })
    }

    /// Tunes and runs any rule on the first `rows` rows, unless it gives no weights for some of them.
    pub fn enter(
        &self,
        rule: impl Fn(&Matrix, &Vector, f64) -> Matrix,
        rows: usize,
    ) -> Result<Finish> {
        let curve = |(x, d, best): &(Matrix, Vector, Matrix), eta: f64| -> Result<Vec<f64>> {
            let path = rule(&x.rows(0, rows).into(), &d.rows(0, rows).into(), eta);
            ensure!(path.shape() == (rows, N), "The rule left rows out.");
            // This is Eq. B4. A run that has exploded counts as very large.
            let v = ((path - best.rows(0, rows)) * &self.l).transpose();
            let excess = |v: &[f64]| v.iter().map(|v| v * v).sum::<f64>().min(1e9);
            Ok(v.as_slice().chunks(N).map(excess).collect())
        };
        let (practice, fresh) = self.tables.split_at(self.tables.len() / 9);
        let loss = |table, eta| curve(table, eta).map_or(f64::NAN, |curve| late(&curve));
        let eta = best_rate(|eta| typical(practice.iter().map(|table| loss(table, eta))));
        let curves = fresh.iter().map(|table| curve(table, eta));
        let curves = curves.collect::<Result<_>>()?;
        Ok(Finish { eta, curves })
    }

    /// All the [`RULES`] on 300 rows, or on as many as the arithmetic of 300 plain rows allows.
    pub fn run(&self, equal_arithmetic: bool) -> Result<Vec<Finish>> {
        let rows = |k: usize| ROWS * RULES[if equal_arithmetic { 0 } else { k }].1 / RULES[k].1;
        let finish = |k| self.enter(|x, d, eta| path(k, x, d, eta), rows(k));
        (0..RULES.len()).map(finish).collect()
    }
}
