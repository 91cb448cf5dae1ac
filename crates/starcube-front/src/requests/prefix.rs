//! The `prefix` request.

use crate::caller::Call;
use crate::error::Result;
use crate::job::Request;
use crate::options::{KeyOptions, RunOptions, ViaOptions, same_algo, with_keys};
use crate::parameters::{Auto, parameters};
use crate::rows::row;
use crate::session::{Outcome, Session};
use crate::summary::json_number;
use starcube::{Numbers, Op, Prefix, Scan, Simulator};
use starcube_core::SimulatorExt;
use starcube_io::report::Page;
use starcube_io::table::Keys;

parameters! {
    /// Compute a running sum, minimum or maximum
    pub struct PrefixRequest {
        /// The operator. Sums are exact
        op: Op => or("sum"),
        /// The scan; auto takes the fewest steps
        algo: Auto<Scan>,
        keys: KeyOptions,
        via: ViaOptions,
        run: RunOptions,
    }
}

/// The memory beyond the job's own. The scan works in place, so the rows need a second copy of the keys.
fn afford(sim: &Simulator, session: &Session, keys: usize) -> starcube::Result {
    let copies = 1 + usize::from(session.wants_rows());
    sim.afford_share("a prefix", 11.0 * copies as f64 * keys as f64)?;
    session.afford_cells(sim, 3.0 * keys as f64)
}

impl Request for PrefixRequest {
    const NAME: &str = "prefix";
    const EXAMPLE: &str = "--random --net star:9 --algo chain";
    const ON_RANKS: bool = true;

    type Answer = starcube::Prefixes;

    fn run(&self, call: &Call) -> Result<Outcome<Self::Answer>> {
        let (host, mut session) = self.run.start(call)?;
        let job = Prefix::new(self.op).scan(self.algo.0);
        let check =
            |sim: &Simulator, keys: usize| job.check(sim, keys).and_then(|()| afford(sim, &session, keys));
        let mut prepared =
            self.via.prepare((&host, &session), (&self.keys, true), check, |sim, keys, like| {
                let job = job.scan(same_algo(like, Scan::ALL, Scan::name).or(self.algo.0));
                with_keys!(keys, |keys| Ok(job.run(sim, keys.clone())?.report))
            })?;
        let keys = std::mem::replace(&mut prepared.keys, Keys::Signed(Vec::new()));
        let sim = &prepared.sim;
        let input = &prepared.input;
        let count = keys.len();
        let keys: Numbers = with_keys!(keys, |keys| keys.into());

        let replayed = session.page().is_some() && Page::may_replay(count);
        let copy = (session.wants_rows() || replayed).then(|| keys.clone());
        let result = session.watch(sim, "prefix", || job.run(sim, keys))?;

        session.write_own_rows(["row", "value", "prefix"], || {
            let pairs = copy.iter().flat_map(Numbers::iter).zip(result.values.iter());
            pairs.enumerate().map(|(index, (value, prefix))| row![input.row(index), value, prefix])
        })?;

        // Without a copy there are too many keys for the run to be made again.
        let again =
            |sim: &Simulator| Ok(job.run(sim, copy.unwrap_or_else(|| Vec::<i64>::new().into()))?.report);
        session.replay((sim, &result.report), count, again)?;

        let mut summary = prepared.summary("prefix", &result.report);
        summary
            .line(self.op.name(), result.total)
            .field("op", self.op.name())
            .field("total", json_number(result.total));
        summary.cost(sim, &result.report);
        session.finish(summary, result)
    }
}
