//! The shape of a round. It uses only what every node knows: the number of live keys and the target's rank.

use crate::View;
use std::f64::consts::FRAC_2_PI;

/// The most keys in a sample, and the most nodes that it is spread over.
const LARGEST_SAMPLE: usize = 1 << 16;

/// The most keys that meet at one node, if that saves a level or a round.
const LARGEST_GROUP: usize = 200;

/// What one round will do.
pub(crate) struct Round {
    /// The keys in the sample: the product of the levels' groups.
    pub(crate) size: usize,
    /// The axes of the block that the sample goes to.
    pub(crate) home: usize,
    /// The cells at a node that hold the sample, and later the pivots.
    pub(crate) width: usize,
    pub(crate) levels: Vec<Level>,
    /// The share of the live keys that is likely to survive.
    pub(crate) survivors: f64,
}

/// One meeting of groups.
pub(crate) struct Level {
    /// The keys in each group.
    pub(crate) group: usize,
    /// The places, in a sorted group, of the keys that go on. They ascend.
    pub(super) kept: Vec<usize>,
}

impl Round {
    /// The round that seeks `rank` among `alive` keys, in a block of `axes` axes and `width` slots a node.
    pub(crate) fn plan(view: &View, axes: usize, width: usize, alive: u64, rank: u64) -> Self {
        let widest = (0..=axes).rfind(|&axes| view.block_size(axes) <= LARGEST_SAMPLE).unwrap_or(0);
        // Up to 8 keys a node, so that the first level has a node for each group.
        let room = (view.block_size(widest) * width.min(8)).clamp(16, LARGEST_SAMPLE);
        let groups = groups(room.min(alive as usize));
        let size: usize = groups.iter().product();
        let home = (0..widest).find(|&home| view.block_size(home) >= 4 * size).unwrap_or(widest);

        // The chance that a key at the level in hand lies below the target.
        let mut below = (rank as f64 - 0.5) / alive as f64;
        let lower = &groups[..groups.len() - 1];
        let last = groups[groups.len() - 1];
        let level = |&group: &usize| {
            let place;
            (place, below) = most_even(group, below);
            Level { group, kept: vec![place] }
        };
        let mut levels: Vec<_> = lower.iter().map(level).collect();

        let (kept, survivors) = if last as u64 == alive {
            (vec![rank as usize - 1], 0.0)
        } else {
            // A median is worth 2/π of its group. That much of the spread goes if every key is drawn.
            let worth = FRAC_2_PI.powi(lower.len() as i32);
            let [low, high] = bracket(last, below, 1.0 - worth * size as f64 / alive as f64);
            let magnified = (worth * (size / last) as f64).sqrt();
            (vec![low, high], (high - low) as f64 / (last + 1) as f64 / magnified)
        };
        levels.push(Level { group: last, kept });
        Self { size, home, width: size.div_ceil(view.block_size(home)).max(2), levels, survivors }
    }

    /// The bytes for each node of the grid that the largest round holds, for records of this size.
    pub(crate) fn bytes(view: &View, width: usize, count: u64, record: usize) -> usize {
        let round = Self::plan(view, view.radices().len(), width, count, 1);
        // The groups, and the router's packets.
        let home =
            view.block_size(round.home) * LARGEST_GROUP.min(count as usize) * (record + 1) + 64 * round.size;
        round.width * (record + 1) + home.div_ceil(view.points())
    }

    /// Two, or one if it is the target itself.
    pub(crate) fn pivots(&self) -> usize {
        self.levels.last().map_or(0, |level| level.kept.len())
    }
}

/// The size of a group at each level, for a sample of nearly `keys`. A group's keys queue for its node's
/// few links, so beyond a few dozen another level is cheaper.
fn groups(keys: usize) -> Vec<usize> {
    if keys <= LARGEST_GROUP {
        return vec![keys];
    }
    let lower = (keys - 1).ilog(41);
    let group = (1..).take_while(|group: &usize| group.pow(lower + 1) <= keys).last().unwrap_or(1);
    let mut groups = vec![group; lower as usize];
    groups.push(keys / group.pow(lower));
    groups
}

/// If each of a `group` lies below the target with chance `below`: the place, in order, whose key's
/// chance is nearest a half, and that chance.
fn most_even(group: usize, below: f64) -> (usize, f64) {
    let mut ways = 1.0;
    let mut chance = 1.0;
    let chances = (0..group).map(|place| {
        // The key at this place is below the target unless at most `place` keys are.
        chance -= ways * below.powi(place as i32) * (1.0 - below).powi((group - place) as i32);
        ways *= (group - place) as f64 / (place + 1) as f64;
        (place, chance.clamp(0.0, 1.0))
    });
    chances.min_by(|a, b| (a.1 - 0.5).abs().total_cmp(&(b.1 - 0.5).abs())).unwrap_or((0, below))
}

/// Two different places in the last group whose keys are likely to enclose the target.
fn bracket(group: usize, below: f64, variance_left: f64) -> [usize; 2] {
    let middle = group as f64 * below - 0.5;
    // A miss costs about one round, so a margin of 1.5 standard deviations is enough.
    let margin = 1.5 * (group as f64 * below * (1.0 - below) * variance_left).sqrt();
    let low = ((middle - margin).round() as usize).min(group - 2);
    [low, ((middle + margin).round() as usize).clamp(low + 1, group - 1)]
}
