//! The room left in the process's control groups, versions 1 and 2.
//!
//! `sysinfo` 0.40 will not do. It counts a group's page cache as used, so a container that has read a large
//! file would seem full.

use std::path::{Component, Path, PathBuf};

use super::{field, read};

/// The names under which one version of the interface keeps its figures.
struct Version {
    file_system: &'static str,
    /// Empty in version 2, which has one hierarchy for all controllers.
    controller: &'static str,
    usual_mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// Caches in `memory.stat`, which the kernel drops before it kills anything.
    reclaimable: &'static [&'static str],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        usual_mount: "/sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        reclaimable: &["total_inactive_file", "total_active_file"],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        usual_mount: "/sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        reclaimable: &["inactive_file", "active_file", "slab_reclaimable"],
    },
];

/// Version 1 writes "no limit" as a number near 2^63.
const UNLIMITED: u64 = 1 << 62;

/// The least room in any group from the process's own up to the top of what it can see.
pub(super) fn room(root: &Path) -> Option<u64> {
    let groups = read(root, "proc/self/cgroup");
    let mounts = read(root, "proc/self/mountinfo");
    let least = |version: &Version| {
        let (top, own) = version.locate(&groups, &mounts)?;
        let top = root.join(top.trim_start_matches('/'));
        own.ancestors().filter_map(|group| version.room_in(&top.join(group))).min()
    };
    VERSIONS.iter().filter_map(least).min()
}

impl Version {
    /// Where the hierarchy is mounted, and the process's group relative to that.
    fn locate<'a>(&self, groups: &str, mounts: &'a str) -> Option<(&'a str, PathBuf)> {
        let has_controller = |list: &str| list.split(',').any(|name| name == self.controller);
        let group = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            has_controller(controllers).then_some(Path::new(group))
        })?;
        let mount = mounts.lines().rev().find_map(|line| {
            let (place, kind) = line.split_once(" - ")?;
            let mut place = place.split(' ').skip(3);
            let mut kind = kind.split(' ');
            let ours = kind.next()? == self.file_system
                && (self.controller.is_empty() || has_controller(kind.nth(1)?));
            // A container may have only its own part of the hierarchy mounted.
            let own = group.strip_prefix(place.next()?).ok()?;
            ours.then_some((place.next()?, own))
        });
        let (top, own) = mount.unwrap_or((self.usual_mount, group));
        Some((top, own.components().filter(|part| matches!(part, Component::Normal(_))).collect()))
    }

    fn room_in(&self, group: &Path) -> Option<u64> {
        let number = |file| read(group, file).trim().parse::<u64>().ok();
        let stat = read(group, "memory.stat");
        // Version 1 also reports the tightest limit of the ancestors, visible or not.
        let limits = [number(self.limit), field(&stat, "hierarchical_memory_limit")];
        let limit = limits.into_iter().flatten().min().filter(|&limit| limit < UNLIMITED)?;
        let caches = self.reclaimable.iter().filter_map(|name| field(&stat, name));
        Some(limit.saturating_sub(caches.fold(number(self.usage).unwrap_or(0), u64::saturating_sub)))
    }
}
