//! The advice in other libraries' terms. No text of the user's goes into this code.

use report::words::number;
use statlearn::Scale;

use crate::diagnosis::Diagnosis;

/// scikit-learn clips each error at 1e12, so targets with a larger mean square are scaled.
const CLIPPED: f64 = 1e22;

impl Diagnosis {
    /// Python that follows the best plan: from arrays `X` and `y`, it leaves a fitted `model`.
    pub(crate) fn scikit_learn(&self) -> String {
        let (problem, forecast) = (self.advised(), &self.unbatched[1]);
        let (best, rows) = (&self.best, problem.rows() as f64);
        let mut imports = Vec::new();
        let mut import = |module: &str, name: &str| {
            imports.push(format!("from sklearn.{module} import {name}\n"));
        };
        let mut lines = String::new();
        let intercept = if problem.bias {
            ""
        } else {
            ", fit_intercept=False"
        };
        let mut wrappers = Vec::new();
        // Twice the steps leave a margin for chance. A stop is kept to by its rate × steps instead.
        let rate = forecast.rate.as_stone();
        let schedule = match &best.stop {
            Some(stop) => {
                let effort = best.plan.forecast.rate.as_stone() * stop.steps as f64 / rows;
                let sweeps = (effort / rate).ceil();
                Some((effort / sweeps, sweeps))
            }
            None if !best.plan.is_practical() => None,
            None => {
                (forecast.steps).map(|steps| (rate, (2.0 * steps / rows).ceil().clamp(1.0, 2e9)))
            }
        };
        match schedule {
            _ if best.is_futile() => {
                import("dummy", "DummyRegressor");
                lines += "model = DummyRegressor(strategy=\"mean\")\n";
            }
            None => {
                import("linear_model", "LinearRegression");
                lines += "# The argument tol needs scikit-learn 1.7 or later.\n";
                lines += &format!("model = LinearRegression(tol=1e-14{intercept})\n");
            }
            Some((rate, sweeps)) => {
                import("linear_model", "SGDRegressor");
                if problem.batch > 1 {
                    lines +=
                        "# SGDRegressor has no batches, so this is the rate for single rows.\n";
                }
                lines += &format!(
                    "model = SGDRegressor(\n    learning_rate=\"constant\", eta0={}, max_iter={sweeps},\n    \
                     penalty=None, tol=None, random_state=0{intercept},\n)\n",
                    number(rate)
                );
                if problem.targets.len() > 1 {
                    import("multioutput", "MultiOutputRegressor");
                    wrappers.push("MultiOutputRegressor(model)");
                }
                if problem.tolerances.iter().any(|one| one.start > CLIPPED) {
                    import("compose", "TransformedTargetRegressor");
                    import("preprocessing", "MaxAbsScaler");
                    wrappers.push("TransformedTargetRegressor(model, transformer=MaxAbsScaler())");
                }
            }
        }
        if problem.scale != Scale::None {
            import("pipeline", "make_pipeline");
            import("preprocessing", "StandardScaler");
            wrappers.push(match problem.scale {
                Scale::Center => "make_pipeline(StandardScaler(with_std=False), model)",
                _ => "make_pipeline(StandardScaler(), model)",
            });
        }
        imports.sort();
        lines.extend(wrappers.iter().map(|call| format!("model = {call}\n")));
        format!("{}\n{lines}model.fit(X, y)\n", imports.concat())
    }

    /// Each library, its rate for the features as they stand, and the call that takes it. Those
    /// without batches get the rate for single rows.
    pub(crate) fn spellings(&self) -> [(&'static str, f64, String); 5] {
        let (problem, single) = (&self.problem, self.unbatched[0].rate);
        let (ones, intercept) = match problem.bias {
            true => (", with a column of ones", "RATE"),
            false => ("", "0"),
        };
        let (inputs, halved) = (problem.inputs(), self.recommended_rate().as_bakker());
        let scikit = "SGDRegressor's eta0=RATE, held constant";
        let padasip = format!("FilterLMS(n={inputs}, mu=RATE, w=\"zeros\"){ones}");
        let river =
            format!("LinearRegression(optimizer=optim.SGD(RATE), intercept_lr={intercept})");
        let pytorch = "SGD(model.parameters(), lr=RATE), with MSELoss()";
        // Bakker, river and PyTorch step along the gradient of e², and the others along that of
        // e²/2. PyTorch also takes the mean over the targets.
        [
            ("Bakker", halved, "η = RATE"),
            ("scikit-learn", single.as_stone(), scikit),
            ("padasip", single.as_stone(), &padasip),
            ("river", single.as_bakker(), &river),
            ("PyTorch", halved * problem.targets.len() as f64, pytorch),
        ]
        .map(|(library, rate, call)| (library, rate, call.replace("RATE", &number(rate))))
    }
}
