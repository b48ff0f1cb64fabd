mod consequences;
mod eigenvalues;
mod speed;

use crate::ledger::Topic;

pub(crate) const TOPICS: &[Topic] = &[speed::TOPIC, eigenvalues::TOPIC, consequences::TOPIC];
