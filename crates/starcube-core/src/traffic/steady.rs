//! Steady injection: each node makes a packet in each step with some probability.

use super::{Pattern, Ways, packet_bytes, with_detours};
use crate::random::Stream;
use crate::router::{Router, Steering, Traffic};
use crate::{Cost, Error, Random, Result, Simulator};

/// The steps to discard, and then to measure. Either may be left to suit the network.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// Steps before measuring.
    pub warmup: Option<u32>,
    /// Steps measured.
    pub steps: Option<u32>,
}

/// The network's behaviour at one rate, over the packets that arrived in the measured steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// The packets offered for each live node and step.
    pub rate: f64,
    /// The packets delivered for each live node and step.
    pub accepted: f64,
    /// Mean steps from injection to arrival. In saturation it reflects only the cap on the backlog.
    pub latency: f64,
    /// The latency that 99% of packets stay within.
    pub latency_p99: u32,
    /// Mean links crossed.
    pub mean_hops: f64,
    /// Whether the backlog kept growing.
    pub saturated: bool,
    /// The packets measured.
    pub delivered: u64,
    /// All that was simulated, the warm-up included.
    pub cost: Cost,
}

/// Keeps a step's number within a packet's 32 bits.
const MOST_STEPS: u32 = 1 << 28;

struct Stopwatch;

#[derive(Clone, Copy)]
struct Ticket {
    born: u32,
    hops: u32,
    to: u32,
}

#[derive(Default)]
struct Arrivals {
    /// Packets by latency.
    latencies: Vec<u64>,
    hops: u64,
}

impl Traffic for Stopwatch {
    type Tag = Ticket;
    type Log = Arrivals;

    fn next(&self, log: &mut Arrivals, ticket: &mut Ticket, at: u32, step: u64) -> Option<u32> {
        if at != ticket.to {
            return Some(ticket.to);
        }
        let latency = (step as u32 - ticket.born) as usize;
        log.latencies.resize(log.latencies.len().max(latency + 1), 0);
        log.latencies[latency] += 1;
        log.hops += u64::from(ticket.hops);
        None
    }

    #[inline(always)]
    fn hopped(ticket: &mut Ticket) {
        ticket.hops += 1;
    }
}

/// Measures `pattern` at each of `rates`, each from an empty network.
pub fn steady(
    sim: &Simulator,
    pattern: &Pattern,
    rates: &[f64],
    window: Window,
    valiant: bool,
) -> Result<Vec<Point>> {
    if let Some(rate) = rates.iter().find(|&&rate| !(rate > 0.0 && rate <= 1.0)) {
        return Err(Error::Input(format!(
            "a rate is the packets that a node sends in a step: above 0 and at most 1, not {rate}"
        )));
    }
    if window.steps == Some(0) || window.steps.max(window.warmup) > Some(MOST_STEPS) {
        return Err(Error::Input(format!("measure 1 to {MOST_STEPS} steps, after a warm-up of no more")));
    }
    if sim.is_auditing() {
        return Err(Error::Unsupported(
            "steady injection takes no shortcuts, and has no audit or trace".into(),
        ));
    }
    pattern.check(sim.network())?;
    let (nodes, legs) = (sim.network().nodes(), 1 + u64::from(valiant));
    let (longest, mean) = sim.network().greedy_span();
    // Long enough for a packet to cross several times, and on small networks, for a steady mean.
    let usual =
        ((1 << 21) / nodes).min(10_000).max(longest.saturating_mul(4 * legs)).min(MOST_STEPS.into()) as u32;
    let (warmup, steps) = (window.warmup.unwrap_or(usual), window.steps.unwrap_or(usual).max(1));
    // By Little's law, this backlog means 16 times the latency of an empty network, or twice on a huge one.
    let cap = |rate: f64| {
        let empty = nodes as f64 * rate * (legs as f64 * mean + 2.0);
        (16.0 * empty + 1024.0).min((2.0 * empty).max(f64::from(1 << 26)))
    };
    let most = cap(rates.iter().copied().fold(0.0, f64::max)) + nodes as f64;
    sim.afford("steady injection", most * (packet_bytes(sim) + 16.0))?;

    let ways = Ways::new(sim)?;
    sim.progress().expect(rates.len() as u64 * u64::from(warmup + steps));
    let point = |&rate| {
        with_detours!(ways, |steering| {
            let router = Router::new(sim, steering, &Stopwatch, 0..ways.nodes, None);
            let cap = cap(rate) as usize;
            Run {
                ways: &ways,
                router,
                pattern,
                rate,
                valiant,
                cap,
                capped: false,
                now: 0,
                hops: 0,
                max_queue: 0,
            }
            .measure(warmup, steps)
        })
    };
    Ok(rates.iter().map(point).collect())
}

