use std::fs;

const MEMINFO: (&str, &str) =
    ("proc/meminfo", "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable:   8000 kB\n");

fn available(files: &[(&str, &str)]) -> Option<u64> {
    available_to_each(1, files)
}

fn available_to_each(processes: usize, files: &[(&str, &str)]) -> Option<u64> {
    let root = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    super::available_under(root.path(), processes)
}

#[test]
fn unknown_without_proc() {
    assert_eq!(available(&[]), None);
    assert_eq!(available(&[("proc/meminfo", "MemAvailable: lots\n"), ("proc/self/cgroup", "junk")]), None);
}

#[test]
fn the_machine_limits_an_unlimited_process() {
    let files = [
        MEMINFO,
        ("proc/self/limits", "Max address space  unlimited  unlimited  bytes\n"),
        ("proc/self/cgroup", "4:memory:/\n0::/\n"),
        ("sys/fs/cgroup/memory.max", "max\n"),
        ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
    ];
    assert_eq!(available(&files), Some(8_192_000));
    assert_eq!(available(&files[1..]), None);
}

#[test]
fn version_2_takes_the_tightest_ancestor_and_forgives_caches() {
    let files = [
        MEMINFO,
        ("proc/self/cgroup", "0::/jobs/one\n"),
        ("proc/self/mountinfo", "30 20 0:26 / /groups rw shared:4 - cgroup2 cgroup2 rw\n"),
        ("groups/jobs/one/memory.max", "900000\n"),
        ("groups/jobs/one/memory.current", "100000\n"),
        ("groups/jobs/memory.max", "1000000\n"),
        ("groups/jobs/memory.current", "950000\n"),
        ("groups/jobs/memory.stat", "anon 1\nfile 500000\ninactive_file 300000\nactive_file 50000\n"),
    ];
    assert_eq!(available(&files), Some(400_000));
}

#[test]
fn version_1_in_a_container_that_mounts_only_its_own_group() {
    let files = [
        MEMINFO,
        ("proc/self/cgroup", "5:cpu,cpuacct:/box/7\n4:memory:/box/7/job\n"),
        (
            "proc/self/mountinfo",
            "40 36 0:36 /box/7 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n\
             41 36 0:37 /box/7 /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct\n",
        ),
        ("sys/fs/cgroup/memory/memory.limit_in_bytes", "700000\n"),
        ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "9223372036854771712\n"),
        ("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "200000\n"),
        (
            "sys/fs/cgroup/memory/job/memory.stat",
            "hierarchical_memory_limit 500000\ntotal_inactive_file 20000\n",
        ),
    ];
    assert_eq!(available(&files), Some(320_000));
}

#[test]
fn a_group_over_its_limit_has_no_room() {
    let files = [
        MEMINFO,
        ("proc/self/cgroup", "0::/hidden\n"),
        ("sys/fs/cgroup/memory.max", "1000\n"),
        ("sys/fs/cgroup/memory.current", "1200\n"),
    ];
    assert_eq!(available(&files), Some(0));
}

#[test]
fn soft_resource_limits_count_less_the_present_size() {
    let status = ("proc/self/status", "VmPeak:\t 9000 kB\nVmSize:\t 2000 kB\nVmData:\t 100 kB\n");
    let address =
        ("proc/self/limits", "Max data size  unlimited  unlimited\nMax address space  3000000  unlimited\n");
    let data = ("proc/self/limits", "Max data size  500000  900000\nMax address space  3000000  unlimited\n");
    assert_eq!(available(&[MEMINFO, status, address]), Some(952_000));
    assert_eq!(available(&[MEMINFO, status, data]), Some(397_600));
}

#[test]
fn processes_divide_the_machine_and_the_group_but_not_a_ulimit() {
    let ulimit = ("proc/self/limits", "Max address space  3000000  unlimited\n");
    let group = [MEMINFO, ulimit, ("proc/self/cgroup", "0::/\n"), ("sys/fs/cgroup/memory.max", "4000000\n")];
    assert_eq!(available_to_each(2, &[MEMINFO, ulimit]), Some(3_000_000));
    assert_eq!(available_to_each(4, &[MEMINFO, ulimit]), Some(2_048_000));
    assert_eq!(available_to_each(2, &group), Some(2_000_000));
}