struct Run<'a, S: Steering> {
    ways: &'a Ways<'a>,
    router: Router<'a, S, Stopwatch>,
    pattern: &'a Pattern,
    rate: f64,
    valiant: bool,
    /// No packet is admitted while this many are under way. That bounds memory, and makes the packets
    /// delivered a fair sample of the pattern and not only those that miss the bottleneck.
    cap: usize,
    capped: bool,
    now: u32,
    hops: u64,
    max_queue: u32,
}

impl<S: Steering> Run<'_, S> {
    fn measure(mut self, warmup: u32, steps: u32) -> Point {
        let queue_before = self.run(warmup, true);
        let backlog_before = self.router.in_flight() as f64;
        self.router.take_logs();
        let queue = self.run(steps, true);

        // Either the whole network falls behind by more than chance explains, or one link does.
        let live = self.ways.sim.live_nodes().max(1) as f64;
        let growth = self.router.in_flight() as f64 - backlog_before;
        let behind =
            growth > (0.02 * self.rate * live * f64::from(steps)).max(8.0 * backlog_before.sqrt() + 32.0);
        let jammed = queue > steps / 20 + 32 && 2 * u64::from(queue) > 3 * u64::from(queue_before);
        let saturated = self.capped || warmup > 0 && (behind || jammed);
        if saturated {
            self.cap = self.cap.min(self.router.in_flight().max(1));
            self.run(warmup, false);
            self.router.take_logs();
            self.run(steps, false);
        }

        let (mut latencies, mut hops) = (Vec::new(), 0);
        for log in self.router.take_logs() {
            latencies.resize(latencies.len().max(log.latencies.len()), 0);
            latencies.iter_mut().zip(log.latencies).for_each(|(all, some)| *all += some);
            hops += log.hops;
        }
        let delivered: u64 = latencies.iter().sum();
        let waited: u64 = (0..).zip(&latencies).map(|(latency, packets)| latency * packets).sum();
        let mut within = 0;
        let p99 = latencies.iter().position(|packets| {
            within += packets;
            100 * within >= 99 * delivered
        });
        Point {
            rate: self.rate,
            accepted: delivered as f64 / live / f64::from(steps),
            latency: waited as f64 / delivered.max(1) as f64,
            latency_p99: p99.unwrap_or(0) as u32,
            mean_hops: hops as f64 / delivered.max(1) as f64,
            saturated,
            delivered,
            cost: Cost { steps: self.now.into(), hops: self.hops, max_queue: self.max_queue.into() },
        }
    }

    /// Runs some steps, and returns their longest queue. A `probe` stops once the cap is reached.
    fn run(&mut self, steps: u32, probe: bool) -> u32 {
        for _ in 0..steps {
            if self.router.in_flight() < self.cap {
                self.inject();
            } else {
                self.capped = true;
                if probe {
                    break;
                }
            }
            self.hops += self.router.step();
            self.now += 1;
            self.ways.sim.progress().advance(1);
        }
        let queue = self.router.take_max_queue();
        self.max_queue = self.max_queue.max(queue);
        queue
    }

    fn inject(&mut self) {
        let Self { ways, pattern, rate, valiant, now, .. } = *self;
        let (net, nodes) = (ways.sim.network(), ways.nodes as u64);
        let [coins, waypoints]: [Random; 2] =
            [Stream::Injection, Stream::Algorithm].map(|stream| ways.sim.random(stream).fork(now.into()));
        let destinations = ways.sim.random(Stream::Pattern);
        self.router.inject(|sources, launch| {
            for from in sources.filter(|&node| coins.chance(node.into(), rate)) {
                let to = pattern.destination(net, nodes, destinations, from.into(), now.into()) as u32;
                if ways.joins(from, to) {
                    let via = if valiant { ways.waypoint(waypoints, from.into(), from) } else { to };
                    launch(from, via, Ticket { born: now, hops: 0, to });
                }
            }
        });
    }
}
